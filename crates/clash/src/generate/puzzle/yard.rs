//! The yards that puzzles are set in. Each is drawn here, and is symmetrical.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::random::Dice;

use crate::generate::symmetry::{Mirror, MirrorImages, Orientation};
use crate::tiles::{Spot, Tiles};

/// Rows with `/` between them. `#` is a Wall, `o` a Wall that a tower may stand in for, `.` the
/// floor, and `t` floor that the Town Hall may stand on. These are their own mirror images from
/// left to right.
const UPRIGHT: [&str; 12] = [
    "o#####o/#..t..#/#..t..#/#..t..#/#.....#/#.....#/o#####o",
    " o###o /##.t.##/#..t..#/#..t..#/#.....#/#.....#/##...##/ o###o ",
    "o#####o/#..t..#/#..t..#/#.....#/#.o.o.#/#.....#/#.....#/o#####o",
    "o#####o/#..t..#/#..t..#/#.ooo.#/#.....#/#.....#/##...##/ o###o ",
    "o#####o/#..t..#/#..t..#/#o...o#/#.....#/#.....#/o#####o",
    "   o#o   /  ##t##  / ##.t.## /o#..t..#o/#.......#/o#.....#o/ ##...## /  o###o  ",
    "  o###o  /  #.t.#  /o##.t.##o/#...t...#/#.......#/o##...##o/  #...#  /  o###o  ",
    "o#######o/#...t...#/#.o.t.o.#/#.......#/#.......#/o#######o",
    " o#####o /##..t..##/#...t...#/#..o.o..#/##.....##/ ##...## /  o###o  ",
    "o#####o/#..t..#/#.oto.#/#.....#/#..o..#/#.....#/o#####o",
    "o###o/#.t.#/#.t.#/#.t.#/#...#/#...#/#...#/o###o",
    "o##o o##o/#..###..#/#...t...#/#...t...#/##.....##/ ##...## /  o###o  ",
];
/// These are their own mirror images about the diagonal.
const SLANTED: [&str; 5] = [
    "o#####o/#t....#/#.t...#/#..t..#/#.....#/#.....#/o#####o",
    "o######o/#t.....#/#.t....#/#..o...#/#......#/#......#/#......#/o######o",
    "o####o  /#t...#  /#.t..##o/#..t...#/#......#/o##....#/  #....#/  o####o",
    "o######o/#t.....#/#.t.o..#/#......#/#.o...##/#....## /#...##  /o####   ",
    "o####o/#t...#/#.t..#/#....#/#....#/o####o",
];

#[derive(Clone)]
pub struct Yard {
    pub walls: Tiles,
    /// The Walls that a tower may stand in for.
    pub tower_sites: Tiles,
    pub floor: Tiles,
    /// Where the Town Hall may stand.
    pub hall_sites: Tiles,
    pub images: MirrorImages,
}

impl Yard {
    /// One of the drawings, in the middle of the board and turned any way.
    pub fn random(dice: &mut Dice) -> Self {
        let number = dice.below((UPRIGHT.len() + SLANTED.len()) as u32) as usize;
        Self::new(number, Orientation::random(dice))
    }

    fn new(number: usize, orientation: Orientation) -> Self {
        let drawing = UPRIGHT.get(number).unwrap_or_else(|| &SLANTED[number - UPRIGHT.len()]);
        let rows = Vec::from_iter(drawing.split('/').map(str::as_bytes));
        let (height, width) = (rows.len() as i32, rows[0].len() as i32);
        let (top, left) = ((10 - height) / 2, (10 - width) / 2);
        let mirror = if number < UPRIGHT.len() {
            Mirror::Column(left + width / 2)
        } else {
            Mirror::Diagonal
        };
        let mark = |at: Spot| {
            let Pos { row, col } = orientation.to_sketch(at.pos());
            rows.get(usize::try_from(row - top).ok()?)?.get(usize::try_from(col - left).ok()?)
        };
        let tiles = |marks: &[u8]| -> Tiles {
            Tiles::ALL
                .into_iter()
                .filter(|&at| mark(at).is_some_and(|it| marks.contains(it)))
                .collect()
        };
        Self {
            walls: tiles(b"#o"),
            tower_sites: tiles(b"o"),
            floor: tiles(b".t"),
            hall_sites: tiles(b"t"),
            images: orientation.mirror_images(mirror),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_yard_is_walled_in_and_symmetrical_with_the_town_hall_on_its_axis() {
        let mut dice = Dice::new(0);
        for number in 0..UPRIGHT.len() + SLANTED.len() {
            let yard = Yard::new(number, Orientation::random(&mut dice));
            assert!((yard.floor.beside() - yard.floor - yard.walls).is_empty(), "{number}");
            for tiles in [yard.walls, yard.tower_sites, yard.floor] {
                assert!(
                    tiles.into_iter().all(|at| (yard.images.pair(at) - tiles).is_empty()),
                    "{number}"
                );
            }
            assert!(
                yard.hall_sites.into_iter().all(|at| yard.images.pair(at).len() == 1),
                "{number}"
            );
        }
    }
}
