//! The lines of a panel, page or dialog, broken into rows of a given width.

use tilekeep_app::input::Target;
use tilekeep_app::view::{Button, Line, Mark, Shortcut};
use tilekeep_engine::scene::{Figure, Ink, Look, Threat};

use super::buttons;
use super::hit_map::Control;
use super::ui::{GAP, ICON, Ui, keycap_width};
use crate::board::{Filled, health_colour, overlay};
use crate::canvas::{Colour, Rect};
use crate::font::{self, LINE};

const SWATCH: i32 = 22;
/// The space from the edge of an offer's button to its words.
const OFFER_PADDING: i32 = 6;

/// What stands to the left of some text.
#[derive(Clone, Copy)]
pub enum Prefix<'a> {
    Nothing,
    Key(Shortcut),
    Look(&'a Look),
    Threat(Threat),
    Mark(Mark),
}

impl Prefix<'_> {
    fn width(self) -> i32 {
        match self {
            Self::Nothing => 0,
            Self::Key(shortcut) => keycap_width(shortcut.key).max(13) + GAP,
            _ => ICON + GAP,
        }
    }
}

pub enum Row<'a> {
    Gap,
    Heading(&'a str),
    Text(Prefix<'a>, Vec<(&'a str, Ink)>),
    Figure(&'a Figure),
    /// A button as wide as the card, with these lines under its label.
    Offer(&'a Button, Vec<&'a str>),
    /// One row of the editor's palette. `first` is the palette index of `looks[0]`.
    Swatches {
        looks: &'a [&'static Look],
        first: usize,
        selected: usize,
    },
    Stars {
        earned: u8,
        size: i32,
    },
    Code(&'a str),
}

pub fn rows(line: &Line, width: i32) -> Vec<Row<'_>> {
    fn prefixed<'a>(prefix: Prefix<'a>, texts: &[(&'a str, Ink)], width: i32) -> Vec<Row<'a>> {
        let wrapped = texts.iter().filter(|text| !text.0.is_empty()).flat_map(|&(text, ink)| {
            font::wrap(text, width - prefix.width()).into_iter().map(move |part| (part, ink))
        });
        vec![Row::Text(prefix, wrapped.collect())]
    }
    match line {
        Line::Text(remark) if remark.text.is_empty() => vec![Row::Gap],
        Line::Text(remark) => prefixed(Prefix::Nothing, &[(&remark.text, remark.ink)], width),
        Line::Heading(text) => vec![Row::Heading(text)],
        Line::Figure(figure) if figure_width(figure) > width => prefixed(
            Prefix::Nothing,
            &[(&figure.label, Ink::Faint), (&figure.value, Ink::Plain)],
            width,
        ),
        Line::Figure(figure) => vec![Row::Figure(figure)],
        Line::Key(shortcut, remark) => {
            prefixed(Prefix::Key(*shortcut), &[(&remark.text, remark.ink)], width)
        }
        Line::Offer(button, about) => {
            vec![Row::Offer(button, font::wrap(about, width - 2 * OFFER_PADDING))]
        }
        Line::Legend(look) => prefixed(
            Prefix::Look(look),
            &[(look.name, Ink::Plain), (look.about, Ink::Faint)],
            width,
        ),
        Line::Threat(threat, text) => {
            prefixed(Prefix::Threat(*threat), &[(text, Ink::Plain)], width)
        }
        Line::Mark(mark, text) => prefixed(Prefix::Mark(*mark), &[(text, Ink::Plain)], width),
        &Line::Palette { looks, selected } => {
            let across = (width / SWATCH).max(1) as usize;
            let rows = looks.chunks(across).zip((0..).step_by(across));
            rows.map(|(looks, first)| Row::Swatches { looks, first, selected }).collect()
        }
        Line::Stars(earned) => vec![Row::Stars { earned: *earned, size: 3 }],
        Line::Code(code) => font::wrap(code, width - GAP).into_iter().map(Row::Code).collect(),
    }
}

pub fn all_rows(lines: &[Line], width: i32) -> Vec<Row<'_>> {
    lines.iter().flat_map(|line| rows(line, width)).collect()
}

pub fn height(rows: &[Row]) -> i32 {
    rows.iter().map(Row::height).sum()
}

/// Draws `rows` down from the top of `rect`, whatever its height.
pub fn draw(ui: &mut Ui, rows: &[Row], mut rect: Rect) {
    for row in rows {
        rect.h = row.height();
        if ui.canvas.clipped(rect.times(ui.unit)).h > 0 {
            row.draw(ui, rect);
        }
        rect.y += rect.h;
    }
}

fn figure_width(figure: &Figure) -> i32 {
    font::width(&figure.label) + GAP + font::width(&figure.value)
}

