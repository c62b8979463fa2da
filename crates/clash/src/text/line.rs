//! Line mode: the setup phase and the game, printed byte for byte as the classic program does.

use std::collections::VecDeque;
use std::io::{self, Write};

use tilekeep_engine::findings::Findings;
use tilekeep_engine::line::Console;

use super::dialogue::{Dialogue, Reply, TITLE};
use super::frames;
use super::scanner::{Scanner, Stop, is_separator};
use crate::event::Event;
use crate::level::Level;
use crate::moves::{Move, Refusal};
use crate::raid::Raid;
use crate::setup::{SetupError, on_board};
use crate::state::State;

/// Plays `level`, or else one whose setup is typed. It ends with the game or with the input.
pub fn line_mode(level: Option<&str>, console: &mut Console) -> io::Result<()> {
    let mut input = Scanner::new(Keyboard { console, queued: VecDeque::new(), ended: None });
    let mut dialogue = Dialogue::default();
    let mut titles = 0;
    let mut file = level.map(Scanner::of_file);
    write!(input.out(), "{}{}", frames::WELCOME, frames::ASK_START)?;
    let level = loop {
        let reply = match &mut file {
            Some(file) => dialogue.advance(file),
            None => dialogue.advance(&mut input),
        };
        match reply {
            Ok(Reply::Title) if titles < Findings::MOST_SHOWN => {
                titles += 1;
                let line = file.as_ref().map_or(1, |file| file.command().line);
                input
                    .source
                    .console
                    .complain(format!("warning: line {line}: {TITLE} (skipped)"))?;
            }
            Ok(reply) => {
                if let Some(level) = answer(reply, &dialogue, input.out())? {
                    break level;
                }
            }
            Err(Stop::Malformed(fault)) => input.source.console.complain(fault)?,
            Err(Stop::End) => return input.source.ended.unwrap_or(Ok(())),
        }
    };
    if let Some(file) = file {
        let rest = file.rest().map(|c| if is_separator(c) { ' ' } else { c });
        input.source.queued.extend(rest.chain(['\n']));
    }
    input.lenient = false;
    play(Raid::new(level), input)
}

/// Prints the reply to a setup command, and gives the level once it is finished.
fn answer(reply: Reply, dialogue: &Dialogue, out: &mut dyn Write) -> io::Result<Option<Level>> {
    let board = || dialogue.setup.as_ref().map(|setup| frames::board(setup, &State::new(setup)));
    match reply {
        Reply::Title | Reply::Done => {}
        Reply::Started => writeln!(out, "{}Enter setup commands:", board().unwrap_or_default())?,
        Reply::Refused(why @ SetupError::CannotStart) => {
            write!(out, "{why}\n{}", frames::ASK_START)?
        }
        Reply::Refused(why) => writeln!(out, "{why}")?,
        Reply::WantsHall => write!(out, "{}", frames::ASK_HALL)?,
        Reply::Finished(level) => {
            write!(out, "{}{}", board().unwrap_or_default(), frames::GAMEPLAY)?;
            return Ok(Some(*level));
        }
    }
    Ok(None)
}

enum Command {
    Move(Move),
    Status,
    Report,
    Quit,
}

impl Command {
    fn from_letter(level: &Level, letter: char) -> Option<Self> {
        match letter {
            'p' => Some(Self::Status),
            'i' => Some(Self::Report),
            'q' => Some(Self::Quit),
            _ => level.move_for(letter).map(Self::Move),
        }
    }
}

fn play(mut raid: Raid, mut input: Scanner<Keyboard>) -> io::Result<()> {
    let wanted = if raid.level.is_classic() {
        "a command, one of w a s d r x K p i q"
    } else {
        "a command, one of w a s d r x K f b 1 2 3 4 5 p i q"
    };
    while raid.outcome().is_none() {
        input.begin();
        let command = input.letter(wanted, |letter| Command::from_letter(&raid.level, letter));
        let printed = match command {
            Ok(Command::Quit) => return write!(input.out(), "{}", frames::QUITTING),
            Ok(Command::Move(choice)) => Ok(make(&mut raid, choice)),
            Ok(Command::Status) => Ok(frames::status(&raid)),
            Ok(Command::Report) => input.position().map(|pos| {
                let report = on_board(pos)
                    .and_then(|at| frames::report(&raid, at).ok_or(SetupError::NoPiece));
                report.unwrap_or_else(|why| format!("{why}\n"))
            }),
            Err(stop) => Err(stop),
        };
        match printed {
            Ok(text) => input.out().write_all(text.as_bytes())?,
            Err(Stop::Malformed(fault)) => input.source.console.complain(fault)?,
            Err(Stop::End) => return input.source.ended.unwrap_or(Ok(())),
        }
    }
    Ok(())
}

/// Makes a move, and gives what it prints.
fn make(raid: &mut Raid, choice: Move) -> String {
    let result = raid.make(choice);
    let board = || frames::board(raid.level.setup(), &raid.state);
    let events = result.as_deref().unwrap_or_default();
    match (&result, choice) {
        (Ok(_), _) if raid.outcome().is_some() => {
            frames::ending(raid) + &board() + &frames::status(raid)
        }
        (Ok(_), Move::Shield) => "Special Ability Activated\n".into(),
        (Ok(_), Move::King) => board() + "King Ability Activated\n",
        (Ok(_), _) if events.first() == Some(&Event::TurnBegan) => board() + &frames::news(events),
        (Ok(_), _) => frames::news(events),
        (Err(Refusal::Edge | Refusal::Wall | Refusal::Troop), _) => board(),
        (Err(why), _) => format!("{why}\n"),
    }
}

/// Standard input, after what a level file had beyond its `e`.
struct Keyboard<'a, 'b> {
    console: &'a mut Console<'b>,
    queued: VecDeque<char>,
    /// How the input ended. A terminal would go on after Ctrl-D, so it is not asked again.
    ended: Option<io::Result<()>>,
}

impl Iterator for Keyboard<'_, '_> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        if !self.queued.is_empty() || self.ended.is_some() {
            return self.queued.pop_front();
        }
        match self.console.next_char() {
            Ok(Some(c)) => return Some(c),
            end => self.ended = Some(end.map(drop)),
        }
        None
    }
}

impl Scanner<Keyboard<'_, '_>> {
    fn out(&mut self) -> &mut dyn Write {
        self.source.console.out
    }
}
