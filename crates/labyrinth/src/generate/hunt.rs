//! New hunts, by hill-climbing: change a wall or a piece, solve, and keep what is no worse.
//!
//! A climb starts from a room with symmetrical walls. In the finished hunt, the par is at least twice
//! the par with no monsters, and taking away any monster or boulder changes it. A *feint* is a turn
//! away from the chest, and harder hunts need more of them.

use std::ops::RangeInclusive;

use tilekeep_engine::generate::{Difficulty, Generated};
use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::random::Dice;
use tilekeep_engine::sliced::pause;
use tilekeep_engine::study::{SearchOptions, idleness};

use super::solve;
use crate::maze::Maze;
use crate::piece::{Kind, Piece};
use crate::playthrough::Playthrough;
use crate::rules::State;

/// A hunt that needs more states is dropped, which keeps hints instant.
const BUDGET: u64 = 2_500;

/// A hunt rolls no dice, so any seed plays it.
const ANY_SEED: u64 = 0;

/// The changes in a row that may bring no gain before the climb starts afresh.
const PATIENCE: u32 = 249;

/// A cast gets a few climbs, or else those that are quickest to make would crowd out the rest.
const CLIMBS_PER_CAST: u32 = 3;

/// The most rounds in a row that the plan may wait.
const LONGEST_WAIT: u32 = 3;

const HUNTER: Piece = Piece::Monster(Kind::Hunter);
const SENTRY: Piece = Piece::Monster(Kind::Sentry(Direction::Up));
const BOULDER: Piece = Piece::Boulder;

struct Recipe {
    /// With the wall round it.
    sizes: &'static [Size],
    casts: &'static [&'static [Piece]],
    par: RangeInclusive<u32>,
    /// The fewest times that the plan turns away from the chest.
    feints: u32,
}

pub fn sizes(difficulty: Difficulty) -> &'static [Size] {
    Recipe::of(difficulty).sizes
}

impl Recipe {
    fn of(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self {
                sizes: const { &[Size::new(7, 7), Size::new(6, 8)] },
                casts: &[&[HUNTER], &[HUNTER], &[HUNTER, SENTRY], &[HUNTER, BOULDER]],
                par: 9..=14,
                feints: 1,
            },
            Difficulty::Normal => Self {
                sizes: const { &[Size::new(7, 9), Size::new(8, 8)] },
                casts: &[&[HUNTER], &[HUNTER, SENTRY], &[HUNTER, BOULDER]],
                par: 17..=25,
                feints: 2,
            },
            Difficulty::Hard => Self {
                sizes: const { &[Size::new(9, 9), Size::new(8, 9)] },
                casts: &[
                    &[HUNTER, HUNTER, SENTRY],
                    &[HUNTER, HUNTER, BOULDER],
                    &[HUNTER, SENTRY, BOULDER],
                    &[HUNTER, SENTRY, SENTRY],
                ],
                par: 27..=42,
                feints: 4,
            },
        }
    }

    /// `None` for a hunt that is untidy, lost, too long, or not found to be as good as `to_beat`.
    async fn grade(&self, hunt: Hunt, to_beat: Grade) -> Option<Graded> {
        pause().await;
        let maze = Some(&hunt.maze).filter(|maze| is_tidy(maze))?;
        let (moves, par) = solve(maze, ANY_SEED, BUDGET).await?;
        let played = Playthrough::of(&State::new(maze.clone(), ANY_SEED), &moves);
        let mut grade = Grade {
            shortfall: self.par.start().saturating_sub(par)
                + 2 * self.feints.saturating_sub(played.feints)
                + played.longest_wait.saturating_sub(LONGEST_WAIT),
            flaws: u32::MAX,
        };
        if par > *self.par.end() || grade.shortfall > to_beat.shortfall {
            return None;
        } else if grade.shortfall == 0 {
            // These take a search each, so they wait until all else is right.
            let (_, unopposed_par) = solve(&maze.without_monsters(), ANY_SEED, BUDGET).await?;
            let too_plain = (2 * unopposed_par).saturating_sub(par);
            let unmoved = !maze.boulders.is_empty() && played.last_push.is_none();
            grade.flaws = too_plain + idle_pieces(maze, par).await? + u32::from(unmoved);
        }
        (grade <= to_beat).then_some(Graded { hunt, grade, par })
    }
}

pub async fn generate(seed: u64, difficulty: Difficulty) -> Generated {
    let (recipe, dice) = (Recipe::of(difficulty), &mut Dice::new(seed));
    let mut cast = one_of(recipe.casts, dice);
    let mut climbs = 0u32;
    loop {
        let hunt = Hunt::random(one_of(recipe.sizes, dice), cast, dice);
        let Some(start) = recipe.grade(hunt, Grade::WORST).await else { continue };
        climbs += 1;
        if climbs.is_multiple_of(CLIMBS_PER_CAST) {
            cast = one_of(recipe.casts, dice);
        }
        if let Some(Graded { hunt, par, .. }) = climb(start, &recipe, dice).await {
            return Generated { text: hunt.maze.text(), par };
        }
    }
}

/// Keeps each change that is no worse, until the hunt is perfect or patience runs out.
async fn climb(mut best: Graded, recipe: &Recipe, dice: &mut Dice) -> Option<Graded> {
    let mut tries_left = PATIENCE;
    while best.grade != Grade::PERFECT {
        tries_left = tries_left.checked_sub(1)?;
        if let Some(changed) = recipe.grade(best.hunt.changed(dice), best.grade).await {
            if changed.grade < best.grade {
                tries_left = PATIENCE;
            }
            best = changed;
        }
    }
    Some(best)
}

