//! The layout of a base: its Walls and gates.
//!
//! The words are a castle's. A *ward* is a walled enclosure. Of two wards, the *keep* holds the
//! Town Hall, and a *bailey* lies in front of it. A *gate* is a gap in a Wall.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use super::pick;
use super::symmetry::{Mirror, MirrorImages, Orientation};
use crate::tiles::{Spot, Tiles};

/// A symmetrical layout, with nothing built on it yet.
#[derive(Clone)]
pub struct Layout {
    pub hall: Spot,
    pub walls: Tiles,
    pub gates: Tiles,
    /// The Walls that a tower may replace without opening a way in.
    pub corners: Tiles,
    /// The ground inside the Walls.
    pub yards: Tiles,
    pub outside: Tiles,
    pub images: MirrorImages,
}

impl Layout {
    /// A layout of one ward, or of two if `two_wards`. If `sealed`, the Town Hall's ward has no
    /// gate.
    pub fn random(dice: &mut Dice, two_wards: bool, sealed: bool) -> Self {
        let Sketch { hall, wards, mirror } = match (two_wards, dice.below(4)) {
            (false, 0) => corner_fort(dice, false),
            (false, _) => fort(dice),
            (true, 0) => corner_fort(dice, true),
            (true, 1) => rings(dice),
            (true, 2) => keep_and_bailey(dice),
            (true, _) => keep_with_wings(dice),
        };
        let orientation = Orientation::random(dice);
        let tiles = |holds: &dyn Fn(Pos) -> bool| -> Tiles {
            Tiles::ALL.into_iter().filter(|at| holds(orientation.to_sketch(at.pos()))).collect()
        };
        let mut walls = tiles(&|pos| wards.iter().any(|ward| ward.has_wall(pos)));
        let outside = tiles(&|pos| !wards.iter().any(|ward| ward.has(pos)));
        let yards = Tiles::ALL - walls - outside;
        let mut gates = Tiles::NONE;
        for (depth, ward) in wards.iter().enumerate().skip(sealed.into()) {
            let within = tiles(&|pos| ward.has(pos)) & yards;
            // A keep opens onto the other ward, and only the last ward onto the field.
            let outermost = depth + 1 == wards.len();
            let beyond = if outermost { outside } else { yards - within };
            let keep = if depth == 0 { Tiles::NONE } else { tiles(&|pos| wards[0].has(pos)) };
            // A gate has this ward's own ground on one side, and what lies beyond on the other.
            let places = walls & (within - keep).beside() & beyond.beside();
            let middles = tiles(&|pos| pos.row == ward.centre.row || pos.col == ward.centre.col);
            for _ in 0..dice.between(1..=1 + i32::from(outermost)) {
                let places = places - gates - gates.beside();
                let gate = pick(dice, places & middles).or_else(|| pick(dice, places));
                gates |= Tiles::from_iter(gate);
            }
        }
        walls -= gates;
        Self {
            hall: Spot::new(orientation.to_board(hall)).unwrap_or_default(),
            corners: (walls - yards.beside() - gates.beside()) & outside.beside(),
            images: orientation.mirror_images(mirror),
            walls,
            gates,
            yards,
            outside,
        }
    }
}

/// A layout before it is flipped or turned, with the Town Hall's ward first. Wards may overhang the
/// board.
struct Sketch {
    hall: Pos,
    wards: Vec<Ward>,
    mirror: Mirror,
}

/// One ward in the open.
fn fort(dice: &mut Dice) -> Sketch {
    let (rows, cols) = (dice.between(2..=3), dice.between(2..=4));
    let centre = Pos::new(dice.between(rows..=rows + 1), dice.between(4..=5));
    let hall = Pos::new(centre.row - dice.between(0..=rows - 2), centre.col);
    let wards = vec![Ward::new(dice, centre, rows, cols)];
    Sketch { hall, wards, mirror: Mirror::Column(hall.col) }
}

