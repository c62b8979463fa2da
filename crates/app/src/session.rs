//! A game in progress: a level, a seed and a list of moves, with the log that they gave.

use tilekeep_engine::history::History;
use tilekeep_engine::play::Play;
use tilekeep_engine::report::{Effect, Remark, Report};
use tilekeep_engine::scene::{Figure, Ink};
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::quoted;

use crate::source::Source;
use crate::view::{Board, Line, Section};

/// More lines of the log than any screen shows.
const LOG_SHOWN: usize = 24;

/// Says that the move at `index` of a stored game cannot be made.
pub(crate) fn refused_move(index: usize, letter: char, why: &str) -> String {
    format!("move {}, {}, cannot be made: {why}", index + 1, quoted(&letter.to_string()))
}

pub struct Session {
    pub source: Source,
    /// Whether a hint was used, or undo in a run.
    pub helped: bool,
    /// What the par and the hints are for.
    pub goal: Goal,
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
            helped: false,
            goal: Goal::Win,
            history,
            log: Vec::new(),
            effects: Vec::new(),
            serial: 0,
        }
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

    pub fn now(&self) -> &dyn Play {
        &**self.history.now()
    }

    /// The game as it stood after `count` moves.
    pub fn after(&self, count: usize) -> Box<dyn Play> {
        self.history.after(count)
    }

    pub fn past(&self) -> &[char] {
        self.history.past()
    }

    pub fn future(&self) -> &[char] {
        self.history.future()
    }

    pub fn play(&mut self, letter: char) -> Result<(), String> {
        let kept = self.log_length();
        let Report { log, effects } = self.history.take(letter)?;
        let number = self.past().len();
        self.log.truncate(kept);
        self.log.extend(log.into_iter().map(|remark| (number, remark)));
        self.show(effects);
        Ok(())
    }

    pub fn redo(&mut self) -> bool {
        self.history.redo().map(|report| self.show(report.effects)).is_some()
    }

    /// Undoes or redoes until `count` moves are made.
    pub fn go_to(&mut self, count: usize) {
        self.history.go_to(count);
        self.show(Vec::new());
    }

    fn show(&mut self, effects: Vec<Effect>) {
        self.effects = effects;
        self.serial += 1;
    }

    fn log_length(&self) -> usize {
        self.log.partition_point(|(number, _)| *number <= self.past().len())
    }

    pub fn board(&self) -> Board<'_> {
        Board { effects: &self.effects, serial: self.serial, ..Board::plain(self.now()) }
    }

    pub(crate) fn figures(&self) -> Section {
        let turn = self.source.game.about().turn;
        let label = format!("{}{}s", turn[..1].to_uppercase(), &turn[1..]);
        let turns = match (self.now().turns(), self.source.par_of(self.goal)) {
            (turns, Some(par)) => format!("{turns} (par {par})"),
            (turns, None) => turns.to_string(),
        };
        let figures = self.now().figures().into_iter();
        let goal = self.source.game.about().second_goal.filter(|_| self.goal == Goal::Second);
        let figures = figures
            .chain(goal.map(|name| Figure::new("Goal", name)))
            .chain([Figure::new(label, turns)]);
        Section::new("", figures.map(Line::Figure))
    }

    /// What the last move added to the log.
    pub(crate) fn last_remarks(&self) -> impl Iterator<Item = &Remark> {
        let first = self.log.partition_point(|(number, _)| *number < self.past().len());
        self.log[first..self.log_length()].iter().map(|(_, remark)| remark)
    }

    /// The end of the log. What came before the last move is faint.
    pub(crate) fn log(&self) -> Section {
        let length = self.log_length();
        let line = |(number, remark): &(usize, Remark)| {
            let ink = if *number == self.past().len() { remark.ink } else { Ink::Faint };
            Line::inked(ink, &remark.text)
        };
        let lines = self.log[length.saturating_sub(LOG_SHOWN)..length].iter().map(line);
        Section { newest_last: true, ..Section::new("Log", lines) }
    }
}
