//! The table of monsters. A new one is a row here, a place in a group, and its sprites.

use std::fmt;

use tilekeep_engine::grid::Direction;
use tilekeep_engine::scene::{Ink, Look, Sprite};

use crate::square::Square;

/// The shape of an attack. `fight/attack.rs` says what each one hits, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Stab,
    Sweep,
    Spin,
    Arrow,
    Charge,
    Lob,
    Breath,
    /// It blows up when it is destroyed.
    Burst,
    /// The same, and it destroys itself.
    Fuse,
}

pub struct Breed {
    pub health: u8,
    pub attack: Attack,
    pub damage: u8,
    /// The steps that it takes in a turn.
    pub pace: u8,
    /// The turns for which its own attack leaves it stunned. With 0 it moves and aims again at
    /// once.
    pub effort: u8,
    /// Its cost in a room's budget. The gold for slaying it is in proportion. 0 for an object.
    pub worth: u8,
    /// Pits and spikes do not stop or harm it.
    pub flies: bool,
    /// A push moves it one tile at most.
    pub heavy: bool,
    /// The hero cannot step while it is beside him.
    pub holds: bool,
    /// Nothing stuns it but its own effort, and it never flees.
    pub tireless: bool,
}

const USUAL: Breed = Breed {
    health: 1,
    attack: Attack::Stab,
    damage: 2,
    pace: 1,
    effort: 0,
    worth: 0,
    flies: false,
    heavy: false,
    holds: false,
    tireless: false,
};

/// `look` with a sign of what the monster will do.
const fn showing(look: Look, ascii: &'static str, unicode: &'static str, sign: Sprite) -> Look {
    Look { ascii, unicode, overlay: Some(sign), ..look }
}

macro_rules! monsters {
    ($($kind:ident $id:literal $glyph:literal $sprite:literal $about:literal
        { $($field:ident: $value:expr),* })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { $($kind),+ }

        const COUNT: usize = [$($id),+].len();
        static BREEDS: [Breed; COUNT] = [$(Breed { $($field: $value,)* ..USUAL }),+];

        /// Each kind at ease, aiming each way, and stunned.
        pub static LOOKS: [[Look; 6]; COUNT] = [$({
            const LOOK: Look = Look {
                sprite: Sprite($sprite),
                ..Look::new(
                    concat!("expedition.", $id),
                    stringify!($kind),
                    concat!(" ", $glyph, " "),
                    Ink::Enemy,
                    $about,
                )
            };
            [
                LOOK,
                showing(LOOK, concat!(" ", $glyph, "^"), concat!(" ", $glyph, "↑"), AIMS[0]),
                showing(LOOK, concat!(" ", $glyph, ">"), concat!(" ", $glyph, "→"), AIMS[1]),
                showing(LOOK, concat!(" ", $glyph, "v"), concat!(" ", $glyph, "↓"), AIMS[2]),
                showing(LOOK, concat!("<", $glyph, " "), concat!("←", $glyph, " "), AIMS[3]),
                showing(LOOK, concat!(" ", $glyph, "z"), concat!(" ", $glyph, "z"), STUNNED),
            ]
        }),+];

        impl Kind {
            pub const ALL: [Self; COUNT] = [$(Self::$kind),+];
            /// The names that observations use, after one for no monster.
            pub const IDS: [&str; COUNT + 1] = ["none", $($id),+];
        }
    };
}

const AIMS: [Sprite; 4] = [
    Sprite("expedition.aim-up"),
    Sprite("expedition.aim-right"),
    Sprite("expedition.aim-down"),
    Sprite("expedition.aim-left"),
];
const STUNNED: Sprite = Sprite("rogue.asleep");

