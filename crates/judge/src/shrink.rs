//! Making a failing case as small as it will go.

use std::collections::HashSet;
use std::sync::Arc;

use tilekeep_clash::piece::Kind;

use crate::command::Command;
use crate::compare::Mismatch;
use crate::script::Script;

/// Tries up to `most` smaller cases, until none fails in the same way.
pub fn shrink<E>(
    mut best: Mismatch,
    most: usize,
    mut test: impl FnMut(&Arc<Script>) -> Result<Vec<Mismatch>, E>,
) -> Result<Mismatch, E> {
    let mut tried = HashSet::new();
    let mut smaller = candidates(&best);
    // A success gives a new list of candidates. `next` keeps its place, since the earlier
    // candidates are much like those just tried in vain.
    let (mut next, mut fruitless) = (0, 0);
    while fruitless < smaller.len() && tried.len() < most {
        next %= smaller.len();
        let script = Script::new(&smaller[next], best.script.scope).filter(|script| {
            size(script) < size(&best.script)
                && tried.insert((script.input.clone(), script.is_whole))
        });
        let found = script.map(|script| test(&Arc::new(script))).transpose()?.unwrap_or_default();
        match found.into_iter().find(|it| best.may_shrink_to(it)) {
            Some(found) => {
                best = found;
                (smaller, fruitless) = (candidates(&best), 0);
            }
            None => (next, fruitless) = (next + 1, fruitless + 1),
        }
    }
    Ok(best)
}

/// Fewer lines first, then fewer commands, then smaller numbers.
fn size(script: &Script) -> (usize, usize, u32) {
    let weight = |command| match command {
        Command::RaiseBarbarian(levels) | Command::Raise(_, levels) => levels.unsigned_abs(),
        Command::Walls(.., length) => length,
        _ => 0,
    };
    let weight = script.commands().into_iter().map(weight).sum();
    (script.input.lines().count(), script.sent.len(), weight)
}

/// Smaller versions of the case that failed, the largest cuts first.
fn candidates(failed: &Mismatch) -> Vec<Vec<Command>> {
    let commands = failed.script.commands();
    let count = commands.len();
    let splice = |from: usize, to: usize, with: &[Command]| {
        [&commands[..from], with, &commands[to.min(count)..]].concat()
    };
    let moves = || {
        let sent = failed.script.sent.iter().enumerate();
        sent.filter_map(|(index, sent)| Some((index, sent.barbarian?)))
    };
    let mut all = vec![splice((failed.answered() + 1).min(count), count, &[])];

    // A wrong number often shows in the status long before it shows on the board.
    let ending: &[_] = if failed.is_abrupt() { &[] } else { &[Command::Status] };
    all.extend(moves().map(|(index, _)| splice(index + 1, count, ending)));

    // Leave out all of the moves, or start where some of them would have led.
    if let Some((first_move, _)) = moves().next() {
        all.push(splice(first_move, count, &[Command::Quit]));
        for (index, at) in moves().rev() {
            let mut later = splice(first_move, index + 1, &[]);
            later[0] = Command::Position(at.pos());
            all.push(later);
        }
    }

    let mut length = count / 2;
    while length > 2 {
        all.extend((1..count).step_by(length).map(|from| splice(from, from + length, &[])));
        length /= 2;
    }
    for length in [2, 1] {
        all.extend((0..count).rev().map(|from| splice(from, from + length, &[])));
    }
    for (index, &command) in commands.iter().enumerate() {
        all.extend(simpler(command).into_iter().map(|with| splice(index, index + 1, &[with])));
    }
    all
}

fn simpler(command: Command) -> Vec<Command> {
    let fewer = |count: i32| [1, count / 2, count - 1].into_iter().filter(|&fewer| fewer > 0);
    match command {
        Command::RaiseBarbarian(levels) => fewer(levels).map(Command::RaiseBarbarian).collect(),
        Command::Raise(at, levels) => fewer(levels).map(|n| Command::Raise(at, n)).collect(),
        Command::Walls(at, _, 1) => vec![Command::Place(Kind::Wall, at)],
        Command::Walls(at, heading, length) => {
            fewer(length as i32).map(|n| Command::Walls(at, heading, n as u32)).collect()
        }
        _ => Vec::new(),
    }
}
