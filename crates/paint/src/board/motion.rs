//! When each of a move's effects plays. The board is always the one after the move: effects only
//! shift its actors and draw over it, so the next key can cut them short at any moment.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

use tilekeep_engine::grid::Pos;
use tilekeep_engine::report::Effect;

use super::Placement;
use crate::canvas::Rect;

/// How long a step takes. All times are in milliseconds from the move.
pub const STEP: u32 = 110;
/// The delay between one attack and the next.
const STAGGER: u32 = 60;
/// No attack starts later than this, however many there are.
const LATEST: u32 = 420;
/// How long a damaged piece is drawn white.
const FLASH: u32 = 70;

fn duration(effect: Effect) -> u32 {
    match effect {
        Effect::Step { from, to } if from.steps_to(to) > 1 => 2 * STEP,
        Effect::Step { .. } => STEP,
        Effect::Strike { .. } | Effect::Shot { .. } => 170,
        Effect::Teleport { .. } | Effect::Flame { .. } | Effect::Blast { .. } => 340,
        Effect::Destroyed { .. } => 400,
        Effect::Damage { .. } | Effect::Gain { .. } => 520,
    }
}

/// Each effect with its start time. Steps come first, then attacks one after another, and damage
/// when its attack lands. Damage to one tile is summed, as separate numbers would overlap.
fn schedule(effects: &[Effect]) -> Vec<(Effect, u32)> {
    let stepped = effects.iter().any(|effect| matches!(effect, Effect::Step { .. }));
    let mut next = if stepped { STEP * 2 / 3 } else { 0 };
    let mut lands = next;
    let mut harm = BTreeMap::new();
    let mut timed = Vec::new();
    for &effect in effects {
        match effect {
            Effect::Step { .. } | Effect::Teleport { .. } => timed.push((effect, 0)),
            Effect::Strike { .. } | Effect::Shot { .. } | Effect::Blast { .. } => {
                timed.push((effect, next));
                lands = next + if matches!(effect, Effect::Shot { .. }) { 170 } else { STAGGER };
                next = (next + STAGGER).min(LATEST);
            }
            Effect::Damage { at, amount } => {
                let (sum, _) = harm.entry(at).or_insert((0, lands));
                *sum = amount.saturating_add(*sum);
            }
            _ => timed.push((effect, lands)),
        }
    }
    timed.extend(
        harm.into_iter().map(|(at, (amount, start))| (Effect::Damage { at, amount }, start)),
    );
    timed
}

/// A move's effects at one moment. The default is a board at rest.
#[derive(Default)]
pub struct Motion {
    playing: Vec<(Effect, f32)>,
    /// How far the actor on each tile is from it, in tiles across and down.
    shifts: BTreeMap<Pos, (f32, f32)>,
    flashing: BTreeSet<Pos>,
    unfinished: bool,
}

impl Motion {
    pub fn at(effects: &[Effect], time: u32) -> Self {
        let mut motion = Self::default();
        for (effect, start) in schedule(effects) {
            motion.unfinished |= time < start + duration(effect);
            let Some(age) = time.checked_sub(start).filter(|&age| age < duration(effect)) else {
                continue;
            };
            let progress = age as f32 / duration(effect) as f32;
            let swing = (progress * PI).sin();
            match effect {
                Effect::Step { from, to } => {
                    let hop = if from.steps_to(to) > 1 { 0.8 } else { 0.14 };
                    motion.shift(to, from, 1.0 - progress, hop * swing);
                }
                Effect::Strike { from, to } if from.range_to(to) == 1 => {
                    motion.shift(from, to, 0.35 * swing, 0.0);
                }
                Effect::Damage { at, .. } if age < FLASH => _ = motion.flashing.insert(at),
                _ => {}
            }
            motion.playing.push((effect, progress));
        }
        motion
    }

    fn shift(&mut self, actor: Pos, towards: Pos, part: f32, lift: f32) {
        let (across, down) = self.shifts.entry(actor).or_default();
        *across += (towards.col - actor.col) as f32 * part;
        *down += (towards.row - actor.row) as f32 * part - lift;
    }

    /// Whether a later moment looks different.
    pub fn is_unfinished(&self) -> bool {
        self.unfinished
    }

    pub(super) fn actor_rect(&self, pos: Pos, place: Placement) -> Rect {
        let (across, down) = self.shifts.get(&pos).copied().unwrap_or_default();
        let pixels = |tiles: f32| (tiles * place.tile as f32) as i32;
        place.rect(pos).moved(pixels(across), pixels(down))
    }

    pub(super) fn is_flashing(&self, pos: Pos) -> bool {
        self.flashing.contains(&pos)
    }

    /// The effects under way, each with how far along it is from 0 to 1.
    pub(super) fn playing(&self) -> impl Iterator<Item = (Effect, f32)> {
        self.playing.iter().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HERE: Pos = Pos::new(0, 0);
    const SHOT: Effect = Effect::Shot { from: Pos::new(2, 2), to: HERE };
    const HARM: Effect = Effect::Damage { at: HERE, amount: 15 };

    #[test]
    fn the_harm_to_one_tile_is_one_number_shown_when_the_first_shot_lands() {
        let summed = Effect::Damage { at: HERE, amount: 30 };
        assert_eq!(schedule(&[SHOT, HARM, SHOT, HARM]), [(SHOT, 0), (SHOT, 60), (summed, 170)]);
    }

    #[test]
    fn the_busiest_move_comes_to_rest_in_little_over_a_second() {
        let effects = [[SHOT; 500].as_slice(), &[HARM]].concat();
        assert!(Motion::at(&effects, 1000).is_unfinished());
        assert!(!Motion::at(&effects, 1110).is_unfinished());
    }
}
