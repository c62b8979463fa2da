//! The lines of a panel, page or dialog, broken into rows of a given width.

use tilekeep_app::input::{Key, Target};
use tilekeep_app::view::{Line, Mark};
use tilekeep_engine::scene::{Figure, Ink, Look, Threat};

use super::spots::Spot;
use super::ui::{GAP, ICON, Ui, keycap_width};
use crate::board::{Share, health_colour, overlay};
use crate::canvas::{Colour, Rect};
use crate::font::{self, LINE};

const SWATCH: i32 = 22;

/// What stands to the left of some text.
#[derive(Clone, Copy)]
pub enum Lead<'a> {
    Nothing,
    Key(Key),
    Look(&'a Look),
    Threat(Threat),
    Mark(Mark),
}

impl Lead<'_> {
    fn width(self) -> i32 {
        match self {
            Self::Nothing => 0,
            Self::Key(key) => keycap_width(key).max(13) + GAP,
            _ => ICON + GAP,
        }
    }
}

pub enum Row<'a> {
    Gap,
    Heading(&'a str),
    Text(Lead<'a>, Vec<(&'a str, Ink)>),
    Figure(&'a Figure),
    /// Swatches from the palette's `first` on.
    Swatches {
        looks: &'a [&'static Look],
        first: usize,
        selected: usize,
    },
    Stars(u8),
    Code(&'a str),
}

pub fn rows(line: &Line, width: i32) -> Vec<Row<'_>> {
    fn led<'a>(lead: Lead<'a>, texts: &[(&'a str, Ink)], width: i32) -> Vec<Row<'a>> {
        let wrapped = texts.iter().filter(|text| !text.0.is_empty()).flat_map(|&(text, ink)| {
            font::wrap(text, width - lead.width()).into_iter().map(move |part| (part, ink))
        });
        vec![Row::Text(lead, wrapped.collect())]
    }
    match line {
        Line::Text(remark) if remark.text.is_empty() => vec![Row::Gap],
        Line::Text(remark) => led(Lead::Nothing, &[(&remark.text, remark.ink)], width),
        Line::Heading(text) => vec![Row::Heading(text)],
        Line::Figure(figure) if figure_width(figure) > width => {
            led(Lead::Nothing, &[(&figure.label, Ink::Faint), (&figure.value, Ink::Plain)], width)
        }
        Line::Figure(figure) => vec![Row::Figure(figure)],
        Line::Key(key, remark) => led(Lead::Key(*key), &[(&remark.text, remark.ink)], width),
        Line::Legend(look) => {
            led(Lead::Look(look), &[(look.name, Ink::Plain), (look.about, Ink::Faint)], width)
        }
        Line::Threat(threat, text) => led(Lead::Threat(*threat), &[(text, Ink::Plain)], width),
        Line::Mark(mark, text) => led(Lead::Mark(*mark), &[(text, Ink::Plain)], width),
        &Line::Palette { looks, selected } => {
            let across = (width / SWATCH).max(1) as usize;
            let rows = looks.chunks(across).zip((0..).step_by(across));
            rows.map(|(looks, first)| Row::Swatches { looks, first, selected }).collect()
        }
        Line::Stars(earned) => vec![Row::Stars(*earned)],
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
            Self::Text(lead, lines) => {
                let text = lines.len() as i32 * LINE;
                match lead {
                    Lead::Nothing => text,
                    Lead::Key(_) => text.max(LINE) + 1,
                    _ => text.max(ICON) + 3,
                }
            }
            Self::Figure(_) | Self::Code(_) => LINE,
            Self::Swatches { .. } => SWATCH,
            Self::Stars(_) => 36,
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
            Self::Text(lead, ref lines) => led_text(ui, lead, lines, rect),
            Self::Figure(figure) => draw_figure(ui, figure, rect),
            Self::Swatches { looks, first, selected } => {
                for (index, look) in (first..).zip(looks) {
                    let swatch = rect.take_left(SWATCH);
                    let hovered = ui.spot(swatch, Spot::App(Target::Item(index)));
                    ui.slab(swatch, index == selected, hovered);
                    ui.icon(swatch.inset(2), look);
                }
            }
            Self::Stars(earned) => ui.stars(rect, earned, 3),
            Self::Code(text) => {
                ui.fill(rect, theme.well);
                ui.text(rect.padded(GAP / 2, 0), ui.pen(theme.player), text);
            }
        }
    }
}

fn led_text(ui: &mut Ui, lead: Lead, lines: &[(&str, Ink)], mut rect: Rect) {
    let (theme, whole) = (ui.theme, rect);
    let left = rect.take_left(lead.width());
    let square = Rect::new(left.x, left.y + 2, ICON, ICON);
    let tile = square.inset(1).times(ui.unit);
    match lead {
        Lead::Nothing => {}
        Lead::Key(key) => {
            if ui.key_spot(whole, key) {
                ui.rounded(whole, theme.edge.faded(90));
            }
            ui.keycap(Rect { h: LINE, ..left }, key);
        }
        Lead::Look(look) => {
            ui.rounded(square, theme.button);
            ui.icon(square, look);
        }
        Lead::Threat(threat) => overlay::threat_ground(ui.canvas, &theme, threat, tile),
        Lead::Mark(mark) => overlay::mark(ui.canvas, &theme, mark, tile),
    }
    rect.take_top((rect.h - lines.len() as i32 * LINE) / 2);
    for &(text, ink) in lines {
        ui.text(rect.take_top(LINE), ui.pen(theme.ink(ink)), text);
    }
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
        let mut filled = Rect { w: gauge.share(bar.w - 2), ..bar.inset(1) };
        ui.fill(filled, health_colour(&theme, gauge));
        ui.fill(filled.take_top(1), Colour::WHITE.faded(110));
        ui.fill(filled.take_bottom(2), Colour::BLACK.faded(50));
    }
}
