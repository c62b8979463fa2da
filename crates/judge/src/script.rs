//! The part of a case that stays within the scope, with the output that our line mode gives for it.

mod transcript;

use std::collections::BTreeSet;

use tilekeep_clash::level::Level;
use tilekeep_clash::piece::{Kind, Piece};
use tilekeep_clash::raid::Raid;
use tilekeep_clash::setup::{Setup, SetupError, on_board};
use tilekeep_clash::text::frames;
use tilekeep_clash::tiles::Spot;

use crate::command::Command;
use crate::house::{self, Leeway};
use crate::rule::{Rule, Scope};
use crate::turn::Turn;

/// How a board's top and bottom borders begin.
pub const BOARD_EDGE: &str = "+===+";

#[derive(Clone, Debug)]
pub struct Script {
    pub scope: Scope,
    pub steps: Vec<Step>,
    /// The steps' commands, one to a line, and a `q` if the game would otherwise go on.
    pub input: String,
    pub expected: Vec<Line>,
    /// Whether the output must end with `expected`, and not only begin with it.
    pub is_whole: bool,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub command: Command,
    pub rules: Vec<Rule>,
    /// Where the Barbarian stands after it, once play has begun.
    pub barbarian: Option<Spot>,
    leeway: Vec<Leeway>,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// With its line end.
    pub text: String,
    /// The line of the input that it answers, from 0.
    pub step: usize,
    /// If a house rule decides the line's wording, any line that contains this is accepted.
    pub must_hold: Option<&'static str>,
}

impl Script {
    /// Keeps `commands` up to the first that `scope` does not allow, or to the end of the game.
    /// `None` if that leaves no finished setup.
    pub fn new(commands: &[Command], scope: Scope) -> Option<Self> {
        let mut phase = Phase::Start;
        let mut steps: Vec<_> =
            commands.iter().map_while(|&next| phase.take(next, scope)).collect();
        let is_over = match phase {
            Phase::Start | Phase::Setup(_) | Phase::Hall(_) => return None,
            Phase::Play(_) => false,
            Phase::Over => true,
        };
        let mut input: String = steps.iter().map(|step| format!("{}\n", step.command)).collect();
        if !is_over {
            input += "q\n";
        }
        let is_setup_only = steps.iter().flat_map(|step| &step.rules).all(|rule| rule.stage() == 1);
        let mut expected = transcript::lines(&input);
        let full_length = expected.len();
        if is_setup_only {
            expected.truncate(expected.iter().position(|line| line.text == frames::GAMEPLAY)?);
        }
        for (index, step) in steps.iter_mut().enumerate() {
            step.leeway.drain(..).for_each(|leeway| loosen(&mut expected, index, leeway));
        }
        Some(Self { scope, steps, input, is_whole: expected.len() == full_length, expected })
    }

    pub fn commands(&self) -> Vec<Command> {
        self.steps.iter().map(|step| step.command).collect()
    }

    /// The rules used by the steps up to and including `last`.
    pub fn rules_until(&self, last: usize) -> BTreeSet<Rule> {
        self.steps
            .iter()
            .take(last.saturating_add(1))
            .flat_map(|step| step.rules.iter().copied())
            .collect()
    }
}

fn loosen(expected: &mut Vec<Line>, step: usize, leeway: Leeway) {
    match leeway {
        Leeway::Line { marker, keep } => {
            for line in expected.iter_mut().filter(|l| l.step == step && l.text.contains(marker)) {
                line.must_hold = Some(keep);
            }
        }
        Leeway::FinalBoard => {
            let board =
                expected.iter().position(|l| l.step == step && l.text.starts_with(BOARD_EDGE));
            expected.truncate(board.unwrap_or(expected.len()));
        }
    }
}

/// What the program is waiting for.
pub enum Phase {
    Start,
    Setup(Setup),
    Hall(Setup),
    Play(Box<Raid>),
    Over,
}

