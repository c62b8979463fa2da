//! A run as a person meets it: the panel, the questions and the recap.

mod forecast;
mod line;
mod looks;
mod narrate;
mod scene;
mod words;

use tilekeep_engine::grid::Pos;
use tilekeep_engine::play::{Answer, Choice, Click, Presentation};
use tilekeep_engine::report::Report;
use tilekeep_engine::rules::{Outcome, Rules};
use tilekeep_engine::scene::{Figure, Forecast, Mark, Overlay, Scene, Threat};

pub use line::print;
pub use looks::LEGEND;
use words::listed;

use crate::boon::Boon;
use crate::dungeon::{Depth, FLOORS, ROOMS};
use crate::event::{Event, Refusal};
use crate::item::Item;
use crate::moves::{GO, Move, OPTIONS, WAIT};
use crate::prize::Prize;
use crate::run::{Mode, Order, Run};
use crate::square::{Square, Squares};

impl Run {
    fn boons_figure(&self) -> Option<Figure> {
        let names = listed(self.fight.hero.boons.iter().map(Boon::name));
        (!names.is_empty()).then(|| Figure::new("Boons", names))
    }

    fn pack_figure(&self) -> Option<Figure> {
        let held = Item::ALL.into_iter().zip(self.fight.hero.pack).filter(|&(_, count)| count > 0);
        let names = listed(held.map(|(item, count)| format!("{} x{count}", item.look().name)));
        (!names.is_empty()).then(|| Figure::new("Pack", names))
    }

    fn answers(&self) -> Vec<Answer> {
        let answer = |(index, letter): (usize, char)| {
            let (name, about) = match (self.mode, self.doors[index], self.offers[index]) {
                (Mode::Doors, Some(plan), _) => {
                    let (prize, room) = (plan.prize, plan.hint());
                    let about = match prize {
                        Prize::Gold(_) | Prize::Hoard(_) => format!("{}. A {room}.", prize.name()),
                        _ => format!("{} A {room}.", prize.about()),
                    };
                    (prize.look().name.into(), about)
                }
                (Mode::Shop, _, Some(ware)) => {
                    (ware.name(), format!("{} gold. {}", ware.price(), ware.about()))
                }
                (_, _, offer) => (offer?.name(), offer?.about().into()),
            };
            Some(Answer { letter, name, about })
        };
        OPTIONS.into_iter().enumerate().filter_map(answer).collect()
    }
}

impl Presentation for Run {
    fn narrate(&self, events: &[Event]) -> Report {
        narrate::report(self, events)
    }

    fn summary(&self) -> String {
        let (hero, floor) = (&self.fight.hero, self.depth.floor);
        match (self.outcome(), hero.tally.last_wound) {
            (Some(Outcome::Won), _) => format!("You climb into daylight with {} gold.", hero.gold),
            (Some(Outcome::Lost), Some(cause)) => {
                format!("{cause} killed you on floor {floor}, with {} gold.", hero.gold)
            }
            _ => String::new(),
        }
    }

    fn level_text(&self) -> String {
        String::new()
    }

    fn figures(&self) -> Vec<Figure> {
        let (hero, Depth { floor, room }) = (&self.fight.hero, self.depth);
        let charge = |turns| if turns == 0 { "ready".into() } else { format!("in {turns}") };
        let spear = match hero.spear.map(|at| self.fight.monster_at(at)) {
            None => "in hand".into(),
            Some(None) => "thrown".into(),
            Some(Some(monster)) => format!("under {}", monster.kind),
        };
        let figures = [
            Figure::gauge("Health", hero.health.into(), hero.full_health.into()),
            Figure::new("Shove", charge(hero.shove_in)),
            Figure::new("Leap", charge(hero.leap_in)),
            Figure::new("Gold", hero.gold),
            Figure::new("Spear", spear),
            Figure::new("Floor", format!("{floor}/{FLOORS}, room {room}/{ROOMS}")),
        ];
        figures.into_iter().chain(self.pack_figure()).chain(self.boons_figure()).collect()
    }

    fn is_open(&self, pos: Pos) -> bool {
        let at = Square::at(pos);
        self.fight.ground.plain().has(at) && self.fight.monster_at(at).is_none()
    }

