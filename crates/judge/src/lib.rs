//! Tests any program against the classic rules of Clash, and marks a class of them.
//!
//! A case is a list of commands: `directed`, `random`, a teacher's `extra` or a `saved` failure. A
//! `script` is a case cut off before the first command that needs a rule outside the chosen step,
//! with the output that our own line mode gives. The `trial` runs a [`Suite`] of scripts, `blame`
//! turns those that fail into distinct failures, a `quirk` keeps one mistake from failing them all,
//! and it ends in a [`Report`]. [`mark`] does that for each submission.
//! [`process`] runs other people's programs, and knows nothing of Clash.
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod advice;
mod bench;
mod blame;
mod command;
mod compare;
mod compiler;
mod culprit;
mod directed;
mod extra;
pub mod file_name;
mod house;
mod keyboard;
mod launcher;
mod leeway;
mod line;
pub mod mark;
mod phase;
pub mod process;
mod program;
mod quirk;
mod random;
mod report;
mod rule;
mod sanitizer;
mod saved;
mod script;
pub mod shell;
mod shrink;
mod slip;
mod step;
pub mod style;
mod suite;
mod trial;
mod turn;
mod valgrind;
mod vary;

pub use compare::Cause;
pub use compiler::{Compiled, Compiler};
pub use extra::extra_cases;
pub use launcher::{Launcher, refuse_bad_script, why_not_started};
pub use program::{Execution, Manner, Program, Run, Subject};
pub use report::{Failure, Outcome, Report, hanging, paragraph};
pub use rule::{Rule, Scope};
pub use saved::{save_failures, saved_cases};
pub use step::Step;
pub use suite::{Case, Suite};
pub use trial::{Effort, Progress, judge};
pub use valgrind::Valgrind;
