//! What the next round may bring. The dice are read only in a game that reveals them.

use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::scene::{Forecast, Risk};
use tilekeep_engine::text::offset_in_words;

use crate::maze::{Maze, Monster};
use crate::piece::{Kind, Piece};
use crate::quest::Quest;
use crate::rules::{Event, Fate, HUNTER_STEPS, State, WAIT};
use crate::tile_set::TileSet;

/// How many rounds ahead inspecting a wanderer looks.
const ROUNDS_FORESEEN: usize = 5;

/// How many rounds ahead inspecting a chest looks. A crowded maze gets fewer, so that it takes at
/// most `MOST_MONSTER_STEPS` and fits in a frame.
const CHEST_ROUNDS: usize = 60;
const MOST_MONSTER_STEPS: usize = 200_000;

/// A hunt with more monsters than this gets no replies, which nobody could read and which would
/// slow every frame.
const MOST_REPLYING: usize = 200;
/// The most hunters whose replies a forecast spells out.
const MOST_SPELT_OUT: usize = 3;

/// What becomes of a chest, in rounds from now.
pub enum ChestFate {
    FallsIn(usize),
    StandsFor(usize),
}

impl Maze {
    /// The tiles that `monster` could reach this round with no other in its way, whatever it rolls.
    /// Some come twice.
    pub fn reach(&self, Monster { at, kind }: Monster) -> impl Iterator<Item = Pos> {
        let steps = move |from: Pos| {
            let faces = move |&way: &Direction| !matches!(kind, Kind::Sentry(its) if its != way);
            let tiles = Direction::ALL.into_iter().filter(faces).map(move |way| from.step(way));
            let is_open = move |pos| self.is_walkable(pos) && !self.has_boulder(pos);
            tiles.filter(move |&pos| {
                is_open(pos) && (kind.treads_on_chests() || !self.chests.contains(pos))
            })
        };
        let second_steps = steps(at).filter(move |_| kind == Kind::Hunter).flat_map(steps);
        steps(at).chain(second_steps)
    }

    /// The monsters that have `pos` in their reach.
    fn monsters_reaching(&self, pos: Pos) -> impl Iterator<Item = Monster> {
        let around = |middle: i32| middle - HUNTER_STEPS..=middle + HUNTER_STEPS;
        let row = move |row| around(pos.col).map(move |col| Pos::new(row, col));
        let near = around(pos.row).flat_map(row);
        let monsters = near.filter_map(|at| self.monster(at));
        monsters.filter(move |&monster| self.reach(monster).any(|tile| tile == pos))
    }

    /// The chance in a hundred that a wanderer steps on `pos` this round.
    pub fn wanderer_odds(&self, pos: Pos) -> u32 {
        let beside =
            self.monsters_reaching(pos).filter(|it| it.kind == Kind::Wanderer).count() as u32;
        100 - (100 * 3u32.pow(beside) + 4u32.pow(beside) / 2) / 4u32.pow(beside)
    }
}

impl Quest {
    /// Whether the player may know exactly what a move will bring.
    fn is_foreseeable(&self) -> bool {
        self.dice_revealed || !self.has_wanderers
    }

    /// Whether each move is played out for what every monster does in answer.
    pub fn shows_replies(&self) -> bool {
        self.is_hunt && self.is_foreseeable() && self.state.maze.monsters.len() <= MOST_REPLYING
    }

    /// The player's moves. `None` waits.
    pub fn steps(&self) -> impl Iterator<Item = Option<Direction>> + use<> {
        Direction::ALL.map(Some).into_iter().chain(self.is_hunt.then_some(None))
    }

    /// Each hunter's tile, and where it is after the round that `step` begins. A step that is
    /// stopped has none, since it is the same as waiting.
    pub fn replies_to(&self, step: Option<Direction>) -> Vec<(Pos, Pos)> {
        let maze = &self.state.maze;
        let is_stopped = step.is_some_and(|way| maze.stops_player(way));
        if !self.shows_replies() || is_stopped || self.state.fate.is_some() {
            return Vec::new();
        }
        let (mut next, mut moved) = (self.state.clone(), Vec::new());
        next.play_round(step, &mut |event| {
            if let Event::MonsterMoved { from, to, .. } = event {
                moved.push((from, to));
            }
        });
        let monsters_moved = matches!(next.fate, None | Some(Fate::Caught));
        let hunters = maze.monsters.iter().filter(|it| monsters_moved && it.kind == Kind::Hunter);
        let reply = |at| moved.iter().copied().find(|&(from, _)| from == at).unwrap_or((at, at));
        hunters.map(|hunter| reply(hunter.at)).collect()
    }

    /// The tiles that monsters step to, or may. Hunters whose replies are shown count only where
    /// they catch the player.
    pub fn threatened_tiles(&self) -> Vec<Pos> {
        let maze = &self.state.maze;
        let mut seen = TileSet::new(maze.size(), []);
        let mut tiles = Vec::new();
        if self.dice_revealed && !self.is_hunt {
            tiles.extend(self.next_steps().into_iter().map(|(from, way)| from.step(way)));
        } else if self.shows_replies() {
            self.state.clone().move_monsters(None, &mut |event| match event {
                Event::MonsterMoved { kind, to, .. } if kind != Kind::Hunter => tiles.push(to),
                _ => {}
            });
        } else {
            maze.monster_tiles().for_each(|pos| _ = seen.insert(pos));
            tiles.extend(maze.monsters.iter().flat_map(|&monster| maze.reach(monster)));
        }
        // In a hunt the player's move changes the monsters', so each of his is played for its tile.
        for step in self.steps().filter(|_| self.is_hunt) {
            let way = step.filter(|&way| !maze.stops_player(way));
            let end = way.map_or(maze.player, |way| maze.player.step(way));
            tiles.retain(|&pos| pos != end);
            let is_deadly = self.forecast(step).is_some_and(|it| it.risk >= Risk::MayKill);
            tiles.extend((is_deadly && !maze.has_monster(end)).then_some(end));
        }
        tiles.retain(|&pos| seen.insert(pos));
        tiles
    }

