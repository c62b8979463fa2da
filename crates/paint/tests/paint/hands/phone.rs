//! The screen of a phone.

use tilekeep_app::Opening;
use tilekeep_app::action::Action;
use tilekeep_app::input::{Input, Key, Target};
use tilekeep_app::view::{Body, Line, View};
use tilekeep_engine::scene::Risk;
use tilekeep_library::GAMES;
use tilekeep_library::levels::built_ins;
use tilekeep_paint::Gesture::*;
use tilekeep_paint::pack::Pack;
use tilekeep_paint::{Display, Painter};

use super::hand::*;

const PHONES: [Display; 6] = [
    phone(390, 844, 3),
    phone(390, 664, 3),
    phone(844, 390, 3),
    phone(390, 664, 2),
    phone(844, 390, 2),
    phone(360, 640, 3),
];
const RIGHT: Target = Target::Action(Action::Right);

#[test]
fn the_board_has_half_of_the_screen_or_more_and_tiles_that_a_thumb_can_pick() {
    for display in PHONES {
        for hand in [Hand::playing("clash", LONG_SHOT, display), Hand::in_halls(display)] {
            let (tile, (width, height)) = hand.driver.painter().board_size().unwrap();
            assert!(f64::from(tile) >= 32.0 * display.density, "{tile} on {display:?}");
            assert!(2 * width * height >= (display.width * display.height) as i32, "{display:?}");
        }
    }
}

#[test]
fn a_raid_shows_whole() {
    for display in &PHONES[..5] {
        let hand = Hand::playing("clash", LONG_SHOT, *display);
        let in_sight = |at| hand.driver.painter().find(at).is_some();
        assert!(in_sight(tile(0, 0)) && in_sight(tile(9, 9)), "{display:?}");
    }
}

/// Words are in sight if changing them changes the picture.
#[test]
fn health_the_newest_log_line_and_a_deadly_move_are_always_in_sight() {
    for display in PHONES {
        let level = "5 5  t 0 0  c 5 4  c 4 7  u 4 7 17  e";
        let mut hand = Hand::playing("clash", level, display);
        hand.keys("r");
        let draw = |change: usize| {
            let mut view = hand.view();
            view.notice.get_or_insert_default().text = "A long notice. ".repeat(9);
            let Body::Board(board) = &mut view.body else { panic!("no board is shown") };
            let deadly = board.pad[1].forecast.as_mut().unwrap();
            assert_eq!(deadly.risk, Risk::Kills);
            match change {
                1 => deadly.text += "!",
                2 => deadly.risk = Risk::MayKill,
                3 => _ = view.panel[0].lines.remove(0),
                4 => _ = view.panel.last_mut().unwrap().lines.pop(),
                _ => {}
            }
            Painter::new(Pack::usual(), display).draw(&view, None).pixels().to_vec()
        };
        let usual = draw(0);
        (1..=4).for_each(|change| assert!(draw(change) != usual, "{change} on {display:?}"));
    }
}

#[test]
fn a_few_buttons_stay_and_the_menu_has_all_the_others() {
    let muster = "8 3  U 4  P 9 9  O 2 2  O 3 2  O 4 2  O 5 2  t 0 0  e";
    for display in [PHONE, phone(844, 390, 3), phone(320, 480, 2)] {
        let mut hand = Hand::playing("clash", muster, display);
        let mut hidden: Vec<_> = hand.view().buttons.iter().map(|it| it.shortcut.action).collect();
        let all = hidden.len();
        hidden.retain(|&action| !hand.sees(action));
        assert!(hand.sees(Action::Undo) && all - hidden.len() <= 7, "{hidden:?}");
        hand.open_menu();
        assert!(hidden.iter().all(|&action| hand.sees(action)), "{display:?}");
        let giant = hand.button("Giant");
        hand.tap(giant).reads("Giant deployed");
        assert!(!hand.driver.painter().is_menu_open());
    }
}

#[test]
fn going_back_closes_the_menu_and_stays_in_the_game() {
    let mut hand = Hand::playing("clash", OPEN_RAID, PHONE);
    hand.open_menu().driver.handle(Input::Key(Key::Escape));
    assert!(!hand.driver.painter().is_menu_open() && !hand.driver.app().has_quit());
}

#[test]
fn a_held_arrow_repeats_and_stops_before_danger_a_building_or_a_wall() {
    let held = |game, level, milliseconds| {
        let mut hand = Hand::playing(game, level, PHONE);
        let arrow = hand.find(RIGHT);
        hand.make(&[Touch(1, arrow)]).wait(milliseconds).make(&[Lift(1)]).rest();
        assert_eq!(hand.driver.next_due(), None);
        hand.turns()
    };
    assert_eq!(held("clash", OPEN_RAID, 300), 1);
    assert_eq!(held("clash", OPEN_RAID, 700), 3);
    assert_eq!(held("clash", OPEN_RAID, 5000), 8);
    assert_eq!(held("clash", "5 0  t 0 0  c 4 5  e", 5000), 3);
    assert_eq!(held("labyrinth", "######\n#@   #\n#*####\n######\n", 5000), 3);
}

