//! What the app tells a front end to draw. It says what is there; the front end lays it out.
//!
//! Text in a View holds no control characters. Our own is ASCII; names from files may be anything.

use std::collections::{BTreeMap, BTreeSet};

use tilekeep_engine::grid::Pos;
use tilekeep_engine::report::{Effect, Remark};
pub use tilekeep_engine::scene::Mark;
use tilekeep_engine::scene::{Figure, Forecast, Ink, Look, Risk, Scene, Threat};

use crate::action::Action;
use crate::field::FieldText;
use crate::key::Key;
use crate::scroll::Scroll;

pub struct View<'a> {
    pub title: String,
    pub subtitle: String,
    pub body: Body<'a>,
    /// Beside the body, or under it on a narrow screen. The most important section comes first.
    pub panel: Vec<Section>,
    /// A passing message, a hint or a level's advice. It may need two lines.
    pub notice: Option<Remark>,
    /// The most important first. A screen keeps the same ones, so that none moves under the pointer.
    pub buttons: Vec<Button>,
    /// While there is one, only its own buttons can be clicked.
    pub dialog: Option<Dialog>,
}

pub enum Body<'a> {
    Menu(Menu<'a>),
    Board(Board<'a>),
    /// Text to read.
    Page {
        lines: Vec<Line>,
        scroll: &'a Scroll,
    },
}

pub struct Menu<'a> {
    /// The first screen, which carries the logo.
    pub home: bool,
    /// There may be more than fit; the selected one must show.
    pub items: Vec<Item>,
    pub selected: usize,
    /// The selected level, drawn small above the panel. It cannot be clicked.
    pub preview: Option<&'a dyn Scene>,
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub label: String,
    /// Shown at the right: a best result, a setting's value.
    pub detail: String,
    pub icon: Option<&'static Look>,
    /// Out of three, for an item that is a level.
    pub stars: Option<u8>,
    /// The title of the items after it, such as a chapter's. It cannot be chosen.
    pub heading: bool,
}

pub struct Board<'a> {
    pub scene: &'a dyn Scene,
    /// The tile to keep in sight when the board does not fit.
    pub focus: Pos,
    pub cursor: Option<Pos>,
    pub threats: BTreeMap<Pos, Threat>,
    /// Whether the threats are switched on, even if there are none.
    pub shows_threats: bool,
    pub marks: BTreeSet<(Pos, Mark)>,
    /// The four arrows, clockwise from up, if they move a player. A touch screen offers them.
    pub pad: Vec<Button>,
    /// Whether dragging over it draws, and so must not pan.
    pub drawable: bool,
    /// A front end shows the whole level where it is legible, and else a close view. This asks
    /// for the other of the two.
    pub switched: bool,
    /// What the last move did, to animate.
    pub effects: &'a [Effect],
    /// Changes with every move, undo and redo; an animation starts when it does.
    pub serial: u64,
}

impl<'a> Board<'a> {
    /// A board with nothing drawn over it.
    pub fn plain(scene: &'a dyn Scene) -> Self {
        Self {
            scene,
            focus: scene.focus(),
            cursor: None,
            threats: BTreeMap::new(),
            shows_threats: false,
            marks: BTreeSet::new(),
            pad: Vec::new(),
            drawable: false,
            switched: false,
            effects: &[],
            serial: 0,
        }
    }