    pub fn forecast(&self, step: Option<Direction>) -> Option<Forecast> {
        let (mut next, mut action) = (self.state.clone(), None);
        next.move_player(step, &mut |event| match event {
            Event::Stopped => action = Some("wait"),
            Event::BoulderPushed { .. } => action = Some("push"),
            _ => {}
        });
        let to = next.maze.player;
        let (text, risk) = match next.fate_on(to) {
            Some(Fate::Won) => ("take the chest and win".into(), Risk::Safe),
            Some(_) => (format!("walk into a {}", next.maze.piece(to).noun()), Risk::Kills),
            None => match (action, self.danger(next)) {
                (Some(action), Some((danger, risk))) => (format!("{action}, {danger}"), risk),
                (None, Some(danger)) => danger,
                (action, None) => match (action, replies_in_words(&self.replies_to(step))) {
                    (Some(action), Some(replies)) => (format!("{action}, {replies}"), Risk::Safe),
                    (Some("push"), None) => ("push the boulder".into(), Risk::Safe),
                    (action, replies) => (action.map(String::from).or(replies)?, Risk::Safe),
                },
            },
        };
        Some(Forecast {
            letter: step.map_or(WAIT, Direction::letter),
            text,
            risk,
            hits: Vec::new(),
        })
    }

    /// What the monsters may do to a player who has made his step in `next`.
    fn danger(&self, mut next: State) -> Option<(String, Risk)> {
        let at = next.maze.player;
        let in_reach = Vec::from_iter(next.maze.monsters_reaching(at));
        if in_reach.is_empty() {
            None
        } else if self.is_foreseeable() {
            next.move_monsters(Some(at), &mut |_| {})?;
            Some((format!("caught by a {}", next.maze.piece(at).noun()), Risk::Kills))
        } else if let Some(other) = in_reach.iter().find(|it| it.kind != Kind::Wanderer) {
            // A wanderer may or may not get in its way.
            Some((format!("a {} can reach you", Piece::Monster(other.kind).noun()), Risk::MayKill))
        } else {
            Some((format!("{}% to be caught", next.maze.wanderer_odds(at)), Risk::MayKill))
        }
    }

    /// Each wanderer that is about to step, with its way, if the dice are revealed.
    pub fn next_steps(&self) -> Vec<(Pos, Direction)> {
        if self.dice_revealed && self.state.fate.is_none() {
            wanderers_steps(&mut self.state.clone())
        } else {
            Vec::new()
        }
    }

    /// When a wanderer destroys `chest`. It holds only in a classic maze, whose monsters do the
    /// same whatever the player does.
    pub fn fate_of_chest(&self, chest: Pos) -> ChestFate {
        let mut state = self.state.clone();
        let rounds = (MOST_MONSTER_STEPS / state.maze.monsters.len().max(1)).clamp(1, CHEST_ROUNDS);
        let falls = (1..=rounds).find(|_| {
            state.move_monsters(None, &mut |_| {});
            !state.maze.chests.contains(chest)
        });
        falls.map_or(ChestFate::StandsFor(rounds), ChestFate::FallsIn)
    }

    /// What the wanderer on `at` does in each of the next few rounds. `None` is a round that it stays.
    pub fn next_steps_of(&self, mut at: Pos) -> [Option<Direction>; ROUNDS_FORESEEN] {
        let mut state = self.state.clone();
        std::array::from_fn(|_| {
            let (_, way) = wanderers_steps(&mut state).into_iter().find(|&(from, _)| from == at)?;
            at = at.step(way);
            Some(way)
        })
    }
}

pub fn reply_in_words(&(from, to): &(Pos, Pos)) -> String {
    if from == to { "stays".into() } else { offset_in_words(from, to) }
}

/// "hunter 1 up, 1 left", or "hunters: 2 left; stays" in reading order.
fn replies_in_words(replies: &[(Pos, Pos)]) -> Option<String> {
    Some(match replies {
        [] => return None,
        [reply] => format!("hunter {}", reply_in_words(reply)),
        _ if replies.len() > MOST_SPELT_OUT => {
            let moving = replies.iter().filter(|(from, to)| from != to).count();
            format!("{moving} of {} hunters move", replies.len())
        }
        _ => format!("hunters: {}", Vec::from_iter(replies.iter().map(reply_in_words)).join("; ")),
    })
}

/// Moves the monsters as if the player stood still and could not be caught.
fn wanderers_steps(state: &mut State) -> Vec<(Pos, Direction)> {
    let mut steps = Vec::new();
    state.move_monsters(None, &mut |event| {
        if let Event::MonsterMoved { kind: Kind::Wanderer, from, to } = event {
            let way = Direction::ALL.into_iter().find(|&way| from.step(way) == to);
            steps.extend(way.map(|way| (from, way)));
        }
    });
    steps
}
