//! The games of a batch, side by side as their own type, so that a step is compiled for its rules.

use std::any::Any;

use tilekeep_engine::game::{About, Game};
use tilekeep_engine::play::Play;

use crate::arrays::Rows;
use crate::crew::{Caller, Crew};
use crate::slot::{Change, Chunk, Setting, Slot};

/// The games that a thread takes at a time.
pub const CHUNK: usize = 64;

pub trait Games: Send + Sync {
    fn get(&self, index: usize) -> &dyn Play;

    fn set(&mut self, index: usize, play: &dyn Play);

    /// Changes each game with its slot, and writes its row.
    fn update(
        &mut self,
        slots: &mut [Slot],
        rows: Rows,
        change: Change,
        setting: &Setting,
        crew: &Crew,
        caller: Caller,
    );
}

/// A game as a batch holds it.
pub trait Held: Clone + Send + Sync + 'static {
    type Play: Play + ?Sized;

    /// `play` must be of this game.
    fn copy_of(play: &dyn Play) -> Self;

    fn play(&self) -> &Self::Play;

    fn play_mut(&mut self) -> &mut Self::Play;

    fn as_dyn(&self) -> &dyn Play;

    /// Only for what all versions of a game share: its commands, its scoring and its planes' type.
    /// Where those are constants, much of a step's work is too.
    fn about(setting: &Setting) -> &'static About;
}

macro_rules! held_as_themselves {
    ($($play:ty => $game:expr,)*) => {
        $(impl Held for $play {
            type Play = Self;

            fn copy_of(play: &dyn Play) -> Self {
                (play as &dyn Any).downcast_ref::<Self>().expect("it is of the same game").clone()
            }

            fn play(&self) -> &Self {
                self
            }

            fn play_mut(&mut self) -> &mut Self {
                self
            }

            fn as_dyn(&self) -> &dyn Play {
                self
            }

            fn about(_: &Setting) -> &'static About {
                $game.about()
            }
        })*

        /// `count` copies of the first level's start.
        pub fn new(setting: &Setting, count: usize) -> Box<dyn Games> {
            let first: &dyn Any = setting.levels[0].first();
            $(if first.is::<$play>() {
                return Box::new(Of::<$play>::new(setting, count));
            })*
            Box::new(Of::<Box<dyn Play>>::new(setting, count))
        }
    };
}

held_as_themselves! {
    tilekeep_clash::raid::Raid => tilekeep_clash::Clash,
    tilekeep_labyrinth::Quest => tilekeep_labyrinth::Labyrinth,
    tilekeep_rogue::Visit => tilekeep_rogue::Rogue,
    tilekeep_expedition::Run => tilekeep_expedition::EXPEDITION,
}

/// A game that is not listed above works too, but more slowly.
impl Held for Box<dyn Play> {
    type Play = dyn Play;

    fn copy_of(play: &dyn Play) -> Self {
        play.copy()
    }

    fn play(&self) -> &dyn Play {
        &**self
    }

    fn play_mut(&mut self) -> &mut dyn Play {
        &mut **self
    }

    fn as_dyn(&self) -> &dyn Play {
        &**self
    }

    fn about(setting: &Setting) -> &'static About {
        setting.about
    }
}

struct Of<T> {
    games: Vec<T>,
    /// How each level begins.
    firsts: Vec<T>,
}

impl<T: Held> Of<T> {
    fn new(setting: &Setting, count: usize) -> Self {
        let firsts = Vec::from_iter(setting.levels.iter().map(|level| T::copy_of(level.first())));
        Self { games: vec![firsts[0].clone(); count], firsts }
    }
}

impl<T: Held> Games for Of<T> {
    fn get(&self, index: usize) -> &dyn Play {
        self.games[index].as_dyn()
    }

    fn set(&mut self, index: usize, play: &dyn Play) {
        self.games[index] = T::copy_of(play);
    }

    fn update(
        &mut self,
        slots: &mut [Slot],
        rows: Rows,
        change: Change,
        setting: &Setting,
        crew: &Crew,
        caller: Caller,
    ) {
        let firsts = &self.firsts;
        let chunks = slots.chunks_mut(CHUNK).zip(self.games.chunks_mut(CHUNK));
        let tasks = chunks.zip(rows.chunks(CHUNK)).zip((0..).step_by(CHUNK));
        crew.share(tasks.collect(), caller, |(((slots, games), rows), first)| {
            Chunk { slots, games, rows }.update(change.from(first), firsts, setting);
        });
    }
}
