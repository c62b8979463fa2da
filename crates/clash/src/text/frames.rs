//! What line mode prints, to the byte.

use crate::play::looks;
use crate::raid::{Entity, Raid};
use crate::setup::Setup;
use crate::state::State;
use crate::tiles::{BOARD, Tiles};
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
    let row = |label: &str, value: u32| format!("|  {label:<11}: {value:<24}|\n");
    panel(
        "|         >> BARBARIAN STATUS <<        |\n",
        &[
            row("Health", health.into())
                + &row("Attack", attack.into())
                + &row("Level", level.into()),
            row("Moves", raid.ledger.moves) + &row("Destroyed", raid.ledger.destroyed),
        ],
    )
}

pub fn report(Entity { name, at, level, health, attack, damage }: Entity) -> String {
    let row =
        |label: &str, value: &dyn ToString| format!("|  {label:<9}: {:<26}|\n", value.to_string());
    let position = format!("({:2}, {:2})", at.row(), at.col());
    panel(
        "|         >> ENTITY REPORT <<           |\n",
        &[
            row("Type", &name) + &row("Position", &position) + &row("Level", &level),
            row("Health", &health) + &row("Attack", &attack) + &row("Damage", &damage),
        ],
    )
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
