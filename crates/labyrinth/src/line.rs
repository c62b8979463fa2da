//! Line mode.

use std::io;

use tilekeep_engine::line::{Console, MAX_LINE};
use tilekeep_engine::play::{Play, Snapshot};
use tilekeep_engine::rules::Moves;
use tilekeep_engine::snapshot::{load_snapshot, save_snapshot};
use tilekeep_engine::text::{printable, quoted};

use crate::rules::WAIT;
use crate::{Labyrinth, SAVE_FILE};

enum Command<'a> {
    Steps(&'a str),
    Save(&'a str),
    Load(&'a str),
    Exit,
}

impl<'a> Command<'a> {
    fn parse(line: &'a str, moves: Moves) -> Option<Self> {
        let is_step = |c: char| moves.has(c.to_ascii_lowercase());
        let (word, file) = match line.split_once([' ', '\t']) {
            Some((word, file)) => (word, file.trim_start()),
            None => (line, SAVE_FILE),
        };
        match word {
            "k" => Some(Self::Save(file)),
            "l" => Some(Self::Load(file)),
            _ if line == "x" => Some(Self::Exit),
            _ => (!line.is_empty() && line.chars().all(is_step)).then_some(Self::Steps(line)),
        }
    }
}

pub fn play(mut game: Box<dyn Play>, console: &mut Console) -> io::Result<()> {
    print(&*game, console)?;
    while let Some(line) = console.next_line()? {
        match Command::parse(line.trim(), game.legal_moves()) {
            Some(Command::Steps(letters)) => {
                for letter in letters.chars() {
                    game.play(letter.to_ascii_lowercase()).map_err(io::Error::other)?;
                    print(&*game, console)?;
                    match game.ending().map(|ending| ending.won) {
                        Some(true) => {
                            return writeln!(console.out, "You win: the treasure is yours!");
                        }
                        Some(false) => {
                            return writeln!(console.out, "You lose: a monster got you.");
                        }
                        None => {}
                    }
                }
            }
            Some(Command::Save(path)) => save(&*game, path, console)?,
            Some(Command::Load(path)) => load(&mut game, path, console)?,
            Some(Command::Exit) => break,
            None => console.complain(format_args!(
                "{} is not a command: w a s d step, {}k saves, l loads, x exits",
                quoted(&line),
                if game.offers(WAIT) { "r waits, " } else { "" }
            ))?,
        }
    }
    Ok(())
}

fn snapshot(game: &dyn Play) -> Snapshot {
    game.snapshot().expect("every game of Labyrinth has a snapshot")
}

fn print(game: &dyn Play, console: &mut Console) -> io::Result<()> {
    writeln!(console.out, "{}", snapshot(game).text)
}

fn save(game: &dyn Play, path: &str, console: &mut Console) -> io::Result<()> {
    match save_snapshot(&Labyrinth, console.files, path, &snapshot(game).text) {
        Ok(()) => writeln!(console.out, "Saved to {}.", printable(path, MAX_LINE)),
        Err(why) => console.complain(why),
    }
}

fn load(game: &mut Box<dyn Play>, path: &str, console: &mut Console) -> io::Result<()> {
    match load_snapshot(&Labyrinth, console.files, path, snapshot(&**game).next_seed) {
        Ok(loaded) => {
            if !loaded.warnings.is_empty() {
                let (path, warnings) = (printable(path, 80), loaded.warnings);
                console.complain(format_args!("warning: {path}: {warnings}"))?;
            }
            *game = loaded.level;
            print(&**game, console)
        }
        Err(why) => console.complain(why),
    }
}