    fn forecasts(&self) -> Vec<Forecast> {
        if self.outcome().is_some() { Vec::new() } else { forecast::forecasts(self) }
    }

    fn threats(&self) -> Vec<(Pos, Threat)> {
        let dangers = Squares::INSIDE.iter().map(|at| (at.pos(), self.fight.danger(at)));
        let marked = dangers.filter(|&(_, damage)| damage > 0);
        marked.map(|(pos, damage)| (pos, Threat::Damage(damage.into()))).collect()
    }

    fn shows_threats(&self) -> bool {
        true
    }

    fn marks(&self) -> Vec<(Pos, Mark)> {
        forecast::marks(self)
    }

    fn overlays(&self) -> Vec<(Overlay, &'static str)> {
        vec![
            (
                Overlay::Threat(Threat::Damage(2)),
                "Whoever is here after your move takes this much.",
            ),
            (Overlay::Mark(Mark::Aim), "A shove, leap or throw can be aimed here."),
            (Overlay::Mark(Mark::Link), "A push would end here."),
        ]
    }

    /// A door is pressed on the board, and a boon or a ware in its dialog.
    fn has_command(&self, letter: char) -> bool {
        !matches!(Move::of(letter), Some(Move::Option(_)))
    }

    fn click(&self, pos: Pos) -> Click {
        let (at, hero) = (Square::at(pos), self.fight.hero.at);
        let is_order = |letter, order| self.order(letter) == Ok(order);
        if let Mode::Aiming(verb) = self.mode {
            let is_in_line = at != hero && (pos.row == hero.pos().row || pos.col == hero.pos().col);
            return Click::Move(if is_in_line {
                hero.way_to(at).letter()
            } else {
                verb.command().letter
            });
        }
        let fighting = !self.fight.is_won();
        let is_far_monster = self.fight.monster_at(at).is_some() && !hero.beside().has(at);
        match self.exit_at(at) {
            Some(door) if is_order(OPTIONS[door], Order::Leave(door)) => Click::Move(OPTIONS[door]),
            Some(door) if is_order(GO, Order::Leave(door)) => Click::Move(GO),
            Some(_) if fighting => Click::Refused(Refusal::Barred.to_string()),
            None if is_order(GO, Order::Fetch(at)) => Click::Move(GO),
            None if at == hero && fighting => Click::Move(WAIT),
            // Every step is a turn, so a walk up to a monster is seldom what a tap means.
            None if is_far_monster => {
                let lines = self.describe(pos);
                Click::Refused(format!("{}: {}", lines[0], lines[1..].join(" ")))
            }
            _ => Click::Walk,
        }
    }

    fn pending(&self) -> Option<(char, String)> {
        let Mode::Aiming(verb) = self.mode else { return None };
        Some((verb.command().letter, format!("{verb:?} which way?")))
    }

    fn choice(&self) -> Option<Choice> {
        let hero = &self.fight.hero;
        let health = format!("{}/{} health", hero.health, hero.full_health);
        let (title, decline) = match self.mode {
            Mode::Free | Mode::Aiming(_) => return None,
            Mode::Doors => (format!("Which door? ({health})"), Some(GO)),
            Mode::Shop => (format!("Pedlar ({} gold, {health})", hero.gold), Some(GO)),
            Mode::Shrine | Mode::Stairs => ("Pick a boon".into(), None),
        };
        Some(Choice { title, answers: self.answers(), decline })
    }

    fn stage(&self) -> Option<String> {
        Some(format!("floor {}", self.depth.floor))
    }

    fn recap(&self) -> Vec<Figure> {
        let (tally, Depth { floor, room }) = (self.fight.hero.tally, self.depth);
        let figures = [
            Figure::new("Reached", format!("floor {floor}, room {room}")),
            Figure::new("Slain", format!("{}, {} by tricks", tally.slain, tally.tricks)),
            Figure::new("Lost", format!("{} health", tally.wounds)),
        ];
        let spent =
            (tally.spent > 0).then(|| Figure::new("Spent", format!("{} gold", tally.spent)));
        figures.into_iter().chain(spent).chain(self.boons_figure()).collect()
    }
}
