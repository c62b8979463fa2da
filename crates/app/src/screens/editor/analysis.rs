//! Whether the level being edited can be won, worked out between keys.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::scene::Ink;
use tilekeep_engine::search::{Goal, Job, Solver, Verdict};
use tilekeep_engine::text::counted;

use crate::context::sentence;
use crate::screens::small_solver;
use crate::source::Source;
use crate::view::Line;

pub struct Analysis {
    source: Result<Source, String>,
    solver: Option<Solver>,
    verdict: Option<Verdict>,
    /// What `check` would warn of.
    warnings: Vec<String>,
    /// The tiles that the player stands on in the shortest win.
    pub route: Vec<Pos>,
}

impl Analysis {
    pub fn new(source: Result<Source, String>) -> Self {
        let mut warnings = Vec::new();
        if let Ok(source) = &source {
            let survey = source.start.solver().map(|solve| solve.survey()).unwrap_or_default();
            warnings.extend(
                source
                    .warnings
                    .shown
                    .iter()
                    .chain(&survey.shown)
                    .map(|warning| sentence(&warning.message)),
            );
        }
        let solver =
            source.as_ref().ok().and_then(|source| small_solver(&*source.start, Goal::Win));
        Self { source, solver, verdict: None, warnings, route: Vec::new() }
    }

    pub fn is_busy(&self) -> bool {
        self.solver.is_some()
    }

    pub fn advance(&mut self) {
        let Some(verdict) = self.solver.as_mut().and_then(Job::advance) else { return };
        if let (Verdict::Win { moves, .. }, Ok(source)) = (&verdict, &self.source) {
            let mut play = source.start.copy();
            self.route = moves
                .chars()
                .map_while(|letter| play.advance(letter).then(|| play.focus()))
                .collect();
        }
        (self.solver, self.verdict) = (None, Some(verdict));
    }

    pub fn par(&self) -> Option<u32> {
        match self.verdict {
            Some(Verdict::Win { turns, optimal: true, .. }) => Some(turns),
            _ => None,
        }
    }

    /// The verdict on one line.
    pub fn headline(&self) -> Line {
        let source = match &self.source {
            Ok(source) => source,
            Err(why) => return Line::inked(Ink::Enemy, sentence(why)),
        };
        let length = |turns: &u32| counted(*turns, source.game.about().turn);
        match &self.verdict {
            None if self.is_busy() => Self::solving(),
            None => Line::inked(Ink::Faint, "This game has no solver."),
            Some(Verdict::Win { turns, optimal, .. }) => {
                let most = if *optimal { "" } else { "at most " };
                Line::inked(Ink::Good, format!("Can be won in {most}{}.", length(turns)))
            }
            Some(Verdict::Unwinnable) => Line::inked(Ink::Enemy, "Cannot be won."),
            Some(Verdict::Unknown { at_least }) => {
                Line::inked(Ink::Fire, format!("Undecided: {} or more.", length(at_least)))
            }
        }
    }

    pub fn solving() -> Line {
        Line::inked(Ink::Faint, "Solving...")
    }

    pub fn warnings(&self) -> impl Iterator<Item = Line> {
        self.warnings.iter().map(|warning| Line::inked(Ink::Fire, warning))
    }
}