#[test]
fn a_long_press_inspects_a_tile_and_does_not_walk() {
    let mut hand = Hand::playing("clash", OPEN_RAID, PHONE);
    let hall = hand.find(tile(5, 9));
    hand.make(&[Touch(1, hall)]).wait(600).make(&[Lift(1)]).rest().reads("Destroy it to win");
    assert_eq!(hand.turns(), 0);
}

#[test]
fn in_the_editor_a_tap_places_a_swipe_does_not_and_a_long_press_draws() {
    let mut hand = Hand::at_menu(PHONE);
    choose(choose(&mut hand, "Editor"), "empty Labyrinth");
    let walls = |hand: &Hand| {
        let scene = hand.board().scene;
        scene.size().positions().filter(|&pos| scene.tile(pos).top().unwrap().is_wall()).count()
    };
    let (before, from) = (walls(&hand), hand.find(tile(3, 2)));
    assert_eq!(walls(hand.swipe(from, (0, 80)).rest()), before);
    assert_eq!(walls(hand.tap(tile(4, 3)).rest()), before + 1);
    let (from, to) = (hand.find(tile(3, 2)), hand.find(tile(3, 5)));
    hand.make(&[Touch(1, from)]).wait(600).make(&[Slide(1, to), Lift(1)]);
    assert_eq!(walls(&hand), before + 5);
}

#[test]
fn in_the_editor_a_notice_hides_no_tile_and_the_menu_has_every_other_tool() {
    for display in [PHONE, phone(844, 390, 3)] {
        let mut hand = Hand::at_menu(display);
        choose(choose(&mut hand, "Editor"), "empty Clash");
        let select = hand.button("select");
        hand.tap(select).rest().reads("Tap a tile").find(tile(9, 4));
        let mut hidden: Vec<_> = hand.view().buttons.iter().map(|it| it.shortcut.action).collect();
        hidden.retain(|&action| !hand.sees(action));
        hand.open_menu();
        assert!(hidden.iter().all(|&action| hand.sees(action)), "{display:?}");
    }
}

fn choose<'a>(hand: &'a mut Hand, label: &str) -> &'a mut Hand {
    let Body::Menu(menu) = hand.view().body else { panic!("no menu is shown") };
    let index = menu.items.iter().position(|item| item.label.contains(label)).expect(label);
    while !matches!(hand.view().body, Body::Menu(menu) if menu.selected == index) {
        hand.driver.handle(Input::Key(Key::Tab));
    }
    hand.driver.handle(Input::Key(Key::Enter));
    hand.rest()
}

#[track_caller]
fn names_no_key(hand: &mut Hand) {
    const WORDS: [&str; 13] = [
        "key", "keys", "enter", "esc", "space", "tab", "click", "mouse", "press", "digits",
        "letter", "wasd", "toml",
    ];
    for help in [false, true] {
        let text = hand.text().replace("Breathing Space", "").to_lowercase();
        let word = text.split(|c: char| !c.is_alphabetic()).find(|word| WORDS.contains(word));
        let glyph = text
            .split([' ', ',', '.', '\n'])
            .find(|it| it.len() == 3 && it.starts_with('(') && it.ends_with(')'));
        assert_eq!(word.or(glyph), None, "in:\n{text}");
        hand.driver.handle(Input::Key(if help { Key::Escape } else { Key::Char('?') }));
    }
}

#[test]
fn no_text_names_a_key_or_a_glyph() {
    let mut hand = Hand::at_menu(PHONE);
    names_no_key(&mut hand);
    names_no_key(choose(&mut Hand::at_menu(PHONE), "Settings"));
    names_no_key(choose(&mut Hand::at_menu(PHONE), "Expedition"));
    names_no_key(choose(choose(&mut hand, "Editor"), "empty Clash"));
    for found in GAMES.iter().flat_map(|&game| built_ins(game)) {
        hand.driver.change(|app| app.open(Opening::Play(found.open(None, 0).unwrap())));
        names_no_key(&mut hand);
    }
    let mut hand = Hand::playing("clash", "5 0  t 5 3  c 4 1  e", PHONE);
    for keys in ["h", "h", "i"] {
        names_no_key(hand.keys(keys));
    }
    Hand::playing("clash", OPEN_RAID, PHONE).keys("ddR").reads("Redo brings your moves back");
}

