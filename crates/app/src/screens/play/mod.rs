//! Playing a level: what each action does.

mod advice;
mod buttons;
mod choice;
mod confirm;
mod dead_end;
mod ending;
mod goal;
mod help;
mod peril;
mod pointing;
mod run;
mod show;
mod snapshot;
mod start;
mod walk;

use std::time::Duration;

use tilekeep_engine::game::Finish;
use tilekeep_engine::grid::Pos;
use tilekeep_engine::search::{Goal, Job, Solver};
use tilekeep_engine::text::printable;
use tilekeep_library::hint::{HintSearch, Plan, Request};
use tilekeep_library::levels::{Found, List};
use tilekeep_library::session::Session;
use tilekeep_library::stored::autosave::Autosave;
use tilekeep_library::stored::replay::Replay;

use self::walk::Walk;
use super::{Next, Screen, hand_over, share_dialog};
use crate::action::{Action, Scope};
use crate::context::Context;
use crate::input::Input;
use crate::question::{Answer, Question};
use crate::route::{Origin, Place, Route};
use crate::view::{Line, View};

const WALK_DELAY: Duration = Duration::from_millis(70);
/// How long leaving waits for the par to be found, in slices of about a millisecond.
const PAR_SLICES_ON_LEAVING: u32 = 100;
const SOLUTION_DELAY: Duration = Duration::from_millis(280);

/// Something that runs by itself until it ends or a key stops it.
enum Activity {
    Walk(Walk),
    Searching(HintSearch),
    Solution,
}

/// What the open question is about.
#[derive(Clone)]
enum OpenQuestion {
    Rewind(usize),
    /// A move that ends a game of one life.
    Move(char),
    Replay,
    SaveSnapshot,
    LoadSnapshot,
}

pub struct PlayScreen {
    session: Session,
    origin: Origin,
    autosave: Option<Autosave>,
    threats: bool,
    /// The inspecting cursor, which the arrows move while there is one.
    cursor: Option<Pos>,
    hover: Option<Pos>,
    activity: Option<Activity>,
    open_question: Option<OpenQuestion>,
    /// The last win that was found. While the player follows it, hints need no search.
    plan: Option<Plan>,
    /// Whether Hint was pressed during the search, which asks for the move as well as the idea.
    is_hint_asked_again: bool,
    /// Searches for the pars that are wanted and not known.
    par_solvers: Vec<(Goal, Solver)>,
    /// The count of moves after which the game came to a dead end, until the player plays on.
    dead_end_after: Option<usize>,
    next_level: Option<Found>,
}

impl PlayScreen {
    fn save(&mut self, cx: &mut Context) {
        if let Some(autosave) = &mut self.autosave {
            autosave.keep(&mut cx.store, &self.session);
        }
    }

    /// Makes a move, but asks first if it throws away the player's only life.
    fn play(&mut self, letter: char, cx: &mut Context) -> Next {
        let has_one_life = self.session.source.is_scored();
        match has_one_life.then(|| peril::question(self.session.now(), letter)).flatten() {
            Some(question) => {
                self.activity = None;
                self.ask(OpenQuestion::Move(letter), question)
            }
            None => self.make_move(letter, cx),
        }
    }

    fn make_move(&mut self, letter: char, cx: &mut Context) -> Next {
        let made = self.session.past().len();
        let had_hope = self.session.now().dead_end().is_none();
        let played = match self.activity {
            Some(Activity::Solution) => self.session.play_solution(letter),
            _ => self.session.play(letter),
        };
        match played {
            Ok(()) => {
                if had_hope && self.session.now().dead_end().is_some() {
                    (self.dead_end_after, self.activity) = (Some(made + 1), None);
                }
                self.moved(cx)
            }
            Err(why) => {
                self.activity = None;
                cx.say(why);
                Next::Stay
            }
        }
    }

