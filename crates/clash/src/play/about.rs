//! What the menu and the help page say of Clash.

use tilekeep_engine::game::{About, Command, Start};

use super::looks::*;

pub static ABOUT: About = About {
    id: "clash",
    title: "Clash",
    tagline: "Raid a base and fell its Town Hall. Nothing is left to chance.",
    extension: "in",
    rules: &[
        "Destroy the Town Hall before the Barbarian falls. Walk into a building to attack it. \
         Each turn Wizards cast, then you act, then the defences fire. Walls never shelter you.",
        "From level 5 the shield, once a raid, stops all damage for one turn. With it up, a step \
         into a Wall jumps up to three Walls, if the tile beyond is empty.",
        "From level 5 and below half health, the King ability heals a fifth and calls the Angry \
         Barbarian to the empty tile above you. He draws fire, fells one building, and leaves a \
         trail of Fire.",
        "From level 10 an attack is a chain of level - 8 hits. It may start on a Wall, and goes on \
         to the first Wall or building up, right, down or left of each hit.",
        "Wizards light the ring 1 tile away on turns 1, 6, 11..., and the ring 2 away a turn \
         later. Fire lasts three turns, and its burn is paid over three.",
        "Some raids offer more. Elixir deploys a troop, which takes a turn, and gold buys a level \
         for the troop in command. You move one troop a turn; switching is free. Defences aim at \
         the Giant first, and the raid is lost only when the Barbarian falls.",
    ],
    legend: &[
        &BARBARIAN,
        &TOWN_HALL,
        &CANNON,
        &ARCHER_TOWER,
        &BOMB_TOWER,
        &WIZARD,
        &WALL,
        &BOMB,
        &FIRE,
        &ANGRY,
        &RUBBLE,
        &GROUND,
        &ARCHER,
        &GIANT,
        &SAPPER,
        &THIEF,
        &MORTAR,
        &BEAM_TOWER,
        &GUST_TOWER,
        &GOLD,
        &ELIXIR,
        &GOLD_STORE,
        &ELIXIR_STORE,
        &CAMP,
        &MARK,
    ],
    commands: &[
        Command { letter: 'r', name: "rest", about: "Spend a turn where you stand." },
        Command { letter: 'x', name: "shield", about: "Take no damage next turn, and jump Walls." },
        Command { letter: 'K', name: "King", about: "Heal, and call the Angry Barbarian." },
        Command { letter: 'f', name: "shoot", about: "The Archer shoots the nearest building." },
        Command { letter: 'b', name: "upgrade", about: "Buy a level for the troop in command." },
        Command { letter: '1', name: "Barbarian", about: "Command the Barbarian." },
        Command { letter: '2', name: "Archer", about: "Deploy or command the Archer." },
        Command { letter: '3', name: "Giant", about: "Deploy or command the Giant." },
        Command { letter: '4', name: "Sapper", about: "Deploy the Sapper." },
        Command { letter: '5', name: "Thief", about: "Deploy the Thief." },
    ],
    start: Start::ListOrSetup,
    observation: &crate::observe::SCHEMA,
    ..About::USUAL
};
