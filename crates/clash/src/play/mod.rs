//! A raid as the full-screen game shows it.

pub mod about;
mod forecast;
pub mod looks;
mod narrate;
mod panel;

use tilekeep_engine::game::{Ending, Play};
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::report::Report;
use tilekeep_engine::scene::{Figure, Forecast, Scene, Sprite, Threat, Tile};
use tilekeep_engine::search::Solve;

use crate::piece::Kind;
use crate::raid::Raid;
use crate::state::Outcome;
use crate::tiles::{BOARD, Spot};
use crate::troop::Troop;

impl Scene for Raid {
    fn size(&self) -> Size {
        BOARD
    }

    fn tile(&self, pos: Pos) -> Tile {
        let tile = Spot::new(pos).map(|at| looks::tile(self.level.setup(), &self.state, at));
        tile.unwrap_or_default()
    }

    fn focus(&self) -> Pos {
        self.state.active().at.pos()
    }

    fn outside(&self) -> Option<Sprite> {
        Some(looks::OUTSIDE)
    }

    fn describe(&self, pos: Pos) -> Vec<String> {
        Spot::new(pos).map(|at| panel::describe(self, at)).unwrap_or_default()
    }
}

impl Play for Raid {
    fn copy(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }

    fn level_text(&self) -> String {
        self.level.setup().to_string()
    }

    fn play(&mut self, letter: char) -> Result<Report, String> {
        let choice = self.level.move_for(letter).ok_or("That is not a move in this raid.")?;
        let events = self.make(choice).map_err(|why| why.to_string())?;
        Ok(narrate::report(&events))
    }

    fn turns(&self) -> u32 {
        self.ledger.moves
    }

    fn ending(&self) -> Option<Ending> {
        let won = self.outcome()? == Outcome::Won;
        Some(Ending { won, reason: narrate::reason(self), score: None })
    }

    fn figures(&self) -> Vec<Figure> {
        panel::figures(self)
    }

    fn offers(&self, letter: char) -> bool {
        let allowed = |choice| { self.state }.play(&self.level, choice, &mut ()).is_ok();
        self.outcome().is_none() && self.level.move_for(letter).is_some_and(allowed)
    }

    fn is_open(&self, pos: Pos) -> bool {
        let Self { level, state, .. } = self;
        let closed = state.solid(level) | state.standing(level, Kind::Bomb) | state.fire.tiles();
        Spot::new(pos).is_some_and(|at| {
            !closed.has(at)
                && state
                    .troop_at(at)
                    .is_none_or(|troop| [Troop::Angry, state.extras.active].contains(&troop))
        })
    }

    fn forecasts(&self) -> Vec<Forecast> {
        forecast::forecasts(self)
    }

    fn threats(&self) -> Vec<(Pos, Threat)> {
        forecast::threats(self)
    }

    fn solver(&self) -> Option<&dyn Solve> {
        Some(self)
    }
}
