//! Random keys, clicks and resizes, through the app and onto a terminal's cells and into pixels.
//!
//! `STORM_INPUTS` sets how many; CI sends a million through an optimised build.

use std::time::Duration;

use ratatui::layout::Rect;
use tilekeep_app::input::{Input, Key, Target};
use tilekeep_app::store::MemoryStore;
use tilekeep_app::view::Body;
use tilekeep_app::{App, GAMES, Host};
use tilekeep_engine::files::MemoryFiles;
use tilekeep_engine::grid::{Direction, Pos};
use tilekeep_engine::random::Dice;
use tilekeep_paint::pack::Pack;
use tilekeep_paint::{Display, Painter};
use tilekeep_terminal::{Abilities, Canvas};

/// Each run of the program gets this many, and all runs share one store.
const INPUTS_A_RUN: u32 = 400;

fn input(dice: &mut Dice, canvas: &Canvas, area: Rect) -> Option<Input> {
    use Key::*;
    let mut on_screen = || {
        let [x, y] = [area.width, area.height].map(|cells| dice.below(u32::from(cells) + 1) as u16);
        canvas.target_at(x, y)
    };
    let shown = on_screen();
    // A front end may report a target from a frame that is no longer true.
    let stale = Target::Tile(Pos::new(dice.between(-2..=50), dice.between(-2..=90)));
    Some(match dice.below(100) {
        0..35 => Input::Key(Arrow(dice.pick(&Direction::ALL)?)),
        35..43 => Input::Key(Enter),
        43..70 => Input::Key(Char(char::from(dice.between(32..=126) as u8))),
        70..76 => Input::Key(
            dice.pick(&[Escape, Tab, BackTab, Backspace, Delete, PageUp, PageDown, Home, End])?,
        ),
        76..85 => Input::Press(shown?),
        85..88 => Input::Drag(shown?),
        88..91 => Input::Release,
        91..93 => Input::AltPress(shown?),
        93..95 => Input::Hover(shown),
        95..97 => Input::Press(dice.pick(&[stale, Target::Item(99)])?),
        97..99 => Input::Scroll(dice.pick(&[-1, 1, 3, i32::MIN, i32::MAX])?),
        _ => Input::Paste(
            dice.pick(&["tk1-clash-0", "\x1b[2J漢字\u{202e}", "first-raid", "savegame.txt"])?
                .into(),
        ),
    })
}

#[test]
fn no_input_or_size_panics_damages_a_save_or_draws_a_control_character() {
    let inputs = std::env::var("STORM_INPUTS").map_or(8_000, |count| count.parse().unwrap());
    let (mut store, mut boards) = (MemoryStore::default(), 0);
    let display = Display { width: 0, height: 0, density: 1.0, touch: true };
    let mut painter = Painter::new(Pack::usual(), display);
    for seed in 0..inputs / INPUTS_A_RUN {
        if seed % 10 == 0 {
            store = MemoryStore::default();
        }
        let host = Host { seed: seed.into(), today: seed, pictures: false };
        let mut app =
            App::new(GAMES, Box::new(store.clone()), Box::new(MemoryFiles::default()), host);
        let mut canvas = Canvas::new(Abilities { colour: seed % 3 != 0, unicode: seed % 2 == 0 });
        let (mut dice, mut area) = (Dice::new(seed.into()), Rect::new(0, 0, 80, 24));
        for _ in 0..INPUTS_A_RUN {
            match input(&mut dice, &canvas, area).filter(|_| dice.percent(98)) {
                Some(input) => app.handle(input),
                None => area = Rect::new(0, 0, dice.below(140) as u16, dice.below(50) as u16),
            }
            if app.has_quit() {
                app.stay();
            }
            for _ in 0..dice.below(4) {
                if app.is_busy() { app.work() } else { app.tick() }
            }
            let view = app.view();
            boards += u32::from(matches!(view.body, Body::Board(_)));
            canvas.draw(&view, app.settings(), area);
            if dice.below(100) == 0 {
                let (width, height) = (u32::from(area.width) * 9, u32::from(area.height) * 17);
                painter.set_display(Display { width, height, ..painter.display() });
                painter.draw(&view, Some(Duration::from_millis(dice.below(300).into())));
            }
            assert!(
                canvas
                    .cells
                    .all
                    .iter()
                    .all(|cell| cell.symbol == '\0' || !cell.symbol.is_control())
            );
        }
        assert_eq!(tilekeep_app::store::Store::list(&store, "set-aside"), [""; 0], "run {seed}");
    }
    assert!(boards > inputs / 5, "only {boards} inputs reached a board");
}
