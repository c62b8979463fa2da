//! Finding a move by its letter. A search would mispredict a branch on most steps of an agent.

pub struct ByLetter<T>(pub [Option<T>; 128]);

impl<T: Copy> ByLetter<T> {
    #[inline]
    pub fn get(&self, letter: char) -> Option<T> {
        *self.0.get(letter as usize)?
    }
}

/// A constant [`ByLetter`] of the items of an array: `by_letter!(way in WAYS => way.letter())`.
#[macro_export]
macro_rules! by_letter {
    ($item:ident in $all:expr => $letter:expr) => {{
        let (mut table, mut index) = ([None; 128], 0);
        while index < $all.len() {
            let $item = $all[index];
            table[$letter as usize] = Some($item);
            index += 1;
        }
        $crate::letters::ByLetter(table)
    }};
}
