//! One episode with its level, for the single environment and for a vector's pickle.

use numpy::PyArray1;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::episode::Episode;
use crate::level::Level;
use crate::state::{State, arrays};
use crate::teacher::consult;

#[pyclass(name = "Episode", module = "tilekeep._native", from_py_object)]
#[derive(Clone)]
pub struct Single {
    pub level: Level,
    pub episode: Episode,
}

#[pymethods]
impl Single {
    #[new]
    #[pyo3(signature = (state, steps = 0, regret = 0, terminated = false, truncated = false))]
    fn new(state: State, steps: u64, regret: u32, terminated: bool, truncated: bool) -> Self {
        let (level, begun) = (state.level.clone(), Episode::begin(state));
        Self { level, episode: Episode { steps, regret, terminated, truncated, ..begun } }
    }

    #[getter]
    fn state(&self) -> State {
        self.episode.state(self.level.clone())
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
        let Self { level, episode } = self;
        let letter = level.game().letter(action)?;
        if !pays_regret {
            return Ok(episode.act(letter, level.game().about().scoring));
        }
        let regret = consult(py, level, budget, |teacher| teacher.regret(&*episode.play, letter))?;
        Ok(episode.act_with_regret(letter, regret))
    }

    fn observe<'py>(&self, py: Python<'py>, window: (i64, i64)) -> PyResult<Bound<'py, PyDict>> {
        arrays(py, self.level.game(), &*self.episode.play, Some(window))
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let allowed = self.episode.allowed();
        let mask = Vec::from_iter(self.level.game().letters().map(|it| allowed.has(it).into()));
        PyArray1::from_slice(py, &mask)
    }

    fn info<'py>(&self, py: Python<'py>, level: i64) -> PyResult<Bound<'py, PyDict>> {
        let (info, episode) = (PyDict::new(py), &self.episode);
        info.set_item(intern!(py, "action_mask"), self.action_mask(py))?;
        info.set_item(intern!(py, "won"), episode.is_won())?;
        info.set_item(intern!(py, "turns"), episode.status.turns)?;
        info.set_item(intern!(py, "par"), episode.par)?;
        info.set_item(intern!(py, "score"), episode.status.score)?;
        info.set_item(intern!(py, "level"), level)?;
        Ok(info)
    }

    fn __getnewargs__(&self) -> (State, u64, u32, bool, bool) {
        let Episode { steps, regret, terminated, truncated, .. } = self.episode;
        (self.state(), steps, regret, terminated, truncated)
    }
}
