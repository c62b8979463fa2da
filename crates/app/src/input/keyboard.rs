//! What a player means by a key, with Caps Lock on or in another layout than ours.

/// A character from a front end that knows more about its key than a terminal does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub typed: char,
    pub shift: bool,
    /// What the same key types on a US keyboard, from [`place_of`].
    pub place: Option<char>,
}

/// What a key types on a US keyboard, by its name in the web's `KeyboardEvent.code`.
pub fn place_of(code: &str) -> Option<char> {
    match code {
        "BracketLeft" => Some('['),
        "BracketRight" => Some(']'),
        _ => {
            let name = code.strip_prefix("Key").or(code.strip_prefix("Digit"))?;
            name.to_ascii_lowercase().parse().ok()
        }
    }
}

/// The letter keys of a US keyboard, and what they type in the usual layout of each other script.
/// Arabic's `b` types two letters, so it is left out.
const US_KEYS: &str = "qwertyuiop[]asdfghjklzxcvbnm";
const OTHER_SCRIPTS: [&str; 6] = [
    "йцукенгшщзхъфывапролдячсмить",
    "           ї і              ",
    " ςερτυθιοπ  ασδφγηξκλζχψωβνμ",
    "  קראטוןםפ  שדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحجدشسيبلاتنمئءؤر ىة",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
];

/// The key that types `c` in another script, or as a full-width character.
fn usual_place(c: char) -> Option<char> {
    if ('！'..='～').contains(&c) {
        return char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'));
    }
    let small = c.to_lowercase().next()?;
    let index = OTHER_SCRIPTS.iter().find_map(|keys| keys.chars().position(|key| key == small))?;
    US_KEYS.chars().nth(index).map(|place| cased(place, c.is_uppercase()))
}

fn cased(c: char, capital: bool) -> char {
    let changed = if capital { c.to_uppercase().next() } else { c.to_lowercase().next() };
    changed.unwrap_or(c)
}

#[derive(Default)]
pub(crate) struct Keyboard {
    /// Whether the capitals since the last small letter have shown that Caps Lock is on.
    caps_lock: bool,
}

/// The character to look up, and anything that the player should be told about the keyboard.
pub(crate) type Reading = (char, Option<String>);

impl Keyboard {
    /// Reads a character whose key is not known, as a terminal sends it.
    pub fn guess(&mut self, typed: char, is_bound: impl Fn(char) -> bool) -> Reading {
        let is_foreign = !typed.is_ascii() && !is_bound(typed) && !is_bound(cased(typed, false));
        let c = if is_foreign { usual_place(typed).unwrap_or(typed) } else { typed };
        let (small, was_on) = (cased(c, false), self.caps_lock);
        // A capital that means nothing gives Caps Lock away. From then on `S` is `s` too.
        self.caps_lock = !c.is_lowercase() && (was_on || !is_bound(c) && is_bound(small));
        match (self.caps_lock && is_bound(small), was_on) {
            (true, false) => {
                (small, Some("Caps Lock seems on, so capitals count as small.".into()))
            }
            (true, true) => (small, None),
            _ if is_foreign && !is_bound(c) => (typed, Some(other_layout(typed))),
            _ => (c, None),
        }
    }

    pub fn read(stroke: Keystroke, is_bound: impl Fn(char) -> bool) -> Reading {
        let Keystroke { typed, shift, place } = stroke;
        let c = cased(typed, shift);
        // A Latin layout has our letters somewhere, but AZERTY has no digits without Shift.
        let goes_by_place = |place: &char| typed >= '\u{370}' || place.is_ascii_digit() && !shift;
        let by_place = place.filter(goes_by_place).map(|place| cased(place, shift));
        let found = [Some(c), by_place].into_iter().flatten().find(|&c| is_bound(c));
        let found =
            found.or_else(|| Some(cased(by_place.unwrap_or(c), false)).filter(|&c| is_bound(c)));
        match found {
            Some(c) => (c, None),
            None if typed.is_ascii() && place.is_none_or(|place| !"wasd".contains(place)) => {
                (typed, None)
            }
            None if typed.is_ascii() && place == Some(cased(typed, false)) => (typed, None),
            None => (typed, Some(other_layout(typed))),
        }
    }
}

fn other_layout(typed: char) -> String {
    let key = tilekeep_engine::text::quoted(&typed.to_string());
    format!("{key} does nothing here. The arrows work in any keyboard layout; Settings has others.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_has_its_letters_under_the_steps() {
        for steps in ["цфыв", "цфів", "ςασδ", "صشسي", "ㅈㅁㄴㅇ", "ｗａｓｄ"]
        {
            assert_eq!(steps.chars().filter_map(usual_place).collect::<String>(), "wasd");
        }
        assert_eq!("שדג".chars().filter_map(usual_place).collect::<String>(), "asd");
        assert!(OTHER_SCRIPTS.iter().all(|keys| keys.chars().count() == US_KEYS.len()));
    }
}
