//! Random games, steered towards the late rules.
//!
//! A base is crowded around the Barbarian, so that things happen at once. Each move is then picked
//! by trying all of them with the real rules, and favouring any that uses a late rule which this
//! game has not used yet.

use std::collections::BTreeSet;

use tilekeep_clash::moves::Move;
use tilekeep_clash::piece::Kind;
use tilekeep_clash::raid::Raid;
use tilekeep_clash::setup::Heading;
use tilekeep_clash::tiles::{BOARD, Spot, Tiles};
use tilekeep_clash::troop::Troop;
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::random::Dice;

use crate::command::Command;
use crate::leeway::Doubt;
use crate::phase::Phase;
use crate::rule::{Rule, Scope};
use crate::script::Script;
use crate::step::Step;
use crate::turn::{Ruling, Turn};

/// The stages of successive cases, as far as the scope allows.
const STAGES: [u8; 10] = [4, 3, 4, 2, 4, 3, 4, 1, 4, 4];

/// The same seed, number and scope give the same case.
pub fn script(seed: u64, number: usize, scope: Scope) -> Script {
    let scope =
        Scope { step: Step::last_of(STAGES[number % STAGES.len()]).min(scope.step), ..scope };
    let dice = Dice::new(Dice::new(seed).next_u64().wrapping_add(number as u64));
    let mut game =
        Game { dice, scope, phase: Phase::Start, commands: Vec::new(), used: BTreeSet::new() };
    let start = game.start();
    if scope.step >= Step::PLACING {
        let moves = game.set_up(start);
        game.play(moves);
    }
    Script::new(&game.commands, scope).expect("its setup is finished")
}

struct Game {
    dice: Dice,
    scope: Scope,
    phase: Phase,
    commands: Vec<Command>,
    used: BTreeSet<Rule>,
}

impl Game {
    /// Adds a command, if it belongs here and the scope allows it.
    fn send(&mut self, command: Command) {
        if let Some(sent) = self.phase.take(command, self.scope) {
            self.commands.push(command);
            self.used.extend(sent.rules);
        }
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        self.dice.pick(choices).expect("there is a choice")
    }

    /// A position within `range` of `centre`, which is seldom off the board.
    fn near(&mut self, centre: Pos, range: i32) -> Pos {
        let mut shift = || self.dice.between(-range..=range);
        let pos = Pos::new(centre.row + shift(), centre.col + shift());
        if self.dice.percent(if self.scope.step.stage == 1 { 70 } else { 97 }) {
            BOARD.clamp(pos)
        } else {
            pos
        }
    }

    fn start(&mut self) -> Pos {
        let mut start = Pos::default();
        while matches!(self.phase, Phase::Start) {
            start = self.near(Pos::new(5, 4), if self.scope.step.stage == 1 { 7 } else { 5 });
            self.send(Command::Position(start));
        }
        start
    }

    /// Sends the setup, and gives the moves that its game should open with.
    fn set_up(&mut self, start: Pos) -> Vec<Move> {
        let wants_king = self.scope.includes(Rule::King) && self.dice.percent(55);
        let levels = match self.dice.below(3) {
            _ if wants_king => self.one_of(&[4, 4, 5, 6, 7, 8, 8, 9, 10]),
            0 => self.one_of(&[-1, 0, 3, 4, 8, 9, 17, 20]),
            _ => self.dice.between(1..=17),
        };
        self.send(Command::RaiseBarbarian(levels));
        let mut opening = Vec::new();
        if wants_king {
            // One Bomb takes a little over half of his health.
            let way = self.one_of(&[Direction::Right, Direction::Down, Direction::Left]);
            self.send(Command::Place(Kind::Bomb, start.step(way)));
            self.send(Command::Raise(start.step(way), 8 + levels));
            opening.push(Move::Step(way));
        }
        if self.dice.percent(90) {
            let at = self.near(start, 5);
            self.place(Kind::TownHall, at);
        }
        for _ in 0..self.one_of(&[0, 0, 1, 1, 2, 3]) {
            let (first, heading) = (self.near(start, 3), self.one_of(&Heading::ALL));
            let length = self.dice.below(5) + 1;
            self.send(Command::Walls(first, heading, length));
        }
        let wizards = if wants_king { [0, 0, 1, 1] } else { [1, 1, 2, 3] };
        for _ in 0..self.one_of(&wizards) {
            let at = self.near(start, 3);
            self.place(Kind::Wizard, at);
        }
        let spread = if wants_king || self.scope.step.stage == 2 { 5 } else { 3 };
        for _ in 0..self.dice.between(1..=8) {
            use Kind::{ArcherTower, Bomb, BombTower, Cannon, TownHall, Wall};
            let kind = self.one_of(&[
                Cannon,
                Cannon,
                ArcherTower,
                ArcherTower,
                BombTower,
                BombTower,
                Bomb,
                Wall,
                Wall,
                TownHall,
            ]);
            let at = self.near(start, spread);
            self.place(kind, at);
        }
        self.send(Command::End);
        // Before the step that asks for a missing Town Hall, `e` is not sent without one.
        while matches!(self.phase, Phase::Setup(_)) {
            let at = self.near(start, 6);
            self.place(Kind::TownHall, at);
            self.send(Command::End);
        }
        while matches!(self.phase, Phase::Hall(_)) {
            let at = self.near(start, 6);
            self.send(Command::Position(at));
        }
        opening
    }

    fn place(&mut self, kind: Kind, at: Pos) {
        self.send(Command::Place(kind, at));
        if self.dice.percent(35) {
            let levels = self.one_of(&[0, 1, 1, 1, 2, 2, 3, 4, 6, 9, 17, 18]);
            self.send(Command::Raise(at, levels));
        }
    }

