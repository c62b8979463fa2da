//! The screens, driven as a player drives them.

mod editor;
mod files;
mod imports;
mod menus;
mod play;
mod player;
mod samples;
mod saves;
mod settings;
mod share;
mod versions;
