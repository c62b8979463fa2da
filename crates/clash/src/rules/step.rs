//! What a direction means: a step, a jump, an attack, or no turn at all.

use tilekeep_engine::grid::Direction;

use super::{Position, Referee};
use crate::event::{Event, Events};
use crate::loot::Loot;
use crate::moves::Refusal;
use crate::piece::Kind;
use crate::tiles::{Spot, Tiles};
use crate::troop::{Fighter, LONGEST_JUMP, Troop};

/// What the player spends a turn on.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Wait,
    Step(Spot),
    Jump(Direction),
    Attack(Spot),
    Deploy { troop: Troop, at: Spot, price: Loot },
}

impl Position<'_> {
    /// Which directions are moves. With the shield up, even a step that goes nowhere is a turn.
    #[inline(always)]
    pub(super) fn ways(self) -> impl Fn(Direction) -> bool {
        let (from, open) = (self.state.active().at, self.open());
        let is_shielded = self.is_shielded(self.state.extras.active);
        move |direction| is_shielded | from.ahead(direction).meets(open)
    }

    /// Of the tiles beside the troop in command, those that it can step on, hit or hop over.
    #[inline(always)]
    fn open(self) -> Tiles {
        let (troop, Fighter { at, level, .. }) = (self.state.extras.active, self.state.active());
        let walls = self.state.standing(self.level, Kind::Wall);
        let barred = if troop.chain(level) > 1 { Tiles::NONE } else { walls };
        if self.level.is_classic() {
            return Tiles::ALL - barred;
        }
        let solid = self.state.solid(self.level);
        let free = if self.is_winded() { Tiles::NONE } else { Tiles::ALL - solid - self.allies() };
        let hops = Direction::ALL.into_iter().filter_map(|way| {
            at.step(way).filter(|wall| troop == Troop::Archer && wall.ahead(way).meets(free))
        });
        free | (solid - barred) | (walls & hops.collect())
    }

    fn is_winded(self) -> bool {
        self.state.extras.active == Troop::Giant && self.state.extras.winded
    }

    /// Where the troops stand that cannot share a tile.
    fn allies(self) -> Tiles {
        let others = self.level.roster().iter().filter(|&&troop| troop != Troop::Angry);
        others.filter_map(|&troop| Some(self.state.fighter(troop)?.at)).collect()
    }

    #[inline(always)]
    pub(super) fn action_for(self, direction: Direction) -> Result<Action, Refusal> {
        if !self.ways()(direction) {
            return Err(self.refusal(direction));
        }
        let (troop, fighter) = (self.state.extras.active, self.state.active());
        let Some(to) = fighter.at.step(direction) else { return Ok(Action::Wait) };
        let ahead = fighter.at.ahead(direction);
        Ok(if !self.state.solid(self.level).meets(ahead) {
            if self.open().meets(ahead) { Action::Step(to) } else { Action::Wait }
        } else if self.level.buildings().has(to) {
            Action::Attack(to)
        } else if self.is_shielded(troop) {
            Action::Jump(direction)
        } else if troop.chain(fighter.level) > 1 {
            Action::Attack(to)
        } else {
            Action::Step(to.step(direction).expect("only a hop is left"))
        })
    }

    /// Why a direction is not a move.
    #[cold]
    fn refusal(self, direction: Direction) -> Refusal {
        let (troop, solid) = (self.state.extras.active, self.state.solid(self.level));
        let Some(to) = self.state.active().at.step(direction) else { return Refusal::Edge };
        let hop = to.step(direction).filter(|&to| troop == Troop::Archer && !solid.has(to));
        match if solid.has(to) { hop } else { Some(to) } {
            None => Refusal::Wall,
            Some(to) if self.allies().has(to) => Refusal::Troop,
            Some(_) => Refusal::Winded,
        }
    }

    /// The tiles with no piece and no troop.
    pub(super) fn empty(self) -> Tiles {
        self.state.bare(self.level) - self.state.fire.tiles() - self.occupied()
    }

    /// Where troops stand.
    pub(super) fn occupied(self) -> Tiles {
        self.level
            .roster()
            .iter()
            .filter_map(|&troop| Some(self.state.fighter(troop)?.at))
            .collect()
    }
}

impl<E: Events> Referee<'_, E> {
    pub(super) fn act(&mut self, action: Action) {
        let troop = self.state.extras.active;
        self.state.extras.winded = troop == Troop::Giant && matches!(action, Action::Step(_));
        match action {
            Action::Wait => self.report(Event::Waited { troop }),
            Action::Step(to) => self.step(troop, to),
            Action::Jump(direction) => self.jump(direction),
            Action::Attack(first) => self.attack(troop, first),
            Action::Deploy { troop, at, price } => self.deploy(troop, at, price),
        }
    }

    pub(super) fn step(&mut self, troop: Troop, to: Spot) {
        let from = std::mem::replace(&mut self.state[troop].at, to);
        self.report(Event::Stepped { troop, from, to });
        if !self.level.is_classic() {
            self.pick_up(troop);
        }
    }

    fn jump(&mut self, direction: Direction) {
        let from = self.state.barbarian().at;
        let standing = self.state.standing(self.level, Kind::Wall);
        let (mut landing, mut walls) = (from.step(direction), 0);
        while let Some(wall) = landing.filter(|&at| standing.has(at)) {
            (landing, walls) = (wall.step(direction), walls + 1);
        }
        match landing {
            Some(to) if walls <= LONGEST_JUMP && self.position().empty().has(to) => {
                self.state[Troop::Barbarian].at = to;
                self.report(Event::Jumped { from, to });
            }
            _ => self.report(Event::JumpFailed { walls, landing }),
        }
    }
}
