//! A base in the making: a layout with its defences, and the mutations that change them.

use tilekeep_engine::random::Dice;

use super::layout::Layout;
use super::{Spec, pick};
use crate::piece::{Kind, Piece};
use crate::setup::Setup;
use crate::tiles::{Spot, Tiles};
use crate::troop::{ABILITY_LEVEL, CHAIN_LEVEL, Troop};

/// Every change is made to a piece and to its mirror image, so that a base stays symmetrical.
#[derive(Clone)]
pub struct Candidate {
    layout: Layout,
    /// The kinds of tower that it may have, with the likelier ones listed twice.
    tower_kinds: &'static [Kind],
    pub setup: Setup,
}

impl Candidate {
    /// A new base with its fewest defences, all still weak. `None` if the dice gave one that
    /// has no room for them, or that would be slow to solve.
    pub fn random(dice: &mut Dice, spec: &Spec) -> Option<Self> {
        let level = dice.pick(spec.barbarians)?;
        let tower_kinds = dice.pick(spec.tower_mixes)?;
        // Chains and Fire each multiply a search's states, and together they can take seconds.
        if level >= CHAIN_LEVEL && tower_kinds.contains(&Kind::Wizard) {
            return None;
        }
        let two_wards = dice.percent(spec.two_wards_percent);
        // Only a Barbarian who can jump gets into a keep that has no gate.
        let sealed = two_wards && level >= ABILITY_LEVEL && dice.percent(25);
        let layout = Layout::random(dice, two_wards, sealed);
        let mut setup = Setup::new(pick(dice, starts(&layout))?);
        setup.set_barbarian_level(level);
        let mut hall = Piece::new(Kind::TownHall);
        while hits_to_fell(hall, level) < 3 {
            hall.level += 1;
        }
        setup.place(layout.hall, hall).ok()?;
        for at in layout.walls {
            setup.place(at, Piece::new(Kind::Wall)).ok()?;
        }
        let mut base = Self { layout, tower_kinds, setup };
        while let Some(side) = pick(dice, base.unguarded()) {
            let guard = dice.pick(&[Kind::Cannon, Kind::ArcherTower])?;
            base.build(dice, guard, Tiles::of(side))?;
        }
        while base.towers().len() < *spec.towers.start() {
            base.add_tower(dice)?;
        }
        Some(base)
    }

    /// This base with one change, usually for the stronger. `None` if the change did not fit.
    pub fn mutated(&self, dice: &mut Dice, spec: &Spec) -> Option<Self> {
        let mut base = self.clone();
        // Raising a defence is the likeliest, as it is the smallest step and always has room.
        match dice.below(16) {
            0..=6 => base.raise(pick(dice, self.towers() | self.bombs())?, dice.between(1..=2))?,
            7..=8 => base.add_tower(dice)?,
            9..=11 => {
                base.demolish(pick(dice, self.towers())?);
                base.add_tower(dice)?;
            }
            12..=13 => base.lay_bomb(dice)?,
            14 => base.raise(self.layout.hall, 1)?,
            _ => base.setup.move_start(pick(dice, starts(&self.layout))?).ok()?,
        }
        (base.is_acceptable(spec) && base.setup != self.setup).then_some(base)
    }

    /// Whether it is not crowded, no building is a chore to fell, and the Town Hall is guarded.
    pub fn is_acceptable(&self, spec: &Spec) -> bool {
        let level = self.setup.barbarian_level();
        let fits = |piece: Piece| piece.level <= level + 4 && hits_to_fell(piece, level) <= 5;
        spec.towers.contains(&self.towers().len())
            && self.bombs().len() <= 4
            && self.setup.tiles_of(Kind::Wizard).len() <= 2
            && self.setup.pieces().all(|(_, piece)| fits(piece))
            && self.unguarded().is_empty()
    }

    /// The sides of the Town Hall that no tower stands on or fires at.
    fn unguarded(&self) -> Tiles {
        let shooters = self.setup.pieces().filter(|(_, piece)| piece.kind != Kind::BombTower);
        let sides = Tiles::of(self.layout.hall).beside() - self.layout.walls - self.towers();
        shooters.fold(sides, |sides, (at, piece)| sides - at.within(piece.kind.range()))
    }

