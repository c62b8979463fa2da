//! Turns a set of legal moves into a game's mask of actions.

use tilekeep_engine::rules::Moves;

/// The most actions that a game may have.
const MOST_ACTIONS: usize = 32;

type Mask = [i8; MOST_ACTIONS];

/// For each byte of a set of moves that holds an action, the mask for each of its values. A few
/// look-ups are quicker than a test for each action.
pub struct Masks(Vec<(usize, [Mask; 256])>);

impl Masks {
    pub fn of(letters: &[char]) -> Self {
        let mut tables = vec![[[0; MOST_ACTIONS]; 256]; size_of::<Moves>()];
        for (action, &letter) in letters.iter().enumerate() {
            for (value, mask) in tables[letter as usize / 8].iter_mut().enumerate() {
                mask[action] = (value >> (letter as usize % 8) & 1) as i8;
            }
        }
        Self(tables.into_iter().enumerate().filter(|(_, table)| table[255].contains(&1)).collect())
    }

    #[inline]
    pub fn write(&self, legal: Moves, to: &mut [i8]) {
        let (bytes, mut mask) = (legal.bytes(), [0; MOST_ACTIONS]);
        for (place, table) in &self.0 {
            let allowed = &table[usize::from(bytes[place % bytes.len()])];
            mask.iter_mut().zip(allowed).for_each(|(all, one)| *all |= one);
        }
        to.copy_from_slice(&mask[..to.len()]);
    }
}
