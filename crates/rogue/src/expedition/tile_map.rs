//! Values by tile, in reading order. Unlike a `BTreeMap`, it moves one without allocating.

use tilekeep_engine::grid::Pos;

#[derive(Clone, Debug)]
pub struct TileMap<T>(Vec<(Pos, T)>);

impl<T> Default for TileMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> TileMap<T> {
    pub fn get(&self, pos: &Pos) -> Option<&T> {
        self.find(pos).ok().map(|index| &self.0[index].1)
    }

    pub fn insert(&mut self, pos: Pos, value: T) {
        match self.find(&pos) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (pos, value)),
        }
    }

    pub fn remove(&mut self, pos: &Pos) -> Option<T> {
        self.find(pos).ok().map(|index| self.0.remove(index).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.0.iter().map(|(pos, value)| (*pos, value))
    }

    fn find(&self, pos: &Pos) -> Result<usize, usize> {
        self.0.binary_search_by_key(pos, |&(at, _)| at)
    }
}