    fn play(&mut self, opening: Vec<Move>) {
        opening.into_iter().for_each(|choice| self.send(Command::Move(choice)));
        for left in (0..self.dice.between(6..=30)).rev() {
            let Some(choice) = self.choose(left < 4) else { break };
            self.send(Command::Move(choice));
            if self.dice.percent(50) {
                self.send(Command::Status);
            }
            for _ in 0..2 {
                let Some(at) = self.worth_a_report().filter(|_| self.dice.percent(50)) else {
                    break;
                };
                self.send(Command::Report(at));
            }
        }
        // A wrong total is printed only in a status or a report, so ask for them all.
        self.send(Command::Status);
        let buildings = self.raid().map_or(Tiles::NONE, |raid| raid.level.buildings());
        buildings.into_iter().for_each(|at| self.send(Command::Report(at.pos())));
    }

    fn raid(&self) -> Option<&Raid> {
        if let Phase::Play(raid, _) = &self.phase { Some(raid) } else { None }
    }

    fn choose(&mut self, may_end: bool) -> Option<Move> {
        let raid = self.raid()?;
        let weights = Move::CLASSIC.map(|choice| self.appeal(&Turn::new(raid, choice), may_end));
        let total = weights.iter().sum();
        let mut roll = (total > 0).then(|| self.dice.below(total))?;
        let chosen = weights.iter().position(|&weight| {
            let is_chosen = roll < weight;
            roll = roll.saturating_sub(weight);
            is_chosen
        });
        chosen.map(|index| Move::CLASSIC[index])
    }

    fn appeal(&self, turn: &Turn, may_end: bool) -> u32 {
        let Some(Ruling { rules, doubt, .. }) = turn.ruling(self.scope) else { return 0 };
        if turn.after.outcome().is_some() {
            return if may_end { 200 } else { 1 };
        }
        if doubt == Doubt::Game && !may_end {
            return 0;
        }
        let worth = |rule: Rule| match (rule, self.used.contains(&rule)) {
            (Rule::King, _) => 400,
            (Rule::Jump, _) => 100,
            (Rule::Shield, _) => 6,
            (Rule::Attack | Rule::Rubble | Rule::Chain, _) => 15,
            _ if turn.refusal.is_some() => 0,
            (_, false) => 4 * u32::from(rule.step().stage).pow(2),
            (_, true) => 1,
        };
        let buildings = turn.before.state.buildings(&turn.before.level);
        let distance =
            |from: Spot| buildings.into_iter().map(|to| from.pos().steps_to(to.pos())).min();
        let approaches = distance(turn.barbarian()) < distance(turn.before.state.barbarian().at);
        1 + 8 * u32::from(approaches) + rules.into_iter().map(worth).sum::<u32>()
    }

    /// The Angry Barbarian, a Fire, a piece near the Barbarian, or any tile there.
    fn worth_a_report(&mut self) -> Option<Pos> {
        let Raid { state, level, .. } = self.raid()?;
        let here = state.barbarian().at;
        let pieces = (state.base.standing | level.buildings()) & here.within(3);
        let angry = state.fighter(Troop::Angry).map_or(Tiles::NONE, |angry| Tiles::of(angry.at));
        let groups = [angry, angry, state.fire.tiles(), pieces, pieces];
        let group = Vec::from_iter(self.one_of(&groups));
        Some(self.dice.pick(&group).map_or_else(|| self.near(here.pos(), 1), Spot::pos))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules_of(script: &Script) -> BTreeSet<Rule> {
        script.rules_until(usize::MAX)
    }

    #[test]
    fn a_few_hundred_games_call_on_nearly_every_fixed_rule_several_times() {
        let scope = Scope { step: Step::LAST, house: false };
        let games = Vec::from_iter((0..300).map(|number| rules_of(&script(0, number, scope))));
        // Quitting is how a script ends, and a jump towards Fire is left to the directed cases.
        let rare = [Rule::Quit, Rule::JumpOntoFire];
        for rule in Rule::ALL.iter().filter(|&&rule| scope.includes(rule) && !rare.contains(&rule))
        {
            let count = games.iter().filter(|rules| rules.contains(rule)).count();
            assert!(count >= 3, "{rule:?} is in {count} games");
        }
    }

    #[test]
    fn a_step_shows_nothing_of_the_later_ones() {
        let firsts = [
            ("1.2", "cannot start"),
            ("1.3", "setup commands"),
            ("1.4", "[#]"),
            ("1.5", "Invalid"),
            ("1.5", "Town Hall"),
            ("2.1", "Gameplay"),
            ("2.2", ":::"),
            ("2.3", "Health"),
            ("2.4", "Invalid level"),
            ("2.5", "VICTORY"),
            ("3.2", "Slain"),
            ("3.3", "Ability"),
            ("4.1", "~$~"),
            ("4.2", "threshold"),
        ];
        for step in Step::all() {
            for number in 0..30 {
                let script = script(7, number, Scope { step, house: true });
                let shown = script.expected_text();
                for (first, words) in firsts {
                    let is_built = step >= first.parse().unwrap();
                    assert!(is_built || !shown.contains(words), "{step}: {}", script.input);
                }
            }
        }
    }

    #[test]
    fn every_game_is_ended_and_fits_the_smallest_pipe() {
        for number in 0..200 {
            let script = script(1, number, Scope { step: Step::LAST, house: true });
            let ends =
                [Rule::Victory, Rule::Defeat].iter().any(|end| rules_of(&script).contains(end));
            assert_ne!(ends, script.input.ends_with("\nq\n"), "{}", script.input);
            assert!(script.input.len() < 4096);
        }
    }
}
