//! Draws a View into pixels with a texture pack, for the window, the web page and image files.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod board;
mod canvas;
mod driver;
pub mod export;
mod font;
mod image;
pub mod pack;
mod pointer;
mod screen;
mod sprites;

pub use canvas::Canvas;
pub use driver::{Driver, LoadPack};
pub use pointer::Gesture;
pub use screen::{Display, MAX_DISPLAY, Painter};
