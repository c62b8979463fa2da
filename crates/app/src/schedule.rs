//! When the app works, when it plays a timed move, and when a front end draws it.

use std::time::Duration;

use crate::App;

/// The time between frames while the app only works, so that a long search shows its progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// A front end calls [`Scheduler::advance`], draws if a frame is due, and then waits for input
/// until [`Scheduler::next_due`]. Times are from any fixed start, on a clock that never goes back.
#[derive(Default)]
pub struct Scheduler {
    frame_due: Option<Duration>,
    tick_due: Option<Duration>,
    midnight: Option<Duration>,
}

impl Scheduler {
    /// Does a slice of the app's work, and its next timed move if that is due.
    pub fn advance(&mut self, app: &mut App, now: Duration) {
        if app.check_date() {
            self.request_frame(now);
        }
        self.midnight = app.until_midnight().map(|wait| now + wait);
        if app.is_busy() {
            app.work();
            self.request_frame(if app.is_busy() { now + PROGRESS_INTERVAL } else { now });
        }
        if self.tick_due.take_if(|due| *due <= now).is_some() && app.pause().is_some() {
            app.tick();
            self.request_frame(now);
        }
        self.tick_due = app.pause().map(|pause| self.tick_due.unwrap_or(now + pause));
    }

    /// When there is next something to advance or draw. With none, only input brings a change.
    pub fn next_due(&self, app: &App) -> Option<Duration> {
        let work = app.is_busy().then_some(Duration::ZERO);
        [work, self.tick_due, self.frame_due, self.midnight].into_iter().flatten().min()
    }

    /// Asks for a frame at `due`, unless one is due sooner.
    pub fn request_frame(&mut self, due: Duration) {
        self.frame_due = Some(self.frame_due.map_or(due, |other| other.min(due)));
    }

    /// Whether to draw now. It is true once for each frame, so a hidden window stays idle.
    pub fn take_due_frame(&mut self, now: Duration) -> bool {
        self.frame_due.take_if(|due| *due <= now).is_some()
    }

    /// Records that a frame has been drawn, which meets every request so far.
    pub fn frame_drawn(&mut self) {
        self.frame_due = None;
    }
}

/// Does all of the app's work and timed moves without waiting, where nobody is watching.
pub fn settle(app: &mut App) {
    let (mut scheduler, mut now) = (Scheduler::default(), Duration::ZERO);
    while !app.has_quit() && (app.is_busy() || app.pause().is_some()) {
        scheduler.advance(app, now);
        scheduler.frame_drawn();
        now = now.max(scheduler.next_due(app).unwrap_or(now));
    }
}
