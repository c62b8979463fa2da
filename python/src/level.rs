//! A level with its seed, and the three ways to get one.

use std::ffi::CString;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::create_exception;
use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use tilekeep_engine::game::Scoring;
use tilekeep_engine::generate::{Difficulty, Generated, Style};
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Chance;
use tilekeep_engine::text::{self, TextError, printable};
use tilekeep_library::GAMES;
use tilekeep_library::resolve::{ResolveError, resolve};

use crate::game::Game;
use crate::grade::{Grade, grade};
use crate::runner::finish;
use crate::solve::solve;
use crate::state::State;

create_exception!(tilekeep, LevelError, PyValueError, "A level is faulty, or cannot be won.");

/// A level with the seed of its dice. It never changes.
#[pyclass(module = "tilekeep", frozen, eq, hash, from_py_object)]
#[derive(Clone)]
pub struct Level(Arc<Opened>);

struct Opened {
    game: Game,
    text: Arc<str>,
    /// Of the game and the text.
    hash: u64,
    seed: u64,
    par: Option<u32>,
    has_hidden_dice: bool,
    start: Box<dyn Play>,
}

impl Level {
    fn of(game: Game, start: Box<dyn Play>, seed: u64, par: Option<u32>) -> Self {
        let (text, mut hasher) = (Arc::<str>::from(start.level_text()), DefaultHasher::new());
        (game, &text).hash(&mut hasher);
        let has_hidden_dice = game.about().scoring == Scoring::Par && has_dice_to_reveal(&*start);
        Self(Arc::new(Opened {
            game,
            text,
            hash: hasher.finish(),
            seed,
            par,
            has_hidden_dice,
            start,
        }))
    }

    /// A game with no generator makes all that it needs from the seed.
    pub fn generated(
        py: Python,
        game: Game,
        seed: u64,
        (difficulty, style): (Difficulty, Style),
    ) -> PyResult<Self> {
        let job = || game.0.generator()?.in_style(style, seed, difficulty);
        match py.detach(|| job().map(|mut job| finish(&mut *job)).transpose())? {
            Some(Generated { text, par }) => Self::new(&game, &text, seed, Some(par)),
            None => Self::new(&game, "", seed, None),
        }
    }

    pub fn begin(&self) -> State {
        State { level: self.clone(), play: self.0.start.copy(), moves: String::new() }
    }

    /// The game before its first move.
    pub fn first(&self) -> &dyn Play {
        &*self.0.start
    }

    /// What a win is measured against, or 0.
    pub fn fair_par(&self) -> u32 {
        self.par().filter(|_| !self.has_hidden_dice()).unwrap_or(0)
    }

    pub fn has_solver(&self) -> bool {
        self.0.start.solver().is_some()
    }

    /// Numbers that tell it from every other level, within this process.
    pub fn identity(&self) -> [u64; 2] {
        [self.0.hash, self.0.seed]
    }
}

#[pymethods]
impl Level {
    /// For pickles. `parse` is the way to read a level that a person wrote.
    #[new]
    fn new(game: &Game, text: &str, seed: u64, par: Option<u32>) -> PyResult<Self> {
        let opened = game.0.open(text, seed).map_err(|it| LevelError::new_err(it.to_string()))?;
        Ok(Self::of(*game, opened.level, seed, par))
    }

    #[getter]
    pub fn game(&self) -> Game {
        self.0.game
    }

    /// The level as a clean file. It is empty in a game that is made from the seed alone.
    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed
    }

    /// The fewest turns that win, if they are known.
    #[getter]
    pub fn par(&self) -> Option<u32> {
        self.0.par
    }

    /// Whether dice that a player cannot see decide which moves win. Its par then holds only for
    /// its seed.
    #[getter]
    pub fn has_hidden_dice(&self) -> bool {
        self.0.has_hidden_dice
    }

    /// The board's rows and columns.
    #[getter]
    fn size(&self) -> (i32, i32) {
        (self.0.start.size().rows, self.0.start.size().cols)
    }

    /// A new game of this level.
    fn start(&self) -> State {
        self.begin()
    }

    /// This level with its par, which the solver finds if it is not known.
    #[pyo3(signature = (*, budget = None))]
    fn proven(&self, py: Python, budget: Option<u64>) -> PyResult<Self> {
        let Opened { game, seed, par, start, .. } = &*self.0;
        if par.is_some() || start.solver().is_none() {
            return Ok(self.clone());
        }
        let plan = solve(py, &self.begin(), budget, false)?;
        let plan = plan.ok_or_else(unwinnable)?;
        Ok(Self::of(*game, start.copy(), *seed, plan.optimal.then_some(plan.turns)))
    }

    /// Plays a plan, typed with any blanks, commas or case, and finds its first mistake.
    #[pyo3(signature = (answer, *, budget = None))]
    fn grade(&self, py: Python, answer: &str, budget: Option<u64>) -> PyResult<Grade> {
        grade(py, self, answer, budget)
    }

    /// The level for an episode: hidden dice get this seed, so that no agent can learn them.
    #[pyo3(name = "_rolled")]
    pub fn rolled(&self, seed: u64) -> Self {
        if !self.has_hidden_dice() {
            return self.clone();
        }
        let mut start = self.0.start.copy();
        start.reseed(seed);
        Self(Arc::new(Opened { text: Arc::clone(&self.0.text), seed, par: None, start, ..*self.0 }))
    }

    fn __getnewargs__(&self) -> (Game, &str, u64, Option<u32>) {
        (self.game(), self.text(), self.seed(), self.par())
    }

    fn __repr__(&self) -> String {
        let par = self.par().map(|par| format!(", par {par}")).unwrap_or_default();
        format!("<Level of {}, seed {}{par}>", self.game().about().title, self.seed())
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let same = || {
            (self.game(), self.seed(), self.text()) == (other.game(), other.seed(), other.text())
        };
        Arc::ptr_eq(&self.0, &other.0) || same()
    }
}

