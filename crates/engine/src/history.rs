//! Undo and redo for anything that is a start and a list of steps.

/// A copy of the state is kept every `STRIDE` steps, so an undo replays fewer steps than this.
const STRIDE: usize = 32;

/// Something that a [`History`] can step through. The same steps must give the same state.
pub trait Steps: Clone {
    type Step;
    type Outcome;

    /// Takes a step, or says why not and changes nothing.
    fn take(&mut self, step: &Self::Step) -> Result<Self::Outcome, String>;

    /// Takes a step whose outcome nobody needs, which may be quicker. False if it is refused.
    fn repeat(&mut self, step: &Self::Step) -> bool {
        self.take(step).is_ok()
    }
}

pub struct History<T: Steps> {
    now: T,
    /// The steps taken, then those undone.
    steps: Vec<T::Step>,
    taken: usize,
    /// The state after 0 steps, after `STRIDE`, and so on.
    kept: Vec<T>,
}

impl<T: Steps> History<T> {
    pub fn new(start: T) -> Self {
        Self { now: start.clone(), steps: Vec::new(), taken: 0, kept: vec![start] }
    }

    pub fn now(&self) -> &T {
        &self.now
    }

    /// The steps that led to the present.
    pub fn past(&self) -> &[T::Step] {
        &self.steps[..self.taken]
    }

    /// The steps that can be redone.
    pub fn future(&self) -> &[T::Step] {
        &self.steps[self.taken..]
    }

    /// Takes a new step, which ends what could be redone.
    pub fn take(&mut self, step: T::Step) -> Result<T::Outcome, String> {
        let outcome = self.now.take(&step)?;
        self.steps.truncate(self.taken);
        self.kept.truncate(self.taken / STRIDE + 1);
        self.steps.push(step);
        self.taken += 1;
        if self.taken.is_multiple_of(STRIDE) {
            self.kept.push(self.now.clone());
        }
        Ok(outcome)
    }

    pub fn redo(&mut self) -> Option<T::Outcome> {
        let outcome = self.now.take(self.steps.get(self.taken)?).ok()?;
        self.taken += 1;
        Some(outcome)
    }

    pub fn undo(&mut self) -> bool {
        self.taken.checked_sub(1).map(|before| self.go_to(before)).is_some()
    }

    /// Undoes or redoes until `count` steps are taken, or all that there are.
    pub fn go_to(&mut self, count: usize) {
        self.taken = count.min(self.steps.len());
        self.now = self.after(self.taken);
    }

    /// The state after the first `count` steps, of those taken or undone.
    pub fn after(&self, count: usize) -> T {
        let mut state = self.kept[count / STRIDE].clone();
        for step in &self.steps[count - count % STRIDE..count] {
            let repeated = state.repeat(step);
            debug_assert!(repeated, "a step that was taken once was refused");
        }
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Dice;

    impl Steps for Vec<u32> {
        type Step = u32;
        type Outcome = ();

        fn take(&mut self, step: &u32) -> Result<(), String> {
            self.push(*step);
            Ok(())
        }
    }

    #[test]
    fn the_present_is_always_the_start_and_the_past() {
        let mut history = History::new(Vec::new());
        let mut dice = Dice::new(7);
        for step in 0..3000 {
            match dice.below(100) {
                0 => history.go_to(dice.below(200) as usize),
                1..25 => drop(history.undo()),
                25..40 => drop(history.redo()),
                _ => history.take(step).unwrap(),
            }
            assert_eq!(history.now(), history.past());
        }
    }
}