    fn add_tower(&mut self, dice: &mut Dice) -> Option<()> {
        let kind = dice.pick(self.tower_kinds)?;
        if kind == Kind::BombTower {
            // It hurts only when felled, so it must stand in someone's way.
            let paths = self.layout.gates | Tiles::of(self.layout.hall).beside();
            return self.put(pick(dice, paths & self.free())?, kind);
        }
        let hall = Tiles::of(self.layout.hall);
        let approaches = self.layout.gates | (self.layout.gates | hall).beside();
        self.build(dice, kind, approaches - self.layout.walls)
    }

    /// Builds a tower that covers one of `targets`, in a yard or on a corner of the Walls.
    fn build(&mut self, dice: &mut Dice, kind: Kind, targets: Tiles) -> Option<()> {
        let sites = self.sites() - self.towers().beside();
        let covering = sites.into_iter().filter(|at| at.within(kind.range()).meets(targets));
        self.put(pick(dice, covering.collect())?, kind)
    }

    fn lay_bomb(&mut self, dice: &mut Dice) -> Option<()> {
        let paths = self.layout.gates | (self.layout.gates | Tiles::of(self.layout.hall)).beside();
        self.put(pick(dice, (paths & self.free()) - self.layout.outside)?, Kind::Bomb)
    }

    /// Places a new piece and its mirror image. What explodes only once gets the Barbarian's level,
    /// and what fires again and again a quarter of it.
    fn put(&mut self, at: Spot, kind: Kind) -> Option<()> {
        let divisor = if matches!(kind, Kind::Bomb | Kind::BombTower) { 1 } else { 4 };
        let piece = Piece { kind, level: self.setup.barbarian_level().div_ceil(divisor) };
        let pair = self.layout.images.pair(at) & (self.sites() | self.layout.gates & self.free());
        pair.into_iter().try_for_each(|at| {
            self.setup.remove(at);
            self.setup.place(at, piece).ok()
        })
    }

    /// Removes a tower and its mirror image. One that stood on a corner leaves a Wall.
    fn demolish(&mut self, at: Spot) {
        for at in self.layout.images.pair(at) & self.towers() {
            self.setup.remove(at);
            if self.layout.corners.has(at) {
                // The tile was emptied just now.
                let _ = self.setup.place(at, Piece::new(Kind::Wall));
            }
        }
    }

    fn raise(&mut self, at: Spot, levels: i32) -> Option<()> {
        let alike = self.layout.images.pair(at) & self.setup.tiles_of(self.setup.piece(at)?.kind);
        alike.into_iter().try_for_each(|at| self.setup.raise(at, levels).ok())
    }

    /// Where a tower may be built.
    fn sites(&self) -> Tiles {
        self.layout.yards & self.free() | (self.layout.corners - self.towers())
    }

    fn free(&self) -> Tiles {
        Tiles::ALL.into_iter().filter(|&at| self.setup.is_free(at)).collect()
    }

    fn towers(&self) -> Tiles {
        let towers = self.setup.pieces().filter(|(_, piece)| piece.kind.is_building());
        towers.map(|(at, _)| at).filter(|&at| at != self.layout.hall).collect()
    }

    fn bombs(&self) -> Tiles {
        self.setup.tiles_of(Kind::Bomb)
    }
}

/// Where the Barbarian may start: on the board's edge, outside the Walls, not beside a gate, and
/// well away from the Town Hall.
fn starts(layout: &Layout) -> Tiles {
    let on_edge = |at: &Spot| [at.row(), at.col()].iter().any(|line| matches!(line, 0 | 9));
    let far = |at: &Spot| at.pos().steps_to(layout.hall.pos()) >= 6;
    (layout.outside - layout.gates.beside()).into_iter().filter(on_edge).filter(far).collect()
}

fn hits_to_fell(piece: Piece, barbarian_level: u8) -> u16 {
    piece.health().div_ceil(Troop::Barbarian.attack(barbarian_level))
}
