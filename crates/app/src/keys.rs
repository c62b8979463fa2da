//! Which key does what. Screens know a command by its usual letter; a keymap moves letters about.

use crate::Games;

pub const QUIT: char = 'q';
pub const HELP: char = '?';
pub const TEXTURES: char = 'T';
pub const UNDO: char = 'u';
pub const REDO: char = 'U';
pub const RESTART: char = 'R';
pub const THREATS: char = 't';
pub const INSPECT: char = 'i';
pub const HINT: char = 'h';
pub const SOLUTION: char = 'H';
pub const SHARE: char = 'S';
pub const EXPORT: char = 'E';
pub const SAVE: char = 'k';
pub const LOAD: char = 'l';
/// Only in a game that saves pictures, so another game may use the letter for a move.
pub const EXIT: char = 'x';

/// The commands of the play screen, by their names in the settings file.
pub const NAMED: [(&str, char); 18] = [
    ("up", 'w'),
    ("left", 'a'),
    ("down", 's'),
    ("right", 'd'),
    ("quit", QUIT),
    ("help", HELP),
    ("textures", TEXTURES),
    ("undo", UNDO),
    ("redo", REDO),
    ("restart", RESTART),
    ("threats", THREATS),
    ("inspect", INSPECT),
    ("hint", HINT),
    ("solution", SOLUTION),
    ("share", SHARE),
    ("replay", EXPORT),
    ("save", SAVE),
    ("load", LOAD),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Wasd,
    Vi,
    Azerty,
}

impl Preset {
    /// Each letter that moves, and where it goes.
    fn moves(self) -> &'static [(char, char)] {
        match self {
            Self::Wasd => &[],
            Self::Vi => &[
                ('w', 'k'),
                ('a', 'h'),
                ('s', 'j'),
                ('d', 'l'),
                (HINT, 'c'),
                (SAVE, 'v'),
                (LOAD, 'o'),
            ],
            Self::Azerty => &[('w', 'z'), ('a', 'q'), (QUIT, 'Q')],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// A command's usual letter and its key. An earlier pair overrules a later one.
    moved: Vec<(char, char)>,
}

impl Keymap {
    pub fn new(preset: Preset, own: &[(char, char)]) -> Self {
        Self { moved: own.iter().chain(preset.moves()).copied().collect() }
    }

    /// The key that gives the command with this usual letter.
    pub fn key_for(&self, letter: char) -> char {
        self.moved.iter().find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1)
    }

    /// The usual letter of the command that this key gives.
    pub fn letter_for(&self, key: char) -> Option<char> {
        let mut letters = self.moved.iter().map(|pair| pair.0).chain([key]);
        letters.find(|&letter| self.key_for(letter) == key)
    }

    /// Whether the key of `letter` also gives another command on some screen.
    pub fn is_shared(&self, letter: char, games: Games) -> bool {
        let moves =
            games.iter().flat_map(|game| game.about().commands).map(|command| command.letter);
        let mut all = (NAMED.iter().map(|named| named.1))
            .chain(moves)
            .chain(crate::screens::editor::letters());
        all.any(|other| other != letter && self.key_for(other) == self.key_for(letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GAMES;

    #[test]
    fn no_key_is_bound_twice_in_any_game_or_preset() {
        let named = || NAMED.iter().map(|named| named.1);
        let mut screens =
            vec![crate::screens::editor::letters().chain("wasdq?T".chars()).collect()];
        for about in GAMES.iter().map(|game| game.about()) {
            let moves = about.commands.iter().map(|command| command.letter);
            screens.push(
                named().chain(moves).chain(about.picture_file.map(|_| EXIT)).collect::<Vec<_>>(),
            );
        }
        for preset in [Preset::Wasd, Preset::Vi, Preset::Azerty] {
            let keymap = Keymap::new(preset, &[]);
            for letters in &screens {
                let mut keys = std::collections::HashSet::new();
                for &letter in letters {
                    let key = keymap.key_for(letter);
                    assert!(keys.insert(key), "{key} is bound twice under {preset:?}");
                    assert_eq!(keymap.letter_for(key), Some(letter));
                }
            }
        }
    }
}
