//! PNG and GIF.

mod animation;
mod canvas;
mod field;
mod palette;
mod panel;
mod sheet;
mod strip;
