//! The rules that a report has a line for.

/// Declares each rule once, with its stage, its name and its sentence.
macro_rules! rules {
    ($($rule:ident $stage:literal $name:literal $sentence:literal)*) => {
        /// Ordered from basic to advanced. A failure is blamed on the last rule that it needs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule {
            $($rule),*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            pub const fn stage(self) -> u8 {
                [$($stage),*][self as usize]
            }

            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub const fn sentence(self) -> &'static str {
                [$($sentence),*][self as usize]
            }
        }
    };
}

rules! {
    Start 1 "start"
    "After the welcome, read the Barbarian's position, then print the board and ask for commands."
    BadStart 1 "bad-start"
    "A starting position off the board gets a message, and the prompt again."
    Place 1 "place"
    "A piece's letter and a position put it on the board, which `e` prints."
    WallLine 1 "wall-line"
    "`W` places all of its Walls or none: h runs right, v up, u up-right and d down-right."
    OffBoard 1 "off-board"
    "Nothing is placed if any of its tiles is off the board, and that is checked first."
    Occupied 1 "occupied"
    "Nothing is placed on a piece or on the Barbarian."
    SecondHall 1 "second-hall"
    "A second Town Hall is refused, unless its position is refused first."
    MissingHall 1 "missing-hall"
    "With no Town Hall at `e`, ask once, then read positions until one is free."

    Quit 2 "quit"
    "Play begins with its heading, and `q` prints the quitting line and exits with status 0."
    Status 2 "status"
    "`p` prints the Barbarian's Health, Attack, Level, Moves and Destroyed."
    Report 2 "report"
    "`i` reports on the piece at a position, or says why there is none."
    RaiseBarbarian 2 "raise-barbarian"
    "`U` adds 10 Health and 5 Attack for each level gained, up to level 18."
    RaisePiece 2 "raise-piece"
    "`u` adds 10 Health and 5 Attack a level, up to 18, but none to what a piece has none of."
    RaiseRefused 2 "raise-refused"
    "An upgrade is refused off the board, then with no piece, then with a count below 1."
    Step 2 "step"
    "`w a s d` take a turn and step up, left, down or right."
    Rest 2 "rest"
    "`r` takes a turn in place."
    Blocked 2 "blocked"
    "A step off the board, or into a Wall below level 10, prints the board and is no turn."
    Attack 2 "attack"
    "A step into a building takes the Barbarian's Attack from its Health, and he stays."
    Rubble 2 "rubble"
    "At 0 Health or less a building counts as Destroyed, and leaves rubble that can be walked on."
    Victory 2 "victory"
    "When the Town Hall falls, print the victory frame, the board and the status, and exit."

    Bomb 3 "bomb"
    "A Bomb under the Barbarian hurts him for its Attack and is gone, without counting as Destroyed."
    Cannon 3 "cannon"
    "On every turn, each standing Cannon within 1 row and column fires for its Attack."
    Archer 3 "archer-tower"
    "On every turn, each standing Archer Tower within 2 rows and columns fires, over any Wall."
    BombTower 3 "bomb-tower"
    "A Bomb Tower hurts only in the turn that it falls: within 1, for the Attack that it had."
    Credit 3 "damage"
    "A defence's Damage is the sum of its hits on the Barbarian."
    Defeat 3 "defeat"
    "At 0 Health he is slain. Bombs hurt first, then Bomb Towers, Cannons, Archer Towers and Fire."
    ShieldRefused 3 "shield-refused"
    "`x` is refused below level 5, and then if the shield is already raised or spent."
    Shield 3 "shield"
    "`x` is no turn. The next `w a s d r` always is, and the Barbarian takes no damage in it."
    Jump 3 "jump"
    "With the shield up, a step into a Wall clears up to 3 Walls if the tile beyond is empty."
    Chain 3 "chain"
    "From level 10 an attack hits level - 8 tiles: each next Wall or building up, right, down, left."

    Wizard 4 "wizard"
    "`Z` places a Wizard, a building with 70 Health and 30 Attack."
    Rings 4 "rings"
    "A Wizard lights empty tiles for 3 turns: 1 away on moves 1, 6, 11...; 2 away on moves 2, 7, 12..."
    Relight 4 "relight"
    "Lighting a Fire renews it. The greater Attack owns it, then the leftmost Wizard, then the topmost."
    Burn 4 "burn"
    "Standing on Fire starts a burn afresh: 2/5, 2/5 and 1/5 of its Attack, credited to its Wizard."
    PutOff 4 "shielded-burn"
    "The shield puts an instalment of a burn off by a turn, and does not cancel it."
    KingRefused 4 "king-refused"
    "`K` is refused at half health or more, then below level 5, then if used, then with a piece above."
    King 4 "king"
    "`K` heals a fifth of full health, and puts the Angry Barbarian above with the full health."
    AngryWalk 4 "angry-walk"
    "He heads for the nearest building (leftmost, then topmost), trying up, down, left, right."
    AngryAttack 4 "angry-attack"
    "Beside his target he attacks it, and his Damage grows by his whole Attack."
    AngryTarget 4 "angry-target"
    "Cannons and Archer Towers prefer the Angry Barbarian, and hits on him add nothing to Damage."
    Trail 4 "trail"
    "When he destroys a building or dies he leaves, and every tile that he stood on burns for 4 turns."

    HouseRubble 2 "house-rubble"
    "Rubble is reported as Destroyed Building, and keeps its level."
    HouseArticle 3 "house-article"
    "The defeat line has `a` before every name."
    HouseVictory 3 "house-victory"
    "The attack that fells the Town Hall is finished, and nothing else acts after it."
    HouseDefeat 3 "house-defeat"
    "Nothing further happens once the Barbarian's Health reaches 0."
    HouseIdle 4 "house-idle-fire"
    "Fire ages and Wizards cast on a rest or a failed jump too."
    HouseBeat 4 "house-one-beat"
    "All Wizards keep the same five-turn beat."
    HouseFallenWizard 4 "house-fallen-wizard"
    "A fallen Wizard lights nothing."
    HouseFireReport 4 "house-fire-report"
    "Fire reports Damage 0."
    HouseKingEdge 4 "house-king-edge"
    "In the top row, the Angry Barbarian cannot be spawned."
    HouseAngryName 4 "house-angry-name"
    "The Angry Barbarian is reported under that name."
    HouseSharedTile 4 "house-shared-tile"
    "The Barbarian can step onto the Angry Barbarian's tile."
    HouseAngryOrder 4 "house-angry-order"
    "The Angry Barbarian acts before the defences."
    HouseAngryChain 4 "house-angry-chain"
    "The Angry Barbarian's attack is never a chain."
    HouseShots 4 "house-shots"
    "Defences fire row by row, and the Angry Barbarian leaves between two shots if he dies."
}

impl Rule {
    /// Whether it is our own answer to something that the exercise leaves open.
    pub fn is_house(self) -> bool {
        self >= Self::HouseRubble
    }

    /// Whether nearly every case needs it, so that needing it says nothing about a failure.
    pub fn is_everywhere(self) -> bool {
        use Rule::*;
        matches!(self, Start | Place | Quit | Status | Report | Step | Rest)
    }
}

/// Which rules are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub stage: u8,
    pub house: bool,
}

impl Scope {
    pub fn includes(self, rule: Rule) -> bool {
        rule.stage() <= self.stage && (self.house || !rule.is_house())
    }
}
