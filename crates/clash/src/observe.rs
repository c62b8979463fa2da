//! What a player can see of a raid, as numbers for a program.

use tilekeep_engine::observation::{Field, Schema};
use tilekeep_engine::observer::{Drawn, Observer};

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

type Plane = [i16; BOARD.area()];

/// The pieces as a level begins. An observation corrects the few that no longer stand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backdrop {
    tiles: Tiles,
    kinds: [u8; BOARD.area()],
    levels: [u8; BOARD.area()],
}

impl Backdrop {
    pub fn of(setup: &Setup) -> Self {
        let (mut kinds, mut levels) = ([0; BOARD.area()], [0; BOARD.area()]);
        for (at, piece) in setup.pieces() {
            let place = usize::from(at.number());
            [kinds[place], levels[place]] = kind_and_level(piece).map(|it| it as u8);
        }
        Self { tiles: setup.pieces().map(|(at, _)| at).collect(), kinds, levels }
    }
}

#[inline(always)]
fn set<const N: usize>(planes: [&mut Plane; N], at: Spot, values: [u16; N]) {
    for (plane, value) in planes.into_iter().zip(values) {
        plane[usize::from(at.number())] = value as i16;
    }
}

fn kind_and_level(piece: Piece) -> [u16; 2] {
    [piece.kind as u16 + 1, piece.level.into()]
}

#[inline(always)]
pub fn observe(raid: &Raid, seen: &mut Observer) {
    observe_numbers(raid, seen);
    seen.board(
        BOARD,
        raid.state.active().at.pos(),
        #[inline(always)]
        |planes, drawn| draw(raid, planes, drawn),
    );
}

#[inline(always)]
fn draw(raid: &Raid, planes: &mut [i16], drawn: &mut Drawn) {
    let Raid { level, state, ledger } = raid;
    if drawn.scenery.is_none() {
        planes[3 * BOARD.area()..].fill(0);
        *drawn = Drawn::default();
    }
    let [pieces @ .., troops, ranks, healths, burns, attacks, lives, aimed] =
        planes.as_chunks_mut().0
    else {
        unreachable!("these are the planes of SCHEMA")
    };
    let [kinds, levels, strengths] = pieces else { unreachable!("a piece has three planes") };
    // A piece changes only by a blow, or by ceasing to stand.
    let (blows, [standing, lit]) = (Some(ledger.blows.into()), drawn.tiles.map(Tiles::from_bits));
    if (drawn.scenery, standing) != (blows, state.base.standing) {
        draw_pieces(raid, [kinds, levels, strengths]);
    }
    // Fire burns only where there is no piece.
    for at in lit | state.fire.tiles() {
        let is_lit = u16::from(state.fire.lives(at) > 0);
        set([kinds, levels], at, kind_and_level(Piece::new(Kind::Fire)).map(|it| it * is_lit));
        set([attacks, lives], at, [state.fire.attack(at), state.fire.lives(at).into()]);
    }
    let mut rub_out = |troop: Troop| {
        let was = std::mem::replace(&mut drawn.places[troop as usize], state[troop].at.number());
        for plane in [&mut *troops, ranks, healths, burns] {
            plane[usize::from(was)] = 0;
        }
    };
    rub_out(Troop::Angry);
    rub_out(Troop::Barbarian);
    level.roster()[2..].iter().copied().for_each(rub_out);
    let mut show = |troop: Troop| {
        let it = state[troop];
        if it.health > 0 || troop == Troop::Barbarian {
            let values = [troop as u16 + 1, it.level.into(), it.health, it.burn.owed()];
            set([troops, ranks, healths, burns], it.at, values);
        }
    };
    // The Angry Barbarian comes first, so that a troop on his tile covers him.
    show(Troop::Angry);
    show(Troop::Barbarian);
    level.roster()[2..].iter().copied().for_each(show);
    drawn.scenery = blows;
    drawn.tiles = [state.base.standing, state.fire.tiles()].map(Tiles::bits);
    if !level.is_classic() {
        draw_aims(raid, aimed);
    }
}

fn draw_pieces(Raid { level, state, .. }: &Raid, [kinds, levels, healths]: [&mut Plane; 3]) {
    let widen = |to: &mut Plane, from: &[u8]| {
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = from.into());
    };
    widen(kinds, &level.backdrop.kinds);
    widen(levels, &level.backdrop.levels);
    widen(healths, state.base.health.values());
    for at in level.backdrop.tiles - state.base.standing {
        set([kinds, levels], at, state.piece(level.setup(), at).map_or([0; 2], kind_and_level));
    }
}

#[inline(always)]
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

fn draw_aims(raid: &Raid, plane: &mut Plane) {
    let Raid { level, state, .. } = raid;
    let shells = state.standing(level, Kind::Mortar).into_iter();
    let shells = shells.filter_map(|mortar| Some((raid.mark_of(mortar)?, level.attack(mortar))));
    let beams = state.standing(level, Kind::BeamTower).into_iter();
    let beams = beams.filter_map(|tower| raid.beam_of(tower));
    plane.fill(0);
    for (at, damage) in shells.chain(beams.map(|(troop, damage)| (state[troop].at, damage))) {
        plane[usize::from(at.number())] += damage as i16;
    }
}