monsters! {
    Goblin "goblin" "G" "rogue.goblin" "Stabs the tile before it."
        { health: 3, worth: 2 }
    Bat "bat" "B" "rogue.weak-monster" "Flies two tiles a turn, and bites."
        { damage: 1, pace: 2, worth: 1, flies: true }
    Skeleton "skeleton" "K" "rogue.skeleton" "Shoots the first in line, but not from close by."
        { health: 2, attack: Attack::Arrow, worth: 2 }
    Boar "boar" "R" "expedition.boar" "Charges until it hits something, or falls."
        { health: 4, attack: Attack::Charge, worth: 3 }
    Snake "snake" "S" "rogue.snake" "Fast. While it is beside you, you cannot step."
        { health: 3, damage: 1, pace: 2, worth: 2, holds: true }
    Imp "imp" "I" "expedition.imp" "Lobs a Bomb onto the marked tile."
        { health: 2, attack: Attack::Lob, damage: 0, effort: 1, worth: 3 }
    Troll "troll" "T" "rogue.strong-monster" "Clubs three tiles, then is stunned. Heavy."
        { health: 7, attack: Attack::Sweep, damage: 4, effort: 2, worth: 4, heavy: true }
    Wraith "wraith" "W" "rogue.wraith" "Flies, and scythes all eight tiles around it."
        { health: 4, attack: Attack::Spin, worth: 4, flies: true }
    Dragon "dragon" "D" "rogue.dragon" "Flies. Heavy. Only breathing its cone of fire stuns it."
        { health: 20, attack: Attack::Breath, damage: 3, pace: 2, effort: 2, worth: 8, flies: true, heavy: true, tireless: true }
    Keg "keg" "0" "expedition.keg" "Any harm blows it up, and the eight tiles around."
        { attack: Attack::Burst, damage: 3, pace: 0 }
    Bomb "bomb" "o" "expedition.bomb" "Blows up the eight tiles around. It can be shoved."
        { attack: Attack::Fuse, damage: 3, pace: 0 }
}

impl Kind {
    pub fn breed(self) -> &'static Breed {
        &BREEDS[self as usize]
    }

    pub const fn look(self) -> &'static Look {
        &LOOKS[self as usize][0]
    }

    /// Whether it must be slain before the doors open.
    pub fn is_foe(self) -> bool {
        self.breed().worth > 0
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.look().name)
    }
}

/// What a monster will do after the hero's next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// It moves, and aims if it then can.
    Approach,
    /// It attacks this way, from wherever it then stands and whoever is there.
    Aim(Direction),
    /// It does nothing for so many turns.
    Stunned(u8),
}

impl Intent {
    pub const IDS: [&str; 6] = ["approach", "up", "right", "down", "left", "stunned"];

    /// Its place in [`Self::IDS`], and among a kind's looks.
    pub fn index(self) -> usize {
        // A sum, since a processor cannot predict a branch on this.
        let aim = if let Self::Aim(way) = self { 1 + way as usize } else { 0 };
        aim + 5 * usize::from(matches!(self, Self::Stunned(_)))
    }
}

/// A monster, or an object that can be hit and pushed as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    pub kind: Kind,
    pub at: Square,
    pub health: u8,
    pub full_health: u8,
    pub damage: u8,
    pub intent: Intent,
    /// Whether its shot keeps it from moving. It never outlasts a turn.
    pub is_rooted: bool,
}

impl Monster {
    pub fn new(kind: Kind, at: Square) -> Self {
        let Breed { health, damage, .. } = *kind.breed();
        let intent = Intent::Approach;
        Self { kind, at, health, full_health: health, damage, intent, is_rooted: false }
    }

    /// The same with more health and damage. One that any blow kills stays so.
    pub fn toughened(self, extra_health: u8, extra_damage: u8) -> Self {
        let health = if self.health > 1 { self.health + extra_health } else { 1 };
        Self {
            health,
            full_health: health,
            damage: if self.damage > 0 { self.damage + extra_damage } else { 0 },
            ..self
        }
    }

    pub fn can_be_stunned(self) -> bool {
        self.kind.is_foe() && !self.kind.breed().tireless && !self.is_stunned()
    }

    pub fn is_aiming(self) -> bool {
        matches!(self.intent, Intent::Aim(_))
    }

    pub fn is_stunned(self) -> bool {
        matches!(self.intent, Intent::Stunned(_))
    }

    pub fn look(self) -> &'static Look {
        let has_no_front = matches!(self.kind.breed().attack, Attack::Fuse);
        &LOOKS[self.kind as usize][if has_no_front { 0 } else { self.intent.index() }]
    }
}
