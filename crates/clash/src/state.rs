//! The part of a game that changes.

use std::ops::{Index, IndexMut};

pub use tilekeep_engine::rules::Outcome;

use crate::fire::Fire;
use crate::level::Level;
use crate::loot::Purse;
use crate::piece::{Kind, MOST_AIMING, Piece};
use crate::setup::Setup;
use crate::tiles::{PerTile, Spot, Tiles};
use crate::troop::{Fighter, Troop};

/// The Wizards repeat themselves after this many turns.
pub const BEATS: u8 = 5;

/// All that the next move depends on, besides the level. `state[troop]` is that troop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub base: Base,
    pub fire: Fire,
    /// The tiles that the Angry Barbarian has stood on, while he is on the board.
    pub trail: Tiles,
    pub troops: [Fighter; Troop::ALL.len()],
    /// The remainder of Moves divided by [`BEATS`].
    pub beat: u8,
    pub shield: Shield,
    pub king_used: bool,
    pub extras: Extras,
}

/// What only an extended raid ever changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extras {
    /// The troop in command, which the player's moves go to.
    pub active: Troop,
    /// Whether the Giant stepped last turn.
    pub winded: bool,
    pub purse: Purse,
    /// For each of the level's Mortars in reading order, where its next shell lands.
    pub marks: [Option<Spot>; MOST_AIMING],
    /// For each of its Beam Towers likewise, the beam of last turn.
    pub beams: [Option<Beam>; MOST_AIMING],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Beam {
    pub troop: Troop,
    /// How many times its tower's Attack it deals.
    pub power: u8,
}

impl Beam {
    const TOP_POWER: u8 = 4;

    pub fn new(troop: Troop) -> Self {
        Self { troop, power: 1 }
    }

    /// The beam a turn later, if it still holds.
    pub fn grown(self) -> Self {
        Self { power: Self::TOP_POWER.min(self.power + 1), ..self }
    }
}

/// What is left of the level's pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Base {
    pub standing: Tiles,
    /// The Health of each standing building.
    pub health: PerTile<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shield {
    Ready,
    Raised,
    Spent,
}

impl State {
    /// The state before the first move.
    pub fn new(setup: &Setup) -> Self {
        let mut state = Self {
            base: Base::default(),
            fire: Fire::default(),
            trail: Tiles::NONE,
            troops: Default::default(),
            beat: 0,
            shield: Shield::Ready,
            king_used: false,
            extras: Extras { purse: setup.purse(), ..Extras::default() },
        };
        for (at, piece) in setup.pieces() {
            state.base.standing |= Tiles::of(at);
            state.base.health[at] = piece.health() as u8;
        }
        state[Troop::Barbarian] =
            Fighter::new(Troop::Barbarian, setup.barbarian_level(), setup.start());
        state
    }

    pub fn barbarian(&self) -> Fighter {
        self[Troop::Barbarian]
    }

    /// The troop in command.
    pub fn active(&self) -> Fighter {
        self[self.extras.active]
    }

    /// A troop, if it is on the board.
    pub fn fighter(&self, troop: Troop) -> Option<Fighter> {
        Some(self[troop]).filter(|fighter| fighter.health > 0)
    }

    /// The troop that is drawn on a tile. The Barbarian lies where he fell.
    pub fn troop_at(&self, at: Spot) -> Option<Troop> {
        let shown = |troop| troop == Troop::Barbarian || self[troop].health > 0;
        let here = Troop::ALL.into_iter().filter(|&troop| shown(troop) && self[troop].at == at);
        // Only the Angry Barbarian ever shares a tile.
        here.min_by_key(|&troop| troop == Troop::Angry)
    }

    /// What a tile holds now, under any troop.
    pub fn piece(&self, setup: &Setup, at: Spot) -> Option<Piece> {
        match setup.piece(at) {
            Some(piece) if self.base.standing.has(at) => Some(piece),
            Some(piece) if piece.kind.is_building() => Some(Piece { kind: Kind::Rubble, ..piece }),
            _ => self.fire.tiles().has(at).then_some(Piece::new(Kind::Fire)),
        }
    }

    /// Where pieces of a kind that setup places still stand.
    pub fn standing(&self, level: &Level, kind: Kind) -> Tiles {
        self.base.standing & level.tiles_of(kind)
    }

    /// The standing buildings.
    pub fn buildings(&self, level: &Level) -> Tiles {
        self.base.standing & level.buildings()
    }

    /// The hits of `attack` that a standing building takes to fall.
    pub fn hits_to_fell(&self, building: Spot, attack: u16) -> u16 {
        u16::from(self.base.health[building]).div_ceil(attack)
    }

    /// The gold and elixir that lie in the open.
    pub fn piles(&self, level: &Level) -> Tiles {
        self.standing(level, Kind::Gold) | self.standing(level, Kind::Elixir)
    }

    /// The Walls and standing buildings, where no troop can be.
    pub fn solid(&self, level: &Level) -> Tiles {
        self.buildings(level) | self.standing(level, Kind::Wall)
    }

    /// The tiles that hold nothing, or only Fire.
    pub fn bare(&self, level: &Level) -> Tiles {
        Tiles::ALL - self.base.standing - level.buildings()
    }

    pub fn outcome(&self, level: &Level) -> Option<Outcome> {
        if !self.base.standing.has(level.hall()) {
            Some(Outcome::Won)
        } else {
            (self.barbarian().health == 0).then_some(Outcome::Lost)
        }
    }
}

impl Index<Troop> for State {
    type Output = Fighter;

    fn index(&self, troop: Troop) -> &Fighter {
        &self.troops[troop as usize]
    }
}

impl IndexMut<Troop> for State {
    fn index_mut(&mut self, troop: Troop) -> &mut Fighter {
        &mut self.troops[troop as usize]
    }
}
