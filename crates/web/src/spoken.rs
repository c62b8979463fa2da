//! What the canvas shows, as text that a screen reader can say.

use tilekeep_app::view::{Body, Line, View};

pub fn summary(view: &View) -> String {
    let mut parts = vec![view.title.clone(), view.subtitle.clone()];
    if let Some(dialog) = &view.dialog {
        parts.push(dialog.title.text.clone());
        parts.extend(dialog.lines.iter().map(said));
    } else {
        match &view.body {
            Body::Menu(menu) => {
                let item = menu.items.get(menu.selected);
                parts.extend(item.map(|item| format!("{} {}", item.label, item.detail)));
            }
            Body::Board(board) => parts.push(format!("At {}", board.focus)),
            Body::Page { lines, .. } => parts.extend(lines.iter().map(said)),
        }
        parts.extend(view.panel.iter().take(1).flat_map(|section| &section.lines).map(said));
    }
    parts.extend(view.notice.iter().map(|notice| notice.text.clone()));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn said(line: &Line) -> String {
    match line {
        Line::Text(remark) => remark.text.clone(),
        Line::Heading(text) | Line::Code(text) => text.clone(),
        Line::Threat(_, text) | Line::Mark(_, text) => text.clone(),
        Line::Figure(figure) => format!("{} {}", figure.label, figure.value),
        Line::Key(shortcut, remark) => format!("{}: {}", shortcut.key.name(), remark.text),
        Line::Legend(look) => format!("{}: {}", look.name, look.about),
        Line::Palette { looks, selected } => {
            looks.get(*selected).map_or("", |look| look.name).into()
        }
        Line::Stars(earned) => format!("{earned} of 3 stars"),
    }
}
