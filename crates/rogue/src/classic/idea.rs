//! The idea of a plan in a sentence or two, for a level that has no written hint.

use tilekeep_engine::rules::Rules;
use tilekeep_engine::search::SecondGoal;

use super::all_gold::AllGold;
use super::visit::{Event, Visit};
use crate::level::Step;

pub fn idea(start: &Visit, plan: &str) -> Option<String> {
    let (mut visit, level) = (start.clone(), start.level());
    let room = |pos| level.locate(pos).room + 1;
    // The doors taken, and for each lap the rooms in which gold is gathered.
    let (mut doors, mut laps) = (Vec::new(), vec![Vec::new()]);
    for letter in plan.chars() {
        let mut events = Vec::new();
        visit.step(letter, &mut |event| events.push(event)).ok()?;
        for event in events {
            match event {
                Event::Passed(step) => {
                    laps.extend((room(step.lands) < room(step.onto)).then(Vec::new));
                    doors.push(step);
                }
                Event::PickedUp { gold: 1.., .. } => laps.last_mut()?.push(room(visit.hero)),
                _ => {}
            }
        }
    }
    laps.retain(|rooms| !rooms.is_empty());
    let gathers = visit.piles_taken() > start.piles_taken() + 1 && AllGold(visit).is_met();
    let Some(Step { lands: last, .. }) = doors.last() else {
        return Some("You need no door: the stairs are in this room.".into());
    };
    let arrival = format!("Come to the stairs from {}", level.door_name(*last)?);
    Some(match &mut laps[..] {
        [first, _, ..] if gathers => {
            first.dedup();
            let rooms = Vec::from_iter(first.iter().map(usize::to_string));
            let noun = if rooms.len() == 1 { "room" } else { "rooms" };
            format!(
                "Gather in {noun} {} now, and leave the rest for a later lap.",
                rooms.join(", ")
            )
        }
        _ if gathers => format!("One lap gathers all the gold. {arrival}."),
        _ => format!("{arrival}, and work backwards from there."),
    })
}
