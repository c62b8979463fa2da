//! What the judge says of programs that are our own line mode with something changed.

use std::fs;

use tilekeep_judge::{Cause, Outcome, Scope, Step, Suite, extra_cases, save_failures, saved_cases};

use crate::{blamed, clash, directed, rule, scope, verdict, words};

fn usual() -> Suite {
    Suite::new(scope("4"), 40, 0)
}

#[test]
fn our_own_clash_passes_every_rule_with_and_without_the_house_ones() {
    for house in [false, true] {
        let report = verdict(&Suite::new(Scope { house, ..scope("4") }, 40, 0), clash);
        let text = report.to_string();
        assert!(text.starts_with("The program passes every step") && text.ends_with("\nPassed.\n"));
        assert_eq!((report.passed, report.random.passed), (true, 40));
        assert!(report.rules.iter().all(|it| it.outcome == Outcome::Passed && it.cases.passed > 0));
        assert_eq!(report.rules.iter().any(|rule| rule.rule.starts_with("house")), house);
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_program_that_knows_only_the_commands_of_its_step_passes_that_step_and_not_the_next() {
    let firsts =
        [("1.4", "W"), ("2.3", "pi"), ("2.4", "Uu"), ("3.3", "x"), ("4.1", "Z"), ("4.2", "K")];
    for (first, letters) in firsts {
        let first: Step = first.parse().unwrap();
        let before = Step::all().take_while(|&step| step < first).last().unwrap();
        let knows = |line: &&str| !line.starts_with(|c| letters.contains(c));
        let program =
            |input: &str| clash(&String::from_iter(input.split_inclusive('\n').filter(knows)));
        assert!(
            verdict(&Suite::new(scope(&before.to_string()), 20, 0), program).passed,
            "{before}"
        );
        let report = verdict(&directed(&first.to_string()), program);
        assert_eq!(report.reached, Some(before), "{report}");
    }
}

#[test]
fn a_program_may_end_where_its_step_ends() {
    for (step, end) in [("1.2", "Enter setup"), ("1.5", "============= Game")] {
        let program = |input: &str| clash(input).split(end).next().unwrap().into();
        assert!(verdict(&Suite::new(scope(step), 20, 0), program).passed);
        let report = verdict(&usual(), program);
        assert_eq!((report.reached, report.failures.len()), (step.parse().ok(), 1));
        assert!(
            words(&report)
                .starts_with(&format!("The program passes steps 1.1 to {step}. Fix next"))
        );
    }
}

#[test]
fn the_judge_stops_early_when_everything_fails_on_the_same_line() {
    let report = verdict(&usual(), |_| "Hello, world!\n".into());
    assert_eq!(
        (blamed(&report), report.directed.failed, report.random.not_run),
        (vec!["start"], 5, 40)
    );
    assert!(
        words(&report).contains("stopped early: every case of step 1.1 fails on the same line")
    );
}

#[test]
fn steps_that_were_not_run_share_a_line() {
    let text = verdict(&directed("4"), |_| "Hello, world!\n".into()).to_string();
    assert!(text.contains("start[1]\n  not run  1.2 to 4.2\n\n"), "{text}");
}

#[test]
fn a_long_message_that_is_expected_can_be_read_to_its_end() {
    let message = "Unable to use Ability: Barbarian Level is too low to use this ability.";
    let report = verdict(&rule("shield-refused"), |input| clash(input).replace(message, "No."));
    assert!(words(&report).replace("... ...", "").contains(message), "{report}");
}

#[test]
fn two_bugs_are_two_failures_and_the_other_rules_pass() {
    let report = verdict(&usual(), |input| {
        clash(input).replace("only one Town", "only 1 Town").replace("50% thresh", "half thresh")
    });
    assert_eq!(blamed(&report), ["second-hall", "king-refused"]);
    assert_eq!(report.rules.iter().filter(|rule| rule.outcome == Outcome::Failed).count(), 2);
}

#[test]
fn a_report_shows_three_failures_and_says_that_it_leaves_out_the_rest() {
    let report = verdict(&directed("4"), |input| {
        let wrong =
            ["cannot start", "tile is occupied", "Max Limit", "must be positive", "VICTORY"];
        wrong.iter().fold(clash(input), |output, words| output.replace(words, ""))
    });
    let text = words(&report);
    assert_eq!(report.failures.len(), 5, "{:?}", blamed(&report));
    assert!(text.contains("Failure 3") && !text.contains("Failure 4"));
    assert!(text.contains("leaves out 2 more failures") && text.contains("--rule raise-refused"));
}

#[test]
fn a_bug_that_only_a_random_game_meets_is_shrunk_to_its_cause_and_can_be_run_again() {
    let program = |input: &str| clash(input).replace("|  Level      : 14 ", "|  Level      : 41 ");
    let mut report = verdict(&Suite::new(scope("4"), 300, 0), program);
    assert_eq!((report.directed.failed, blamed(&report)), (0, vec!["raise-barbarian"]));
    let input = &report.failures[0].input;
    assert!(input.contains("\nU 13\n") && input.ends_with("\np\nq\n"), "{input}");
    assert_eq!(input.lines().count(), 6, "{input}");

    let folder = tempfile::tempdir().unwrap();
    save_failures(&mut report, folder.path(), "./clash", None).unwrap();
    let again = Suite::of(saved_cases(folder.path(), scope("4")).unwrap(), scope("4"));
    assert_eq!(blamed(&verdict(&again, program)), ["raise-barbarian"]);
    assert!(verdict(&again, clash).passed);
}

#[test]
fn expected_output_is_saved_beside_each_input_and_only_our_stale_files_are_cleared() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["notes.in", "jump-0123abcd.in"] {
        fs::write(folder.path().join(name), "5 5\n").unwrap();
    }
    let mut report = verdict(&rule("rest"), |input| clash(&input.replace("r\n", "")));
    save_failures(&mut report, folder.path(), "./clash", None).unwrap();
    let failure = &report.failures[0];
    let read = |file: &Option<String>| fs::read_to_string(file.as_ref().unwrap()).unwrap();
    assert_eq!(clash(&read(&failure.file)), read(&failure.expected_file));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    save_failures(&mut verdict(&rule("rest"), clash), folder.path(), "./clash", None).unwrap();
    let left =
        Vec::from_iter(fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().file_name()));
    assert_eq!(left, ["notes.in"]);
}

