//! Many games stepped at once, for the vector environment.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilekeep_engine::play::Play;

use crate::arrays::{Arrays, Shapes, allocate, window_of};
use crate::crew::Crew;
use crate::games::{self, CHUNK, Games};
use crate::level::Level;
use crate::runner::Runner;
use crate::slot::{Change, Saved, Setting, Slot, Start};
use crate::state::State;
use crate::stream::Stream;
use crate::teacher::{Teacher, Value, require_solver};

/// Among action values: an illegal action or no win, and a search that spent its budget.
const NO_WIN: i32 = -1;
const UNDECIDED: i32 = -2;

#[pyclass(module = "tilekeep._native")]
pub struct Batch {
    setting: Setting,
    slots: Vec<Slot>,
    games: Box<dyn Games>,
    /// The arrays that the next step or reset writes.
    buffers: Py<PyDict>,
    crew: Crew,
}

impl Batch {
    fn expect_one_for_each(&self, given: usize) -> PyResult<()> {
        let expected = self.slots.len();
        let wrong = || PyValueError::new_err(format!("{given} values for {expected} environments"));
        (given == expected).then_some(()).ok_or_else(wrong)
    }

    fn saved(&self, index: usize) -> Saved {
        self.slots[index].save(self.games.get(index), &self.setting)
    }

