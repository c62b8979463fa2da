//! A quest as the full-screen game shows it.

use tilekeep_engine::grid::{Direction, Pos, Size};
use tilekeep_engine::play::{Click, Presentation, Snapshot};
use tilekeep_engine::report::{Effect, Remark, Report};
use tilekeep_engine::scene::{
    Figure, Forecast, Ink, Look, Mark, Overlay, Scene, Sprite, Threat, Tile,
};
use tilekeep_engine::text::counted;

use crate::forecast::{ChestFate, reply_in_words};
use crate::idea::idea;
use crate::piece::{Kind, Piece};
use crate::quest::Quest;
use crate::rules::{Event, Fate, WAIT};

impl Quest {
    fn has_monster(&self, is_wanted: impl Fn(Kind) -> bool) -> bool {
        self.start().monsters.iter().any(|monster| is_wanted(monster.kind))
    }

    /// What inspecting says of where the hunter on `pos` goes after each move.
    fn hunters_remarks(&self, pos: Pos) -> impl Iterator<Item = String> {
        self.steps().filter_map(move |step| {
            let reply = reply_in_words(self.replies_to(step).iter().find(|it| it.0 == pos)?);
            let yours = step.map_or("wait".into(), |way| format!("go {}", way.name()));
            Some(format!("If you {yours}: {reply}."))
        })
    }

    /// What inspecting says of what the wanderers will do, or of the odds if those are hidden.
    fn wanderers_remark(&self, pos: Pos) -> Option<String> {
        let maze = &self.state.maze;
        match (maze.piece(pos), self.dice_revealed) {
            (Piece::Monster(Kind::Wanderer), true) => {
                let steps = self.next_steps_of(pos).map(|way| way.map_or("stay", Direction::name));
                let lead = if self.is_hunt { "If you wait" } else { "Next" };
                Some(format!("{lead}: {}.", steps.join(", ")))
            }
            (Piece::Chest, true) if !self.is_hunt => {
                let rounds = |count| counted(count as u64, "round");
                Some(match self.fate_of_chest(pos) {
                    ChestFate::FallsIn(count) => format!("You have {} to reach it.", rounds(count)),
                    ChestFate::StandsFor(count) => format!("It lasts {} or more.", rounds(count)),
                })
            }
            (Piece::Monster(_), _) | (_, true) => None,
            _ => {
                let odds = maze.wanderer_odds(pos);
                (odds > 0).then(|| format!("{odds}% that a monster steps here."))
            }
        }
    }

    fn log_chests(&self, destroyed: &[Pos], report: &mut Report) {
        match destroyed {
            [] => return,
            [at] => report.say(Ink::Enemy, format!("A monster destroys the chest at {at}.")),
            _ => report.say(Ink::Enemy, format!("Monsters destroy {} chests.", destroyed.len())),
        }
        if self.state.maze.chests.len() == 0 {
            report.say(Ink::Enemy, "No chest is left.");
        }
    }
}

impl Scene for Quest {
    fn size(&self) -> Size {
        self.state.maze.size()
    }

    fn tile(&self, pos: Pos) -> Tile {
        self.state.maze.tile(pos)
    }

    fn focus(&self) -> Pos {
        self.state.maze.player
    }

    fn outside(&self) -> Option<Sprite> {
        Some(crate::scene::OUTSIDE)
    }

    fn describe(&self, pos: Pos) -> Vec<String> {
        let mut lines = self.state.maze.describe(pos);
        if self.state.fate.is_none() {
            lines.extend(self.wanderers_remark(pos));
            lines.extend(self.hunters_remarks(pos));
        }
        lines
    }
}

impl Presentation for Quest {
    fn narrate(&self, events: &[Event]) -> Report {
        let (mut report, mut destroyed) = (Report::default(), Vec::new());
        for &event in events {
            match event {
                Event::Waited => report.say(Ink::Faint, "You wait."),
                Event::Stopped => report.say(Ink::Faint, "The way is shut, so you wait."),
                Event::PlayerStepped { from, to }
                | Event::BoulderPushed { from, to }
                | Event::MonsterMoved { from, to, .. } => {
                    report.show(Effect::Step { from, to });
                }
                Event::ChestDestroyed { at } => {
                    report.show(Effect::Destroyed { at });
                    destroyed.push(at);
                }
            }
        }
        self.log_chests(&destroyed, &mut report);
        let at = self.focus();
        let (ink, effect) = match self.state.fate {
            None => return report,
            Some(Fate::Won) => (Ink::Good, Effect::Gain { at, amount: 0 }),
            Some(_) => (Ink::Enemy, Effect::Destroyed { at }),
        };
        report.show(effect);
        report.say(ink, self.summary());
        report
    }

