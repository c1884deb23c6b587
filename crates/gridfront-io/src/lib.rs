//! Reads the files that gridfront's questions come in.

pub mod text;
