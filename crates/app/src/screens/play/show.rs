//! What the play screen shows.

use tilekeep_engine::game::About;
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::play::Ending;
use tilekeep_engine::report::{Effect, Remark};
use tilekeep_engine::scene::{Figure, Forecast, Ink, Overlay};
use tilekeep_engine::text::counted;
use tilekeep_library::daily;
use tilekeep_library::levels::List;
use tilekeep_library::source::goal_key;
use tilekeep_library::stored::progress::GameResult;

use super::{Activity, PlayScreen};
use crate::action::Action;
use crate::context::Context;
use crate::route::Origin;
use crate::screens::help::move_keys;
use crate::view::{Board, Body, Button, Dialog, Line, Mark, Section, View, named_forecast};

/// The letter that waits a turn, in every game that has one.
const WAIT: char = 'r';

impl PlayScreen {
    pub(super) fn show(&self, cx: &Context) -> View<'_> {
        let (source, now) = (&self.session.source, self.session.now());
        let ending = now.ending();
        let forecasts = if ending.is_none() { now.forecasts() } else { Vec::new() };
        let board = self.board(&forecasts, ending.as_ref());
        let mut view = View::new(source.game.about().title, source.subtitle(), Body::Board(board));
        // A phone has room for only the first few figures.
        if let Some(stage) = now.stage().filter(|_| cx.touch) {
            view.subtitle += &format!(", {stage}");
        }
        if source.is_scored() && self.session.journal().helped {
            view.subtitle += ", assisted";
        }
        view.panel.push(Section::figures(&self.session));
        view.buttons = self.buttons(&forecasts);
        let of_tile = |pos| Section { asked_for: true, ..Section::of_tile(now, pos) };
        view.panel.extend(self.inspected().map(of_tile));
        view.panel.extend(ending.is_none().then(|| self.next_move(forecasts, cx)).flatten());
        if self.session.past().is_empty() && !source.warnings.is_empty() {
            let warnings = source.warnings.shown.iter();
            view.panel.push(Section::new(
                "Warnings",
                warnings.map(|found| Line::inked(Ink::Fire, found.to_string())),
            ));
        } else {
            view.panel.push(Section::log(&self.session));
        }
        view.notice = self.notice(cx);
        let end_screen = ending.map(|ending| self.end_screen(ending, cx));
        let dialog = end_screen.or_else(|| self.dead_end_dialog());
        view.dialog = dialog.or_else(|| self.choice_dialog(cx)).filter(|_| self.cursor.is_none());
        view
    }

    /// What each move would bring, and what the marks of the replies to them mean.
    fn next_move(&self, forecasts: Vec<Forecast>, cx: &Context) -> Option<Section> {
        let (source, now) = (&self.session.source, self.session.now());
        let (about, overlays) = (source.game.about(), now.overlays());
        let has_dangers =
            source.is_scored() || overlays.iter().any(|it| matches!(it.0, Overlay::Threat(_)));
        let is_plain = |&letter: &char| {
            has_dangers && now.offers(letter) && forecasts.iter().all(|it| it.letter != letter)
        };
        let plain =
            Direction::ALL.map(Direction::letter).into_iter().chain([WAIT]).filter(is_plain);
        let safe = Vec::from_iter(plain.filter_map(|it| Action::of_move(about, it)?.name()));
        let mut lines =
            Vec::from_iter(forecasts.into_iter().map(|it| forecast_line(about, it, cx.touch)));
        if !safe.is_empty() {
            lines.push(Line::inked(Ink::Good, format!("Safe: {}", safe.join(", "))));
        }
        for (overlay, text) in overlays.into_iter().filter(|_| self.threats) {
            if let Overlay::Mark(mark @ Mark::Reply(_)) = overlay {
                lines.push(Line::Mark(mark, text.into()));
            }
        }
        (!lines.is_empty()).then(|| Section::new("Next move", lines))
    }

    fn inspected(&self) -> Option<Pos> {
        let now = self.session.now();
        let on_board = |pos: &Pos| now.size().contains(*pos);
        self.cursor.filter(on_board).or(self.hover.filter(on_board))
    }

    fn hinted(&self) -> Option<Action> {
        let letter = *self.planned().filter(|_| self.session.journal().shows_move)?.first()?;
        Action::of_move(self.session.source.game.about(), letter)
    }

    fn board(&self, forecasts: &[Forecast], ending: Option<&Ending>) -> Board<'_> {
        let now = self.session.now();
        let mut board = Board::of(&self.session);
        board.cursor = self.inspected();
        board.focus = self.cursor.unwrap_or(board.focus);
        board.pad = self.pad(forecasts);
        board.marks.extend(now.marks());
        if ending.is_some_and(|ending| !ending.won) {
            mark_killers(&mut board);
        }
        if self.threats && ending.is_none() {
            board.shows_threats = true;
            board.threats.extend(now.threats());
            board.marks.extend(now.replies());
        }
        for chain in forecasts.iter().filter(|forecast| forecast.hits.len() > 1) {
            for (link, &pos) in (1..).zip(&chain.hits) {
                if !board.marks_at(pos).any(|mark| matches!(mark, Mark::Hit(_))) {
                    board.marks.insert((pos, Mark::Hit(link)));
                }
            }
        }
        let doors = now.focus().neighbours().into_iter().chain(board.cursor);
        let beyond =
            doors.filter(|&pos| now.size().contains(pos)).filter_map(|pos| now.leads_to(pos));
        board.marks.extend(beyond.map(|pos| (pos, Mark::Link)));
        if let Some(Activity::Walk(walk)) = &self.activity {
            board.marks.extend(walk.route().map(|pos| (pos, Mark::Route)));
        }
        if let Some(action) = self.hinted() {
            let here = now.focus();
            let there = action.direction().map_or(here, |direction| here.step(direction));
            board.marks.insert((now.size().clamp(there), Mark::Hint));
        }
        board
    }

    fn notice(&self, cx: &Context) -> Option<Remark> {
        let source = &self.session.source;
        // A touch screen has a button of the action's name, and no key.
        let named = |action: Action| match action.name().unwrap_or_default() {
            name if cx.touch => name.into(),
            name => format!("{name} ({})", cx.keymap.key(action).name()),
        };
        let stop = if cx.touch { "A tap on the board stops it." } else { "Any key stops." };
        // A run's first moves may only choose a hero.
        let is_new =
            self.session.past().is_empty() || self.is_run() && self.session.now().turns() == 0;
        let save = self.autosave.as_ref().and_then(|autosave| autosave.stored_name());
        let save_error = save.and_then(|name| cx.store.refusal(name));
        let (ink, text) = if let Some(Activity::Searching(search)) = &self.activity {
            let way_back = search.last_chance().map_or(String::new(), |count| {
                let moves = counted((self.session.past().len() - count) as u64, "move");
                format!("No win yet, but there was one {moves} ago. ")
            });
            (
                Ink::Magic,
                format!("{way_back}Thinking: {} positions so far. {stop}", search.states()),
            )
        } else if let Some(Activity::Solution) = self.activity {
            (Ink::Magic, format!("Playing the solution. {stop}"))
        } else if let (Some(action), Some(plan)) = (self.hinted(), &self.plan) {
            let about = source.game.about();
            let turns = counted(plan.turns - self.session.now().turns(), about.turn);
            let win =
                if plan.optimal { "The shortest win" } else { "A win, maybe not the shortest," };
            (Ink::Good, format!("Hint: {}. {win} takes {turns} from here.", named(action)))
        } else if let Some(save_error) = save_error {
            (Ink::Enemy, format!("Cannot save this game: {save_error}."))
        } else if self.cursor.is_some() && cx.touch {
            (Ink::Faint, "Tap a tile to inspect it. Go back to play on.".into())
        } else if self.cursor.is_some() {
            (Ink::Faint, "Move the cursor to inspect. Enter walks there; Esc goes back.".into())
        } else if self.session.now().outcome().is_some() {
            return None;
        } else if let Some(why) = self.session.now().dead_end() {
            (Ink::Enemy, format!("{why} Undo or restart."))
        } else if let Some((_, question)) = self.session.now().pending() {
            (Ink::Magic, question)
        } else if let Some(idea) = &self.session.journal().idea {
            let text = format!("{idea} The next hint is a move.");
            let mut tiles = self.session.journal().idea_tiles.clone();
            tiles.retain(|&pos| self.session.now().size().contains(pos));
            return Some(Remark { text, ink: Ink::Good, tiles });
        } else if cx.touch && !is_new {
            // A phone needs the room for the log. Its help page still has what follows.
            return None;
        } else if !source.warnings.is_empty() {
            let warnings = counted(source.warnings.len() as u64, "warning");
            (
                Ink::Fire,
                format!("This level's file has {warnings}; {} shows them.", named(Action::Help)),
            )
        } else if let Some(advice) = &source.advice {
            (Ink::Goal, advice.clone())
        } else if is_new {
            (Ink::Faint, self.welcome(cx)?)
        } else {
            return None;
        };
        Some(Remark::new(ink, text))
    }

    /// What a level with no advice says before its first move. Only a newcomer is told how to
    /// move, and not in a campaign, whose first level does that.
    fn welcome(&self, cx: &Context) -> Option<String> {
        let source = &self.session.source;
        let is_newcomer = cx.progress.under(String::new()).next().is_none()
            && !matches!(source.list, Some(List::Campaign(_)));
        let how = if cx.touch { "the arrows, or tap a tile".into() } else { move_keys(cx) };
        let moving = is_newcomer.then(|| format!("Move with {how}."));
        let goal = source.is_scored().then(|| source.game.about().tagline.to_owned());
        moving.into_iter().chain(goal).reduce(|first, second| format!("{first} {second}"))
    }

    pub(super) fn back_label(&self) -> &'static str {
        match self.origin {
            Origin::Menu => "menu",
            Origin::Command => "leave",
            Origin::Editor => "editor",
        }
    }

    fn end_screen(&self, ending: Ending, cx: &Context) -> Dialog {
        let source = &self.session.source;
        let about = source.game.about();
        let mut lines = Vec::new();
        if ending.won {
            lines.push(Line::plain(&ending.reason));
        } else {
            lines.push(Line::Mark(Mark::Killer, ending.reason.clone()));
            let others = self.session.last_remarks().filter(|it| it.text != ending.reason);
            lines.extend(others.cloned().map(Line::Text));
        }
        let goal = self.shown_goal();
        if let Some(result) = self.result_for(goal) {
            lines.extend(self.second_goal_line());
            let par =
                result.par.map(|par| Line::Figure(Figure::new("Par", counted(par, about.turn))));
            let figure =
                |label, result: GameResult| Line::Figure(Figure::new(label, result.summary(about)));
            lines.push(Line::plain(""));
            lines.extend((!source.is_scored()).then(|| Line::Stars(result.stars())));
            lines.push(figure("This time", result));
            lines.extend(par);
            let key = self.category_key().filter(|_| !daily::is_daily(&source.key));
            let key = key.unwrap_or_else(|| goal_key(&source.key, goal));
            let best = cx.progress.best(&key).filter(|best| *best != result);
            lines.extend(best.map(|best| figure("Your best", best)));
            lines.extend(self.session.now().recap().into_iter().map(Line::Figure));
            lines.extend(self.result_line(cx).map(|line| Line::inked(Ink::Goal, line)));
        } else if ending.won && self.session.journal().is_watched() {
            let seen = "Watching the solution earns no stars. Restart, and play it yourself.";
            lines.extend([Line::plain(""), Line::inked(Ink::Goal, seen)]);
        }
        let onward = match (ending.won || source.is_scored(), &self.next_level) {
            _ if self.is_run() => "new run",
            (false, _) => "try again",
            (true, Some(_)) => "next level",
            (true, None) => self.back_label(),
        };
        let mut buttons =
            vec![Button::new(Action::Confirm, onward), Button::new(Action::Undo, "undo")];
        if ending.won {
            buttons.push(Button::new(Action::Restart, "restart"));
        } else {
            buttons.extend(source.start.solver().map(|_| Button::new(Action::Hint, "hint")));
            buttons.extend(about.snapshot_file.map(|_| Button::new(Action::Load, "load")));
        }
        buttons.extend([
            Button::new(Action::Share, "share"),
            Button::new(Action::WriteReplay, "replay"),
        ]);
        buttons.extend(
            (onward != self.back_label()).then(|| Button::new(Action::Back, self.back_label())),
        );
        buttons.push(Button::new(Action::Quit, "quit"));
        let title = if ending.won && self.session.journal().is_watched() {
            Remark::new(Ink::Plain, "Solution seen")
        } else if ending.won {
            Remark::new(Ink::Good, "You win!")
        } else {
            Remark::new(Ink::Enemy, "You lose")
        };
        Dialog { title, lines, field: None, buttons, beside_board: true }
    }
}

/// If the game has not marked what killed the player, marks all that struck him in the last turn,
/// or else the tile where he fell.
fn mark_killers(board: &mut Board) {
    if board.marks.iter().any(|&(_, mark)| mark == Mark::Killer) {
        return;
    }
    let here = board.scene.focus();
    let attacker = |effect: &Effect| match *effect {
        Effect::Strike { from, to } | Effect::Shot { from, to } if to == here => Some(from),
        _ => None,
    };
    let mut killers: Vec<_> = board.effects.iter().filter_map(attacker).collect();
    killers.extend(killers.is_empty().then_some(here));
    board.marks.extend(killers.into_iter().map(|pos| (pos, Mark::Killer)));
}

fn forecast_line(about: &About, forecast: Forecast, touch: bool) -> Line {
    let remark = Remark::new(forecast.risk.ink(), forecast.text);
    match Action::of_move(about, forecast.letter) {
        Some(action) if touch => {
            let name = action.name().unwrap_or_default();
            Line::inked(remark.ink, named_forecast(name, &remark.text))
        }
        Some(action) => Line::Key(action.into(), remark),
        None => Line::Text(remark),
    }
}
