//! What a player can see of a raid, as numbers for a program.

use tilekeep_engine::observation::{Field, Schema};
use tilekeep_engine::observer::{Observer, Planes};

use crate::loot::{Resource, Ware};
use crate::piece::{Kind, Piece};
use crate::raid::Raid;
use crate::setup::Setup;
use crate::tiles::{BOARD, Spot, Tiles};
use crate::troop::Troop;

/// `none`, then [`Kind::ALL`].
#[rustfmt::skip]
const PIECES: [&str; Kind::ALL.len() + 1] = [
    "none", "town_hall", "cannon", "archer_tower", "bomb_tower", "wizard", "wall", "bomb", "rubble",
    "fire", "mortar", "beam_tower", "gust_tower", "gold", "elixir", "gold_store", "elixir_store",
    "camp",
];

/// `none`, then [`Troop::ALL`].
const TROOPS: [&str; Troop::ALL.len() + 1] =
    ["none", "barbarian", "angry_barbarian", "archer", "giant", "sapper", "thief"];

pub static SCHEMA: Schema = Schema {
    planes: &[
        Field::kinds("piece", &PIECES),
        Field::amount("piece_level"),
        Field::amount("piece_health"),
        Field::kinds("troop", &TROOPS),
        Field::amount("troop_level"),
        Field::amount("troop_health"),
        Field::amount("troop_burn"),
        Field::amount("fire_attack"),
        Field::amount("fire_lives"),
        // The damage that is aimed at a tile already, by Mortars' marks and by beams that hold.
        Field::amount("aimed"),
    ],
    numbers: &[
        Field::amount("beat"),
        Field::kinds("shield", &["ready", "raised", "spent"]),
        Field::amount("king_used"),
        Field::kinds("in_command", &TROOPS),
        Field::amount("giant_winded"),
        Field::amount("gold"),
        Field::amount("elixir"),
        // A price is 1 more than the cost, so that 0 can mean that it is not on offer.
        Field::amount("archer_price"),
        Field::amount("giant_price"),
        Field::amount("sapper_price"),
        Field::amount("thief_price"),
        Field::amount("upgrade_price"),
        // What the troop in command pays of its burn next turn.
        Field::amount("burn_due").not_for_bots(),
        // The planes leave him out while another troop stands on his tile.
        Field::amount("angry_health").not_for_bots(),
    ],
};

/// The first plane of each group in [`SCHEMA`].
const PIECE: usize = 0;
const TROOP: usize = 3;
const FIRE: usize = 7;
const AIMED: usize = 9;

const ANGRY_FIRST: [Troop; 6] =
    [Troop::Angry, Troop::Barbarian, Troop::Archer, Troop::Giant, Troop::Sapper, Troop::Thief];

/// The planes of the pieces as a level begins. An observation corrects the few that changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backdrop {
    tiles: Tiles,
    planes: [[u8; BOARD.area()]; 3],
}

impl Backdrop {
    pub fn of(setup: &Setup) -> Self {
        let mut planes = [[0; BOARD.area()]; 3];
        for (at, piece) in setup.pieces() {
            for (plane, value) in planes.iter_mut().zip(values(piece, piece.health() as u8)) {
                plane[usize::from(at.number())] = value;
            }
        }
        Self { tiles: setup.pieces().map(|(at, _)| at).collect(), planes }
    }

    fn health(&self) -> &[u8] {
        &self.planes[2]
    }
}

fn values(piece: Piece, health: u8) -> [u8; 3] {
    [piece.kind as u8 + 1, piece.level, health]
}

fn observe_pieces(Raid { level, state, .. }: &Raid, planes: &mut Planes<i16>) {
    let (backdrop, health) = (&level.backdrop, &state.base.health);
    planes.fill(BOARD, backdrop.planes.as_flattened());
    let is_damaged = |&at: &Spot| health[at] != backdrop.health()[usize::from(at.number())];
    let damaged: Tiles = state.buildings(level).into_iter().filter(is_damaged).collect();
    for at in (backdrop.tiles - state.base.standing) | damaged {
        let piece = state.piece(level.setup(), at).filter(|it| it.kind != Kind::Fire);
        planes.set(
            PIECE,
            at.pos(),
            piece.map_or([0; 3], |it| values(it, health[at])).map(u16::from),
        );
    }
}

pub fn observe(raid: &Raid, seen: &mut Observer) {
    let Raid { level, state, ledger } = raid;
    observe_numbers(raid, seen);
    let scenery = state.base.standing.bits() | u128::from(ledger.blows) << BOARD.area();
    let mut planes = seen.planes::<i16>(BOARD, state.active().at.pos(), scenery, |planes| {
        observe_pieces(raid, planes)
    });
    let [fire, fire_level, _] = values(Piece::new(Kind::Fire), 0).map(u16::from);
    for at in state.fire.tiles() {
        planes.set(PIECE, at.pos(), [fire, fire_level]);
        planes.set(FIRE, at.pos(), [state.fire.attack(at), state.fire.lives(at).into()]);
    }
    // The Angry Barbarian comes first, so that a troop on his tile covers him.
    for &troop in &ANGRY_FIRST[..level.roster().len()] {
        let it = state[troop];
        if it.health > 0 || troop == Troop::Barbarian {
            let values = [troop as u16 + 1, it.level.into(), it.health, it.burn.owed()];
            planes.set(TROOP, it.at.pos(), values);
        }
    }
    if !level.is_classic() {
        observe_aims(raid, &mut planes);
    }
}

fn observe_numbers(Raid { level, state, .. }: &Raid, seen: &mut Observer) {
    let extras = &state.extras;
    seen.numbers(
        0,
        [
            state.beat.into(),
            state.shield as u32,
            state.king_used.into(),
            extras.active as u32 + 1,
            extras.winded.into(),
            extras.purse[Resource::Gold].into(),
            extras.purse[Resource::Elixir].into(),
        ],
    );
    let price = |ware| level.setup().price(ware).map_or(0, |price| u32::from(price.amount) + 1);
    seen.numbers(7, if level.is_classic() { Default::default() } else { Ware::ALL.map(price) });
    seen.numbers(12, [state.active().burn.due().into(), state[Troop::Angry].health.into()]);
}

#[inline(always)]
fn observe_aims(raid: &Raid, planes: &mut Planes<i16>) {
    let Raid { level, state, .. } = raid;
    let shells = state.standing(level, Kind::Mortar).into_iter();
    let shells = shells.filter_map(|mortar| Some((raid.mark_of(mortar)?, level.attack(mortar))));
    let beams = state.standing(level, Kind::BeamTower).into_iter();
    let beams = beams.filter_map(|tower| raid.beam_of(tower));
    let aimed = shells.chain(beams.map(|(troop, damage)| (state[troop].at, damage)));
    for (at, _) in aimed.clone() {
        let damage = aimed.clone().filter(|&(other, _)| other == at).map(|(_, damage)| damage);
        planes.set(AIMED, at.pos(), [damage.sum()]);
    }
}
