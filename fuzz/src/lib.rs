//! What each fuzz target does with its bytes. Besides never panicking, each holds to a property.

pub mod marking;

use tilekeep_engine::files::MemoryFiles;
use tilekeep_engine::findings::Findings;
use tilekeep_engine::game::Start;
use tilekeep_engine::line::transcribe;
use tilekeep_engine::search::{Job, Solver};
use tilekeep_engine::text::{decode, is_unsafe};
use tilekeep_library::collection::Collection;
use tilekeep_library::levels::{Found, game_named};
use tilekeep_library::session::Session;
use tilekeep_library::share::Shared;
use tilekeep_library::source::Source;
use tilekeep_library::store::{MemoryStore, Store};
use tilekeep_library::stored::autosave::{FINISHED, Finished};
use tilekeep_library::stored::backup::{Backup, Export};
use tilekeep_library::stored::collections::{self, Link};
use tilekeep_library::stored::draft::EditedLevel;
use tilekeep_library::stored::originals::{Original, Originals};
use tilekeep_library::stored::progress::Progress;
use tilekeep_library::stored::replay::Replay;
use tilekeep_library::stored::runs::History;
use tilekeep_library::stored::save::Save;
use tilekeep_library::stored::settings::{self, Setting, Settings, Theme};
use tilekeep_library::stored::{recent, seeds};
use tilekeep_library::{GAMES, share};
use tilekeep_paint::pack::{MANIFEST, Pack};

fn assert_printable(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_unsafe(c)), "{text:?}");
}

fn assert_all_printable(findings: &Findings) {
    findings.shown.iter().for_each(|finding| assert_printable(&finding.to_string()));
}

/// A level that opens is written back as itself, and can be shown, solved and played.
pub fn level(id: &str, bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    // The expedition's first rules begin on a level of Rogue.
    let runs = game_named(GAMES, "expedition").and_then(|game| game.at_version(1));
    let runs = runs.filter(|_| id == "rogue");
    for game in game_named(GAMES, id).into_iter().chain(runs) {
        match Source::open(game, &text, 1, "") {
            Ok(source) => exercise(source, bytes),
            Err(faults) => assert_all_printable(&faults),
        }
    }
}

fn exercise(source: Source, bytes: &[u8]) {
    assert_all_printable(&source.warnings);
    let clean = source.start.level_text();
    assert_eq!(source.game.open(&clean, 1).unwrap().level.level_text(), clean);
    if let Some(mut solver) = Solver::new(&*source.start, Some(30)) {
        // This replays any plan, and asserts that it wins.
        solver.finish();
    }
    let commands = source.game.about().commands.iter().map(|command| command.letter);
    let letters: Vec<_> = "wasdwasd".chars().chain(commands).collect();
    let mut session = Session::new(source);
    for byte in bytes.iter().take(24) {
        let _ = session.play(letters[usize::from(*byte) % letters.len()]);
    }
    let now = session.now();
    if now.ending().is_none() {
        assert!(now.threats().iter().all(|(pos, _)| now.size().contains(*pos)));
        assert!(now.forecasts().iter().all(|forecast| forecast.text.is_ascii()));
    }
    now.describe(now.focus()).iter().for_each(|line| assert_printable(line));
}

/// The bytes are standard input to each game.
pub fn line_mode(bytes: &[u8]) {
    for game in GAMES {
        let level = match game.about().start {
            Start::List => Some("2X3 h0,0 de1 g1,0\n2X3 dw1 z1,2 m0,1\n1X1\n1X1\n1X1\n1X1\n"),
            Start::Level(text) => Some(text),
            Start::Seed => Some(""),
            Start::ListOrSetup => None,
        };
        let input = &bytes[..bytes.len().min(600)];
        let printed = transcribe(input, &mut MemoryFiles::default(), |console| {
            game.line_mode(level, 1, console)
        })
        .unwrap();
        assert_printable(&printed.out);
        assert_printable(&printed.errors);
    }
}

/// `text`, then each of its lines with its checksum put right, since no fuzzer guesses one.
fn with_mended_lines(text: &str) -> String {
    let fields = text.lines().filter_map(|line| Some(line.rsplit_once('\t')?.0));
    let mended = fields.map(|it| format!("\n{it}\t{:08x}", crc32fast::hash(it.as_bytes())));
    format!("{text}{}", String::from_iter(mended))
}

