//! Every command that the docs and `--help` show is run.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};

use crate::run::{Folder, MAZE, RAID, TILEKEEP};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let files = |folder: &str| {
        fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|file| file.unwrap().path())
    };
    files("")
        .chain(files("docs"))
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .collect()
}

/// The lines of a page's `sh` and `console` blocks, without any prompt.
fn commands(page: &str) -> Vec<&str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let lines = blocks.flat_map(|(kind, block)| {
        block.lines().filter_map(move |line| match kind {
            "sh" => Some(line),
            _ => line.strip_prefix("$ "),
        })
    });
    lines
        .map(|line| line.split(" #").next().unwrap().trim())
        .filter(|line| !line.is_empty())
        .collect()
}

/// A folder with the files that the examples take for granted.
fn readers_folder() -> Folder {
    let folder = Folder::new();
    folder.write("my-level.in", RAID);
    folder.write("my-maze.txt", MAZE);
    folder.write("my-game.replay", include_str!("../../crates/app/tests/samples/v1-clash.replay"));
    folder.write("phone.backup", include_str!("../../crates/app/tests/samples/v1.backup"));
    folder.write("my_program", "#!/bin/sh\nexec tilekeep clash\n");
    folder.write("cs_clash.c", crate::style::first_step());
    fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/ann.c", "int main(void) { return 0; }");
    folder.write("my_bot", format!("#!/bin/sh\n{}", crate::bot::FIRST_LEGAL));
    for script in ["my_program", "my_bot"] {
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(folder.path(script), executable).unwrap();
    }
    std::os::unix::fs::symlink(Path::new(ROOT).join("levels"), folder.path("levels")).unwrap();
    folder
}

fn run(folder: &Folder, line: &str, place: &str) {
    let path = format!(
        "{}:{}",
        Path::new(TILEKEEP).parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let mut shell = folder.command("sh");
    shell.args(["-c", line]).env("PATH", path).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = shell.stdin(Stdio::null()).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    // These two are refused only after their arguments and files have been read.
    let needs_a_screen = errors.contains("needs a terminal") || errors.contains("no display");
    let mut status = 0;
    if line.contains("tilekeep judge") && line.contains("cs_clash.c") {
        // That file is right as far as step 1.1, and has nothing of step 1.2.
        let goes_further = !line.contains("--stage 1.1");
        let next = if goes_further { "Fix next: step 1.2, bad-start." } else { "\n" };
        let report = String::from_utf8_lossy(&output.stdout);
        let verdict = format!("The program passes step 1.1.\n{next}");
        assert!(report.starts_with(&verdict), "{place}: {line}\n{report}{errors}");
        status = goes_further.into();
    }
    assert!(output.status.code() == Some(status) || needs_a_screen, "{place}: {line}\n{errors}");
}

/// A command that builds the project is too slow to run here, so what it names must exist.
fn check_targets(line: &str, place: &str) {
    let words: Vec<_> = line.split_whitespace().collect();
    let after = |flag| words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);
    let home = after("-p").map_or(".".into(), |name| name.replace("tilekeep-", "crates/"));
    let named = [("--bench", "benches"), ("--example", "examples"), ("--test", "tests")];
    let targets = named
        .into_iter()
        .filter_map(|(flag, folder)| Some(format!("{home}/{folder}/{}", after(flag)?)));
    let scripts =
        words.iter().filter(|word| word.starts_with("scripts/") || word.starts_with(".ci/"));
    for target in targets.chain(scripts.map(ToString::to_string)).chain([home.clone()]) {
        let path = Path::new(ROOT).join(&target);
        assert!(path.exists() || path.with_extension("rs").exists(), "{place}: no {target}");
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn every_command_in_the_docs_runs() {
    let mut count = 0;
    for page in pages() {
        let (text, folder, place) =
            (fs::read_to_string(&page).unwrap(), readers_folder(), page.display().to_string());
        for line in commands(&text) {
            if line.starts_with("tilekeep window") && !cfg!(feature = "window") {
                continue;
            }
            if line.starts_with("tilekeep") || line.contains("| tilekeep") {
                run(&folder, line, &place);
                count += 1;
            } else {
                check_targets(line, &place);
            }
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn every_help_has_an_example_that_runs() {
    let help = Folder::new().run("--help").out;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    for command in listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&word| word != "help")
        .chain([""])
    {
        let folder = readers_folder();
        let help = folder.run(&format!("{command} --help")).out;
        let (_, examples) =
            help.rsplit_once("\nExample").unwrap_or_else(|| panic!("{command} has no example"));
        examples.lines().skip(1).for_each(|line| run(&folder, line, command));
    }
}

/// The name by which a link reaches each of a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_to_its_heading() {
    let mut count = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(target).unwrap());
                assert!(anchors.iter().any(|it| it == anchor), "{}: {link}", page.display());
            }
            count += 1;
        }
    }
    assert!(count > 20, "only {count} links were found");
}
