//! Which key asks for which action: the defaults, changed by a preset and the player's own keys.

use crate::Games;
use crate::action::{Action, Scope};
use crate::key::Key;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Wasd,
    Vi,
    Azerty,
}

impl Preset {
    fn keys(self) -> &'static [(Action, char)] {
        use Action::*;
        match self {
            Self::Wasd => &[],
            Self::Vi => &[
                (Up, 'k'),
                (Left, 'h'),
                (Down, 'j'),
                (Right, 'l'),
                (Hint, 'c'),
                (Save, 'v'),
                (Load, 'o'),
            ],
            Self::Azerty => &[(Up, 'z'), (Left, 'q'), (Quit, 'Q')],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    /// The main keys that are not the default. An earlier pair overrules a later one.
    changed: Vec<(Action, char)>,
}

impl Keymap {
    pub fn new(preset: Preset, own: &[(Action, char)], games: Games) -> Self {
        let mut keymap = Self { changed: own.iter().chain(preset.keys()).copied().collect() };
        while let Some(pair) = keymap.displaced(own, games) {
            keymap.changed.push(pair);
        }
        keymap
    }

    /// An action whose default key is taken, and a key for it: the one that the player gave to
    /// another action with the same default.
    ///
    /// The first release moved every command on `2` for `archer = "z"`, so a file could go
    /// on to say `undo = "2"`. This keeps such a file working: Fury still moves to `z`.
    fn displaced(&self, own: &[(Action, char)], games: Games) -> Option<(Action, char)> {
        let unchanged = |action: &Action| self.changed.iter().all(|pair| pair.0 != *action);
        self.conflicts(games).into_iter().filter(unchanged).find_map(|action| {
            let twin = own.iter().find(|pair| pair.0.default_key() == action.default_key())?;
            Some((action, twin.1))
        })
    }

    /// The main key of `action`.
    pub fn key(&self, action: Action) -> Key {
        let changed = self.changed.iter().find(|pair| pair.0 == action);
        changed.map_or(action.default_key(), |pair| Key::Char(pair.1))
    }

    /// What `key` asks for in `scope`. A main key wins over another action's extra key.
    pub fn action(&self, scope: Scope, key: Key) -> Option<Action> {
        (scope.actions().find(|&action| self.key(action) == key))
            .or_else(|| scope.actions().find(|action| action.has_extra_key(scope, key)))
    }

    /// The actions that share their main key with another on some screen.
    pub fn conflicts(&self, games: Games) -> Vec<Action> {
        let mut conflicts = Vec::new();
        for scope in Scope::screens(games) {
            let bound: Vec<_> = scope.actions().map(|action| (action, self.key(action))).collect();
            let shared = |key| bound.iter().filter(|pair| pair.1 == key).count() > 1;
            conflicts.extend(bound.iter().filter(|pair| shared(pair.1)).map(|pair| pair.0));
        }
        conflicts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GAMES;

    #[test]
    fn every_action_has_a_key_of_its_own_on_every_screen_under_every_preset() {
        for preset in [Preset::Wasd, Preset::Vi, Preset::Azerty] {
            let keymap = Keymap::new(preset, &[], GAMES);
            for scope in Scope::screens(GAMES).chain([Scope::Question]) {
                for action in scope.actions() {
                    assert_eq!(
                        keymap.action(scope, keymap.key(action)),
                        Some(action),
                        "{preset:?}"
                    );
                }
            }
        }
    }
}