    fn summary(&self) -> String {
        let at = self.focus();
        let monster = self.state.maze.piece(at).noun();
        match self.state.fate {
            Some(Fate::Won) => "The treasure is yours!".into(),
            Some(Fate::WalkedIntoMonster) => format!("You walked into the {monster} at {at}."),
            Some(Fate::Caught) => format!("A {monster} stepped onto you at {at}."),
            None => String::new(),
        }
    }

    fn level_text(&self) -> String {
        self.start().text()
    }

    fn figures(&self) -> Vec<Figure> {
        let maze = &self.state.maze;
        let mut figures = vec![Figure::new("Chests", maze.chests.len())];
        let monsters = maze.monsters.len();
        figures.extend((monsters > 0).then(|| Figure::new("Monsters", monsters)));
        figures
    }

    fn forecasts(&self) -> Vec<Forecast> {
        self.steps().filter_map(|step| self.forecast(step)).collect()
    }

    fn threats(&self) -> Vec<(Pos, Threat)> {
        self.threatened_tiles().into_iter().map(|pos| (pos, Threat::Reach)).collect()
    }

    fn replies(&self) -> Vec<(Pos, Mark)> {
        let marks = |step| {
            let moves = self.replies_to(step).into_iter().filter(|(from, to)| from != to);
            moves.map(move |(_, to)| (to, Mark::Reply(step)))
        };
        self.steps().flat_map(marks).collect()
    }

    fn marks(&self) -> Vec<(Pos, Mark)> {
        self.next_steps().into_iter().map(|(pos, way)| (pos, Mark::Arrow(way))).collect()
    }

    fn overlays(&self) -> Vec<(Overlay, &'static str)> {
        let threat = match self.shows_replies() {
            true => "A monster would catch you here.",
            false => "A monster may get here.",
        };
        let has_replies = self.shows_replies() && self.has_monster(|kind| kind == Kind::Hunter);
        let marks = [
            (
                self.dice_revealed,
                Mark::Arrow(Direction::Right),
                "This monster steps that way next.",
            ),
            (
                has_replies,
                Mark::Reply(Some(Direction::Up)),
                "A hunter ends here if you step that way.",
            ),
            (has_replies, Mark::Reply(None), "It ends here if you wait."),
        ];
        let marks = marks.map(|(shown, mark, text)| shown.then_some((Overlay::Mark(mark), text)));
        let threat = self.has_monster(|_| true).then_some((Overlay::Threat(Threat::Reach), threat));
        threat.into_iter().chain(marks.into_iter().flatten()).collect()
    }

    fn has_rule(&self, rule: &str) -> bool {
        match rule {
            crate::ROUND => self.has_monster(|_| true),
            crate::WANDERERS => self.has_wanderers,
            crate::HUNTERS => self.has_monster(|kind| kind == Kind::Hunter),
            crate::SENTRIES => self.has_monster(|kind| matches!(kind, Kind::Sentry(_))),
            crate::BOULDERS => !self.start().boulders.is_empty(),
            _ => true,
        }
    }

    fn has_look(&self, look: &Look) -> bool {
        match Piece::ALL.into_iter().find(|piece| piece.look() == look) {
            Some(Piece::Monster(Kind::Sentry(way))) => self.has_monster(|kind| {
                kind == Kind::Sentry(way) || kind == Kind::Sentry(way.opposite())
            }),
            Some(Piece::Monster(wanted)) => self.has_monster(|kind| kind == wanted),
            Some(Piece::Boulder) => !self.start().boulders.is_empty(),
            _ => true,
        }
    }

    fn has_command(&self, _: char) -> bool {
        self.is_hunt
    }

    fn click(&self, pos: Pos) -> Click {
        if self.is_hunt && pos == self.focus() { Click::Move(WAIT) } else { Click::Walk }
    }

    fn reveal_dice(&mut self) {
        self.dice_revealed = self.has_wanderers;
    }

    fn dead_end(&self) -> Option<String> {
        let is_gone = self.state.maze.chests.len() == 0 && self.start().chests.len() > 0;
        is_gone.then(|| "The last chest is gone, so this maze can no longer be won.".into())
    }

    fn idea(&self, plan: &str) -> Option<Remark> {
        Some(Remark::new(Ink::Good, idea(&self.state, plan)))
    }

    fn snapshot(&self) -> Option<Snapshot> {
        let mut dice = self.state.dice;
        Some(Snapshot { text: self.state.maze.text(), next_seed: dice.next_u64() })
    }
}
