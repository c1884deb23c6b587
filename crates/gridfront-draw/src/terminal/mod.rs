//! Plain panels of text, and a coloured replay.

mod panels;
mod replay;
mod screen;