    /// The marks on a tile, the most important first.
    pub fn marks_at(&self, pos: Pos) -> impl DoubleEndedIterator<Item = Mark> {
        let next = Pos::new(pos.row, pos.col + 1);
        self.marks.range((pos, Mark::Killer)..(next, Mark::Killer)).map(|&(_, mark)| mark)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Section {
    /// May be empty.
    pub title: String,
    pub lines: Vec<Line>,
    /// A log: where room is short it loses its first lines, and not its last.
    pub newest_last: bool,
    /// The player asked for it, so it shows even where the panel has no room.
    pub asked_for: bool,
}

#[derive(Clone, Debug)]
pub enum Line {
    /// Wrapped as needed. With no text it is a gap.
    Text(Remark),
    Heading(String),
    Figure(Figure),
    /// A key and what it does. It is only read, and cannot be pressed.
    Key(Shortcut, Remark),
    /// One of a dialog's buttons, and what choosing it brings.
    Offer(Button, String),
    /// A thing's look, its name and what it does.
    Legend(&'static Look),
    /// A thing drawn over the board, and what it means.
    Threat(Threat, String),
    Mark(Mark, String),
    /// Swatches, each a [`crate::input::Target::Item`].
    Palette {
        looks: &'static [&'static Look],
        selected: usize,
    },
    /// So many stars out of three.
    Stars(u8),
    /// Text to copy, such as a share code: broken anywhere, and never cut or decorated.
    Code(String),
}

/// An action, and the key to show for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    pub action: Action,
    /// A screen leaves the default here, and `App` puts the player's key in its place.
    pub key: Key,
}

#[derive(Clone, Debug)]
pub struct Button {
    pub shortcut: Shortcut,
    pub label: String,
    /// A toggle that is on.
    pub lit: bool,
    /// One that is not on offer is greyed. Pressing it only says why.
    pub enabled: bool,
    pub rank: Rank,
    /// What its move would bring.
    pub forecast: Option<Forecast>,
}

/// Which buttons stay in sight on a phone, the earliest first. The others go in its menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Vital,
    /// One of the game's moves.
    Move,
    Usual,
    Extra,
    /// Always in the menu.
    Spare,
}

#[derive(Clone, Debug, Default)]
pub struct Dialog {
    pub title: Remark,
    pub lines: Vec<Line>,
    /// Text being typed.
    pub field: Option<FieldText>,
    pub buttons: Vec<Button>,
    /// An end screen: it should leave the board in sight where there is room.
    pub beside_board: bool,
}

impl<'a> View<'a> {
    pub fn new(title: impl Into<String>, subtitle: impl Into<String>, body: Body<'a>) -> Self {
        let (title, subtitle) = (title.into(), subtitle.into());
        Self { title, subtitle, body, panel: vec![], notice: None, buttons: vec![], dialog: None }
    }

    /// The tiles that the notice speaks of, and that nothing else points out.
    pub fn named_tiles(&self) -> Vec<Pos> {
        let (Body::Board(board), Some(notice)) = (&self.body, &self.notice) else {
            return Vec::new();
        };
        let is_plain = |pos: &Pos| !board.marks.contains(&(*pos, Mark::Hint));
        notice.tiles.iter().copied().filter(is_plain).collect()
    }
}

impl Section {
    pub(crate) fn new(title: impl Into<String>, lines: impl IntoIterator<Item = Line>) -> Self {
        Self { title: title.into(), lines: lines.into_iter().collect(), ..Self::default() }
    }

    /// What inspecting a tile shows.
    pub(crate) fn of_tile(scene: &dyn Scene, pos: Pos) -> Self {
        let mut lines = scene.describe(pos).into_iter();
        let name = lines.next().unwrap_or_else(|| "Nothing".into());
        Self::new(format!("{name} at {}", scene.coordinates(pos)), lines.map(Line::plain))
    }
}

impl Line {
    pub(crate) fn inked(ink: Ink, text: impl Into<String>) -> Self {
        Self::Text(Remark::new(ink, text))
    }

    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self::inked(Ink::Plain, text)
    }

    pub(crate) fn key(action: Action, text: impl Into<String>) -> Self {
        Self::Key(action.into(), Remark::new(Ink::Plain, text))
    }
}

impl From<Action> for Shortcut {
    fn from(action: Action) -> Self {
        Self { action, key: action.default_key() }
    }
}

impl Button {
    pub(crate) fn new(action: Action, label: impl Into<String>) -> Self {
        let (shortcut, label) = (action.into(), label.into());
        Self { shortcut, label, lit: false, enabled: true, rank: Rank::Usual, forecast: None }
    }

    pub fn risk(&self) -> Risk {
        self.forecast.as_ref().map_or(Risk::Safe, |forecast| forecast.risk)
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub(crate) fn ranked(self, rank: Rank) -> Self {
        Self { rank, ..self }
    }

    pub(crate) fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }
}

/// A forecast after the name of its move, unless it begins with that name.
pub fn named_forecast(name: &str, text: &str) -> String {
    let is_named = text.strip_prefix(name).is_some_and(|rest| rest.starts_with(' '));
    if is_named { text.into() } else { format!("{name}: {text}") }
}
