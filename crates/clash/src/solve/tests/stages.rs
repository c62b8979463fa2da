//! The later stages and the memory cut-off, reached on small levels by shrinking their limits.

use tilekeep_engine::random::Dice;
use tilekeep_engine::search::{Job, Verdict};

use super::{crowded, raid};
use crate::raid::Raid;
use crate::solve::Stage::{self, FirstAStar, FirstGreedy, LastGreedy, Proof, ResumedAStar};
use crate::solve::problem::Problem;
use crate::solve::{DEFAULT_BUDGET, DEFAULT_BYTES, Limits, Search};

const FORT: &str =
    "9 0  U 5  t 1 8  u 1 8 6  a 1 6  a 3 8  c 2 7  c 5 5  Z 6 2  Z 3 3  B 7 6  b 4 7";

fn limits(budget: u64, first_a_star: u64, first_greedy: u64) -> Limits {
    Limits { first_a_star, first_greedy, ..Limits::new(budget) }
}

/// How a search went.
struct Trace {
    verdict: Verdict,
    /// Each stage that it entered, with the states that the stage expanded.
    stages: Vec<(Stage, u64)>,
    most_bytes: u64,
}

fn trace(raid: &Raid, limits: Limits) -> Trace {
    let mut search = Search::with_limits(Problem::new(raid, ""), limits);
    let (mut stages, mut most_bytes) = (vec![(search.stage, 0)], 0);
    loop {
        let before = search.states;
        if let Some(verdict) = search.step() {
            return Trace { verdict, stages, most_bytes };
        }
        most_bytes = search.pass.bytes().max(most_bytes);
        match stages.last_mut() {
            Some((stage, states)) if *stage == search.stage => *states += search.states - before,
            _ => stages.push((search.stage, 0)),
        }
    }
}

impl Trace {
    fn path(&self) -> Vec<Stage> {
        self.stages.iter().map(|&(stage, _)| stage).collect()
    }
}

#[test]
fn whichever_stage_decides_a_level_the_answer_is_the_same() {
    let turns = |verdict: &Verdict| match *verdict {
        Verdict::Win { turns, optimal: true, .. } => Some(Some(turns)),
        Verdict::Unwinnable => Some(None),
        _ => None,
    };
    let (mut dice, mut seen) = (Dice::new(2), Vec::new());
    for raid in (0..60).filter_map(|_| crowded(&mut dice)) {
        let Some(answer) = turns(&Search::new(&raid, 1000, "").finish()) else { continue };
        for first_greedy in [2, 1000] {
            let trace = trace(&raid, limits(3000, 2, first_greedy));
            // The proof stage can spend a whole budget on a level that A* wins at once.
            let Some(decided) = turns(&trace.verdict) else { continue };
            assert_eq!(decided, answer, "{}", raid.level.setup());
            seen.push((trace.path(), answer.is_some()));
        }
    }
    for (path, won) in [
        (vec![FirstAStar, FirstGreedy], false),
        (vec![FirstAStar, FirstGreedy, Proof], false),
        (vec![FirstAStar, FirstGreedy, ResumedAStar], true),
        (vec![FirstAStar, FirstGreedy, Proof, ResumedAStar], true),
    ] {
        assert!(seen.contains(&(path.clone(), won)), "no search went through {path:?}");
    }
}

#[test]
fn a_classic_search_keeps_a_twentieth_of_its_budget_for_the_last_stage() {
    let Trace { stages, verdict, .. } = trace(&raid(FORT), limits(100, 10, 2));
    let expected =
        [(FirstAStar, 10), (FirstGreedy, 2), (Proof, 83), (ResumedAStar, 0), (LastGreedy, 5)];
    assert_eq!(stages, expected);
    assert!(matches!(verdict, Verdict::Unknown { at_least: 1.. }), "{verdict:?}");
}

#[test]
fn the_last_stage_gets_nothing_if_it_would_only_repeat_the_first_greedy_search() {
    let Trace { stages, .. } = trace(&raid(FORT), limits(100, 10, 5));
    assert_eq!(stages[2..], [(Proof, 85), (ResumedAStar, 0), (LastGreedy, 0)]);
}

#[test]
fn an_extended_search_skips_the_proof_and_keeps_half_its_budget_to_find_any_win() {
    let raid = raid(&format!("{FORT}  P 4 9  O 2 2  O 3 4  O b 2"));
    let trace = trace(&raid, limits(4000, 10, 2));
    assert_eq!(trace.stages[..3], [(FirstAStar, 10), (FirstGreedy, 2), (ResumedAStar, 1988)]);
    assert_eq!(trace.path()[3..], [LastGreedy, ResumedAStar]);
    assert!(matches!(trace.verdict, Verdict::Win { .. }), "{:?}", trace.verdict);
}

#[test]
fn every_stage_stops_when_its_memory_is_full_and_the_answer_stays_true() {
    let raid = raid(FORT);
    let Verdict::Win { turns: par, .. } = Search::new(&raid, DEFAULT_BUDGET, "").finish() else {
        panic!("the fort can be won");
    };
    let bytes = 4000;
    let trace = trace(&raid, Limits { bytes, ..Limits::new(DEFAULT_BUDGET) });
    assert_eq!(trace.path(), [FirstAStar, FirstGreedy, Proof, ResumedAStar, LastGreedy]);
    assert!(trace.stages.iter().all(|&(_, states)| states < 50), "{:?}", trace.stages);
    // A pass may go over by the children of one state.
    assert!((bytes..2 * bytes).contains(&trace.most_bytes), "{}", trace.most_bytes);
    assert!(
        matches!(trace.verdict, Verdict::Unknown { at_least } if (1..=par).contains(&at_least))
    );
}

#[test]
fn memory_grows_with_a_budget_above_the_default_up_to_a_limit() {
    let bytes = [0, DEFAULT_BUDGET, 3 * DEFAULT_BUDGET, u64::MAX].map(|it| Limits::new(it).bytes);
    assert_eq!(bytes, [1, 1, 3, 200].map(|times| times * DEFAULT_BYTES));
}