#[test]
fn house_wording_is_held_against_a_program_only_when_asked() {
    let reworded = |input: &str| {
        clash(input).replace("Destroyed Building", "Rubble").replace("by a Archer", "by an Archer")
    };
    assert!(verdict(&usual(), reworded).passed);
    let strict = verdict(&Suite::new(Scope { house: true, ..scope("4") }, 0, 0), reworded);
    assert_eq!(blamed(&strict), ["house-rubble", "house-article"]);
}

/// `clash`, with `change` made to the last board of a game that ends with a jump to the right.
fn after_a_jump(input: &str, change: fn(&str) -> String) -> String {
    let output = clash(input);
    match output.rfind("|***").filter(|&board| output[..board].contains("Ability Activated")) {
        Some(board) => output[..board].to_owned() + &change(&output[board..]),
        None => output,
    }
}

#[test]
fn after_a_failed_jump_the_fire_is_open_but_the_barbarians_place_is_not() {
    let no_fire = |input: &str| after_a_jump(input, |board| board.replace("!^!", "   "));
    assert!(verdict(&rule("jump-onto-fire"), no_fire).passed);
    let lands =
        |input: &str| after_a_jump(input, |board| board.replace(">o<|[#]|!^!", "   |[#]|>o<"));
    assert_eq!(blamed(&verdict(&rule("jump-onto-fire"), lands)), ["jump-onto-fire"]);
    assert_eq!(blamed(&verdict(&rule("tap-first"), lands)), ["tap-first"]);
}

#[test]
fn a_bug_is_not_shrunk_into_another_that_its_case_never_met() {
    let two_bugs = |input: &str| {
        let output = after_a_jump(input, |board| board.replace("[#]|>o<", "[#]|   "));
        output.replace("Barbarian Level is too low to use this ability", "no")
    };
    assert_eq!(blamed(&verdict(&directed("3.3"), two_bugs)), ["shield-refused", "jump"]);
}

#[test]
fn a_bug_that_shows_in_the_same_way_under_a_later_rule_is_one_failure() {
    let below_0 = |input: &str| clash(input).replace("Health     : 0  ", "Health     : -10");
    assert_eq!(blamed(&verdict(&directed("4"), below_0)), ["defeat"]);
}

#[test]
fn output_after_the_end_is_wrong() {
    let report = verdict(&directed("2"), |input| clash(input) + "Bye\n");
    assert_eq!(
        (report.failures[0].cause, report.failures[0].cosmetic),
        (Cause::WrongOutput, false)
    );
}

#[test]
fn a_failure_shows_its_step_its_rule_its_input_and_the_board() {
    let text = verdict(&directed("1.3"), |input| clash(input).replace("o-=", "\x1b[m")).to_string();
    assert_eq!(text, include_str!("wrong-glyph.txt"), "{text}");
}

#[test]
fn a_teachers_case_counts_towards_its_last_rule_and_may_bring_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("tour.in", "\u{feff}# A tour\r\n5,5\r\nt0 0 c 5 6\r\ne\r\nrrp q\r\n");
    let suite = || Suite::of(extra_cases(folder.path(), false).unwrap(), scope("4"));
    let report = verdict(&suite(), clash);
    assert_eq!((report.passed, report.rules[0].rule), (true, "cannon"));

    write("tour.out", &clash("5 5 t 0 0 c 5 6 e r r p q").replace(": 70", ": 71"));
    assert_eq!(verdict(&suite(), clash).failures[0].case.as_deref(), Some("tour.in"));

    for (text, fault) in [
        ("5 5\nt 0\n", "line 2: `t 0` is not a whole command"),
        ("5 5\nt 0 0\np\n", "line 3: `p` does not belong"),
        ("5 5 t 0 0 Z 9 9 e\nr\nr\n", "line 3: `r` depends on a house rule"),
    ] {
        write("bad.in", text);
        let error = extra_cases(folder.path(), false).err().unwrap();
        assert!(error.contains(&format!("bad.in: {fault}")), "{error}");
    }
}

#[test]
fn a_teachers_case_may_have_a_stray_byte_only_in_a_comment() {
    let folder = tempfile::tempdir().unwrap();
    let fault = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        extra_cases(folder.path(), false).err().unwrap_or_default()
    };
    assert!(fault("a.in", b"5\xa05").contains("a.in: line 1, column 2: this character is not"));
    assert_eq!(fault("a.in", b"5 5 # caf\xe9"), "");
    assert!(fault("a.out", b"[#] \xe9").contains("a.out: line 1, column 5: this character is not"));
}
