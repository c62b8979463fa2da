//! One episode with its level, for the single environment and for a vector's pickle.

use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilekeep_engine::grid::Direction;
use tilekeep_engine::play::Play;
use tilekeep_engine::rules::Outcome;

use crate::episode::Episode;
use crate::level::Level;
use crate::state::{State, arrays};
use crate::teacher::consult;

#[pyclass(name = "Episode", module = "tilekeep._native", from_py_object)]
#[derive(Clone)]
pub struct Single {
    pub level: Level,
    pub play: Box<dyn Play>,
    pub episode: Episode,
}

#[pymethods]
impl Single {
    #[new]
    #[pyo3(signature = (state, steps = 0, regret = 0, terminated = false, truncated = false))]
    fn new(state: State, steps: u64, regret: u32, terminated: bool, truncated: bool) -> Self {
        let State { level, play, moves } = state;
        let (moves, won) = (moves.into_bytes(), play.outcome() == Some(Outcome::Won));
        let episode =
            Episode { moves, won, par: level.fair_par(), steps, regret, terminated, truncated };
        Self { level, play, episode }
    }

    #[getter]
    pub fn state(&self) -> State {
        let Self { level, play, episode } = self.clone();
        State { level, play, moves: episode.moves.into_iter().map(char::from).collect() }
    }

    #[getter]
    fn terminated(&self) -> bool {
        self.episode.terminated
    }

    #[getter]
    fn truncated(&self) -> bool {
        self.episode.truncated
    }

    fn step(
        &mut self,
        py: Python,
        action: i64,
        pays_regret: bool,
        budget: Option<u64>,
    ) -> PyResult<f64> {
        let Self { level, play, episode } = self;
        let letter = level.game().letter(action)?;
        let regret = || consult(py, level, budget, |teacher| teacher.regret(&**play, letter));
        let regret = pays_regret.then(regret).transpose()?;
        let reward = episode.act(&mut **play, letter, level.game().about().scoring);
        Ok(regret.map_or(reward, |regret| episode.pay_regret(regret)))
    }

    fn observe<'py>(&self, py: Python<'py>, window: (i64, i64)) -> PyResult<Bound<'py, PyDict>> {
        arrays(py, self.level.game(), &*self.play, Some(window))
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let commands = self.level.game().about().commands;
        let mut mask = vec![0; Direction::ALL.len() + commands.len()];
        self.episode.write_mask(&*self.play, commands, &mut mask);
        PyArray1::from_slice(py, &mask)
    }

    fn info<'py>(&self, py: Python<'py>, level: i64) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        info.set_item(intern!(py, "action_mask"), self.action_mask(py))?;
        info.set_item(intern!(py, "won"), self.episode.won)?;
        info.set_item(intern!(py, "turns"), self.play.turns())?;
        info.set_item(intern!(py, "par"), self.episode.par)?;
        info.set_item(intern!(py, "score"), self.play.score())?;
        info.set_item(intern!(py, "level"), level)?;
        Ok(info)
    }

    fn __getnewargs__(&self) -> (State, u64, u32, bool, bool) {
        let Episode { steps, regret, terminated, truncated, .. } = self.episode;
        (self.state(), steps, regret, terminated, truncated)
    }
}