/// A save whose checks all hold, of the heading and the journal's entries that are in `text`.
fn with_mended_checks(text: &str) -> Option<String> {
    const JOURNAL: &str = "\n--- journal ";
    let (heading, journal) = text.split_once(JOURNAL)?;
    let mut sum = crc32fast::Hasher::new();
    sum.update(heading.as_bytes());
    let mut save = format!("{heading}{JOURNAL}{:08x}\n", sum.clone().finalize());
    for entry in journal.split_once('\n')?.1.chars().step_by(2) {
        sum.update(&u32::from(entry).to_be_bytes());
        save.extend([entry, char::from(b'A' + (sum.clone().finalize() % 26) as u8)]);
    }
    Some(save)
}

/// The files that only the program writes: saves, drafts, progress and finished games.
pub fn save(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    for text in with_mended_checks(&text).iter().chain([&text]) {
        match Save::read(GAMES, text).and_then(Save::session) {
            Ok(session) => session.journal().idea.iter().for_each(|idea| assert_printable(idea)),
            Err(why) => assert_printable(&why),
        }
    }
    if let Ok(edited) = EditedLevel::read(GAMES, &text) {
        assert_eq!(EditedLevel::read(GAMES, &edited.write()).unwrap().home, edited.home);
    }
    let mut store = MemoryStore::default();
    for log in ["progress.tsv", FINISHED] {
        store.write(log, &with_mended_lines(&text)).unwrap();
    }
    let _ = Progress::default().load(&store);
    Finished::load(&store);
}

/// What is kept beside a collection: its file, and where its levels came from. Whatever was there,
/// what is recorded next is read back.
pub fn collection_notes(bytes: &[u8]) {
    const NAME: &str = "collections/a.toml";
    let Ok(text) = decode(bytes) else { return };
    let mut store = MemoryStore::default();
    for folder in ["collection-files", "collection-originals"] {
        store.write(&NAME.replace(collections::FOLDER, folder), &text).unwrap();
    }
    if let Some(link) = Link::of(&store, NAME) {
        link.keep(&mut store, NAME);
        assert_eq!(Link::of(&store, NAME).unwrap().file, link.file);
    }
    let level = Found::in_file(GAMES, None, "hall.txt", "#@ *#\n".into());
    let files = MemoryFiles([("hall.txt".into(), "#@  *#\n".into())].into());
    let changed =
        |store: &MemoryStore| Originals::of(store, NAME).changed(GAMES, store, &files, &level);
    changed(&store);
    Originals::record(&mut store, NAME, &level, Original::File("hall.txt".into()));
    assert!(changed(&store).is_some());
}

/// A run that is read is written back as itself.
pub fn history(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let mut store = MemoryStore::default();
    store.write("runs.tsv", &with_mended_lines(&text)).unwrap();
    let History { runs, fault } = History::load(&store);
    fault.iter().for_each(|fault| assert_printable(fault));
    for run in runs {
        [&run.game, &run.date, &run.stage, &run.ending]
            .into_iter()
            .for_each(|it| assert_printable(it));
        let mut store = MemoryStore::default();
        run.record(&mut store).unwrap();
        assert_eq!(History::load(&store).runs, [run]);
    }
}

/// A replay that plays is written back as one that verifies.
pub fn replay(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    match Replay::read(GAMES, &text).map(|replay| replay.play()) {
        Ok(Ok(session)) => {
            assert!(Replay::read(GAMES, &Replay::write(&session)).unwrap().verify().is_ok())
        }
        Ok(Err(why)) => assert_printable(&why),
        Err(faults) => assert_all_printable(&faults),
    }
}

/// A backup is written back as itself. A merge makes only names of our own, and can be exported.
pub fn backup(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let backup = match Backup::read(&text) {
        Ok(backup) => backup,
        Err(faults) => return assert_all_printable(&faults),
    };
    assert_eq!(Backup::read(&decode(backup.write().as_bytes()).unwrap()).unwrap(), backup);
    let mut store = MemoryStore::default();
    assert_printable(&backup.merge(&mut store, GAMES, tilekeep_app::portable_settings).unwrap());
    for folder in ["saves", "drafts", "set-aside"] {
        for name in store.list(folder) {
            let (stem, _) = name[folder.len() + 1..].split_once('.').unwrap();
            assert!(stem.chars().all(|c| c.is_ascii_hexdigit() || c == '-'), "{name}");
        }
    }
    assert!(
        store.list("files").iter().all(|name| !name["files/".len()..].contains(['/', '\\', ':']))
    );
    assert!(Backup::read(&Export::of(&store).unwrap().text).is_ok());
}

