//! A game in progress: a level, a seed and a list of moves, with the log that they gave.

use tilekeep_engine::budget::Work;
use tilekeep_engine::history::History;
use tilekeep_engine::play::Play;
use tilekeep_engine::report::{Effect, Remark, Report};
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::quoted;

use crate::journal::{Entry, Journal};
use crate::source::Source;

/// Says that the move at `index` of a stored game cannot be made.
pub fn refused_move(index: usize, letter: char, why: &str) -> String {
    format!("move {}, {}, cannot be made: {why}", index + 1, quoted(&letter.to_string()))
}

pub struct Session {
    pub source: Source,
    journal: Journal,
    history: History<Box<dyn Play>>,
    /// Each remark after the number of the move that gave it, undone moves included.
    log: Vec<(usize, Remark)>,
    effects: Vec<Effect>,
    serial: u64,
}

impl Session {
    pub fn new(source: Source) -> Self {
        let history = History::new(source.start.clone());
        Self {
            source,
            journal: Journal::default(),
            history,
            log: Vec::new(),
            effects: Vec::new(),
            serial: 0,
        }
    }

    /// A move that is shown is checked first, then made again and put into words.
    pub fn work_of_move(source: &Source) -> Work {
        source.start.move_work().times(3)
    }

    /// Plays `moves` from the start, or says which of them the rules refuse.
    pub fn replay(source: Source, moves: impl IntoIterator<Item = char>) -> Result<Self, String> {
        let mut session = Self::new(source);
        for (index, letter) in moves.into_iter().enumerate() {
            session.play(letter).map_err(|why| refused_move(index, letter, &why))?;
        }
        session.effects.clear();
        Ok(session)
    }

    /// The game as `journal` left it.
    pub fn resume(source: Source, journal: Journal) -> Result<Self, String> {
        let mut session = Self::replay(source, journal.moves.iter().copied())?;
        session.go_to(journal.made);
        // The last move's effects tell what ended the game.
        if session.now().outcome().is_some() && journal.made > 0 {
            session.go_to(journal.made - 1);
            session.redo();
        }
        Ok(Self { journal, ..session })
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// What the par and the hints are for.
    pub fn goal(&self) -> Goal {
        self.journal.goal
    }

    pub fn set_goal(&mut self, goal: Goal) {
        self.journal.add(Entry::Goal(goal));
    }

    pub fn mark_helped(&mut self) {
        if !self.journal.helped {
            self.journal.add(Entry::Help);
        }
    }

    pub fn give_idea(&mut self, idea: &Remark) {
        self.journal.add(Entry::Idea(&idea.text));
        idea.tiles.iter().for_each(|&pos| self.journal.add(Entry::IdeaTile(pos)));
    }

    pub fn show_move(&mut self) {
        self.journal.add(Entry::MoveHint);
    }

    pub fn now(&self) -> &dyn Play {
        &**self.history.now()
    }

    pub fn past(&self) -> &[char] {
        self.history.past()
    }

    pub fn future(&self) -> &[char] {
        self.history.future()
    }

    pub fn play(&mut self, letter: char) -> Result<(), String> {
        self.take(letter, Entry::Move(letter))
    }

    /// Makes a move on behalf of the solution.
    pub fn play_solution(&mut self, letter: char) -> Result<(), String> {
        self.take(letter, Entry::SolutionMove(letter))
    }

    fn take(&mut self, letter: char, entry: Entry) -> Result<(), String> {
        let kept = self.log_length();
        let Report { log, effects } = self.history.take(letter)?;
        self.journal.add(entry);
        let number = self.past().len();
        self.log.truncate(kept);
        self.log.extend(log.into_iter().map(|remark| (number, remark)));
        self.show(effects);
        Ok(())
    }

    pub fn redo(&mut self) -> bool {
        let Some(report) = self.history.redo() else { return false };
        self.journal.add(Entry::Redo);
        self.show(report.effects);
        true
    }

    /// Undoes or redoes until `count` moves are made.
    pub fn go_to(&mut self, count: usize) {
        self.history.go_to(count);
        self.journal.go_to(count);
        self.show(Vec::new());
    }

    fn show(&mut self, effects: Vec<Effect>) {
        self.effects = effects;
        self.serial += 1;
    }

    fn log_length(&self) -> usize {
        self.log.partition_point(|(number, _)| *number <= self.past().len())
    }

    /// What the last change has to animate.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// Counts the changes, so that each is animated once.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// What the last move added to the log.
    pub fn last_remarks(&self) -> impl Iterator<Item = &Remark> {
        let first = self.log.partition_point(|(number, _)| *number < self.past().len());
        self.log[first..self.log_length()].iter().map(|(_, remark)| remark)
    }

    /// Each remark so far, after the number of the move that gave it.
    pub fn log(&self) -> &[(usize, Remark)] {
        &self.log[..self.log_length()]
    }
}