    fn update<'py>(&mut self, py: Python<'py>, change: Change) -> PyResult<Bound<'py, PyDict>> {
        let Self { setting, slots, games, buffers, crew } = self;
        let (count, written) = (slots.len(), buffers.bind(py).clone());
        let mut arrays = Arrays::from_dict(count, &written)?;
        let mut next = None;
        games.update(slots, arrays.rows()?, change, setting, crew, &mut |take_part| {
            // The helpers are at work meanwhile.
            next = (!setting.keeps_arrays).then(|| allocate(py, count, &setting.shapes));
            py.detach(take_part);
        });
        if let Some(next) = next {
            *buffers = next?;
        }
        Ok(written)
    }

    /// Calls `lesson` with each environment, its game, its question and a teacher of its level.
    fn consult<T: Send>(
        &self,
        py: Python,
        budget: Option<u64>,
        questions: impl Iterator<Item = T>,
        lesson: impl Fn(&Slot, &dyn Play, T, &Teacher) + Sync,
    ) -> PyResult<()> {
        require_solver(&self.setting.levels[0])?;
        let tasks = self.slots.iter().zip(questions).enumerate().collect();
        py.detach(|| {
            Runner::run(|runner| {
                self.crew.share(
                    tasks,
                    &mut |take_part| take_part(),
                    |(index, (slot, question))| {
                        let level = &slot.level(&self.setting);
                        lesson(
                            slot,
                            self.games.get(index),
                            question,
                            &Teacher { level, budget, runner },
                        );
                    },
                );
            })
        })
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python,
        levels: Vec<Level>,
        count: usize,
        window: (i64, i64),
        max_steps: Option<u64>,
        threads: usize,
        copy: bool,
    ) -> PyResult<Self> {
        let first =
            levels.first().filter(|first| levels.iter().all(|it| it.game() == first.game()));
        let first = first.ok_or_else(|| PyValueError::new_err("expected levels of one game"))?;
        let (game, window) = (first.game(), window_of(window)?);
        let (schema, letters) = (game.about().observation, Vec::from_iter(game.letters()));
        let planes = [schema.planes.len(), window.rows as usize, window.cols as usize];
        let (planes, wide_planes) =
            if game.has_wide_planes() { ([0; 3], planes) } else { (planes, [0; 3]) };
        let shapes =
            Shapes { planes, wide_planes, numbers: schema.numbers.len(), actions: letters.len() };
        let buffers = allocate(py, count, &shapes)?;
        let setting = Setting {
            about: game.about(),
            letters,
            pars: levels.iter().map(Level::fair_par).collect(),
            levels,
            max_steps: max_steps.unwrap_or(u64::MAX),
            window,
            shapes,
            keeps_arrays: !copy,
        };
        Ok(Self {
            slots: vec![Slot::default(); count],
            games: games::new(&setting, count),
            buffers,
            crew: Crew::new(threads.min(count.div_ceil(CHUNK)))?,
            setting,
        })
    }

    /// Begins an episode wherever `mask` is true. `streams` and `starts` are empty, or else have a
    /// new stream and a start, or None, for each environment.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        mask: PyReadonlyArray1<bool>,
        streams: Vec<Option<Stream>>,
        starts: Vec<Option<Start>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let mask = mask.as_array().to_vec();
        self.expect_one_for_each(mask.len())?;
        for ((slot, stream), &is_reset) in self.slots.iter_mut().zip(streams).zip(&mask) {
            slot.stream = stream.filter(|_| is_reset).unwrap_or(slot.stream);
        }
        self.update(py, Change::Reset { mask: &mask, starts: &starts })
    }

    /// If any action does not exist, or a signal stops the solver, no environment takes a step.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        pays_regret: bool,
        budget: Option<u64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (actions, Setting { levels, letters, .. }) = (actions.as_slice()?, &self.setting);
        self.expect_one_for_each(actions.len())?;
        // With no early exit, several actions are tested at once.
        let last = letters.len() as i64 - 1;
        let signs = |action: i64| action | last.wrapping_sub(action);
        if actions.iter().fold(0, |all, &action| all | signs(action)) < 0 {
            let action = actions.iter().find(|&&action| signs(action) < 0);
            return Err(levels[0].game().no_action(action.copied().unwrap_or_default()));
        }
        // As bytes they are an eighth as much for another core to fetch.
        let actions = &Vec::from_iter(actions.iter().map(|&action| action as u8));
        let mut regrets = Vec::new();
        if pays_regret {
            regrets.resize(actions.len(), Value::Undecided);
            let questions = actions.iter().map(|&it| letters[it as usize]).zip(&mut regrets);
            self.consult(py, budget, questions, |slot, play, (letter, regret), teacher| {
                if !slot.has_ended(&self.setting) {
                    *regret = teacher.regret(play, letter);
                }
            })?;
        }
        self.update(py, Change::Step { actions, regrets: &regrets })
    }

    fn action_values<'py>(
        &self,
        py: Python<'py>,
        budget: Option<u64>,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let letters = &self.setting.letters;
        let mut values = vec![NO_WIN; self.slots.len() * letters.len()];
        self.consult(py, budget, values.chunks_mut(letters.len()), |_, play, row, teacher| {
            let found = teacher.action_values(play, letters);
            for (to, value) in row.iter_mut().zip(found) {
                *to = match value {
                    Some(Value::Turns(turns)) => turns as i32,
                    Some(Value::NoWin) | None => NO_WIN,
                    Some(Value::Undecided) => UNDECIDED,
                };
            }
        })?;
        PyArray1::from_vec(py, values).reshape([self.slots.len(), letters.len()])
    }

    fn state(&self, index: i64) -> PyResult<State> {
        let found = usize::try_from(index).ok().filter(|&index| index < self.slots.len());
        let missing = || PyIndexError::new_err(format!("there is no environment {index}"));
        found.map(|index| self.saved(index).0.state()).ok_or_else(missing)
    }

    /// All that changes, for [`Batch::restore`].
    fn save(&self) -> Vec<Saved> {
        (0..self.slots.len()).map(|index| self.saved(index)).collect()
    }

    fn restore(&mut self, slots: Vec<Saved>) -> PyResult<()> {
        self.expect_one_for_each(slots.len())?;
        for (index, saved) in slots.into_iter().enumerate() {
            self.games.set(index, &*saved.0.play);
            self.slots[index] = Slot::restore(saved);
        }
        Ok(())
    }
}
