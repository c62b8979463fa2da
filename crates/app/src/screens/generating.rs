//! The wait while a level is made.

use tilekeep_engine::game::Game;
use tilekeep_engine::generate::{Difficulty, Generated};
use tilekeep_engine::search::Job;

use super::{Next, Screen};
use crate::action::{Action, Scope};
use crate::context::Context;
use crate::scroll::Scroll;
use crate::source::Source;
use crate::view::{Body, Button, Line, View};

type NextScreen = Box<dyn Fn(&mut Context, Source) -> Result<Box<dyn Screen>, String>>;

pub struct Generating {
    game: &'static dyn Game,
    seed: u64,
    difficulty: Difficulty,
    job: Box<dyn Job<Output = Generated>>,
    next_screen: NextScreen,
    scroll: Scroll,
}

impl Generating {
    /// Makes a level, and is then replaced by the screen that `next_screen` makes for it.
    pub fn start(
        game: &'static dyn Game,
        seed: u64,
        difficulty: Difficulty,
        next_screen: impl Fn(&mut Context, Source) -> Result<Box<dyn Screen>, String> + 'static,
    ) -> Next {
        game.generator().map_or(Next::Stay, |generator| {
            let job = generator.generate(seed, difficulty);
            Next::Push(Box::new(Self {
                game,
                seed,
                difficulty,
                job,
                next_screen: Box::new(next_screen),
                scroll: Scroll::default(),
            }))
        })
    }
}

impl Screen for Generating {
    fn view(&self, _: &Context) -> View<'_> {
        let lines = vec![Line::plain("Building a level, and proving that it can be won...")];
        let view =
            View::new(self.game.about().title, "", Body::Page { lines, scroll: &self.scroll });
        View { buttons: vec![Button::new(Action::Back, "cancel")], ..view }
    }

    fn scope(&self) -> Scope {
        Scope::Page
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        if action == Action::Back { Next::Back } else { Next::Stay }
    }

    fn is_busy(&self) -> bool {
        true
    }

    fn work(&mut self, cx: &mut Context) -> Next {
        let Some(Generated { text, par }) = self.job.advance() else { return Next::Stay };
        let name = format!("{} {} {}", self.game.about().title, self.difficulty.name(), self.seed);
        let source =
            Source::open(self.game, &text, self.seed, &name).map_err(|faults| faults.to_string());
        match source.and_then(|source| (self.next_screen)(cx, Source { par: Some(par), ..source }))
        {
            Ok(screen) => Next::Replace(screen),
            Err(why) => {
                cx.warn(why);
                Next::Back
            }
        }
    }
}
