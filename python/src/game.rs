//! The facts about a game, and the arguments that name a game or a kind of level.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use tilekeep_engine::game::{self as engine, About, Scoring};
use tilekeep_engine::generate::{Difficulty, Style};
use tilekeep_engine::grid::{Direction, Size};
use tilekeep_engine::observation::Field;
use tilekeep_engine::text::quoted;
use tilekeep_library::GAMES;
use tilekeep_library::levels::game_named;

use crate::level::Level;
use crate::words;

/// A kind of game: its actions, and the fields of its observations.
#[pyclass(module = "tilekeep", frozen, eq, hash)]
#[derive(Clone, Copy)]
pub struct Game(pub &'static dyn engine::Game);

impl Game {
    pub fn named(id: &str, rules: Option<u32>) -> PyResult<Self> {
        let ids = || GAMES.iter().map(|game| game.about().id);
        let newest = game_named(GAMES, id).ok_or_else(|| unknown("game", id, ids()))?;
        let rules = rules.unwrap_or(newest.for_programs().about().rules_version);
        let missing = format!("{} has no rules of version {rules}", newest.about().title);
        newest.at_version(rules).map(Self).ok_or_else(|| PyValueError::new_err(missing))
    }

    pub fn about(self) -> &'static About {
        self.0.about()
    }

    /// The letter and the name of each action.
    pub fn moves(self) -> impl Iterator<Item = (char, &'static str)> {
        let commands = self.about().commands.iter().map(|it| (it.letter, it.name));
        Direction::ALL.map(|way| (way.letter(), way.name())).into_iter().chain(commands)
    }

    pub fn letters(self) -> impl Iterator<Item = char> {
        self.moves().map(|(letter, _)| letter)
    }

    pub fn has_wide_planes(self) -> bool {
        self.about().observation.is_wide()
    }

    pub fn letter(self, action: i64) -> PyResult<char> {
        let letter = usize::try_from(action).ok().and_then(|action| self.letters().nth(action));
        letter.ok_or_else(|| self.no_action(action))
    }

    pub fn no_action(self, action: i64) -> PyErr {
        let (title, last) = (self.about().title, self.letters().count() - 1);
        PyValueError::new_err(format!("{title} has no action {action} (expected 0 to {last})"))
    }

    /// Reads the options of a generator, and checks that this game has them.
    pub fn kind_of_level(self, difficulty: &str, style: &str) -> PyResult<(Difficulty, Style)> {
        let difficulty = one_of("difficulty", difficulty, &Difficulty::ALL, Difficulty::name)?;
        let style = one_of("style", style, &Style::ALL, Style::name)?;
        let missing = match self.0.generator() {
            Some(generator) if generator.in_style(style, 0, difficulty).is_some() => {
                return Ok((difficulty, style));
            }
            None if (difficulty, style) == Default::default() => return Ok((difficulty, style)),
            None if style == Style::default() => format!("{} difficulty", difficulty.name()),
            _ => format!("{} style", style.name()),
        };
        Err(PyValueError::new_err(format!("{} has no {missing}", self.about().title)))
    }

    fn key(self) -> (&'static str, u32) {
        (self.about().id, self.about().rules_version)
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (id, rules = None))]
    fn new(id: &str, rules: Option<u32>) -> PyResult<Self> {
        Self::named(id, rules)
    }

    #[getter]
    fn id(&self) -> &'static str {
        self.about().id
    }

    #[getter]
    fn title(&self) -> &'static str {
        self.about().title
    }

    #[getter]
    fn rules_version(&self) -> u32 {
        self.about().rules_version
    }

    /// The rules, the moves and the legend in plain words, to put in a prompt.
    #[getter]
    fn rules(&self) -> String {
        words::rules(*self)
    }

    /// Whether it is played for a score, and not for the fewest turns.
    #[getter]
    fn scored(&self) -> bool {
        self.about().scoring != Scoring::Par
    }

    /// Each action's move: action `i` is the letter `actions[i]`.
    #[getter]
    fn actions(&self) -> String {
        self.letters().collect()
    }

    #[getter]
    fn action_names(&self) -> Vec<&'static str> {
        self.moves().map(|(_, name)| name).collect()
    }

    /// The planes' names in order, each with the names of its values. An amount has none.
    #[getter]
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        fields(py, self.about().observation.planes)
    }

    /// The same for the numbers.
    #[getter]
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        fields(py, self.about().observation.numbers)
    }

    /// The rows and columns that hold every generated level of a kind.
    #[pyo3(signature = (*, difficulty = "normal", style = "classic"))]
    fn largest_board(&self, py: Python, difficulty: &str, style: &str) -> PyResult<(i32, i32)> {
        let (difficulty, style) = self.kind_of_level(difficulty, style)?;
        let largest = self.0.generator().and_then(|it| it.largest_board(style, difficulty));
        let Size { rows, cols } = match largest {
            Some(size) => size,
            None => Level::generated(py, *self, 0, Default::default())?.begin().play.size(),
        };
        Ok((rows, cols))
    }

    fn __getnewargs__(&self) -> (&'static str, u32) {
        self.key()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}', rules={})", self.about().id, self.about().rules_version)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl std::hash::Hash for Game {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

/// Every game, under its usual rules.
#[pyfunction]
pub fn games() -> PyResult<Vec<Game>> {
    GAMES.iter().map(|game| Game::named(game.about().id, None)).collect()
}

fn fields<'py>(py: Python<'py>, fields: &[Field]) -> PyResult<Bound<'py, PyDict>> {
    fields.iter().map(|field| (field.name, field.kinds)).into_py_dict(py)
}

fn one_of<T: Copy>(what: &str, given: &str, all: &[T], name: fn(T) -> &'static str) -> PyResult<T> {
    let found = all.iter().copied().find(|&it| name(it) == given);
    found.ok_or_else(|| unknown(what, given, all.iter().copied().map(name)))
}

fn unknown<'a>(what: &str, given: &str, names: impl Iterator<Item = &'a str>) -> PyErr {
    let (given, names) = (quoted(given), Vec::from_iter(names).join(", "));
    PyValueError::new_err(format!("there is no {what} {given} (expected one of {names})"))
}