    fn moved(&mut self, cx: &mut Context) -> Next {
        self.save(cx);
        self.hover = None;
        if self.session.now().ending().is_none() {
            return Next::Stay;
        }
        (self.activity, self.cursor) = (None, None);
        self.record(cx);
        // Only a terminal exits at the end: a window that vanished would look like a crash.
        let in_a_shell = self.origin == Origin::Command && !cx.host.pictures;
        let leaves = in_a_shell && self.session.source.game.about().finish == Finish::Shell;
        if leaves { Next::Quit } else { Next::Stay }
    }

    fn go_back_to(&mut self, count: usize, cx: &mut Context) {
        let undone = self.session.past().len().saturating_sub(count);
        if undone == 0 {
            return cx.say("This is the start.");
        }
        if self.session.source.is_scored() {
            self.mark_helped(cx);
        }
        self.session.go_to(count);
        self.save(cx);
    }

    fn ask(&mut self, open_question: OpenQuestion, question: Question) -> Next {
        self.open_question = Some(open_question);
        Next::Ask(question)
    }

    fn act_inspecting(&mut self, action: Action, cursor: Pos, cx: &mut Context) -> Next {
        self.cursor = match (action, action.direction()) {
            (_, Some(direction)) => Some(self.session.now().size().clamp(cursor.step(direction))),
            (Action::Back | Action::Confirm | Action::Inspect, _) => None,
            _ => return self.act_playing(action, cx),
        };
        if action == Action::Confirm { self.click(cursor, cx) } else { Next::Stay }
    }

    fn act_playing(&mut self, action: Action, cx: &mut Context) -> Next {
        let about = self.session.source.game.about();
        let ending = self.session.now().ending();
        let (snapshots, made) = (about.snapshot_file, self.session.past().len());
        let snapshot_file = snapshots.unwrap_or_default();
        if let (Action::Back, Some(letter)) = (action, self.cancelling_move()) {
            return self.play(letter, cx);
        }
        match action {
            Action::Back | Action::Exit => return self.leave(Next::Back, cx),
            Action::Confirm => {
                self.dead_end_after = None;
                return ending.map_or(Next::Stay, |ending| self.continue_after_end(ending.won, cx));
            }
            Action::Undo => return self.rewind(made.saturating_sub(1), cx),
            Action::Restart => return self.rewind(0, cx),
            Action::Redo if self.session.redo() => return self.moved(cx),
            Action::Redo => cx.say("There is nothing to redo."),
            Action::SwitchGoal => self.switch_goal(cx),
            Action::Threats => self.threats = !self.threats,
            Action::Inspect => self.cursor = Some(self.session.now().focus()),
            Action::Hint => self.request_hint(Request::Hint, cx),
            Action::Solution => self.request_hint(Request::Solution, cx),
            Action::Share => {
                let source = &self.session.source;
                let result = self.result_line(cx);
                return share_dialog(cx, source, result);
            }
            Action::WriteReplay => {
                let file = format!("{}.replay", self.session.source.slug());
                return self.ask(
                    OpenQuestion::Replay,
                    Question::text("Write a replay", "To this file:", &file),
                );
            }
            Action::Save if snapshots.is_some() && ending.is_none() => {
                return self.ask(
                    OpenQuestion::SaveSnapshot,
                    Question::text("Save", "To this file:", snapshot_file),
                );
            }
            Action::Load if snapshots.is_some() => {
                return self.ask(
                    OpenQuestion::LoadSnapshot,
                    Question::text("Load", "From this file:", snapshot_file),
                );
            }
            _ => {
                if let Some(letter) = action.move_letter().filter(|_| ending.is_none()) {
                    match self.why_withheld(letter, cx) {
                        Some(why) => cx.say(why),
                        None => return self.play(letter, cx),
                    }
                }
            }
        }
        Next::Stay
    }
}

