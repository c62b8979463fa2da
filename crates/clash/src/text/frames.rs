//! What line mode prints, to the byte.

use crate::event::{Event, Hit};
use crate::loot::{Resource, Ware};
use crate::play::looks;
use crate::raid::{Entity, Raid};
use crate::setup::Setup;
use crate::state::{Extras, State};
use crate::tiles::{BOARD, Spot, Tiles};
use crate::troop::Troop;

pub const WELCOME: &str = r"=========================================
 /-----\                         |T|T|T|
 |__T__|  |===================|  |_____|
 |#   #|  |    Welcome to     |  |#   #|
 | [_] |  |     CS CLASH      |  |  #  |
 |#   #|  |===================|  |#   #|
 |_____|                         |_____|
=========================================

============== Setup Phase ==============
";
pub const ASK_START: &str = "Enter the Barbarian's starting position: ";
pub const ASK_HALL: &str =
    "Missing Entity: there is no Town Hall. Please enter a position for the Town Hall: ";
pub const GAMEPLAY: &str = "============= Gameplay Phase ============\n";
pub const QUITTING: &str = "============= Quitting Game =============\n";

const BOARD_EDGE: &str = "+===+===+===+===+===+===+===+===+===+===+\n";
const BOARD_TITLE: &str = "|***   >>>   C S   C L A S H   <<<   ***|\n";
const BOARD_RULE: &str = "+---+---+---+---+---+---+---+---+---+---+\n";
const EDGE: &str = "+=======================================+\n";
const RULE: &str = "+---------------------------------------+\n";

pub fn board(setup: &Setup, state: &State) -> String {
    let mut text = [BOARD_EDGE, BOARD_TITLE, BOARD_EDGE].concat();
    for at in Tiles::ALL {
        if at.col() == 0 {
            text.extend([BOARD_RULE, "|"]);
        }
        let tile = looks::tile(setup, state, at);
        text.extend([tile.actor.or(tile.thing).map_or("   ", |look| look.ascii), "|"]);
        if at.pos().col == BOARD.cols - 1 {
            text.push('\n');
        }
    }
    text + BOARD_EDGE
}

pub fn status(raid: &Raid) -> String {
    let Entity { health, attack, level, .. } = raid.troop_entity(Troop::Barbarian);
    let row =
        |label: &str, value: &dyn ToString| format!("|  {label:<11}: {:<24}|\n", value.to_string());
    let mut sections = vec![
        row("Health", &health) + &row("Attack", &attack) + &row("Level", &level),
        row("Moves", &raid.ledger.moves) + &row("Destroyed", &raid.ledger.destroyed),
    ];
    if !raid.level.is_classic() {
        let Extras { active, purse, .. } = raid.state.extras;
        let mut rows = row("Command", &active.name())
            + &row("Gold", &purse[Resource::Gold])
            + &row("Elixir", &purse[Resource::Elixir]);
        for (ware, price) in raid.level.setup().offers() {
            rows += &row(&format!("{} {}", ware.letter(), ware.name()), &price);
        }
        sections.push(rows);
    }
    panel("|         >> BARBARIAN STATUS <<        |\n", &sections)
}

/// The report on a tile, if there is anything there.
pub fn report(raid: &Raid, at: Spot) -> Option<String> {
    let entity @ Entity { name, level, health, attack, damage, .. } = raid.entity(at)?;
    let row =
        |label: &str, value: &dyn ToString| format!("|  {label:<9}: {:<26}|\n", value.to_string());
    let position = format!("({:2}, {:2})", at.row(), at.col());
    let mut sections = vec![
        row("Type", &name) + &row("Position", &position) + &row("Level", &level),
        row("Health", &health) + &row("Attack", &attack) + &row("Damage", &damage),
    ];
    let note = raid.note(at).filter(|_| raid.piece_entity(at) == Some(entity));
    sections.extend(note.map(|(label, value)| row(label, &value)));
    Some(panel("|         >> ENTITY REPORT <<           |\n", &sections))
}

/// What the board of an extended raid cannot show, a line for each. A classic raid has none.
pub fn news(events: &[Event]) -> String {
    let line = |event: &Event| match *event {
        Event::Switched { troop } => format!("The {} is in command.\n", troop.name()),
        Event::Deployed { troop, price, .. } => {
            format!("The {} is deployed for {price}.\n", troop.name())
        }
        Event::Upgraded { troop, level, price, .. } => {
            format!("The {} reaches level {level} for {price}.\n", troop.name())
        }
        Event::Looted { troop, loot, .. } => format!("The {} takes {loot}.\n", troop.name()),
        Event::Marked { mortar, at } => format!("The Mortar at {mortar} marks {at}.\n"),
        Event::Slain(Hit { troop, .. }) if Ware::of(troop).is_some() => {
            format!("The {} is slain.\n", troop.name())
        }
        _ => String::new(),
    };
    events.iter().map(line).collect()
}

/// The frame of victory or defeat, for a raid that is over.
pub fn ending(raid: &Raid) -> String {
    match raid.ledger.fatal {
        Some(hit) => format!("{EDGE}        >> Slain by a {}! <<\n{EDGE}", hit.by.name()),
        None => format!("{EDGE}|    *** VICTORY - 3 STAR RAID! ***     |\n{EDGE}"),
    }
}

fn panel(title: &str, sections: &[String]) -> String {
    [EDGE, title, EDGE, &sections.join(RULE), EDGE].concat()
}
