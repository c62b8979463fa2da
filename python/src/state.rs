//! A game in progress, for searching and for one environment.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilekeep_engine::observation::Observation;
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Outcome;
use tilekeep_engine::text::quoted;

use crate::arrays::{player, window_of};
use crate::game::Game;
use crate::level::Level;
use crate::solve::{Plan, budget_spent, solve};
use crate::teacher::{Value, consult};
use crate::{render, words};

/// A game in progress. Two states are equal if they have the same level and the same position,
/// however they got there.
#[pyclass(module = "tilekeep", from_py_object)]
#[derive(Clone)]
pub struct State {
    /// The level that it began with.
    #[pyo3(get)]
    pub level: Level,
    pub play: Box<dyn Play>,
    /// The moves made so far, a letter for each.
    #[pyo3(get)]
    pub moves: String,
}

impl State {
    fn make(&mut self, letter: char) -> PyResult<()> {
        if self.play.advance(letter) {
            self.moves.push(letter);
            return Ok(());
        }
        let (letter, why) = (quoted(&letter.to_string()), self.play.play(letter).err());
        Err(PyValueError::new_err(format!("{letter} cannot be made: {}", why.unwrap_or_default())))
    }
}

fn observation(game: Game, play: &dyn Play, window: Option<(i64, i64)>) -> PyResult<Observation> {
    Ok(Observation::of(play, game.about().observation, window.map(window_of).transpose()?))
}

/// What an environment gives of a position.
pub fn arrays<'py>(
    py: Python<'py>,
    game: Game,
    play: &dyn Play,
    window: Option<(i64, i64)>,
) -> PyResult<Bound<'py, PyDict>> {
    let Observation { origin, size, planes, numbers } = observation(game, play, window)?;
    let shape = [planes.len() / size.area(), size.rows as usize, size.cols as usize];
    let planes = if game.has_wide_planes() {
        PyArray1::from_slice(py, &planes).reshape(shape)?.into_any()
    } else {
        let bytes = Vec::from_iter(planes.iter().map(|&kind| kind as u8));
        PyArray1::from_slice(py, &bytes).reshape(shape)?.into_any()
    };
    let player = player(play.focus(), origin);
    let arrays = PyDict::new(py);
    arrays.set_item(intern!(py, "numbers"), PyArray1::from_slice(py, &numbers))?;
    arrays.set_item(intern!(py, "planes"), planes)?;
    arrays.set_item(intern!(py, "player"), PyArray1::from_slice(py, &player))?;
    Ok(arrays)
}

#[pymethods]
impl State {
    #[new]
    #[pyo3(signature = (level, moves = ""))]
    fn new(level: &Level, moves: &str) -> PyResult<Self> {
        let mut state = level.begin();
        moves.chars().try_for_each(|letter| state.make(letter))?;
        Ok(state)
    }

    /// The turns taken so far, as par counts them. Some moves take none.
    #[getter]
    fn turns(&self) -> u32 {
        self.play.turns()
    }

    #[getter]
    fn score(&self) -> u32 {
        self.play.score()
    }

    #[getter]
    fn done(&self) -> bool {
        self.play.outcome().is_some()
    }

    #[getter]
    fn won(&self) -> bool {
        self.play.outcome() == Some(Outcome::Won)
    }

    /// The player's row and column on the board.
    #[getter]
    fn player(&self) -> (i32, i32) {
        (self.play.focus().row, self.play.focus().col)
    }

    /// The letters that `step` would take. A game that is over has none.
    fn legal_moves(&self) -> Vec<char> {
        if self.done() { Vec::new() } else { self.play.legal_moves().iter().collect() }
    }

    /// Makes a move, or raises ValueError and changes nothing.
    fn step(&mut self, r#move: &str) -> PyResult<()> {
        let expected = |_| format!("{} is not a move (expected one letter)", quoted(r#move));
        self.make(r#move.parse().map_err(expected).map_err(PyValueError::new_err)?)
    }

    /// The state that a move leads to. This one stays as it is.
    fn after(&self, r#move: &str) -> PyResult<Self> {
        let mut next = self.clone();
        next.step(r#move).map(|()| next)
    }

    #[pyo3(name = "clone")]
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The shortest win from here, or None if there is none. `budget` is the most states to expand.
    #[pyo3(signature = (*, budget = None, second_goal = false))]
    fn solve(&self, py: Python, budget: Option<u64>, second_goal: bool) -> PyResult<Option<Plan>> {
        solve(py, self, budget, second_goal)
    }

    /// For each legal move, the fewest turns from here to a win that begins with it, or None if
    /// there is none. `budget` is the most states to expand for one move.
    #[pyo3(signature = (*, budget = None))]
    fn action_values<'py>(
        &self,
        py: Python<'py>,
        budget: Option<u64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (play, letters) = (&*self.play, self.legal_moves());
        let values = consult(py, &self.level, budget, |it| it.action_values(play, &letters))?;
        let by_letter = PyDict::new(py);
        for (letter, value) in letters.into_iter().zip(values) {
            let turns = match value {
                Some(Value::Turns(turns)) => Some(turns),
                Some(Value::NoWin) | None => None,
                Some(Value::Undecided) => return Err(budget_spent()),
            };
            by_letter.set_item(letter, turns)?;
        }
        Ok(by_letter)
    }

    /// What a player can see, as an environment gives it. `window` is the whole board unless given.
    #[pyo3(signature = (window = None))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        window: Option<(i64, i64)>,
    ) -> PyResult<Bound<'py, PyDict>> {
        arrays(py, self.level.game(), &*self.play, window)
    }

    /// The board as red, green and blue, with one more tile on every side.
    #[pyo3(signature = (window = None))]
    fn picture<'py>(
        &self,
        py: Python<'py>,
        window: Option<(i64, i64)>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let seen = observation(self.level.game(), &*self.play, window)?;
        let ([height, width], bytes) = py.detach(|| render::picture(&*self.play, &seen));
        PyArray1::from_vec(py, bytes).reshape([height, width, 3])
    }

    fn __getnewargs__(&self) -> (Level, &str) {
        (self.level.clone(), &self.moves)
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __eq__(&self, other: &Self) -> bool {
        let position = |state: &Self| (state.play.digest(), state.play.outcome());
        self.level == other.level && position(self) == position(other)
    }

    fn __hash__(&self) -> u64 {
        self.play.digest().0
    }

    fn __str__(&self) -> String {
        words::position(self.level.game(), &*self.play)
    }

    fn __repr__(&self) -> String {
        format!("<State of {} after {:?}>", self.level.game().about().title, self.moves)
    }
}
