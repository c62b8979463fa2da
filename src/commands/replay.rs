//! `tilekeep replay`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use tilekeep_app::Opening;
use tilekeep_app::stored::replay::Replay;
use tilekeep_engine::line::{Console, play_plainly};
use tilekeep_engine::text::printable;

use super::render;
use crate::disk::{self, Disk};
use crate::failure::{Failure, NO};
use crate::level::Resolver;
use crate::start;

/// Step through a recorded game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilekeep replay my-game.replay --verify")]
pub struct Args {
    /// A replay, as the E key writes it
    file: PathBuf,
    /// Only check that the game still ends as recorded
    #[arg(long)]
    verify: bool,
    /// Write the game as an animation
    #[arg(long, value_name = "FILE.gif", conflicts_with = "verify")]
    gif: Option<PathBuf>,
    /// The animation's texture pack
    #[arg(long, value_name = "NAME|DIR", requires = "gif")]
    pack: Option<PathBuf>,
}

pub fn run(args: &Args, resolver: Resolver) -> Result<ExitCode, Failure> {
    let name = printable(&args.file.to_string_lossy(), 200);
    let text = disk::read(&args.file).map_err(|error| format!("cannot read {name}: {error}"))?;
    let replay = Replay::read(resolver.games, &text)
        .map_err(|faults| Failure::faults(&name, &text, &faults))?;
    let mut out = BufWriter::new(io::stdout());
    if args.verify {
        let verdict = replay.verify();
        match &verdict {
            Ok(ending) => writeln!(out, "{name}: as recorded, {ending}")?,
            Err(difference) => writeln!(out, "{name}: not as recorded: {difference}")?,
        }
        out.flush()?;
        return Ok(if verdict.is_ok() { ExitCode::SUCCESS } else { NO.into() });
    }
    let session = replay.play().map_err(|why| format!("{name}: {why}"))?;
    if let Some(gif) = &args.gif {
        return render::gif(&session, gif, args.pack.as_deref());
    }
    if start::has_full_screen() {
        return start::full_screen(resolver.games, Some(Opening::Replay(session)));
    }
    let mut moves = replay.moves.as_bytes();
    play_plainly(
        replay.source.start,
        &mut Console::new(&mut moves, &mut out, &mut io::stderr(), &mut Disk),
    )?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