/// How many monsters and boulders are idle. `None` if the budget leaves one in doubt.
async fn idle_pieces(maze: &Maze, par: u32) -> Option<u32> {
    let options = SearchOptions { budget: BUDGET, ..SearchOptions::default() };
    let mut count = 0;
    for at in maze.monster_and_boulder_tiles() {
        count += u32::from(idleness(maze, at, par, options).await.is_idle?);
    }
    Some(count)
}

struct Graded {
    hunt: Hunt,
    grade: Grade,
    par: u32,
}

/// How far a hunt is from its recipe. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grade {
    /// In rounds and feints.
    shortfall: u32,
    /// Pieces that do not matter, and rounds by which the par is under twice the plain way.
    flaws: u32,
}

impl Grade {
    const PERFECT: Self = Self { shortfall: 0, flaws: 0 };
    const WORST: Self = Self { shortfall: u32::MAX, flaws: u32::MAX };
}

/// Whether all the floor is joined up, and no two walls meet only at a corner.
fn is_tidy(maze: &Maze) -> bool {
    let size = maze.size();
    let is_pinched = |Pos { row, col }| {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(down, right)| maze.is_walkable(Pos::new(row + down, col + right)));
        a == d && b == c && a != b
    };
    !size.positions().any(is_pinched) && {
        let walks = maze.walks_from(maze.player);
        walks.iter().all(|(pos, walk)| walk.is_some() == maze.is_walkable(pos))
    }
}

/// Walls come in pairs, so that a hunt looks drawn and not scattered.
#[derive(Clone, Copy)]
enum Symmetry {
    LeftAndRight,
    TopAndBottom,
    HalfTurn,
}

impl Symmetry {
    const ALL: [Self; 3] = [Self::LeftAndRight, Self::TopAndBottom, Self::HalfTurn];

    fn twin(self, pos: Pos, size: Size) -> Pos {
        let (row, col) = (size.rows - 1 - pos.row, size.cols - 1 - pos.col);
        match self {
            Self::LeftAndRight => Pos { col, ..pos },
            Self::TopAndBottom => Pos { row, ..pos },
            Self::HalfTurn => Pos { row, col },
        }
    }
}

/// A hunt in the making.
#[derive(Clone)]
struct Hunt {
    maze: Maze,
    symmetry: Symmetry,
}

impl Hunt {
    /// `cast` is the pieces besides the player and the chest.
    fn random(size: Size, cast: &[Piece], dice: &mut Dice) -> Self {
        let is_border = |pos: &Pos| pos.neighbours().into_iter().any(|next| !size.contains(next));
        let border = size.positions().filter(is_border).map(|pos| (pos, Piece::Wall));
        let maze = Maze::new(size, inner_tile(size, dice), border);
        let mut new = Self { maze, symmetry: one_of(&Symmetry::ALL, dice) };
        for &piece in cast.iter().chain(&[Piece::Chest]) {
            new.scatter(piece, dice);
        }
        (0..size.area() / 16).for_each(|_| new.toggle_walls(dice));
        new
    }

    /// A copy with a change or two.
    fn changed(&self, dice: &mut Dice) -> Self {
        let mut copy = self.clone();
        for _ in 0..dice.between(1..=2) {
            if dice.percent(50) { copy.toggle_walls(dice) } else { copy.move_a_piece(dice) }
        }
        copy
    }

    /// Builds or removes a pair of walls, where no piece is in the way.
    fn toggle_walls(&mut self, dice: &mut Dice) {
        let size = self.maze.size();
        let pos = inner_tile(size, dice);
        let pair = [pos, self.symmetry.twin(pos, size)];
        let piece = match pair.map(|pos| self.maze.piece(pos)) {
            [Piece::Floor, Piece::Floor] => Piece::Wall,
            [Piece::Wall, Piece::Wall] => Piece::Floor,
            _ => return,
        };
        pair.into_iter().for_each(|pos| self.maze.put(pos, piece));
    }

    fn move_a_piece(&mut self, dice: &mut Dice) {
        let maze = &self.maze;
        let pieces = maze.monster_and_boulder_tiles();
        let from =
            one_of(&Vec::from_iter(pieces.chain(maze.chests.iter()).chain([maze.player])), dice);
        self.scatter(maze.piece(from), dice);
        self.maze.put(from, Piece::Floor);
    }

    /// Puts `piece` on any bare floor. A sentry faces any way.
    fn scatter(&mut self, mut piece: Piece, dice: &mut Dice) {
        if let Piece::Monster(Kind::Sentry(way)) = &mut piece {
            *way = one_of(&Direction::ALL, dice);
        }
        let maze = &mut self.maze;
        let bare = maze.size().positions().filter(|&pos| maze.piece(pos) == Piece::Floor);
        maze.put(one_of(&Vec::from_iter(bare), dice), piece);
    }
}

fn inner_tile(size: Size, dice: &mut Dice) -> Pos {
    Pos::new(dice.between(1..=size.rows - 2), dice.between(1..=size.cols - 2))
}

fn one_of<T: Copy>(choices: &[T], dice: &mut Dice) -> T {
    dice.pick(choices).expect("a recipe has choices, and a hunt has bare floor")
}
