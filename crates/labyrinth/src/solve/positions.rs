//! The positions of a hunt that a search has met, each packed into a few words and kept once.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use tilekeep_engine::grid::Pos;

use crate::maze::{MAX_SIDE, Maze, Monster};
use crate::piece::Piece;
use crate::rules::State;

const SIDE_BITS: u32 = 10;
const _: () = assert!(MAX_SIDE <= 1 << SIDE_BITS);

fn pack(pos: Pos, piece: Piece) -> u32 {
    (u32::from(piece.number()) << SIDE_BITS | pos.row as u32) << SIDE_BITS | pos.col as u32
}

fn unpack(word: u32) -> (Pos, Piece) {
    let side = |word: u32| (word % (1 << SIDE_BITS)) as i32;
    (Pos::new(side(word >> SIDE_BITS), side(word)), Piece::ALL[word as usize >> (2 * SIDE_BITS)])
}

fn hash(words: &[u32]) -> u64 {
    words.iter().fold(0, |hash, &word| {
        (hash ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
    })
}

/// A position is a word for the player, each monster and each boulder. With wanderers it also has
/// one for each chest, and the round, which stands for the dice.
pub struct Positions {
    width: usize,
    /// The chests at the start, if there are wanderers to destroy them.
    chests: Option<Vec<Pos>>,
    words: Vec<u32>,
    numbers: HashTable<u32>,
}

impl Positions {
    pub fn new(maze: &Maze) -> Self {
        let chests = maze.has_wanderers().then(|| maze.chests.iter().collect());
        Self { width: Self::width_of(maze), chests, words: Vec::new(), numbers: HashTable::new() }
    }

    /// The words in each position of `maze`.
    pub fn width_of(maze: &Maze) -> usize {
        let for_wanderers = if maze.has_wanderers() { maze.chests.len() as usize + 1 } else { 0 };
        1 + maze.monsters.len() + maze.boulders.len() + for_wanderers
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of the position that `maze` is in. They count up from 0, as they are first met.
    pub fn number(&mut self, maze: &Maze, round: u32) -> u32 {
        let Self { width, chests, words, numbers } = self;
        let start = words.len();
        words.push(pack(maze.player, Piece::Player));
        words.extend(maze.monsters.iter().map(|it| pack(it.at, Piece::Monster(it.kind))));
        words.extend(maze.boulders.iter().map(|&pos| pack(pos, Piece::Boulder)));
        if let Some(chests) = chests {
            words.extend(chests.iter().map(|&pos| u32::from(maze.chests.contains(pos))));
            words.push(round);
        }
        let (new, next) = (&words[start..], numbers.len() as u32);
        let stored = |&number: &u32| &words[number as usize * *width..][..*width];
        let is_same = |number: &u32| stored(number).iter().eq(new);
        match numbers.entry(hash(new), is_same, |number| hash(stored(number))) {
            Entry::Vacant(entry) => *entry.insert(next).get(),
            Entry::Occupied(entry) => {
                words.truncate(start);
                *entry.get()
            }
        }
    }

    pub fn player(&self, number: u32) -> Pos {
        unpack(self.words[number as usize * self.width]).0
    }

    /// Puts the pieces of `state` where they stand in a position.
    pub fn restore(&self, number: u32, state: &mut State) {
        let words = &self.words[number as usize * self.width..][1..self.width];
        let (monsters, rest) = words.split_at(state.maze.monsters.len());
        let (boulders, standing) = rest.split_at(state.maze.boulders.len());
        let monsters = monsters.iter().filter_map(|&word| match unpack(word) {
            (at, Piece::Monster(kind)) => Some(Monster { at, kind }),
            _ => None,
        });
        state.set_pieces(monsters, boulders.iter().map(|&word| unpack(word).0));
        state.maze.player = self.player(number);
        for (&pos, &stands) in self.chests.iter().flatten().zip(standing) {
            state.set_chest(pos, stands == 1);
        }
    }
}
