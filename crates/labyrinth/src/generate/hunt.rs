//! New hunts, by hill-climbing: change a wall or a piece, solve, and keep what is no worse.

use std::ops::RangeInclusive;

use tilekeep_engine::generate::{Difficulty, Generated};
use tilekeep_engine::grid::{Direction, Pos, Size, distances};
use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Verdict};

use crate::course::Course;
use crate::maze::Maze;
use crate::measure::Measure;
use crate::piece::{Kind, Piece};
use crate::rules::State;

/// A hunt that needs more states is dropped. That keeps a slice short, and hints instant.
const MEASURE: Measure = Measure { seed: 0, budget: 2_500 };

/// The changes in a row that may bring no gain before the climb starts afresh.
const PATIENCE: u32 = 250;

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
    fn grade(&self, maze: &Maze, to_beat: Grade) -> Option<(Grade, u32)> {
        let verdict = is_tidy(maze).then(|| MEASURE.solve(maze.clone()))?;
        let Verdict::Win { moves, turns: par, .. } = verdict else { return None };
        let course = Course::of(&State::new(maze.clone(), MEASURE.seed), &moves);
        let mut grade = Grade {
            shortfall: self.par.start().saturating_sub(par)
                + 2 * self.feints.saturating_sub(course.feints)
                + course.longest_wait.saturating_sub(LONGEST_WAIT),
            flaws: u32::MAX,
        };
        if par > *self.par.end() || grade.shortfall > to_beat.shortfall {
            return None;
        } else if grade.shortfall == 0 {
            // These take a search each, so they wait until all else is right.
            let too_plain = (2 * MEASURE.unopposed_par(maze)?).saturating_sub(par);
            let unmoved = !maze.boulders.is_empty() && course.last_push.is_none();
            grade.flaws = too_plain + MEASURE.idle(maze, par)?.len() as u32 + u32::from(unmoved);
        }
        (grade <= to_beat).then_some((grade, par))
    }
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
        let walks = distances(size, [maze.player], |pos| maze.is_walkable(pos));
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

/// The best hunt of one climb.
struct Candidate {
    maze: Maze,
    symmetry: Symmetry,
    grade: Grade,
}

pub struct Climber {
    recipe: Recipe,
    dice: Dice,
    /// The pieces besides the player and the chest.
    cast: &'static [Piece],
    climbs: u32,
    best: Option<Candidate>,
    tries_left: u32,
}

impl Climber {
    pub fn new(difficulty: Difficulty, mut dice: Dice) -> Self {
        let recipe = Recipe::of(difficulty);
        let cast = one_of(recipe.casts, &mut dice);
        Self { recipe, dice, cast, climbs: 0, best: None, tries_left: 0 }
    }
}

impl Job for Climber {
    type Output = Generated;

    /// Tries one hunt.
    fn advance(&mut self) -> Option<Generated> {
        let dice = &mut self.dice;
        self.tries_left = self.tries_left.saturating_sub(1);
        let Candidate { maze, symmetry, grade: to_beat } = match &self.best {
            Some(best) if self.tries_left > 0 => best.changed(dice),
            _ => Candidate::random(one_of(self.recipe.sizes, dice), self.cast, dice),
        };
        let (grade, par) = self.recipe.grade(&maze, to_beat)?;
        if grade == Grade::PERFECT {
            return Some(Generated { text: maze.text(), par });
        } else if grade < to_beat {
            self.tries_left = PATIENCE;
        }
        if to_beat == Grade::WORST {
            self.climbs += 1;
            if self.climbs.is_multiple_of(CLIMBS_PER_CAST) {
                self.cast = one_of(self.recipe.casts, &mut self.dice);
            }
        }
        self.best = Some(Candidate { maze, symmetry, grade });
        None
    }
}

impl Candidate {
    fn random(size: Size, cast: &[Piece], dice: &mut Dice) -> Self {
        let is_border = |pos: &Pos| pos.neighbours().into_iter().any(|next| !size.contains(next));
        let border = size.positions().filter(is_border).map(|pos| (pos, Piece::Wall));
        let maze = Maze::new(size, inner_tile(size, dice), border);
        let mut new = Self { maze, symmetry: one_of(&Symmetry::ALL, dice), grade: Grade::WORST };
        for &piece in cast.iter().chain(&[Piece::Chest]) {
            new.scatter(piece, dice);
        }
        (0..size.area() / 16).for_each(|_| new.toggle_walls(dice));
        new
    }

    /// A copy with a change or two, and the grade that it has to match.
    fn changed(&self, dice: &mut Dice) -> Self {
        let mut copy = Self { maze: self.maze.clone(), ..*self };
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
        let pieces = maze.monster_tiles().chain(maze.boulders.iter().copied());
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
