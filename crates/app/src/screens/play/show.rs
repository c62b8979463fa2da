//! What the play screen shows.

use tilekeep_engine::game::Ending;
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::report::Remark;
use tilekeep_engine::scene::{Figure, Forecast, Ink, Risk};
use tilekeep_engine::text::counted;

use super::{Doing, Origin, PlayScreen};
use crate::context::Context;
use crate::input::Key;
use crate::screens::help::move_keys;
use crate::stored::progress::Outcome;
use crate::view::{Board, Body, Button, Dialog, Line, Mark, Section, View};
use crate::{daily, keys};

impl PlayScreen {
    pub(super) fn show(&self, cx: &Context) -> View<'_> {
        let (source, now) = (&self.session.source, self.session.now());
        let ending = now.ending();
        let forecasts = if ending.is_none() { now.forecasts() } else { Vec::new() };
        let board = self.board(&forecasts, ending.is_some());
        let mut view = View::new(source.game.about().title, source.subtitle(), Body::Board(board));
        if source.is_run() && self.session.helped {
            view.subtitle += ", assisted";
        }
        view.panel.push(self.session.figures());
        view.panel.extend(self.inspected().map(|pos| Section::of_tile(now, pos)));
        if !forecasts.is_empty() {
            view.panel.push(Section::new("Next move", forecasts.into_iter().map(forecast_line)));
        }
        if self.session.past().is_empty() && !source.warnings.is_empty() {
            let warnings = source.warnings.shown.iter();
            view.panel.push(Section::new(
                "Warnings",
                warnings.map(|found| Line::inked(Ink::Fire, found.to_string())),
            ));
        } else {
            view.panel.push(self.session.log());
        }
        view.notice = self.notice(cx);
        view.buttons = self.buttons();
        view.dialog =
            ending.filter(|_| self.cursor.is_none()).map(|ending| self.end_screen(ending, cx));
        view
    }

    fn inspected(&self) -> Option<Pos> {
        let now = self.session.now();
        // Bare ground under a resting mouse is not worth the room.
        let worth_it = |pos: &Pos| now.tile(*pos).top() != now.tile(*pos).ground;
        let on_board = |pos: &Pos| now.size().contains(*pos);
        self.cursor.filter(on_board).or(self.hover.filter(on_board).filter(worth_it))
    }

    fn hinted(&self) -> Option<char> {
        self.planned().filter(|_| self.hinting)?.first().copied()
    }

    fn board(&self, forecasts: &[Forecast], over: bool) -> Board<'_> {
        let now = self.session.now();
        let mut board = self.session.board();
        board.cursor = self.inspected();
        board.focus = self.cursor.unwrap_or(board.focus);
        board.steerable = !over;
        if self.threats && !over {
            board.threats.extend(now.threats());
        }
        for chain in forecasts.iter().filter(|forecast| forecast.hits.len() > 1) {
            for (link, &pos) in (1..).zip(&chain.hits) {
                board.marks.entry(pos).or_insert(Mark::Hit(link));
            }
        }
        let doors = now.focus().neighbours().into_iter().chain(board.cursor);
        let beyond =
            doors.filter(|&pos| now.size().contains(pos)).filter_map(|pos| now.leads_to(pos));
        board.marks.extend(beyond.map(|pos| (pos, Mark::Link)));
        if let Some(Doing::Walk(walk)) = &self.doing {
            board.marks.extend(walk.route().map(|pos| (pos, Mark::Route)));
        }
        if let Some(letter) = self.hinted() {
            let here = now.focus();
            let there =
                Direction::from_letter(letter).map_or(here, |direction| here.step(direction));
            board.marks.insert(now.size().clamp(there), Mark::Hint);
        }
        board
    }

    fn notice(&self, cx: &Context) -> Option<Remark> {
        let source = &self.session.source;
        let key = |letter| cx.settings.keymap.key_for(letter);
        let trouble = self.autosave.as_ref().and_then(|autosave| autosave.trouble.as_ref());
        let (ink, text) = if let Some(Doing::Thinking(adviser)) = &self.doing {
            (Ink::Magic, format!("Thinking: {} positions so far. Any key stops.", adviser.states()))
        } else if let Some(Doing::Solution) = self.doing {
            (Ink::Magic, "Playing the solution. Any key stops.".into())
        } else if let (Some(letter), Some(plan)) = (self.hinted(), &self.plan) {
            let about = source.game.about();
            let command = about.commands.iter().find(|command| command.letter == letter);
            let name = Direction::from_letter(letter)
                .map(Direction::name)
                .or(command.map(|command| command.name));
            let turns = counted(plan.turns - self.session.now().turns(), about.turn);
            let win =
                if plan.optimal { "The shortest win" } else { "A win, maybe not the shortest," };
            (
                Ink::Good,
                format!(
                    "Hint: {} ({}). {win} takes {turns} from here.",
                    name.unwrap_or("this"),
                    key(letter)
                ),
            )
        } else if let Some(trouble) = trouble {
            (Ink::Enemy, format!("Cannot save this game: {trouble}."))
        } else if self.cursor.is_some() {
            (Ink::Faint, "Move the cursor to inspect. Enter walks there; Esc goes back.".into())
        } else if !source.warnings.is_empty() {
            let warnings = counted(source.warnings.len() as u64, "warning");
            (
                Ink::Fire,
                format!("This level's file has {warnings}; {} shows them.", key(keys::HELP)),
            )
        } else if let Some(advice) = &source.advice {
            (Ink::Goal, advice.clone())
        } else if self.session.past().is_empty() {
            let goal = if source.is_run() { source.game.about().tagline } else { "" };
            (Ink::Faint, format!("Move with {}. {goal}", move_keys(cx)))
        } else {
            return None;
        };
        Some(Remark::new(ink, text))
    }

    fn buttons(&self) -> Vec<Button> {
        let (about, now) = (self.session.source.game.about(), self.session.now());
        let offered = about.commands.iter().filter(|command| now.offers(command.letter));
        let mut buttons: Vec<_> =
            offered.map(|command| Button::new(command.letter, command.name)).collect();
        buttons.push(Button::new(keys::UNDO, "undo"));
        buttons.extend(self.session.future().first().map(|_| Button::new(keys::REDO, "redo")));
        buttons.extend(self.session.source.start.solver().map(|_| Button::new(keys::HINT, "hint")));
        if about.picture_file.is_some() {
            buttons.extend([Button::new(keys::SAVE, "save"), Button::new(keys::LOAD, "load")]);
        }
        buttons.extend([
            Button::new(keys::THREATS, "threats").lit(self.threats),
            Button::new(keys::HELP, "help"),
            Button::new(Key::Escape, self.way_back()),
            Button::new(keys::QUIT, "quit"),
            Button::new(keys::INSPECT, "inspect").lit(self.cursor.is_some()),
            Button::new(keys::RESTART, "restart"),
        ]);
        buttons.extend(now.solver().map(|_| Button::new(keys::SOLUTION, "solution")));
        buttons
    }

    fn way_back(&self) -> &'static str {
        match self.origin {
            Origin::Menu => "menu",
            Origin::Command => "leave",
            Origin::Editor => "editor",
        }
    }

    fn end_screen(&self, ending: Ending, cx: &Context) -> Dialog {
        let source = &self.session.source;
        let about = source.game.about();
        let mut lines = vec![Line::plain(&ending.reason)];
        let farewell = self.session.now().farewell().filter(|line| !ending.reason.contains(line));
        lines.extend(farewell.map(Line::plain));
        if let Some(outcome) = self.outcome() {
            let par =
                outcome.par.map(|par| Line::Figure(Figure::new("Par", counted(par, about.turn))));
            let result = |label, outcome: Outcome| {
                Line::Figure(Figure::new(label, outcome.summary(about.turn)))
            };
            lines.push(Line::plain(""));
            lines.extend((!source.is_run()).then(|| Line::Stars(outcome.stars())));
            lines.push(result("This time", outcome));
            lines.extend(par);
            let best = cx.progress.best(&source.key).filter(|best| *best != outcome);
            lines.extend(best.map(|best| result("Your best", best)));
            lines.extend(
                daily::result_line(source, &outcome).map(|line| Line::inked(Ink::Goal, line)),
            );
        }
        let onward = match (ending.won || source.is_run(), &self.next_level) {
            (false, _) => "try again",
            (true, Some(_)) => "next level",
            (true, None) => self.way_back(),
        };
        let mut buttons = vec![Button::new(Key::Enter, onward), Button::new(keys::UNDO, "undo")];
        if ending.won {
            buttons.push(Button::new(keys::RESTART, "restart"));
        } else {
            buttons.extend(source.start.solver().map(|_| Button::new(keys::HINT, "hint")));
            buttons.extend(about.picture_file.map(|_| Button::new(keys::LOAD, "load")));
        }
        buttons.extend([Button::new(keys::SHARE, "share"), Button::new(keys::EXPORT, "replay")]);
        buttons
            .extend((onward != self.way_back()).then(|| Button::new(Key::Escape, self.way_back())));
        buttons.push(Button::new(keys::QUIT, "quit"));
        let title = if ending.won {
            Remark::new(Ink::Good, "You win!")
        } else {
            Remark::new(Ink::Enemy, "You lose")
        };
        Dialog { title, lines, field: None, buttons, beside_board: true }
    }
}

fn forecast_line(forecast: Forecast) -> Line {
    let ink = match forecast.risk {
        Risk::Safe => Ink::Plain,
        Risk::Hurts => Ink::Fire,
        Risk::Kills => Ink::Enemy,
    };
    Line::Key(forecast.letter.into(), Remark::new(ink, forecast.text))
}
