//! The native half of the Python package. It is built on the engine's traits.
//!
//! `package/tilekeep/_native.pyi` gives the types of what is exported here.

mod arrays;
mod batch;
mod crew;
mod episode;
mod game;
mod games;
mod grade;
mod level;
mod memo;
mod render;
mod runner;
mod shelf;
mod single;
mod slot;
mod solve;
mod state;
mod stream;
mod teacher;
mod words;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        game::{Game, games},
        grade::Grade,
        level::{Level, LevelError, generate, load, parse},
        single::Single,
        solve::{BudgetError, Plan},
        state::State,
    };
}
