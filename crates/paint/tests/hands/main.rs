//! The game as it is played by a mouse or by fingers.

mod board;
#[path = "../common/mod.rs"]
mod common;
mod expedition;
mod hand;
mod phone;
mod slips;