#[test]
fn help_opens_on_the_rules_and_explains_only_the_marks_of_its_game() {
    let mut hand = Hand::playing("labyrinth", "#####\n#@ *#\n#####\n", PHONE);
    let Body::Page { lines, .. } = hand.keys("?").view().body else { panic!("no page is shown") };
    assert!(matches!(&lines[0], Line::Heading(title) if title == "Rules"));
    assert!(!["chain", "Fire", "door"].iter().any(|word| hand.text().contains(word)));
}

fn page_top(hand: &Hand) -> i32 {
    let Body::Page { scroll, .. } = hand.view().body else { panic!("no page is shown") };
    scroll.top()
}

const RAID_WITH_LONG_HELP: &str = "5 5  U 12  t 0 0  Z 0 9  M 9 0  F 9 9  O 2 1  O 3 1  O 4 1  e";

#[test]
fn paging_the_help_skips_nothing() {
    for display in [PHONE, phone(844, 390, 2)] {
        let mut hand = Hand::playing("clash", RAID_WITH_LONG_HELP, display);
        hand.keys("?");
        let (first, more) = (hand.pixels(), hand.find(Target::Action(Action::PageDown)));
        let second = hand.tap_at(more).pixels();
        // The page has moved by less than its height, so some rows of pixels show in both.
        let (width, moved) = (display.width as usize, 3 * page_top(&hand) as usize);
        let text =
            |pixels: &[u32], y: usize| pixels[y * width..][width / 4..width * 3 / 4].to_vec();
        let shared = (0..display.height as usize - moved).filter(|&y| {
            let row = text(&second, y);
            row == text(&first, y + moved) && row.iter().any(|&pixel| pixel != row[0])
        });
        assert!(moved > 100 && shared.count() > 0, "{display:?}");
    }
}

#[test]
fn a_scrollbar_can_be_dragged_and_a_finger_scrolls_a_page() {
    let mut hand = Hand::playing("clash", RAID_WITH_LONG_HELP, PHONE);
    hand.keys("?").swipe((300, 600), (0, -150));
    assert_eq!(page_top(&hand), 50);
    hand.swipe((755, 250), (0, 2000));
    let end = page_top(&hand);
    hand.driver.handle(Input::Key(Key::End));
    assert_eq!(page_top(hand.rest()), end);

    let mut hand = Hand::at_menu(DESKTOP);
    choose(&mut hand, "Clash");
    let Body::Menu(menu) = hand.view().body else { panic!("no menu is shown") };
    let (last, (x, y)) = (Target::Item(menu.items.len() - 1), hand.find(Target::Item(2)));
    // A row's middle is as far from the card's left edge as from its scrollbar.
    let bar = 2 * x - (1280 - 2 * 580) / 2 - 12;
    hand.make(&[Down((bar, y)), Move((bar, 2000)), Up]).find(last);
}

fn picture(view: &View, display: Display) -> Vec<u32> {
    Painter::new(Pack::usual(), display).draw(view, None).pixels().to_vec()
}

#[test]
fn a_notice_that_repeats_the_log_is_shown_once() {
    let mut hand = Hand::playing("clash", "5 5  t 0 0  c 5 4  e", PHONE);
    let mut view = hand.keys("r").view();
    let Some(Line::Text(newest)) = view.panel.last_mut().unwrap().lines.pop() else { panic!() };
    view.notice = Some(newest.clone());
    let once = picture(&view, PHONE);
    view.panel.last_mut().unwrap().lines.push(Line::Text(newest));
    assert!(picture(&view, PHONE) == once);
}

#[test]
fn a_forecast_does_not_say_its_moves_name_twice() {
    let mut hand = Hand::on_expedition(PHONE);
    hand.keys(&won_run()[..won_run().find("gg").unwrap()]).reads("\ngo to ");
}

#[test]
fn the_way_back_is_in_the_header_and_not_also_in_the_menu() {
    let mut hand = Hand::playing("clash", OPEN_RAID, PHONE);
    assert!(hand.wait(0).sees(Action::Back));
    assert!(hand.open_menu().sees(Action::Share) && !hand.sees(Action::Back));
}

#[test]
fn under_a_short_list_a_levels_picture_has_the_whole_width() {
    let display = phone(390, 844, 1);
    let (mut hand, maze) = (Hand::at_menu(display), Hand::playing("labyrinth", "#@*#", display));
    let mut view = hand.tap(Target::Item(0)).rest().reads("First Raid").view();
    let Body::Menu(menu) = &mut view.body else { panic!("no list is shown") };
    menu.items.truncate(3);
    let raid = picture(&view, display);
    let Body::Menu(menu) = &mut view.body else { panic!("no list is shown") };
    menu.preview = Some(maze.board().scene);
    let changed = raid.iter().zip(picture(&view, display)).map(|(old, new)| *old != new);
    assert!(changed.enumerate().any(|(index, changed)| changed && index % 390 > 300));
}
