//! What every screen can reach.

use std::rc::Rc;
use std::time::Duration;

use tilekeep_engine::game::Game;
use tilekeep_engine::random::Dice;
use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::Ink;
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::{TextError, printable};
use tilekeep_library::Games;
use tilekeep_library::collection::Collection;
use tilekeep_library::data::Data;
use tilekeep_library::levels::Keyed;
use tilekeep_library::store::{Folders, Store};
use tilekeep_library::stored::draft::{self, EditedLevel};
use tilekeep_library::stored::progress::Progress;
use tilekeep_library::stored::save::Save;
use tilekeep_library::stored::settings::{self, Setting, Settings};
use tilekeep_library::stored::{SET_ASIDE, recent};

use crate::keymap::Keymap;
use crate::outside::{Browser, Clock, DAY};

/// What the app cannot find out for itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Host {
    /// Fresh for each run of the program: new games and the names of saves come from it.
    pub seed: u64,
    /// Days since 1970, in UTC.
    pub today: u32,
    /// Whether the front end draws pixels, and so has texture packs and no terminal's settings.
    pub pictures: bool,
}

pub(crate) struct Context {
    pub games: Games,
    pub store: Data,
    pub files: Box<dyn Folders>,
    pub host: Host,
    pub clock: Option<Clock>,
    pub browser: Option<Browser>,
    /// Whether the player has a touch screen, and so no keys.
    pub touch: bool,
    pub settings: Settings,
    pub keymap: Keymap,
    /// What is wrong in the settings file.
    pub wrong_settings: Vec<String>,
    pub progress: Progress,
    /// The goal that was last chosen, which the next level begins with if its game has it.
    pub goal: Goal,
    /// The collection that was last played, by its name in the store.
    pub playlist: (String, Rc<[Keyed]>),
    pub packs: Vec<String>,
    /// Shown until the next key.
    pub notice: Option<Remark>,
    pub clipboard: Option<String>,
    /// Printed once the program has left the screen.
    pub closing_line: Option<String>,
    dice: Dice,
}

impl Context {
    pub fn new(games: Games, store: Box<dyn Store>, files: Box<dyn Folders>, host: Host) -> Self {
        let store = Data::new(store, host.seed);
        let (settings, keymap, wrong_settings) = load_settings(&store, games);
        let mut progress = Progress::default();
        let error = progress.load(&store).err();
        let notice = wrong_settings.first().cloned().or(error);
        Self {
            games,
            store,
            files,
            host,
            clock: None,
            browser: None,
            touch: false,
            settings,
            keymap,
            wrong_settings,
            progress,
            goal: Goal::Win,
            playlist: Default::default(),
            packs: Vec::new(),
            notice: notice.map(|text| Remark::new(Ink::Enemy, text)),
            clipboard: None,
            closing_line: None,
            dice: Dice::new(host.seed),
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Remark::new(Ink::Plain, text));
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.notice = Some(Remark::new(Ink::Enemy, sentence(text.as_ref())));
    }

    pub fn until_midnight(&self) -> Option<Duration> {
        Some((DAY * (self.host.today + 1)).saturating_sub(self.clock?()))
    }

    /// A random seed, short enough to read out.
    pub fn fresh_seed(&mut self) -> u64 {
        self.dice.below(1_000_000).into()
    }

    pub fn generators(&self) -> impl Iterator<Item = &'static dyn Game> + use<> {
        self.games.iter().copied().filter(|game| game.generator().is_some())
    }

    /// Whether `path` is a file or a folder. On the page, nothing is.
    pub fn has_file(&self, path: &str) -> bool {
        self.browser.is_none() && self.files.has(path)
    }

    /// Puts `path` first among the recent files, if it is one.
    pub fn remember(&mut self, path: &str) {
        if self.has_file(path) {
            recent::add(&mut self.store, &self.files.whole_path(path));
        }
    }

    /// Reads a save and passes it to `make`. If either fails, it is set aside with a message.
    pub fn load_save<T>(
        &mut self,
        name: &str,
        make: impl FnOnce(Save) -> Result<T, String>,
    ) -> Option<T> {
        let games = self.games;
        self.load(name, |text| Save::read(games, text).and_then(make))
    }

    /// The editor's unsaved levels, each with its name in the store, the latest first.
    pub fn unsaved_levels(&mut self) -> Vec<(String, EditedLevel)> {
        let names = draft::abandoned(&self.store).into_iter();
        names.filter_map(|name| Some((name.clone(), self.load_draft(&name)?))).collect()
    }

    pub fn load_draft(&mut self, name: &str) -> Option<EditedLevel> {
        let games = self.games;
        self.load(name, |text| EditedLevel::read(games, text))
    }

    pub fn load_collection(&mut self, name: &str) -> Option<Collection> {
        let games = self.games;
        self.load(name, |text| Collection::read(games, text).map_err(|faults| faults.to_string()))
    }

    /// Reads something stored. What is damaged or too new is set aside, with a message.
    fn load<T>(&mut self, name: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        match self.store.read(name) {
            // Another program has just finished with it.
            Err(TextError::Missing) => {}
            Err(TextError::Io(error)) => self.warn(format!("Cannot open {name}: {error}")),
            Err(error) => self.set_aside(name, &error.to_string()),
            Ok(text) => return read(&text).map_err(|why| self.set_aside(name, &why)).ok(),
        }
        None
    }

    pub fn set_aside(&mut self, name: &str, why: &str) {
        let aside = self.store.new_name(SET_ASIDE, name.rsplit('.').next().unwrap_or_default());
        match self.store.rename(name, &aside) {
            Ok(()) => self.warn(format!("Set aside as {aside}: {why}")),
            Err(_) => self.warn(format!("Cannot open {name}: {why}")),
        }
    }

    /// Moves a setting on to its next value, and stores it.
    pub fn cycle_setting(&mut self, setting: Setting) {
        if !self.settings.cycle(setting, &self.packs) {
            return;
        }
        (self.keymap, _) = Keymap::of(&self.settings, self.games);
        match self.settings.store(setting, &mut self.store) {
            Err(why) => self.warn(format!("Cannot save {}: {why}", settings::FILE)),
            // Reading again reports the own keys that conflict with a new preset.
            Ok(()) => {
                let pack = self.settings.pack.clone();
                self.reload();
                self.settings.pack = pack;
            }
        }
    }

    /// Takes in the results that another program has stored. Damage was reported at the start.
    pub fn reload_results(&mut self) {
        let _ = self.progress.load(&self.store);
    }

    /// Takes in the results and settings that a merge or another tab has stored.
    pub fn reload(&mut self) {
        self.reload_results();
        let pack = std::mem::take(&mut self.settings.pack);
        (self.settings, self.keymap, self.wrong_settings) = load_settings(&self.store, self.games);
        if self.settings.pack.is_empty() {
            self.settings.pack = pack;
        }
    }
}

/// The stored settings, their keys, and what is wrong with either.
fn load_settings(store: &dyn Store, games: Games) -> (Settings, Keymap, Vec<String>) {
    let (settings, wrong) = Settings::load(store);
    let (keymap, wrong_keys) = Keymap::of(&settings, games);
    (settings, keymap, [wrong, wrong_keys].concat())
}

/// An error as a sentence that is safe to show.
pub(crate) fn sentence(text: &str) -> String {
    let mut text = printable(text, 400);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '!', '?']) { text } else { text + "." }
}
