//! The settings file. It is read and changed a line at a time, so that one wrong line spoils no
//! other and a person's own comments stay.

use tilekeep_engine::findings::Findings;
use tilekeep_engine::text::{TextError, printable, quoted};

use crate::Games;
use crate::keys::{Keymap, NAMED, Preset};
use crate::store::Store;

pub const FILE: &str = "settings.toml";
const TEMPLATE: &str = include_str!("settings.toml");
const VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// The terminal's own background, with colours that read on dark and light.
    #[default]
    Terminal,
    Dark,
    Light,
    Mono,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Glyphs {
    #[default]
    Unicode,
    Ascii,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub theme: Theme,
    pub glyphs: Glyphs,
    pub mouse: bool,
    pub animations: bool,
    /// A texture pack's name or folder; empty for the usual one.
    pub pack: String,
    pub keymap: Keymap,
    preset: Preset,
    own_keys: Vec<(char, char)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            glyphs: Glyphs::default(),
            mouse: true,
            animations: true,
            pack: String::new(),
            keymap: Keymap::default(),
            preset: Preset::default(),
            own_keys: Vec::new(),
        }
    }
}

/// Each setting that takes one of a few values, with those in the order of its type.
const CHOICES: [(&str, &[&str]); 5] = [
    ("theme", &["terminal", "dark", "light", "mono"]),
    ("glyphs", &["unicode", "ascii"]),
    ("mouse", &["false", "true"]),
    ("animations", &["false", "true"]),
    ("preset", &["wasd", "vi", "azerty"]),
];

pub fn choices(name: &str) -> &'static [&'static str] {
    CHOICES.iter().find(|setting| setting.0 == name).map_or(&[], |setting| setting.1)
}

impl Settings {
    /// The settings in `text`, and a sentence on each of the first few that are wrong.
    pub fn read(text: &str, games: Games) -> (Self, Vec<String>) {
        let mut settings = Self::default();
        let mut wrong = Vec::new();
        let mut key_lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let set = assignment(line).and_then(|assigned| {
                assigned.map_or(Ok(()), |(name, value)| settings.set(&name, &value, games))
            });
            key_lines.resize(settings.own_keys.len(), number);
            wrong.extend(set.err().map(|why| (number, why)));
            wrong.truncate(Findings::MOST_SHOWN);
        }
        // Two keys may be swapped, so clashes show only once all are known.
        while let Some(at) =
            settings.own_keys.iter().rposition(|own| settings.keymap.is_shared(own.0, games))
        {
            let key = quoted(&settings.own_keys.remove(at).1.to_string());
            wrong
                .push((key_lines.remove(at), format!("the key {key} already does something else")));
            settings.keymap = Keymap::new(settings.preset, &settings.own_keys);
        }
        let sentence = |(line, why)| format!("{FILE}, line {line}: {why}. The default is used.");
        (settings, wrong.into_iter().map(sentence).collect())
    }

    pub fn load(store: &dyn Store, games: Games) -> (Self, Vec<String>) {
        match stored_text(store) {
            Ok(text) => Self::read(&text, games),
            Err(error) => (Self::default(), vec![format!("Cannot read {FILE}: {error}.")]),
        }
    }

    pub fn get(&self, name: &str) -> &str {
        let chosen = match name {
            "theme" => self.theme as usize,
            "glyphs" => self.glyphs as usize,
            "mouse" => self.mouse.into(),
            "animations" => self.animations.into(),
            "preset" => self.preset as usize,
            _ => return &self.pack,
        };
        choices(name)[chosen]
    }

    pub fn set(&mut self, name: &str, value: &str, games: Games) -> Result<(), String> {
        let choice = || {
            let choices = choices(name);
            let found = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
            found.ok_or_else(|| {
                format!("`{name}` is one of {}, not {}", choices.join(", "), quoted(value))
            })
        };
        match name {
            "version" if is_newer(value) => return Err("it is from a newer Tilekeep".into()),
            "version" => {}
            "theme" => {
                self.theme = [Theme::Terminal, Theme::Dark, Theme::Light, Theme::Mono][choice()?]
            }
            "glyphs" => self.glyphs = [Glyphs::Unicode, Glyphs::Ascii][choice()?],
            "mouse" => self.mouse = choice()? == 1,
            "animations" => self.animations = choice()? == 1,
            "preset" => self.preset = [Preset::Wasd, Preset::Vi, Preset::Azerty][choice()?],
            "pack" => self.pack = value.into(),
            _ => self.bind(name, value, games)?,
        }
        self.keymap = Keymap::new(self.preset, &self.own_keys);
        Ok(())
    }

    fn bind(&mut self, name: &str, key: &str, games: Games) -> Result<(), String> {
        let moves = games.iter().flat_map(|game| game.about().commands);
        let (_, letter) =
            (NAMED.into_iter().chain(moves.map(|command| (command.name, command.letter))))
                .find(|named| named.0.replace(' ', "-").eq_ignore_ascii_case(name))
                .ok_or_else(|| format!("there is no setting {}", quoted(name)))?;
        match key.parse::<char>() {
            _ if self.own_keys.iter().any(|own| own.0 == letter) => {
                Err(format!("{} has a key already", quoted(name)))
            }
            Ok(key) if key.is_alphanumeric() || key.is_ascii_graphic() => {
                self.own_keys.push((letter, key));
                Ok(())
            }
            _ => Err(format!("{} takes one character, not {}", quoted(name), quoted(key))),
        }
    }
}

