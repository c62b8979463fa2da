//! All that a player has done in one game, in order. It only grows.

use tilekeep_engine::grid::Pos;
use tilekeep_engine::search::Goal;
use tilekeep_engine::text::printable;

/// No hint speaks of more, and each is drawn on every frame.
const MOST_IDEA_TILES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    Move(char),
    /// A move that the solution made for the player.
    SolutionMove(char),
    Undo,
    Redo,
    /// A hint, or an undo in a run.
    Help,
    /// The first hint, which stays on the screen.
    Idea(&'a str),
    /// A tile that the idea speaks of.
    IdeaTile(Pos),
    /// A later hint, which shows the next move until one is made.
    MoveHint,
    Goal(Goal),
}

impl<'a> Entry<'a> {
    fn spell(self, text: &mut String) {
        match self {
            Self::Move(letter) => text.push(letter),
            Self::SolutionMove(letter) => text.extend(['^', letter]),
            Self::Undo => text.push('<'),
            Self::Redo => text.push('>'),
            Self::Help => text.push('!'),
            Self::Idea(idea) => *text += &format!("{{{}}}", idea.replace('}', ")")),
            Self::IdeaTile(Pos { row, col }) => *text += &format!("({row},{col})"),
            Self::MoveHint => text.push('?'),
            Self::Goal(Goal::Win) => text.push('-'),
            Self::Goal(Goal::Second) => text.push('+'),
        }
    }

    /// The first entry of `text` and what follows it, unless it is cut short.
    fn read(text: &'a str) -> Option<(Self, &'a str)> {
        let mut chars = text.chars();
        let entry = match chars.next()? {
            '^' => Self::SolutionMove(chars.next()?),
            '<' => Self::Undo,
            '>' => Self::Redo,
            '!' => Self::Help,
            '{' => return chars.as_str().split_once('}').map(|(it, rest)| (Self::Idea(it), rest)),
            '(' => {
                let (tile, rest) = chars.as_str().split_once(')')?;
                // The rules refuse that move, so the save is set aside and not cut short here.
                return Some((read_tile(tile).map_or(Self::Move('('), Self::IdeaTile), rest));
            }
            '?' => Self::MoveHint,
            '-' => Self::Goal(Goal::Win),
            '+' => Self::Goal(Goal::Second),
            letter => Self::Move(letter),
        };
        Some((entry, chars.as_str()))
    }
}

fn read_tile(text: &str) -> Option<Pos> {
    let (row, col) = text.split_once(',')?;
    Some(Pos::new(row.parse().ok()?, col.parse().ok()?))
}

/// The entries, and how they leave the game.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    text: String,
    /// The moves that are made, and then those that are undone.
    pub moves: Vec<char>,
    pub made: usize,
    pub helped: bool,
    /// What the par and the hints are for.
    pub goal: Goal,
    pub idea: Option<String>,
    pub idea_tiles: Vec<Pos>,
    pub shows_move: bool,
    /// The index of the first move that the solution made.
    first_watched: Option<usize>,
}

impl Journal {
    /// An entry that is cut short was being written when the program stopped, and is left out.
    pub fn read(mut text: &str) -> Self {
        let mut journal = Self::default();
        while let Some((entry, rest)) = Entry::read(text) {
            journal.add(entry);
            text = rest;
        }
        journal
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the solution made any of the moves that stand.
    pub fn is_watched(&self) -> bool {
        self.first_watched.is_some_and(|first| first < self.made)
    }

    pub fn add(&mut self, entry: Entry) {
        entry.spell(&mut self.text);
        self.shows_move = entry == Entry::MoveHint;
        match entry {
            Entry::Move(letter) | Entry::SolutionMove(letter) => {
                let earlier = self.first_watched.filter(|_| self.is_watched());
                let is_solution = entry == Entry::SolutionMove(letter);
                self.first_watched = earlier.or(is_solution.then_some(self.made));
                self.moves.truncate(self.made);
                self.moves.push(letter);
                self.made += 1;
            }
            Entry::Undo => self.made = self.made.saturating_sub(1),
            Entry::Redo => self.made = self.moves.len().min(self.made + 1),
            Entry::Help => self.helped = true,
            Entry::Idea(idea) => self.idea = Some(printable(idea, usize::MAX)),
            Entry::IdeaTile(pos) if self.idea_tiles.len() < MOST_IDEA_TILES => {
                self.idea_tiles.push(pos)
            }
            Entry::IdeaTile(_) | Entry::MoveHint => {}
            Entry::Goal(goal) => (self.goal, self.idea, self.idea_tiles) = (goal, None, Vec::new()),
        }
    }

    /// Undoes or redoes until `count` moves are made, or all that there are.
    pub fn go_to(&mut self, count: usize) {
        while self.made != count.min(self.moves.len()) {
            self.add(if self.made > count { Entry::Undo } else { Entry::Redo });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_watched_only_while_a_move_of_the_solution_stands() {
        let watched = ["w^d", "w^d<", "w^d<>", "w^d<s", "^w^d<<dd", "w^"];
        let watched = watched.map(|text| Journal::read(text).is_watched());
        assert_eq!(watched, [true, false, true, false, false, false]);
    }

    #[test]
    fn an_ideas_tiles_are_read_as_far_as_they_were_written() {
        let tiles = |text| Journal::read(text).idea_tiles;
        assert_eq!(tiles("{Go.}(5,4)(10,2"), [Pos::new(5, 4)]);
        assert_eq!(tiles("{Go.}(5,4)+"), []);
        assert_eq!(Journal::read("{Go.}(five)w").moves, ['(', 'w']);
    }

    #[test]
    fn an_idea_is_no_move_and_belongs_to_its_goal() {
        let journal = Journal::read("!{Go <west>!}w");
        assert_eq!((journal.idea.as_deref(), journal.made), (Some("Go <west>!"), 1));
        assert_eq!(Journal::read("!{Go west.}+").idea, None);
    }

    #[test]
    fn an_idea_from_a_file_cannot_turn_the_text_round() {
        assert!(!Journal::read("{Go \u{202e}west.}").idea.unwrap().contains('\u{202e}'));
    }
}
