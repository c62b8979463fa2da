//! A puzzle in the making, and the mutations that change it.

use tilekeep_engine::random::Dice;

use super::yard::Yard;
use crate::generate::pick;
use crate::measure::{MOST_DEFENCES, defences};
use crate::piece::{Kind, Piece, TOP_LEVEL};
use crate::setup::Setup;
use crate::tiles::{Spot, Tiles};
use crate::troop::Troop;

/// The Barbarian starts at least this many steps from the Town Hall.
const LEAST_WALK: u32 = 3;
/// The most Walls that are added to a yard's drawing.
const MOST_ADDED_WALLS: u32 = 4;
/// The most hits that the Town Hall takes. With more than three, a win must break off and return.
const MOST_HALL_HITS: u16 = 4;

/// What a puzzle is made of.
#[derive(Clone, Copy)]
pub struct Theme {
    /// The Barbarian's levels to draw from.
    pub barbarians: &'static [u8],
    /// The kinds of piece to draw from. A puzzle always has at least one piece of the first kind.
    pub kinds: &'static [Kind],
}

/// Pieces are added and removed in mirrored pairs, so that the base looks designed. All pieces of a
/// kind have one level, so that a player has few numbers to learn.
#[derive(Clone)]
pub struct Design {
    yard: Yard,
    theme: Theme,
    pub setup: Setup,
}

impl Design {
    /// A yard with a Town Hall of three hits and a few defences. `None` if they did not fit.
    pub fn random(dice: &mut Dice, theme: Theme) -> Option<Self> {
        let yard = Yard::random(dice);
        let hall = pick(dice, yard.hall_sites)?;
        let mut setup = Setup::new(pick(dice, starts(&yard, hall))?);
        setup.set_barbarian_level(dice.pick(theme.barbarians)?);
        for at in yard.walls {
            setup.place(at, Piece::new(Kind::Wall)).ok()?;
        }
        setup.place(hall, Piece::new(Kind::TownHall)).ok()?;
        let mut design = Self { yard, theme, setup };
        while design.hall_hits()? < 3 {
            design.setup.raise(hall, 1).ok()?;
        }
        for &kind in theme.kinds.iter().take(2) {
            design.add(dice, kind)?;
        }
        Some(design)
    }

    /// This design with one change. `None` if the change did not fit.
    pub fn mutated(&self, dice: &mut Dice) -> Option<Self> {
        let mut design = self.clone();
        let (at, kind) = (pick(dice, self.defences())?, dice.pick(self.theme.kinds)?);
        let old = self.setup.piece(at)?.kind;
        match dice.below(20) {
            0..=4 => design.add(dice, kind)?,
            5..=8 => design.change_level(old, dice.pick(&[-2, -1, 1, 1, 2, 3])?)?,
            9..=12 => {
                self.yard.images.pair(at).into_iter().for_each(|at| design.clear(at));
                design.add(dice, old)?;
            }
            13..=14 => design.put(dice, Tiles::of(at), kind)?,
            15 => design.put(dice, self.yard.images.pair(at), kind)?,
            16..=17 => design.toggle_walls(pick(dice, self.yard.floor - self.defences())?)?,
            18 => design.change_level(Kind::TownHall, dice.pick(&[-2, -1, 1, 2])?)?,
            _ => design.setup.move_start(pick(dice, starts(&self.yard, self.hall()?))?).ok()?,
        }
        let added_walls = design.setup.tiles_of(Kind::Wall) - self.yard.walls;
        let fits = design.defences().len() <= MOST_DEFENCES
            && added_walls.len() <= MOST_ADDED_WALLS
            && (2..=MOST_HALL_HITS).contains(&design.hall_hits()?)
            && design.keeps_its_theme();
        (fits && design.setup != self.setup).then_some(design)
    }

    pub fn keeps_its_theme(&self) -> bool {
        !self.setup.tiles_of(self.theme.kinds[0]).is_empty()
    }

    pub fn defences(&self) -> Tiles {
        defences(&self.setup)
    }

    /// The pieces that have nothing at their mirror image.
    pub fn unpaired(&self) -> Tiles {
        let is_bare = |at| self.setup.piece(at).is_none();
        self.defences()
            .into_iter()
            .filter(|&at| self.yard.images.pair(at).into_iter().any(is_bare))
            .collect()
    }

    /// Puts back what the yard's drawing has there.
    pub fn clear(&mut self, at: Spot) {
        self.setup.remove(at);
        if self.yard.walls.has(at) {
            // The tile was emptied just now.
            let _ = self.setup.place(at, Piece::new(Kind::Wall));
        }
    }

    fn add(&mut self, dice: &mut Dice, kind: Kind) -> Option<()> {
        let floor = self.yard.floor - self.setup.tiles_of(Kind::Wall);
        let sites = (floor | self.yard.tower_sites) - self.defences();
        let pair = self.yard.images.pair(pick(dice, sites)?);
        self.put(dice, pair, kind)
    }

    fn put(&mut self, dice: &mut Dice, tiles: Tiles, kind: Kind) -> Option<()> {
        if tiles.has(self.hall()?) || !kind.is_building() && tiles.meets(self.yard.walls) {
            return None;
        }
        let alike = self.setup.pieces().find(|(_, piece)| piece.kind == kind);
        let piece = alike.map_or_else(|| self.first_of(dice, kind), |(_, piece)| piece);
        tiles.into_iter().try_for_each(|at| {
            self.setup.remove(at);
            self.setup.place(at, piece).ok()
        })
    }

    /// What strikes only once or can be dodged starts stronger than what fires on every turn.
    fn first_of(&self, dice: &mut Dice, kind: Kind) -> Piece {
        let barbarian = i32::from(self.setup.barbarian_level());
        let most = match kind {
            Kind::Bomb | Kind::BombTower => barbarian + 8,
            Kind::Mortar | Kind::Cannon | Kind::Wizard | Kind::GustTower => barbarian + 2,
            _ => barbarian / 2 + 1,
        };
        Piece { kind, level: dice.between((most + 2) / 3..=most) as u8 }
    }

    fn change_level(&mut self, kind: Kind, change: i8) -> Option<()> {
        self.setup.tiles_of(kind).into_iter().try_for_each(|at| {
            let level = self.setup.remove(at)?.level.saturating_add_signed(change).min(TOP_LEVEL);
            self.setup.place(at, Piece { kind, level }).ok()
        })
    }

    fn toggle_walls(&mut self, at: Spot) -> Option<()> {
        let was_wall = self.setup.tiles_of(Kind::Wall).has(at);
        for at in self.yard.images.pair(at) {
            if was_wall {
                self.setup.remove(at);
            } else {
                self.setup.place(at, Piece::new(Kind::Wall)).ok()?;
            }
        }
        Some(())
    }

    fn hall(&self) -> Option<Spot> {
        self.setup.tiles_of(Kind::TownHall).leftmost()
    }

    fn hall_hits(&self) -> Option<u16> {
        let attack = Troop::Barbarian.attack(self.setup.barbarian_level());
        Some(self.setup.piece(self.hall()?)?.health().div_ceil(attack))
    }
}

fn starts(yard: &Yard, hall: Spot) -> Tiles {
    yard.floor.into_iter().filter(|at| at.pos().steps_to(hall.pos()) >= LEAST_WALK).collect()
}
