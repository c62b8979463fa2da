//! What the judge says of programs that are our own line mode with something changed.

use std::io;
use std::time::Duration;

use tilekeep_clash::Clash;
use tilekeep_engine::files::MemoryFiles;
use tilekeep_engine::game::Game;
use tilekeep_engine::line::transcribe;
use tilekeep_judge::{Cause, Ending, Execution, Options, Outcome, Report, Subject, judge};

const USUAL: Options =
    Options { stage: 4, cases: 40, seed: 0, house: false, limit: Duration::from_secs(1) };

/// A program that turns its input into its output.
struct Altered<F>(F);

impl<F: Fn(&str) -> String + Sync> Subject for Altered<F> {
    fn run(&self, input: &str, _: Option<usize>, _: Duration) -> io::Result<Execution> {
        let output = self.0(input).into();
        Ok(Execution {
            output,
            ending: Ending::Status(0),
            read_input: true,
            ..Execution::default()
        })
    }
}

fn clash(input: &str) -> String {
    let files = &mut MemoryFiles::default();
    transcribe(input.as_bytes(), files, |console| Clash.line_mode(None, 0, console)).unwrap().out
}

fn verdict(options: Options, program: impl Fn(&str) -> String + Sync) -> Report {
    judge(&Altered(program), options, &|_| {}).unwrap()
}

fn blamed(report: &Report) -> Vec<&str> {
    report.failures.iter().map(|failure| failure.rule).collect()
}

#[test]
fn our_own_clash_passes_every_rule_with_and_without_the_house_ones() {
    for house in [false, true] {
        let report = verdict(Options { house, ..USUAL }, clash);
        assert!(report.passed && report.to_string().ends_with("\nPassed.\n"));
        assert_eq!(report.random.passed, USUAL.cases);
        assert!(report.rules.iter().all(|rule| rule.outcome == Outcome::Passed));
        assert_eq!(report.rules.iter().any(|rule| rule.rule.starts_with("house")), house);
    }
}

#[test]
fn a_slip_that_every_case_meets_is_one_failure() {
    let report = verdict(USUAL, |input| clash(input).replace("Welcome", "welcome"));
    assert_eq!(blamed(&report), ["start"]);
    assert!(
        report.rules.iter().all(|rule| rule.outcome == Outcome::Failed && rule.failures == [1])
    );
}

#[test]
fn two_bugs_are_two_failures_and_the_other_rules_pass() {
    let report = verdict(USUAL, |input| {
        clash(input).replace("only one Town", "only 1 Town").replace("50% thresh", "half thresh")
    });
    assert_eq!(blamed(&report), ["second-hall", "king-refused"]);
    assert_eq!(report.rules.iter().filter(|rule| rule.outcome == Outcome::Failed).count(), 2);
}

#[test]
fn a_bug_that_only_a_random_game_meets_is_shrunk_to_its_cause() {
    let report = verdict(Options { cases: 300, ..USUAL }, |input| {
        clash(input).replace("|  Level      : 14 ", "|  Level      : 41 ")
    });
    assert_eq!((report.directed.failed, blamed(&report)), (0, vec!["raise-barbarian"]));
    let input = &report.failures[0].input;
    assert!(input.contains("\nU 13\n") && input.ends_with("\np\nq\n"), "{input}");
    assert_eq!(input.lines().count(), 6, "{input}");
}

#[test]
fn a_program_that_ends_after_setup_passes_stage_one_alone() {
    let setup_only = |input: &str| clash(input).split("============= Game").next().unwrap().into();
    assert!(verdict(Options { stage: 1, ..USUAL }, setup_only).passed);
    assert_eq!(blamed(&verdict(Options { stage: 2, ..USUAL }, setup_only)), ["quit"]);
}

#[test]
fn a_program_with_no_king_passes_stage_three_alone() {
    let no_king = |input: &str| clash(&input.replace("K\n", ""));
    assert!(verdict(Options { stage: 3, ..USUAL }, no_king).passed);
    assert!(!verdict(USUAL, no_king).passed);
}

#[test]
fn house_wording_is_held_against_a_program_only_when_asked() {
    let reworded = |input: &str| {
        clash(input).replace("Destroyed Building", "Rubble").replace("by a Archer", "by an Archer")
    };
    assert!(verdict(USUAL, reworded).passed);
    let strict = verdict(Options { house: true, ..USUAL }, reworded);
    assert_eq!(blamed(&strict), ["house-rubble", "house-article"]);
}

#[test]
fn output_after_the_end_and_a_missing_last_line_end_are_both_wrong() {
    let options = Options { stage: 2, ..USUAL };
    for program in
        [|input: &str| clash(input) + "Bye\n", |input: &str| clash(input).trim_end().into()]
    {
        assert_eq!(verdict(options, program).failures[0].cause, Cause::WrongOutput);
    }
}

#[test]
fn a_failure_shows_its_rule_its_input_and_both_boards() {
    let report = verdict(Options { stage: 1, cases: 0, ..USUAL }, |input| {
        clash(input).replace("o-=", "\x1b[m")
    });
    let text = report.to_string();
    assert_eq!(text[text.find("Failure 1").unwrap()..], *include_str!("wrong-glyph.txt"), "{text}");
}
