//! Reading a maze file or a save.

use tilekeep_engine::findings::{Checked, Findings, Place, Reading};
use tilekeep_engine::grid::{Pos, Size};
use tilekeep_engine::text::{counted, quoted};

use crate::maze::{MAX_SIDE, Maze, Piece};

const LEGEND: &str =
    "the legend: # + - | wall, blank or . floor, @ P S player, M m monster, * $ E F chest";

pub fn read(text: &str) -> Reading<Maze> {
    let lines: Vec<&str> = text.lines().collect();
    let rows = Rows::find(&lines);
    let size = rows.size()?;
    let player = rows.player()?;
    let pieces = rows.chars().filter_map(|(pos, c)| Some((pos, Piece::from_char(c)?)));
    let maze = Maze::new(size, player, pieces);

    let mut warnings = Findings::default();
    for (index, line) in rows.heading().filter(|(_, line)| !is_all_legend(line)) {
        let place = Place::new(index + 1, 1, line.chars().count());
        note(
            &mut warnings,
            place,
            || format!("{} is not a row of the maze", quoted(line)),
            "skipped",
        );
    }
    if maze.chests.len() == 0 {
        warnings.add(rows.place(Pos::new(0, 0)), "the maze has no chest", "it cannot be won");
    }
    Ok(Checked { level: maze, warnings })
}

/// Whether two lines or more are made only of the legend, with a wall and a player among them.
pub fn looks_like_a_maze(text: &str) -> bool {
    let rows = || text.lines().filter(|line| !line.is_empty() && is_all_legend(line));
    rows().count() >= 2
        && rows().any(|row| holds(row, Piece::Wall))
        && rows().any(|row| holds(row, Piece::Player))
}

/// Whether `text` has a title or the like above its maze.
pub fn has_heading(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().collect();
    Rows::find(&lines).heading().any(|(_, line)| !line.is_empty())
}

fn is_all_legend(line: &str) -> bool {
    line.chars().all(|c| Piece::from_char(c).is_some())
}

fn holds(line: &str, piece: Piece) -> bool {
    line.chars().any(|c| Piece::from_char(c) == Some(piece))
}

/// Adds a finding that comes after all the others, and words it only if it will be shown.
fn note(findings: &mut Findings, place: Place, message: impl FnOnce() -> String, help: &str) {
    if findings.shown.len() < Findings::MOST_SHOWN {
        findings.add(place, message(), help);
    } else {
        findings.more += 1;
    }
}

/// A file's lines, split into the maze's rows and what stands above them.
struct Rows<'a> {
    above: &'a [&'a str],
    rows: &'a [&'a str],
}

impl<'a> Rows<'a> {
    fn find(lines: &'a [&'a str]) -> Self {
        let is_row = |line: &&str| is_all_legend(line) && !line.trim().is_empty();
        let first_row = lines.iter().position(is_row).unwrap_or(0);
        let last_title = lines[..first_row].iter().rposition(|line| !is_all_legend(line));
        let mut top = last_title.map_or(0, |last| last + 1);
        if !lines[top..].iter().any(|line| holds(line, Piece::Player)) {
            // A row with a slip in it may have passed for a title. Name the slip, not its result.
            top = lines[..top].iter().position(|line| line.contains('@')).unwrap_or(top);
        }
        top += lines[top..].iter().take_while(|line| line.is_empty()).count();
        let end = lines.iter().rposition(|line| !line.is_empty()).map_or(top, |last| last + 1);
        Self { above: &lines[..top], rows: &lines[top..end] }
    }

    fn heading(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.above.iter().copied().enumerate()
    }

    fn chars(&self) -> impl Iterator<Item = (Pos, char)> {
        let rows = (0..).zip(self.rows);
        rows.flat_map(|(row, line)| {
            (0..).zip(line.chars()).map(move |(col, c)| (Pos::new(row, col), c))
        })
    }

    fn place(&self, pos: Pos) -> Place {
        Place::new(self.above.len() + pos.row as usize + 1, pos.col as usize + 1, 1)
    }

    fn size(&self) -> Result<Size, Findings> {
        let refuse = |row: usize, col: usize, count: usize, noun: &str| {
            let message = format!("the maze has {}", counted(count as u64, noun));
            let place = self.place(Pos::new(row as i32, col as i32));
            Err(Findings::one(place, message, format!("the most is {MAX_SIDE}")))
        };
        let widths = || self.rows.iter().map(|row| row.chars().count());
        let (rows, cols) = (self.rows.len(), widths().max().unwrap_or(0));
        match widths().position(|width| width > MAX_SIDE) {
            _ if rows > MAX_SIDE => refuse(MAX_SIDE, 0, rows, "row"),
            Some(row) => refuse(row, MAX_SIDE, cols, "column"),
            None => Ok(Size::new(rows as i32, cols as i32)),
        }
    }

    /// The one player, if every character is in the legend.
    fn player(&self) -> Result<Pos, Findings> {
        let mut faults = Findings::default();
        let mut player = None;
        for (pos, c) in self.chars() {
            let name = || quoted(&c.to_string());
            match (Piece::from_char(c), player) {
                (None, _) => {
                    let message = || format!("{} is not a thing that a maze can hold", name());
                    note(&mut faults, self.place(pos), message, LEGEND);
                }
                (Some(Piece::Player), Some(first)) => {
                    let Place { line, column, .. } = self.place(first);
                    let first = || format!("the first is at line {line}, column {column}");
                    let message = || format!("{} is a second player; {}", name(), first());
                    note(&mut faults, self.place(pos), message, LEGEND);
                }
                (Some(Piece::Player), None) => player = Some(pos),
                _ => {}
            }
        }
        if player.is_none() {
            // Placed last, so that a one-line summary names a stray character first.
            let row = self.rows.len().saturating_sub(1);
            let col = self.rows.last().map_or(0, |line| line.chars().count() - 1);
            let end = self.place(Pos::new(row as i32, col as i32));
            faults.add(end, "the maze ends with no player in it", LEGEND);
        }
        player.filter(|_| faults.is_empty()).ok_or(faults)
    }
}