impl Phase {
    /// Carries out a command, unless it does not belong here or `scope` does not allow it.
    pub fn take(&mut self, command: Command, scope: Scope) -> Option<Step> {
        let mut step = Step { command, rules: Vec::new(), barbarian: None, leeway: Vec::new() };
        let mut worded = Vec::new();
        let mut next = None;
        step.rules = match (&mut *self, command) {
            (Self::Start, Command::Position(pos)) => {
                next = Spot::new(pos).map(|start| Self::Setup(Setup::new(start)));
                vec![if next.is_some() { Rule::Start } else { Rule::BadStart }]
            }
            (Self::Setup(setup), Command::End) => {
                next = Self::play(setup).or_else(|| Some(Self::Hall(setup.clone())));
                Vec::new()
            }
            (Self::Setup(setup), _) => {
                let mut changed = setup.clone();
                let rules = build(&mut changed, command)?;
                next = Some(Self::Setup(changed));
                rules
            }
            (Self::Hall(setup), Command::Position(pos)) => {
                let mut rules = build(setup, Command::Place(Kind::TownHall, pos))?;
                rules.push(Rule::MissingHall);
                next = Self::play(setup);
                rules
            }
            (Self::Play(raid), Command::Move(choice)) => {
                let turn = Turn::new(raid, choice);
                let rules = turn.rules(scope)?;
                worded = house::leeway_in_turn(&turn);
                step.barbarian = Some(turn.barbarian());
                let is_over = turn.after.outcome().is_some();
                next = Some(if is_over { Self::Over } else { Self::Play(Box::new(turn.after)) });
                rules
            }
            (Self::Play(raid), Command::Report(pos)) => {
                let at = Spot::new(pos);
                worded = at.map(|at| house::leeway_in_report(raid, at)).unwrap_or_default();
                let has_damage =
                    at.and_then(|at| raid.piece_entity(at)).is_some_and(|e| e.damage > 0);
                if has_damage { vec![Rule::Report, Rule::Credit] } else { vec![Rule::Report] }
            }
            (Self::Play(_), Command::Status) => vec![Rule::Status],
            (Self::Play(_), Command::Quit) => {
                next = Some(Self::Over);
                vec![Rule::Quit]
            }
            _ => return None,
        };
        if !step.rules.iter().all(|&rule| scope.includes(rule)) {
            return None;
        }
        for (rule, leeway) in worded {
            if scope.house { step.rules.push(rule) } else { step.leeway.push(leeway) }
        }
        if let Some(next) = next {
            *self = next;
        }
        Some(step)
    }

    fn play(setup: &Setup) -> Option<Self> {
        Level::new(setup.clone()).map(|level| Self::Play(Box::new(Raid::new(level))))
    }
}

/// Carries out a setup command, and gives the rules that it uses.
fn build(setup: &mut Setup, command: Command) -> Option<Vec<Rule>> {
    let (rule, done) = match command {
        Command::Place(kind, pos) => {
            let rule = if kind == Kind::Wizard { Rule::Wizard } else { Rule::Place };
            (rule, on_board(pos).and_then(|at| setup.place(at, Piece::new(kind))))
        }
        Command::Walls(pos, heading, length @ 1..) => {
            (Rule::WallLine, on_board(pos).and_then(|at| setup.place_walls(at, heading, length)))
        }
        Command::RaiseBarbarian(levels) => (Rule::RaiseBarbarian, setup.raise_barbarian(levels)),
        Command::Raise(pos, levels) => {
            (Rule::RaisePiece, on_board(pos).and_then(|at| setup.raise(at, levels)))
        }
        _ => return None,
    };
    Some(match done {
        Ok(()) => vec![rule],
        Err(_) if matches!(rule, Rule::RaiseBarbarian | Rule::RaisePiece) => {
            vec![Rule::RaiseRefused]
        }
        Err(SetupError::OffBoard) => vec![rule, Rule::OffBoard],
        Err(SetupError::Occupied) => vec![rule, Rule::Occupied],
        Err(_) => vec![rule, Rule::SecondHall],
    })
}
