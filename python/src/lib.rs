//! The native half of the Python package. It names no game: all is built on the engine's traits.
//!
//! `package/tilekeep/_native.pyi` gives the types of what is exported here.

mod arrays;
mod batch;
mod crew;
mod game;
mod level;
mod render;
mod solve;
mod state;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{Batch, draw},
        game::{Game, games},
        level::{Level, LevelError, generate, load, parse},
        solve::{BudgetError, Plan},
        state::State,
    };
}