fn is_newer(version: &str) -> bool {
    version.parse::<i64>().is_ok_and(|version| version > VERSION)
}

fn stored_text(store: &dyn Store) -> Result<String, TextError> {
    match store.read(FILE) {
        Err(TextError::Missing | TextError::Empty) => Ok(TEMPLATE.into()),
        other => other,
    }
}

/// The name and value that a line sets, if it sets any.
fn assignment(line: &str) -> Result<Option<(String, String)>, String> {
    let table: toml::Table = line.parse().map_err(|_| {
        format!("`{}` is not written as name = \"value\"", printable(line.trim(), 40))
    })?;
    Ok(table.into_iter().next().and_then(|(name, value)| match value {
        toml::Value::Table(heading) if heading.is_empty() => None,
        toml::Value::String(text) => Some((name, text)),
        other => Some((name, other.to_string())),
    }))
}

/// The comment that ends a line, if the line is right. A `#` inside its value is none.
fn comment(line: &str) -> &str {
    let mut starts = line.match_indices(" #").map(|(at, _)| at).take(10);
    let start = starts.find(|&at| assignment(&line[..at]).is_ok() && assignment(line).is_ok());
    start.map_or("", |at| &line[at..])
}

/// Changes one setting in the stored file, as it stands now, and leaves every other line alone.
pub fn write(store: &mut dyn Store, name: &str, value: &str) -> Result<(), String> {
    let text = stored_text(store).map_err(|error| error.to_string())?;
    let mut lines: Vec<String> = text.lines().map(Into::into).collect();
    let newer = |line: &String| matches!(assignment(line), Ok(Some((name, value))) if name == "version" && is_newer(&value));
    if lines.iter().any(newer) {
        return Err("it is from a newer Tilekeep".into());
    }
    let value = value.parse().map_or_else(|_| value.into(), toml::Value::Boolean);
    let new = format!("{name} = {value}");
    // A line that is wrong may still be meant for this setting.
    let sets_it = |line: &String| match assignment(line) {
        Ok(assigned) => assigned.is_some_and(|assigned| assigned.0 == name),
        Err(_) => line.split('=').next().map(str::trim) == Some(name),
    };
    match lines.iter().rposition(sets_it) {
        Some(at) => {
            lines[at] = new + comment(&lines[at]);
        }
        None => {
            let first_table = lines.iter().position(|line| line.trim_start().starts_with('['));
            lines.insert(first_table.unwrap_or(lines.len()), new);
        }
    }
    store.write(FILE, &(lines.join("\n") + "\n")).map_err(|error| error.to_string())
}