/// One ward or two in a corner, where the board's edges serve as back walls.
fn corner_fort(dice: &mut Dice, two_wards: bool) -> Sketch {
    let inset = dice.between(1..=2);
    let (hall, inner) = (Pos::new(inset, inset), dice.between(2..=3));
    let outer = (inner + dice.between(2..=3)).min(8 - inset);
    let sizes = if two_wards { vec![inner, outer] } else { vec![inner + 1] };
    let wards = sizes.into_iter().map(|size| Ward::new(dice, hall, size, size));
    Sketch { hall, wards: wards.collect(), mirror: Mirror::Diagonal }
}

/// One ward inside another, both centred on the Town Hall.
fn rings(dice: &mut Dice) -> Sketch {
    let hall = Pos::new(dice.between(1..=4), dice.between(4..=5));
    let inner = Ward::new(dice, hall, 2, 2);
    let rows = if hall.row < 3 { dice.between(4..=5) } else { 4 };
    let outer = Ward { rows, cols: 4, ..inner };
    Sketch { hall, wards: vec![inner, outer], mirror: Mirror::Column(hall.col) }
}

/// Two wards that share a Wall.
fn keep_and_bailey(dice: &mut Dice) -> Sketch {
    let hall = Pos::new(dice.between(1..=2), dice.between(4..=5));
    let (narrow, wide) = (dice.between(2..=3), dice.between(3..=4));
    let keep = Ward::square(hall, 2, narrow);
    let bailey = Ward::new(dice, Pos::new(hall.row + 4, hall.col), 2, wide);
    Sketch { hall, wards: vec![keep, bailey], mirror: Mirror::Column(hall.col) }
}

/// The keep stands against the back wall of a larger ward.
fn keep_with_wings(dice: &mut Dice) -> Sketch {
    let (top, rows) = (dice.between(-1..=1), dice.between(3..=4));
    let hall = Pos::new(top + 2, dice.between(4..=5));
    let outer = Ward::square(Pos::new(top + rows, hall.col), rows, dice.between(4..=6));
    Sketch { hall, wards: vec![Ward::square(hall, 2, 2), outer], mirror: Mirror::Column(hall.col) }
}

/// A walled shape that reaches `rows` up and down from its centre, and `cols` to each side.
#[derive(Clone, Copy)]
struct Ward {
    centre: Pos,
    rows: i32,
    cols: i32,
    corner: Corner,
}

#[derive(Clone, Copy)]
enum Corner {
    Square,
    /// Cut off by a diagonal this many tiles in.
    Bevelled(i32),
    /// Stepped in by one tile.
    Notched,
}

impl Ward {
    fn square(centre: Pos, rows: i32, cols: i32) -> Self {
        Self { centre, rows, cols, corner: Corner::Square }
    }

    fn new(dice: &mut Dice, centre: Pos, rows: i32, cols: i32) -> Self {
        let room = rows.min(cols) - 1;
        let corner = match dice.below(5) {
            0 | 1 => Corner::Bevelled(dice.between(1..=room.min(3))),
            2 if room > 1 => Corner::Notched,
            _ => Corner::Square,
        };
        Self { centre, rows, cols, corner }
    }

    fn has(self, pos: Pos) -> bool {
        let rows_in = self.rows - (pos.row - self.centre.row).abs();
        let cols_in = self.cols - (pos.col - self.centre.col).abs();
        rows_in.min(cols_in) >= 0
            && match self.corner {
                Corner::Square => true,
                Corner::Bevelled(cut) => rows_in + cols_in >= cut,
                Corner::Notched => rows_in + cols_in > 0,
            }
    }

    /// Whether `pos` is on its rim. A notch needs a Wall in its inner corner too, to look joined.
    fn has_wall(self, pos: Pos) -> bool {
        let mut around = pos.neighbours().to_vec();
        if matches!(self.corner, Corner::Notched) {
            let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
            around.extend(diagonals.map(|(rows, cols)| Pos::new(pos.row + rows, pos.col + cols)));
        }
        self.has(pos) && !around.into_iter().all(|next| self.has(next))
    }
}