impl Hash for Level {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

pub fn unwinnable() -> PyErr {
    LevelError::new_err("the level cannot be won")
}

/// A maze with no monster has dice too, but nothing rolls them.
fn has_dice_to_reveal(start: &dyn Play) -> bool {
    start.chance() == Chance::Outcome && {
        let mut revealed = start.copy();
        revealed.reveal_dice();
        revealed.overlays() != start.overlays()
    }
}

/// Makes a level that is proven winnable: the same one as `tilekeep generate` makes.
#[pyfunction]
#[pyo3(signature = (game, seed, *, difficulty = "normal", style = "classic", rules = None))]
pub fn generate(
    py: Python,
    game: &str,
    seed: u64,
    difficulty: &str,
    style: &str,
    rules: Option<u32>,
) -> PyResult<Level> {
    let game = Game::named(game, rules)?;
    Level::generated(py, game, seed, game.kind_of_level(difficulty, style)?)
}

/// Opens a file, else a built-in level by its name, else a share code.
#[pyfunction]
#[pyo3(signature = (level, *, game = None, seed = None))]
pub fn load(py: Python, level: PathBuf, game: Option<&str>, seed: Option<u64>) -> PyResult<Level> {
    let file = py.detach(|| File::open(&level).map_err(TextError::BadPath).and_then(text::read));
    open(py, &level.to_string_lossy(), file, game, seed)
}

/// Reads a level from the text of its file.
#[pyfunction]
#[pyo3(signature = (text, *, game = None, seed = None))]
pub fn parse(py: Python, text: &str, game: Option<&str>, seed: Option<u64>) -> PyResult<Level> {
    open(py, "the level", text::decode(text.as_bytes()), game, seed)
}

fn open(
    py: Python,
    given: &str,
    file: Result<String, TextError>,
    game: Option<&str>,
    seed: Option<u64>,
) -> PyResult<Level> {
    let (name, wanted) = (printable(given, 200), game.map(|id| Game::named(id, None)).transpose()?);
    let resolved = resolve(GAMES, wanted.map(|game| game.0), given, file, None);
    let (found, _) = resolved.map_err(|error| unreadable(&name, &error))?;
    let game = Game(found.game);
    if let Some(wanted) = wanted.filter(|wanted| wanted.about().id != game.about().id) {
        let (is, wanted) = (game.about().title, wanted.about().title);
        return Err(LevelError::new_err(format!("{name} is a level of {is}, not of {wanted}")));
    }
    let opened = found.open(seed, 0);
    let source = opened.map_err(|faults| LevelError::new_err(format!("{name}, {faults}")))?;
    if !source.warnings.is_empty() {
        let message = CString::new(format!("{name}, {}", source.warnings))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
    }
    // Opened afresh, because a source with a fixed seed shows what its dice will do.
    Level::new(&game, &source.start.level_text(), source.seed, source.par)
}

fn unreadable(name: &str, error: &ResolveError) -> PyErr {
    let message = error.message(&format!("cannot read {name}"));
    match error {
        ResolveError::File(TextError::BadPath(why))
            if why.kind() == std::io::ErrorKind::NotFound =>
        {
            PyFileNotFoundError::new_err(format!("{name} is no file, built-in level or share code"))
        }
        ResolveError::File(TextError::BadPath(_) | TextError::Folder | TextError::Io(_)) => {
            PyOSError::new_err(message)
        }
        _ => LevelError::new_err(message),
    }
}
