//! A game in progress.

use std::sync::Arc;

use tilekeep_engine::observer::Observer;
use tilekeep_engine::rules::{Digest, Moves, Outcome, Rules};
use tilekeep_engine::search::Solve;

use crate::digest::digest;
use crate::event::{Event, Events};
use crate::ledger::Ledger;
use crate::level::Level;
use crate::moves::{Move, Refusal};
use crate::observe;
use crate::piece::Kind;
use crate::state::State;
use crate::tiles::Spot;
use crate::troop::Troop;

/// `repr(C)` keeps the order of the fields, so that what every step reads lies together at the start.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Raid {
    pub level: Arc<Level>,
    pub state: State,
    pub ledger: Ledger,
}

/// What a report says of a piece or a troop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    pub name: &'static str,
    pub at: Spot,
    pub level: u8,
    pub health: u16,
    pub attack: u16,
    pub damage: u32,
}

/// Unlike a closure, this can be compiled into each place that reports, where the event is known.
struct Recording<'a, E>(&'a mut Ledger, E);

impl<E: FnMut(Event)> Events for Recording<'_, E> {
    #[inline(always)]
    fn report(&mut self, event: Event) {
        self.0.record(event);
        self.1(event);
    }
}

impl Raid {
    pub fn new(level: Level) -> Self {
        Self { state: State::new(level.setup()), level: Arc::new(level), ledger: Ledger::default() }
    }

    /// Makes a move in a game that is not over, and gives its events in order.
    pub fn make(&mut self, choice: Move) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        self.make_reporting(choice, &mut |event| events.push(event))?;
        Ok(events)
    }

    fn make_reporting(
        &mut self,
        choice: Move,
        events: &mut impl FnMut(Event),
    ) -> Result<(), Refusal> {
        self.state.play(&self.level, choice, &mut Recording(&mut self.ledger, events))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome(&self.level)
    }

    /// What `i` reports on: a troop other than the Barbarian, else the tile's piece.
    pub fn entity(&self, at: Spot) -> Option<Entity> {
        let others = Troop::ALL.into_iter().filter(|&troop| troop != Troop::Barbarian);
        let mut troops = others.filter(|&troop| self.state.fighter(troop).is_some());
        let troop = troops.find(|&troop| self.state[troop].at == at);
        troop.map(|troop| self.troop_entity(troop)).or_else(|| self.piece_entity(at))
    }

    /// The report of a troop that is on the board, or of the fallen Barbarian.
    pub fn troop_entity(&self, troop: Troop) -> Entity {
        let fighter = self.state[troop];
        Entity {
            name: troop.name(),
            at: fighter.at,
            level: fighter.level,
            health: fighter.health,
            attack: troop.attack(fighter.level),
            damage: self.ledger.dealt[troop as usize],
        }
    }

    /// Where the Mortar at `mortar` drops its next shell.
    pub fn mark_of(&self, mortar: Spot) -> Option<Spot> {
        self.state.extras.marks[self.number(Kind::Mortar, mortar)?]
    }

    /// Whom the Beam Tower at `tower` holds, and what its next hit deals if it still does.
    pub fn beam_of(&self, tower: Spot) -> Option<(Troop, u16)> {
        let beam = self.state.extras.beams[self.number(Kind::BeamTower, tower)?]?.grown();
        self.state
            .fighter(beam.troop)
            .map(|_| (beam.troop, self.level.attack(tower) * u16::from(beam.power)))
    }

    /// Which of the level's pieces of that kind stands there, in reading order.
    fn number(&self, kind: Kind, at: Spot) -> Option<usize> {
        let number = self.level.tiles_of(kind).into_iter().position(|tile| tile == at);
        number.filter(|_| self.state.base.standing.has(at))
    }

    /// A line that the report of an extended piece adds, as a label and a value.
    pub fn note(&self, at: Spot) -> Option<(&'static str, String)> {
        let loot = self.state.piece(self.level.setup(), at)?.loot();
        let holds = loot.map(|loot| ("Holds", loot.to_string()));
        let marks = || self.mark_of(at).map(|mark| ("Marks", mark.to_string()));
        let beam = || {
            self.beam_of(at).map(|(troop, next)| ("Beam", format!("{}, next {next}", troop.name())))
        };
        holds.or_else(marks).or_else(beam)
    }

    pub fn piece_entity(&self, at: Spot) -> Option<Entity> {
        let piece = self.state.piece(self.level.setup(), at)?;
        Some(Entity {
            name: piece.kind.name(),
            at,
            level: piece.level,
            health: self.state.base.health[at].into(),
            attack: if piece.kind == Kind::Fire {
                self.state.fire.attack(at)
            } else {
                piece.attack()
            },
            damage: if piece.kind.is_building() { self.ledger.damage[at] } else { 0 },
        })
    }
}

impl Rules for Raid {
    type Event = Event;
    type Refusal = Refusal;

    #[inline(always)]
    fn legal_moves(&self) -> Moves {
        self.state.legal_moves(&self.level)
    }

    #[inline(always)]
    fn step(&mut self, letter: char, events: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        self.make_reporting(self.level.move_for(letter).ok_or(Refusal::NotAMove)?, events)
    }

    fn outcome(&self) -> Option<Outcome> {
        Raid::outcome(self)
    }

    fn turns(&self) -> u32 {
        self.ledger.moves
    }

    fn digest(&self) -> Digest {
        digest(&self.state)
    }

    #[inline(always)]
    fn observe(&self, seen: &mut Observer) {
        observe::observe(self, seen);
    }

    fn solver(&self) -> Option<&dyn Solve> {
        Some(self)
    }
}