impl Row<'_> {
    pub fn height(&self) -> i32 {
        match self {
            Self::Gap => LINE / 2,
            Self::Heading(_) => LINE + 3,
            Self::Text(prefix, lines) => {
                let text = lines.len() as i32 * LINE;
                match prefix {
                    Prefix::Nothing => text,
                    Prefix::Key(_) => text.max(LINE) + 1,
                    _ => text.max(ICON) + 3,
                }
            }
            Self::Figure(_) | Self::Code(_) => LINE,
            Self::Offer(_, about) => (1 + about.len() as i32) * LINE + 2 * OFFER_PADDING,
            Self::Swatches { .. } => SWATCH,
            Self::Stars { size, .. } => 12 * size,
        }
    }

    fn draw(&self, ui: &mut Ui, mut rect: Rect) {
        let theme = ui.theme;
        match *self {
            Self::Gap => {}
            Self::Heading(text) => {
                ui.text(rect.take_left(font::width(text) + GAP), ui.pen(theme.accent).bold(), text);
                ui.fill(Rect::new(rect.x + 1, rect.y + 7, rect.w - 1, 1), theme.edge);
            }
            Self::Text(prefix, ref lines) => prefixed_text(ui, prefix, lines, rect),
            Self::Figure(figure) => draw_figure(ui, figure, rect),
            Self::Offer(button, ref about) => offer(ui, button, about, rect.padded(0, 1)),
            Self::Swatches { looks, first, selected } => {
                for (index, look) in (first..).zip(looks) {
                    let swatch = rect.take_left(SWATCH);
                    let hovered = ui.control(swatch, Control::App(Target::Item(index)));
                    ui.button_face(swatch, index == selected, hovered);
                    ui.icon(swatch.inset(2), look);
                }
            }
            Self::Stars { earned, size } => ui.stars(rect, earned, size),
            Self::Code(text) => {
                ui.fill(rect, theme.well);
                ui.text(rect.padded(GAP / 2, 0), ui.pen(theme.player), text);
            }
        }
    }
}

fn prefixed_text(ui: &mut Ui, prefix: Prefix, lines: &[(&str, Ink)], mut rect: Rect) {
    let theme = ui.theme;
    let left = rect.take_left(prefix.width());
    let square = Rect::new(left.x, left.y + 2, ICON, ICON);
    let tile = square.inset(1).times(ui.unit);
    match prefix {
        Prefix::Nothing => {}
        Prefix::Key(Shortcut { key, .. }) => ui.keycap(Rect { h: LINE, ..left }, key),
        Prefix::Look(look) => {
            ui.rounded(square, theme.button);
            ui.icon(square, look);
        }
        Prefix::Threat(threat) => overlay::threat_ground(ui.canvas, &theme, threat, tile),
        Prefix::Mark(mark) => overlay::mark(ui.canvas, &theme, mark, tile),
    }
    rect.take_top((rect.h - lines.len() as i32 * LINE) / 2);
    for &(text, ink) in lines {
        ui.text(rect.take_top(LINE), ui.pen(theme.ink(ink)), text);
    }
}

fn offer(ui: &mut Ui, button: &Button, about: &[&str], rect: Rect) {
    let (theme, key) = (ui.theme, button.shortcut.key);
    buttons::face(ui, button, rect);
    let mut room = rect.padded(OFFER_PADDING, OFFER_PADDING - 1);
    let mut label = room.take_top(LINE);
    if !ui.touch {
        ui.keycap(label.take_left(keycap_width(key) + GAP), key);
    }
    ui.text(label, ui.pen(theme.accent).bold(), &button.label);
    about.iter().for_each(|line| ui.text(room.take_top(LINE), ui.pen(theme.plain), line));
    buttons::finish(ui, button, rect);
}

fn draw_figure(ui: &mut Ui, figure: &Figure, mut rect: Rect) {
    let theme = ui.theme;
    let value = rect.take_right(font::width(&figure.value));
    ui.text(value, ui.pen(theme.plain), &figure.value);
    ui.text(rect, ui.pen(theme.faint), &figure.label);
    // Bars line up with each other where their words leave room.
    rect.take_left((font::width(&figure.label) + GAP).max(48));
    rect.take_right((42 - value.w).max(GAP));
    if let Some(gauge) = figure.gauge {
        let bar = rect.padded(0, 2);
        ui.rounded(bar, theme.edge);
        ui.fill(bar.inset(1), theme.well);
        let mut filled = Rect { w: gauge.filled(bar.w - 2), ..bar.inset(1) };
        ui.fill(filled, health_colour(&theme, gauge));
        ui.fill(filled.take_top(1), Colour::WHITE.faded(110));
        ui.fill(filled.take_bottom(2), Colour::BLACK.faded(50));
    }
}
