//! Tests any program against the classic rules of Clash, and shrinks the inputs that it fails.
//!
//! A case is a list of commands, `directed` or `random`. A `script` is a case cut off before the
//! first command that needs a rule outside the chosen stage, with the output that our own line mode
//! gives. The `trial` runs every script, shrinks those that fail, and ends in a [`Report`].
//!
//! This crate is a part of the `tilekeep` program and offers no public API.

mod bench;
mod command;
mod compare;
mod directed;
mod house;
mod program;
mod random;
mod report;
mod rule;
mod script;
mod shrink;
mod side_by_side;
mod trial;
mod turn;

pub use compare::Cause;
pub use program::{Ending, Execution, Program, Subject};
pub use report::{Failure, Outcome, Report};
pub use trial::{Error, Options, Progress, judge};
