//! Doing what a screen asks for: moving through the stack, asking a question, writing a file.

use tilekeep_library::file_write::FileWrite;

use super::{App, Layer, build};
use crate::action::{Action, Scope};
use crate::context::{Context, sentence};
use crate::input::Input;
use crate::question::{Answer, OnAnswer, Question};
use crate::route::{Place, Route};
use crate::screens::{Next, Screen};

impl App {
    pub(super) fn top(&self) -> &dyn Screen {
        &*self.layers[self.layers.len() - 1].screen
    }

    fn ask_top<T>(&mut self, ask: impl FnOnce(&mut dyn Screen, &mut Context) -> T) -> T {
        let top = self.layers.len() - 1;
        ask(&mut *self.layers[top].screen, &mut self.cx)
    }

    pub(super) fn on_top(&mut self, act: impl FnOnce(&mut dyn Screen, &mut Context) -> Next) {
        let next = self.ask_top(act);
        if let Err(why) = self.go(next) {
            self.cx.warn(why);
        }
    }

    /// Lists a menu's entries anew. Not under a question, which is about the selected one.
    pub(super) fn relist(&mut self) {
        if self.question.is_none() && !self.quit && matches!(self.top().scope(), Scope::Menu) {
            self.on_top(|screen, cx| screen.enter(cx));
        }
    }

    /// Shows something that came from outside, in place of any question, and says if it could.
    /// If it is to stand `alone`, leaving it ends the program.
    pub(super) fn show_opened(&mut self, route: Result<Route, String>, alone: bool) -> bool {
        match (route.and_then(|route| self.build(route)), &mut self.question) {
            (Ok(None), _) => {}
            (Ok(Some(layer)), question) => {
                *question = None;
                self.layers.retain(|_| !alone);
                self.push(layer);
                return true;
            }
            (Err(why), Some(question)) => question.error = Some(sentence(&why)),
            (Err(why), None) => self.cx.warn(why),
        }
        false
    }

    fn build(&mut self, route: Route) -> Result<Option<Layer>, String> {
        let place = route.place();
        Ok(build::screen(&mut self.cx, route)?.map(|screen| Layer { place, screen }))
    }

    fn push(&mut self, layer: Layer) {
        // A game that is continued from the first menu goes back to the list that it began from.
        if let ([_], Some(Place::Save(_)), Some(list)) =
            (&self.layers[..], &layer.place, layer.screen.list())
            && let Ok(Some(list)) = self.build(Place::List(list.clone()).into())
        {
            self.push(list);
        }
        self.layers.push(layer);
        self.on_top(|screen, cx| screen.enter(cx));
    }

    pub(super) fn go(&mut self, next: Next) -> Result<(), String> {
        // Each level starts in the view that suits it.
        if matches!(next, Next::Replace(_)) || matches!(self.top().scope(), Scope::Menu) {
            self.switched = false;
        }
        match next {
            Next::Stay => {}
            Next::Ask(question) => self.question = Some(question),
            Next::Write(write) => return self.write_or_ask(write),
            Next::Downloaded(path) => return self.written(path),
            Next::Push(route) => match self.build(route)? {
                Some(layer) => self.push(layer),
                None => self.relist(),
            },
            Next::Replace(route) => {
                if let Some(layer) = self.build(route)? {
                    self.close_top();
                    self.push(layer);
                }
            }
            Next::Back if self.layers.len() > 1 => {
                self.close_top();
                self.cx.closing_line = None;
                self.cx.reload_results();
                self.on_top(|screen, cx| screen.enter(cx));
            }
            Next::Back | Next::Quit => {
                self.close();
                self.quit = true;
                if self.cx.browser.is_some() {
                    self.stay();
                }
            }
        }
        Ok(())
    }

    fn write_or_ask(&mut self, write: FileWrite) -> Result<(), String> {
        let Some(loss) = write.loss.clone() else { return self.write(&write) };
        self.question = Some(Question::replacing(&loss, write));
        Ok(())
    }

    fn write(&mut self, write: &FileWrite) -> Result<(), String> {
        write.write(&mut *self.cx.files)?;
        self.written(write.path.clone())
    }

    fn written(&mut self, path: String) -> Result<(), String> {
        self.tell(Answer::Written(path))
    }

    fn tell(&mut self, answer: Answer) -> Result<(), String> {
        self.ask_top(|screen, cx| screen.answer(answer, cx)).and_then(|next| self.go(next))
    }

    fn close_top(&mut self) {
        if let Some(mut layer) = self.layers.pop() {
            layer.screen.close(&mut self.cx);
        }
    }

    /// Quits, unless a screen has work that would be dropped: then that one asks first.
    pub(super) fn leave_all(&mut self) {
        let must_ask = |layer: &Layer| layer.screen.asks_before_quitting(&self.cx);
        let Some(at) = self.layers.iter().rposition(must_ask) else {
            return self.on_top(|_, _| Next::Quit);
        };
        while self.layers.len() > at + 1 {
            self.close_top();
        }
        self.on_top(|screen, cx| screen.act(Action::Quit, cx));
    }

    pub(super) fn answer(&mut self, input: Input) {
        let action = self.action_for(&input);
        let Some(mut question) = self.question.take() else { return };
        let typed = question.edit(&input);
        let answer = match action.filter(|_| !typed) {
            Some(Action::Quit) => return self.leave_all(),
            Some(Action::Back) => return,
            action => action.and_then(|action| question.answer(action)),
        };
        let done = answer.and_then(|answer| match &question.on_answer {
            OnAnswer::Tell => Some(self.tell(answer)),
            OnAnswer::Write(write) => Some(self.write(write)),
            OnAnswer::Copy(text) => {
                self.copy = Some(text.clone());
                None
            }
        });
        match done {
            Some(Ok(())) => return,
            Some(Err(why)) => question.error = Some(sentence(&why)),
            None => {}
        }
        self.question = Some(question);
    }
}
