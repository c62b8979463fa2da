//! Changes to many tiles at once, written once for every game in terms of its single changes.

use std::collections::BTreeMap;

use tilekeep_engine::edit::{Change, Draft, Placed};
use tilekeep_engine::grid::{Area, Direction, Grid, Pos, Size, distances};
use tilekeep_engine::scene::KindId;

/// A larger area would keep a key waiting. The largest Rogue room is smaller.
const MOST_TILES: usize = 50_000;

/// What was copied. A tile is `None` where it was empty.
pub type Clip = Grid<Option<Placed>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    /// Left becomes right.
    Mirror,
    /// Top becomes bottom.
    Flip,
    /// A quarter turn clockwise.
    Turn,
}

impl Symmetry {
    fn of_tile(self, size: Size, pos: Pos) -> Pos {
        match self {
            Self::Mirror => Pos::new(pos.row, size.cols - 1 - pos.col),
            Self::Flip => Pos::new(size.rows - 1 - pos.row, pos.col),
            Self::Turn => size.turn(pos),
        }
    }

    fn of_direction(self, way: Direction) -> Direction {
        let is_level = matches!(way, Direction::Left | Direction::Right);
        match self {
            Self::Turn => way.clockwise(),
            _ if is_level == (self == Self::Mirror) => way.opposite(),
            _ => way,
        }
    }
}

/// Changes that have been tried on a copy of the level, and so make one step that cannot fail.
pub struct Plan {
    pub draft: Box<dyn Draft>,
    pub changes: Vec<Change>,
    /// Why the first change that was left out could not be made.
    pub refusal: Option<String>,
}

impl Plan {
    pub fn new(draft: &dyn Draft) -> Self {
        Self { draft: draft.copy(), changes: Vec::new(), refusal: None }
    }

    pub fn must(&mut self, change: Change) -> Result<(), String> {
        self.draft.apply(change)?;
        self.changes.push(change);
        Ok(())
    }

    /// Makes the change if it can be made, and says whether it was.
    pub fn may(&mut self, change: Change) -> bool {
        self.must(change).map_err(|why| _ = self.refusal.get_or_insert(why)).is_ok()
    }

    /// Puts `kind` on each tile. A piece of which there is only one goes on the first, or nowhere.
    pub fn paint(
        &mut self,
        tiles: impl IntoIterator<Item = Pos>,
        kind: KindId,
    ) -> Result<(), String> {
        for (index, at) in tiles.into_iter().enumerate() {
            let is_there = self.draft.placed(at).is_some_and(|old| old.look.kind == kind);
            let is_placed = is_there || self.may(Change::Place { at, kind });
            if is_placed && self.draft.placed(at).is_some_and(|new| new.unique) {
                return self.refusal.take().filter(|_| index > 0).map_or(Ok(()), Err);
            }
        }
        Ok(())
    }

    /// Erases all that a level can do without.
    pub fn erase(&mut self, tiles: impl IntoIterator<Item = Pos>) {
        for at in tiles {
            if self.draft.placed(at).is_some() {
                self.may(Change::Erase { at });
            }
        }
    }

    pub fn set_level(&mut self, at: Pos, level: u32) {
        let now = self.draft.placed(at).and_then(|placed| placed.level);
        if let Some(now) = now.filter(|&now| now != level) {
            self.may(Change::Raise { at, by: level.min(i32::MAX as u32) as i32 - now as i32 });
        }
    }

    /// Lays the clip down, empty tiles included, wherever no unique piece stands.
    pub fn paste(&mut self, clip: &Clip, corner: Pos) {
        let area = Area { corner, size: clip.size() };
        let is_open = |at: &Pos| {
            self.draft.size().contains(*at) && self.draft.placed(*at).is_none_or(|old| !old.unique)
        };
        let tiles = Vec::from_iter(area.positions().filter(is_open));
        self.erase(tiles.iter().copied());
        for at in tiles {
            if let Some(Placed { look, level, .. }) = clip[area.inner(at)]
                && self.may(Change::Place { at, kind: look.kind })
                && let Some(level) = level
            {
                self.set_level(at, level);
            }
        }
    }

    /// Moves what `from` holds so that its corner is at `corner`. Gives where it now lies.
    pub fn shift(&mut self, from: Area, corner: Pos) -> Result<Area, String> {
        let to = self.fitted(Area { corner, ..from })?;
        self.carry(from, to, |inner| inner).map(|()| to)
    }