/// A collection keeps its levels when it is written back, travels as a code or is changed in place.
pub fn collection(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let collection = match Collection::read(GAMES, &text) {
        Ok(collection) => collection,
        Err(faults) => return assert_all_printable(&faults),
    };
    assert_printable(&collection.byline());
    let keys = |levels: &[Found]| {
        Vec::from_iter(levels.iter().map(|found| Some(found.open(None, 0).ok()?.key)))
    };
    let written = Collection::read(GAMES, &decode(collection.write().as_bytes()).unwrap());
    assert_eq!(keys(&written.unwrap().levels), keys(&collection.levels));
    let sent = match share::decode_any(GAMES, &share::encode_collection(&collection)).unwrap() {
        Shared::Level(found) => vec![*found],
        Shared::Collection(sent) => sent.levels,
    };
    assert_eq!(keys(&sent), keys(&collection.levels));

    let mut changed = Collection { id: Some("1".into()), revision: Some(1), ..collection };
    changed.levels.reverse();
    changed.levels.iter_mut().take(1).for_each(|first| first.entry.seed = Some(5));
    if let Some(text) = changed.write_over(GAMES, &text) {
        assert_eq!(Collection::read(GAMES, &text).unwrap().write(), changed.write());
    }
}

/// The bytes are a code, and also what a code holds, since no fuzzer guesses a checksum.
pub fn share_code(bytes: &[u8]) {
    let packed = GAMES.iter().map(|game| share::pack(game.about().id, bytes));
    for code in packed.chain([String::from_utf8_lossy(bytes).into_owned()]) {
        let Some(source) =
            share::decode(GAMES, &code).ok().and_then(|found| found.open(None, 0).ok())
        else {
            continue;
        };
        let again =
            share::decode(GAMES, &share::encode(&source, None)).unwrap().open(None, 0).unwrap();
        assert_eq!(again.start.level_text(), source.start.level_text());
    }
}

/// A setting changed in any file is read back.
pub fn settings(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let (read, wrong) = Settings::read(&text);
    let (_, wrong_keys) = tilekeep_app::keymap::Keymap::of(&read, GAMES);
    wrong.iter().chain(&wrong_keys).for_each(|wrong| assert_printable(wrong));
    let mut store = MemoryStore::default();
    store.write(settings::FILE, &text).unwrap();
    let mut light = Settings::default();
    light.theme = Theme::Light;
    if light.store(Setting::Theme, &mut store).is_ok() {
        assert_eq!(Settings::load(&store).0.theme, Theme::Light);
    }
}

/// A seed kept in any index is read back, and no other level's changes. A refusal changes nothing.
pub fn stored_seeds(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let mut files = MemoryFiles([("index.toml".into(), text.clone())].into());
    let other = seeds::of(&files, "other.txt");
    match seeds::keep(&mut files, "maze.txt", Some(41)) {
        Ok(()) => assert_eq!(seeds::of(&files, "maze.txt"), Some(41)),
        Err(why) => {
            assert_printable(&why);
            assert_eq!(files.0["index.toml"], text);
        }
    }
    let _ = seeds::keep(&mut files, "maze.txt", None);
    assert_eq!(seeds::of(&files, "other.txt"), other);
}

/// A file joins any list of recent files at its head, or the list is left as it was.
pub fn recent_files(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let mut store = MemoryStore::default();
    store.write(recent::FILE, &text).unwrap();
    let before = store.read(recent::FILE).ok();
    recent::add(&mut store, "maze.txt");
    match recent::list(&store).first() {
        Some(latest) => assert_eq!(latest, "maze.txt"),
        None => assert_eq!(store.read(recent::FILE).ok(), before),
    }
}

/// The bytes are a manifest, and after its first NUL the image `own.png`.
pub fn pack_manifest(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (manifest, image) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let files = |path: &str| {
        assert!(
            !path.starts_with('/')
                && !path.contains('\\')
                && path.split('/').all(|part| part != "..")
        );
        let built_in = tilekeep_packs::BUILT_IN[0].files.iter().find(|file| file.0 == path);
        match path {
            MANIFEST => Ok(manifest.to_vec()),
            "own.png" => Ok(image.to_vec()),
            _ => built_in.map(|file| file.1.to_vec()).ok_or_else(|| "it does not exist".to_owned()),
        }
    };
    if let Err(error) = Pack::read(&files) {
        assert_printable(&error.to_string());
    }
}
