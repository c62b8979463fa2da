//! The few lines beside a phone's board: a notice, the end of the log, and what each move would bring.

use std::cmp::Reverse;

use tilekeep_app::view::{Board, Button, Line, Section, View, named_forecast};
use tilekeep_engine::scene::{Ink, Risk};

use crate::canvas::Rect;
use crate::font::{self, LINE};
use crate::screen::ui::{GAP, PADDING, Ui};
use crate::screen::{Scroller, lines, panel};

/// The space between two forecasts in a row.
const APART: i32 = 10;
const MOST_NOTICE_ROWS: usize = 6;

type Row = Vec<(String, Ink)>;

fn wrapped(text: &str, ink: Ink, width: i32) -> Vec<Row> {
    font::wrap(text, width).into_iter().map(|part| vec![(part.into(), ink)]).collect()
}

/// The rows of each of a section's lines of text.
fn texts(section: &Section, width: i32) -> impl Iterator<Item = Vec<Row>> {
    section.lines.iter().filter_map(move |line| match line {
        Line::Text(remark) => Some(wrapped(&remark.text, remark.ink, width)),
        _ => None,
    })
}

fn is_same_text(rows: &[Row], text: &str, width: i32) -> bool {
    rows.iter().flatten().map(|(part, _)| part.as_str()).eq(font::wrap(text, width))
}

/// The forecasts, the gravest first, and how many of the rows hold a deadly one.
fn forecasts<'a>(buttons: impl Iterator<Item = &'a Button>, width: i32) -> (Vec<Row>, usize) {
    let mut forecasts: Vec<_> =
        buttons.filter_map(|it| Some((it, it.forecast.as_ref()?))).collect();
    forecasts.sort_by_key(|(_, forecast)| Reverse(forecast.risk));
    let (mut rows, mut left, mut deadly) = (Vec::<Row>::new(), 0, 0);
    for (button, forecast) in forecasts {
        let text = match button.shortcut.action.direction() {
            Some(direction) => format!("{} {}", font::arrow(direction), forecast.text),
            None => named_forecast(&button.label, &forecast.text),
        };
        let (ink, needed) = (forecast.risk.ink(), font::width(&text));
        match rows.last_mut().filter(|_| needed <= left) {
            Some(row) => row.push((text, ink)),
            None => {
                rows.extend(wrapped(&text, ink, width));
                left = width;
            }
        }
        left -= needed + APART;
        if forecast.risk >= Risk::MayKill {
            deadly = rows.len();
        }
    }
    (rows, deadly)
}

/// The rows of what the player has asked about, and of any notice.
fn answers(view: &View, width: i32, most_notice_rows: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for section in view.panel.iter().filter(|section| section.asked_for) {
        rows.extend(wrapped(&section.title, Ink::Goal, width));
        rows.extend(texts(section, width).flatten());
    }
    if let Some(notice) = &view.notice {
        rows.extend(wrapped(&notice.text, notice.ink, width).into_iter().take(most_notice_rows));
    }
    rows
}

/// Draws the answers along the top or the bottom of the board, away from the tile in question.
fn answers_over_board(ui: &mut Ui, view: &View, board: &Board, mut area: Rect) {
    let rows = answers(view, area.w - 2 * GAP - 2, MOST_NOTICE_ROWS);
    let height = rows.len() as i32 * LINE + GAP;
    let tile =
        ui.hit_map.board.map(|(_, place, _)| place.rect(board.cursor.unwrap_or(board.focus)));
    let is_low = tile.is_some_and(|tile| tile.centre().1 > area.times(ui.unit).centre().1);
    let strip = if is_low { area.take_top(height) } else { area.take_bottom(height) };
    let mut text = backing(ui, strip, 0).padded(GAP + 1, 0);
    for row in &rows {
        draw_row(ui, row, text.take_top(LINE));
    }
}

/// What must show is a notice, the log's newest line and every deadly move. If they need more than
/// `rect`, they go over the board. Any room that is left goes to other moves, then to the log.
pub fn draw(ui: &mut Ui, view: &View, board: &Board, rect: Rect, board_area: Rect) {
    let (width, room) = (rect.w - 2 * GAP - 2, ((rect.h - GAP) / LINE).max(0) as usize);
    let logs = view.panel.iter().filter(|section| section.newest_last);
    let mut older: Vec<_> = logs.flat_map(|section| texts(section, width)).collect();
    // A refusal may repeat the line of the log that gave its reason.
    older.pop_if(|newest| {
        view.notice.as_ref().is_some_and(|notice| is_same_text(newest, &notice.text, width))
    });
    let mut log = older.pop().unwrap_or_default();
    let (mut moves, mut deadly) = forecasts(board.pad.iter().chain(&view.buttons), width);
    // Under the board the news can grow upwards. Beside it, it already reaches the top.
    let is_beside = rect.y <= board_area.y;
    let mut rows = answers(view, width, if is_beside { usize::MAX } else { MOST_NOTICE_ROWS });
    if is_beside && rows.len() + log.len() + deadly > room {
        if !std::mem::take(&mut rows).is_empty() {
            answers_over_board(ui, view, board, board_area);
        }
        deadly = deadly.min(room);
        log.truncate(room - deadly);
    }
    moves.truncate(room.saturating_sub(rows.len() + log.len()).max(deadly));
    while let Some(line) =
        older.pop_if(|it| rows.len() + it.len() + log.len() + moves.len() <= room)
    {
        log.splice(..0, line);
    }
    rows.extend(log);
    let count = (rows.len() + moves.len()) as i32;
    let mut text = backing(ui, rect, count * LINE).padded(GAP + 1, 0);
    for row in &rows {
        draw_row(ui, row, text.take_top(LINE));
    }
    for row in moves.iter().rev() {
        draw_row(ui, row, text.take_bottom(LINE));
    }
}

/// An end screen's words. They grow over the board by two lines at most, and then scroll.
pub fn story(ui: &mut Ui, story: &[Line], rect: Rect, scroll: &mut i32) {
    let rows = lines::all_rows(story, rect.w - 2 * PADDING);
    let room = backing(ui, rect, lines::height(&rows).min(rect.h + 2 * LINE));
    panel::scrolled(ui, &rows, room.padded(0, -PADDING), Scroller::Card, scroll);
}

/// Clears `rect`, grown upwards to hold text of `height`, and returns the room for that text.
fn backing(ui: &mut Ui, rect: Rect, height: i32) -> Rect {
    let growth = (height + GAP - rect.h).clamp(0, rect.y.max(0));
    let grown = Rect::new(rect.x, rect.y - growth, rect.w, rect.h + growth);
    ui.fill(Rect { w: grown.w + 1, ..grown }, ui.theme.backdrop);
    ui.cover(grown);
    grown.padded(0, GAP / 2)
}

fn draw_row(ui: &mut Ui, row: &Row, mut rect: Rect) {
    for (text, ink) in row {
        ui.text(rect.take_left(font::width(text) + APART), ui.pen(ui.theme.ink(*ink)), text);
    }
}
