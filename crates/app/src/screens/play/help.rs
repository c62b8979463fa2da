//! A game's help page: its keys, legend and rules.

use tilekeep_engine::scene::{Ink, Overlay};

use crate::action::Action;
use crate::context::Context;
use crate::screens::help::{common_keys, heading, legend, move_keys};
use crate::source::Source;
use crate::view::{Line, Mark};

pub fn lines(source: &Source, cx: &Context) -> Vec<Line> {
    let about = source.game.about();
    let mut lines = Vec::new();
    if !source.warnings.is_empty() {
        let warnings = source.warnings.shown.iter().map(|found| found.to_string());
        let more = (source.warnings.more > 0).then(|| format!("and {} more", source.warnings.more));
        lines.push(Line::Heading("Warnings about this level's file".into()));
        lines.extend(warnings.chain(more).map(|text| Line::inked(Ink::Fire, text)));
        lines.push(Line::plain(""));
    }
    lines.push(Line::Heading("Keys".into()));
    lines.push(Line::plain(format!("Move with {}, or click a tile to walk there.", move_keys(cx))));
    let commands = |offered| {
        let chosen =
            about.commands.iter().filter(move |it| source.start.offers(it.letter) == offered);
        chosen.map(|command| Line::key(command.into(), command.about))
    };
    lines.extend(commands(true));
    if about.snapshot_file.is_some() {
        lines.extend([
            Line::key(Action::Save, "Save the board to a file."),
            Line::key(Action::Load, "Load such a file, or any level."),
            Line::key(Action::Exit, "Exit the game."),
        ]);
    }
    lines.extend([
        Line::key(
            Action::Undo,
            if source.seed_in_use().is_some() {
                "Undo. The dice stay as they fell."
            } else {
                "Undo."
            },
        ),
        Line::key(Action::Redo, "Redo."),
        Line::key(Action::Restart, "Restart. Redo brings the moves back."),
        Line::key(Action::Threats, "Show or hide the threats."),
        Line::key(Action::Inspect, "Inspect tiles with a cursor; Enter walks there."),
        Line::key(Action::Zoom, "Switch between the whole level and a close view."),
        Line::key(Action::Share, "Share the level as a code."),
        Line::key(Action::WriteReplay, "Write the game to a replay file."),
    ]);
    if source.start.solver().is_some() {
        lines.push(Line::key(Action::Hint, "Hint: the next move of a shortest win."));
        lines.push(Line::key(Action::Solution, "Play the solution out."));
    }
    lines.extend(common_keys(cx));
    if commands(false).next().is_some() {
        lines.extend(heading("Keys for later").into_iter().chain(commands(false)));
    }
    lines.extend(legend(about));
    lines.extend(source.start.overlays().into_iter().map(|(overlay, text)| match overlay {
        Overlay::Threat(threat) => Line::Threat(threat, text.into()),
        Overlay::Mark(mark) => Line::Mark(mark, text.into()),
    }));
    let hint = || Line::Mark(Mark::Hint, "The hinted move goes here.".into());
    lines.extend(source.start.solver().map(|_| hint()));
    lines.extend(heading("Rules"));
    lines.extend(about.rules.iter().flat_map(|&rule| [Line::plain(rule), Line::plain("")]));
    lines
}
