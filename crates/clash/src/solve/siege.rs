//! The health that felling the Town Hall must cost a Barbarian who has no chain.

use super::means::Means;
use crate::level::Level;
use crate::piece::Kind;
use crate::state::State;
use crate::tiles::{Spot, Tiles};
use crate::troop::{CHAIN_LEVEL, LONGEST_JUMP, Troop};

/// The most that the Angry Barbarian can still do for him.
#[derive(Default)]
struct Help {
    fells: Tiles,
    /// Where he stands, and the turns for which he draws fire there.
    draws_fire: Option<(Spot, u16)>,
}

/// Whether the Town Hall's guards are sure to slay the Barbarian.
pub fn is_doomed(level: &Level, means: &Means, state: &State) -> bool {
    if !level.is_classic() || means.has_king(state) || state.barbarian().level >= CHAIN_LEVEL {
        return false;
    }
    let shield = means.has_shield(state);
    help(level, state, shield).is_some_and(|help| {
        let sides = Tiles::of(level.hall()).beside() - state.standing(level, Kind::Wall);
        let health = state.barbarian().health;
        sides.into_iter().all(|side| damage(level, state, shield, &help, side) >= health)
    })
}

/// `None` while there is no telling. Once the Angry Barbarian is next to a building he stays to
/// fell it and then leaves, unless the Barbarian is near enough to take the last hit from him.
fn help(level: &Level, state: &State, shield: bool) -> Option<Help> {
    let Some(angry) = state.fighter(Troop::Angry) else { return Some(Help::default()) };
    let target = (Tiles::of(angry.at).beside() & state.buildings(level)).leftmost()?;
    let hits = hits_to_fell(state, target);
    let reach = u32::from(hits) + if shield { LONGEST_JUMP.into() } else { 0 };
    let settled =
        target != level.hall() && state.barbarian().at.pos().steps_to(target.pos()) > reach;
    settled.then(|| Help { fells: Tiles::of(target), draws_fire: Some((angry.at, hits - 1)) })
}

/// The least damage that attacking from `side` brings. Each guard of that tile fires either for as
/// long as the Barbarian stands there, or for as long as he takes to fell it first.
fn damage(level: &Level, state: &State, shield: bool, help: &Help, side: Spot) -> u16 {
    let at = state.barbarian().at;
    // Arriving beside a building draws a shot, and the hit that fells it draws none.
    let shots = |building, there: bool| hits_to_fell(state, building) - u16::from(there);
    let besieging = shots(level.hall(), side == at);
    let mut damage = 0;
    for kind in [Kind::Cannon, Kind::ArcherTower] {
        for guard in (state.standing(level, kind) & side.within(kind.range())) - help.fells {
            let range = guard.within(kind.range());
            let crossing = kind.range() > 1 && !shield && !range.has(at);
            let felling = shots(guard, Tiles::of(guard).beside().has(at)) + u16::from(crossing);
            let fired = if guard == side { felling } else { felling.min(besieging) };
            let drawn = help.draws_fire.filter(|&(angry, _)| range.has(angry)).map_or(0, |it| it.1);
            damage += level.attack(guard) * fired.saturating_sub(drawn + u16::from(shield));
        }
    }
    damage
}

fn hits_to_fell(state: &State, building: Spot) -> u16 {
    let attack = Troop::Barbarian.attack(state.barbarian().level);
    u16::from(state.base.health[building]).div_ceil(attack)
}
