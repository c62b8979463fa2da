//! Labyrinth, tested through the engine's traits as the program uses it.

mod campaign;
mod editor;
mod files;
mod generator;
mod hunt_generator;
mod hunts;
mod ideas;
mod line_mode;
mod rules;
mod solver;
mod support;
mod view;
