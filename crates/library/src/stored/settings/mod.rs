//! The settings file. A wrong setting spoils no other, and a change rewrites only its own value.

mod file;
mod merge;
mod values;

use tilekeep_engine::findings::Findings;
use tilekeep_engine::text::{TextError, quoted, tidy};

use self::file::{Assignment, TOO_NEW};
pub use self::merge::Portable;
pub(super) use self::merge::merge;
use self::values::Field;
pub use self::values::{Glyphs, Preset, Theme};
use crate::store::Store;

pub const FILE: &str = "settings.toml";
const TEMPLATE: &str = include_str!("template.toml");

macro_rules! settings {
    ($($(#[$doc:meta])* $setting:ident => $field:ident: $type:ty = $default:expr,)+) => {
        #[derive(Clone, Debug)]
        pub struct Settings {
            $($(#[$doc])* pub $field: $type,)+
            pub own_keys: Vec<OwnKey>,
        }

        /// Names one field of [`Settings`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting {
            $($setting,)+
        }

        impl Setting {
            const ALL: &[Self] = &[$(Self::$setting),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$setting => stringify!($field),)+
                }
            }
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)+ own_keys: Vec::new() }
            }
        }

        impl Settings {
            fn field(&self, setting: Setting) -> &dyn Field {
                match setting {
                    $(Setting::$setting => &self.$field,)+
                }
            }

            fn field_mut(&mut self, setting: Setting) -> &mut dyn Field {
                match setting {
                    $(Setting::$setting => &mut self.$field,)+
                }
            }
        }
    };
}

// A field's name is its name in the file.
settings! {
    Theme => theme: Theme = Theme::Terminal,
    Glyphs => glyphs: Glyphs = Glyphs::Unicode,
    Mouse => mouse: bool = true,
    Animations => animations: bool = true,
    /// A texture pack's name or folder; empty for the usual one.
    Pack => pack: String = String::new(),
    Preset => preset: Preset = Preset::Wasd,
}

/// A name that is no setting, with its value. The screens say whether they are a command and a key.
#[derive(Clone, Debug)]
pub struct OwnKey {
    pub line: usize,
    pub name: String,
    pub key: String,
}

/// The sentence for a line that is passed over.
pub fn wrong_line(line: usize, why: &str) -> String {
    format!("{FILE}, line {line}: {why}. The default is used.")
}

impl Settings {
    /// The settings in `text`, and a sentence on each of the first few that are wrong.
    pub fn read(text: &str) -> (Self, Vec<String>) {
        let (mut settings, text) = (Self::default(), tidy(text));
        let document = match file::parse(&text) {
            Ok(document) => document,
            Err(why) => return (settings, vec![format!("{FILE}, {why}. The defaults are used.")]),
        };
        let mut wrong = Vec::new();
        for assignment in file::assignments(&document) {
            let line = assignment.line;
            wrong.extend(settings.apply(assignment).err().map(|why| wrong_line(line, &why)));
        }
        wrong.truncate(Findings::MOST_SHOWN);
        (settings, wrong)
    }

    pub fn load(store: &dyn Store) -> (Self, Vec<String>) {
        match stored_text(store) {
            Ok(text) => Self::read(&text),
            Err(error) => (Self::default(), vec![format!("Cannot read {FILE}: {error}.")]),
        }
    }

    /// A setting's value, as the file spells it.
    pub fn text(&self, setting: Setting) -> &str {
        self.field(setting).text()
    }

    /// Moves a setting on to its next value, if it has one. `packs` are the values of the pack.
    pub fn cycle(&mut self, setting: Setting, packs: &[String]) -> bool {
        let field = self.field_mut(setting);
        let choices = match setting {
            Setting::Pack => packs.iter().map(String::as_str).collect(),
            _ => field.choices(),
        };
        let now = choices.iter().position(|choice| *choice == field.text());
        let Some(next) = choices.iter().cycle().nth(now.unwrap_or(0) + 1) else { return false };
        field.set(next);
        true
    }

    /// Writes one setting into the stored file as it stands now, and leaves the rest alone.
    pub fn store(&self, setting: Setting, store: &mut dyn Store) -> Result<(), String> {
        let text = stored_text(store).map_err(|error| error.to_string())?;
        let text = file::with_value(&text, setting.name(), self.field(setting).to_toml())?;
        store.write(FILE, &text).map_err(|error| error.to_string())
    }

    fn apply(&mut self, assignment: Assignment) -> Result<(), String> {
        if assignment.name == "version" {
            return if assignment.is_too_new() { Err(TOO_NEW.into()) } else { Ok(()) };
        }
        let Assignment { line, name, value, .. } = assignment;
        let Some(&setting) = Setting::ALL.iter().find(|setting| setting.name() == name) else {
            self.own_keys.push(OwnKey { line, name, key: value });
            return Ok(());
        };
        let field = self.field_mut(setting);
        if field.set(&value) {
            return Ok(());
        }
        Err(format!("`{name}` is one of {}, not {}", field.choices().join(", "), quoted(&value)))
    }
}

fn stored_text(store: &dyn Store) -> Result<String, TextError> {
    match store.read(FILE) {
        Err(TextError::Missing | TextError::Empty) => Ok(TEMPLATE.into()),
        other => other.map(|text| tidy(&text)),
    }
}
