//! What a key press means, in any layout.

use tilekeep_app::action::Action;
use tilekeep_app::input::{Input, Key, Keystroke, Target, place_of};
use tilekeep_engine::grid::Direction;
use winit::event::KeyEvent;
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

pub enum Press {
    Inputs(Vec<Input>),
    Paste,
}

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// The accent of the dead key that was pressed last.
    accent: Option<char>,
}

impl Keyboard {
    pub fn press(&mut self, event: &KeyEvent) -> Press {
        let place = match event.physical_key {
            // winit names keys as the web does.
            PhysicalKey::Code(code) => place_of(&format!("{code:?}")),
            PhysicalKey::Unidentified(_) => None,
        };
        let key = match (&event.logical_key, event.key_without_modifiers()) {
            // X11 and Wayland do not name a letter that the accent before it does not fit.
            (keyboard::Key::Unidentified(_), keyboard::Key::Character(letter)) => {
                let is_capital = self.modifiers.shift_key();
                keyboard::Key::Character(if is_capital {
                    letter.to_uppercase().into()
                } else {
                    letter
                })
            }
            (key, _) => key.clone(),
        };
        self.read(&key, event.text.as_deref(), place)
    }

    /// `text` is what the key typed, once any dead key before it has had its say.
    fn read(&mut self, key: &keyboard::Key, text: Option<&str>, place: Option<char>) -> Press {
        let (held, shift) = (self.modifiers - ModifiersState::SHIFT, self.modifiers.shift_key());
        let letter = match key.to_text() {
            Some(letter) if letter.is_ascii() => letter.to_ascii_lowercase().parse().ok(),
            _ => place,
        };
        let is_chord = [ModifiersState::CONTROL, ModifiersState::SUPER].contains(&held);
        let pressed = |action| Press::Inputs(vec![Input::Press(Target::Action(action))]);
        match letter.filter(|_| is_chord) {
            Some('v') => return Press::Paste,
            Some('z') if !shift => return pressed(Action::Undo),
            Some('z' | 'y') => return pressed(Action::Redo),
            _ if shift && *key == keyboard::Key::Named(NamedKey::Insert) => return Press::Paste,
            _ => {}
        }
        let text = text.filter(|text| !text.contains(char::is_control));
        // AltGr on Windows and Option on a Mac type characters. Elsewhere AltGr is no modifier.
        let types = cfg!(windows) && held == ModifiersState::CONTROL | ModifiersState::ALT
            || cfg!(target_os = "macos") && held == ModifiersState::ALT;
        let stroke = |typed| Input::Typed(Keystroke { typed, shift, place });
        let plain = |typed| Input::Key(Key::Char(typed));
        let inputs = match (key, text) {
            (_, Some(text)) if types => text.chars().map(plain).collect(),
            _ if !held.is_empty() => Vec::new(),
            (_, Some(text)) => {
                self.accent = None;
                text.chars().map(stroke).collect()
            }
            (keyboard::Key::Dead(accent), None) => {
                self.accent = *accent;
                Vec::new()
            }
            // An accent that does not go on this letter stands before it.
            (keyboard::Key::Character(letter), None) => match self.accent.take() {
                Some(accent) => {
                    [plain(accent)].into_iter().chain(letter.chars().map(stroke)).collect()
                }
                None => Vec::new(),
            },
            (keyboard::Key::Named(name), None) => {
                let key = named(*name, shift);
                self.accent = self.accent.filter(|_| key.is_none());
                key.map(Input::Key).into_iter().collect()
            }
            _ => Vec::new(),
        };
        Press::Inputs(inputs)
    }
}

fn named(name: NamedKey, shift: bool) -> Option<Key> {
    Some(match name {
        NamedKey::ArrowUp => Key::Arrow(Direction::Up),
        NamedKey::ArrowRight => Key::Arrow(Direction::Right),
        NamedKey::ArrowDown => Key::Arrow(Direction::Down),
        NamedKey::ArrowLeft => Key::Arrow(Direction::Left),
        NamedKey::Space => Key::Char(' '),
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab if shift => Key::BackTab,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use keyboard::Key::{Character, Dead, Named};

    use super::*;

    fn typed(press: Press) -> String {
        let Press::Inputs(inputs) = press else { return "paste".into() };
        let letter = |input| match input {
            Input::Typed(Keystroke { typed, .. }) | Input::Key(Key::Char(typed)) => {
                typed.to_string()
            }
            Input::Press(Target::Action(action)) => format!("{action:?}"),
            other => panic!("{other:?}"),
        };
        inputs.into_iter().map(letter).collect()
    }

    #[test]
    fn a_dead_key_is_never_lost() {
        let mut keys = Keyboard::default();
        for (key, text, expected) in [
            (Named(NamedKey::Space), Some("~"), "~"),
            (Character("a".into()), Some("ã"), "ã"),
            (Character("b".into()), None, "~b"),
        ] {
            assert_eq!(typed(keys.read(&Dead(Some('~')), None, None)), "");
            assert_eq!(typed(keys.read(&key, text, None)), expected);
        }
    }

    #[test]
    fn only_the_chords_for_paste_undo_and_redo_do_anything_and_they_work_in_any_layout() {
        let chord = |modifiers, letter: &str, place| {
            let mut keys = Keyboard { modifiers, accent: None };
            typed(keys.read(&Character(letter.into()), Some(letter), Some(place)))
        };
        assert_eq!(chord(ModifiersState::CONTROL, "м", 'v'), "paste");
        assert_eq!(chord(ModifiersState::CONTROL, "V", 'k'), "paste");
        assert_eq!(chord(ModifiersState::CONTROL, "я", 'z'), "Undo");
        assert_eq!(chord(ModifiersState::SUPER | ModifiersState::SHIFT, "Z", 'z'), "Redo");
        assert_eq!(chord(ModifiersState::CONTROL, "y", 'z'), "Redo");
        assert_eq!(chord(ModifiersState::CONTROL, "k", 'v'), "");
        assert_eq!(chord(ModifiersState::SUPER, "q", 'q'), "");
    }
}