    /// Mirrors, flips or turns what `from` holds. Gives where it now lies.
    pub fn transform(&mut self, from: Area, symmetry: Symmetry) -> Result<Area, String> {
        let size = if symmetry == Symmetry::Turn { from.size.turned() } else { from.size };
        let to = self.fitted(Area { size, ..from })?;
        self.carry(from, to, |inner| symmetry.of_tile(from.size, inner)).map(|()| to)
    }

    /// Points each piece in `area` that faces some way as `symmetry` would.
    pub fn face(&mut self, area: Area, symmetry: Symmetry, facings: [KindId; 4]) {
        for at in area.positions() {
            let kind = self.draft.placed(at).map(|placed| placed.look.kind);
            let way = Direction::ALL.into_iter().find(|&way| Some(facings[way as usize]) == kind);
            if let Some(way) = way.filter(|&way| symmetry.of_direction(way) != way) {
                self.may(Change::Place { at, kind: facings[symmetry.of_direction(way) as usize] });
            }
        }
    }

    /// The nearest place for `area` that is wholly on the board.
    fn fitted(&self, area: Area) -> Result<Area, String> {
        let (board, size) = (self.draft.size(), area.size);
        let corners = Size::new(board.rows - size.rows + 1, board.cols - size.cols + 1);
        if corners.rows < 1 || corners.cols < 1 {
            return Err("Turned, that would not fit on the board.".into());
        }
        Ok(Area { corner: corners.clamp(area.corner), size })
    }

    /// Takes each tile of `from` to the tile of `to` that `map` gives, in place of what was there.
    /// It goes by swaps, so that unique pieces can pass each other.
    fn carry(&mut self, from: Area, to: Area, map: impl Fn(Pos) -> Pos) -> Result<(), String> {
        for at in bounded(to)?.positions().filter(|&at| !from.contains(at)) {
            if self.draft.placed(at).is_some() {
                self.must(Change::Erase { at })?;
            }
        }
        let mut sources: BTreeMap<Pos, Pos> =
            from.positions().map(|at| (to.outer(map(from.inner(at))), at)).collect();
        // A chain ends on a tile just emptied, and is followed back from there. The rest are rings.
        let ends = to.positions().filter(|&at| !from.contains(at));
        for end in ends.chain(to.positions()) {
            let mut at = end;
            while let Some(source) = sources.remove(&at).filter(|&source| source != end) {
                if self.draft.placed(source) != self.draft.placed(at) {
                    self.must(Change::Swap(source, at))?;
                }
                at = source;
            }
        }
        Ok(())
    }
}

pub fn bounded(area: Area) -> Result<Area, String> {
    if area.size.area() > MOST_TILES { Err(too_many()) } else { Ok(area) }
}

fn too_many() -> String {
    format!("That is more than {MOST_TILES} tiles. Select fewer.")
}

/// What `area` holds, but for unique pieces.
pub fn copy(draft: &dyn Draft, area: Area) -> Clip {
    Grid::from_fn(area.size, |inner| draft.placed(area.outer(inner)).filter(|it| !it.unique))
}

/// The tiles that are joined to `start` and look like it, `start` first.
pub fn flood(draft: &dyn Draft, start: Pos) -> Result<Vec<Pos>, String> {
    let look = draft.tile(start).top();
    let steps = distances(draft.size(), [start], |pos| draft.tile(pos).top() == look);
    let others = steps.iter().filter(|(_, steps)| **steps > Some(0)).map(|(pos, _)| pos);
    let tiles = Vec::from_iter([start].into_iter().chain(others));
    if tiles.len() > MOST_TILES { Err(too_many()) } else { Ok(tiles) }
}

/// The names of the pieces, other than walls, that `before` has and `after` lacks.
pub fn dropped(before: &dyn Draft, after: &dyn Draft) -> Vec<&'static str> {
    let mut counts = BTreeMap::new();
    for (draft, sign) in [(before, 1), (after, -1)] {
        let pieces = draft.size().positions().filter_map(|at| draft.placed(at));
        for piece in pieces.filter(|piece| !piece.look.is_wall()) {
            *counts.entry(piece.look.name).or_insert(0) += sign;
        }
    }
    counts.into_iter().flat_map(|(name, lost): (_, i32)| (0..lost).map(move |_| name)).collect()
}
