//! A pack's colours.

use tilekeep_engine::scene::Ink;

use crate::canvas::Colour;

macro_rules! theme {
    ($($name:ident)*) => {
        /// docs/formats.md says where each is used.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Theme {
            $(pub $name: Colour,)*
        }

        impl Theme {
            pub const NAMES: &[&str] = &[$(stringify!($name),)*];

            pub fn named(&mut self, name: &str) -> Option<&mut Colour> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

theme! {
    backdrop horizon panel well edge button accent outline shadow checker rim threat
    plain faint wall player ally enemy fire magic goal good
}

impl Theme {
    pub fn ink(&self, ink: Ink) -> Colour {
        match ink {
            Ink::Plain => self.plain,
            Ink::Faint => self.faint,
            Ink::Wall => self.wall,
            Ink::Player => self.player,
            Ink::Ally => self.ally,
            Ink::Enemy => self.enemy,
            Ink::Fire => self.fire,
            Ink::Magic => self.magic,
            Ink::Goal => self.goal,
            Ink::Good => self.good,
        }
    }
}

/// Reads `#rrggbb` or `#rrggbbaa`.
pub fn colour(text: &str) -> Option<Colour> {
    let hex = text.strip_prefix('#').filter(|hex| hex.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(hex, 16).ok()?;
    match hex.len() {
        6 => Some(Colour(0xff00_0000 | number)),
        8 => Some(Colour(number.rotate_right(8))),
        _ => None,
    }
}