impl Screen for PlayScreen {
    fn view(&self, cx: &Context) -> View<'_> {
        self.show(cx)
    }

    fn scope(&self) -> Scope {
        Scope::Play(self.session.source.game.about())
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        if let (Action::Hint, Some(Activity::Searching(_))) = (action, &self.activity) {
            self.is_hint_asked_again = true;
            return Next::Stay;
        } else if self.activity.take().is_some() {
            cx.say("Stopped.");
            return Next::Stay;
        }
        match self.cursor {
            Some(cursor) => self.act_inspecting(action, cursor, cx),
            None => self.act_playing(action, cx),
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Next {
        self.point(input, cx)
    }

    fn help(&self, cx: &Context) -> Vec<Line> {
        help::lines(&self.session.source, cx)
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) -> Result<Next, String> {
        match (self.open_question.clone(), answer) {
            (Some(OpenQuestion::Rewind(count)), _) => self.go_back_to(count, cx),
            (Some(OpenQuestion::Move(letter)), _) => return Ok(self.make_move(letter, cx)),
            (Some(OpenQuestion::Replay), Answer::Text(path)) => {
                return Ok(hand_over(cx, &path, Replay::write(&self.session)));
            }
            (Some(OpenQuestion::Replay), Answer::Written(path)) => {
                cx.say(format!("Wrote {}.", printable(&path, 80)));
            }
            (Some(OpenQuestion::SaveSnapshot), Answer::Text(path)) => {
                return snapshot::save(&self.session, &path, cx).map(Next::Write);
            }
            (Some(OpenQuestion::SaveSnapshot), Answer::Written(path)) => {
                // The page keeps it by name, for Load, and hands it over too.
                if let (Some(browser), Some(snapshot)) =
                    (&cx.browser, self.session.now().snapshot())
                {
                    (browser.download)(&path, &snapshot.text);
                }
                cx.say(format!("Saved to {}.", printable(&path, 80)));
            }
            (Some(OpenQuestion::LoadSnapshot), Answer::Text(path)) => {
                let route = Route::play(snapshot::load(&self.session, &path, cx)?, self.origin);
                return Ok(self.leave(Next::Replace(route), cx));
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn enter(&mut self, _: &mut Context) -> Next {
        // A search only waits, but no move may play itself after another screen.
        self.activity.take_if(|activity| !matches!(activity, Activity::Searching(_)));
        Next::Stay
    }

    fn close(&mut self, cx: &mut Context) {
        // The stars of a win depend on the par, so give its search a moment to finish.
        (0..PAR_SLICES_ON_LEAVING).for_each(|_| self.advance_par_search(cx));
        if self.origin != Origin::Editor {
            let prints = self.session.source.game.about().finish == Finish::Shell;
            cx.closing_line = prints.then(|| self.session.now().summary());
        }
        if self.session.now().ending().is_some_and(|ending| ending.won) {
            self.leave(Next::Stay, cx);
        }
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Save(self.autosave.as_ref()?.stored_name()?.into()))
    }

    fn list(&self) -> Option<&List> {
        self.session.source.list.as_ref()
    }

    fn is_busy(&self) -> bool {
        !self.par_solvers.is_empty() || matches!(self.activity, Some(Activity::Searching(_)))
    }

    fn work(&mut self, cx: &mut Context) -> Next {
        self.advance_par_search(cx);
        let Some(Activity::Searching(search)) = &mut self.activity else { return Next::Stay };
        let Some(result) = search.advance() else {
            // The notice tells of it while the search goes on.
            if search.last_chance().is_some() && !self.session.journal().helped {
                self.mark_helped(cx);
            }
            return Next::Stay;
        };
        self.activity = None;
        self.show_hint_result(result, cx)
    }

    fn pause(&self) -> Option<Duration> {
        match self.activity.as_ref()? {
            Activity::Walk(_) => Some(WALK_DELAY),
            Activity::Solution => Some(SOLUTION_DELAY),
            Activity::Searching(_) => None,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        let letter = match &mut self.activity {
            Some(Activity::Walk(walk)) => {
                walk.next_step(self.session.now()).unwrap_or_else(|danger| {
                    cx.say(danger);
                    None
                })
            }
            Some(Activity::Solution) => self.planned().and_then(|rest| rest.first().copied()),
            _ => return Next::Stay,
        };
        // A walk that is over must not swallow the next key.
        if letter.is_none()
            || matches!(&self.activity, Some(Activity::Walk(walk)) if walk.is_over())
        {
            self.activity = None;
        }
        letter.map_or(Next::Stay, |letter| self.play(letter, cx))
    }
}
