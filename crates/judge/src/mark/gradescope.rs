//! Gradescope's `results.json`, with a test for each step.

use std::io;

use serde_json::json;

use super::scheme::{Share, rounded};
use super::{Marked, Scheme};

/// Gradescope may read an output as HTML unless it is told that it is text.
const AS_TEXT: &str = "text";

pub fn write(Marked { record, mark, .. }: &Marked, scheme: &Scheme) -> io::Result<String> {
    let test = |Share { step, earned, worth }| {
        let faults = record.rules_of(step).filter_map(|rule| {
            let fault = rule.fault.as_ref()?;
            Some(
                fault
                    .details
                    .clone()
                    .unwrap_or_else(|| format!("{}: {}\n", rule.name, fault.message)),
            )
        });
        let faults = Vec::from_iter(faults);
        json!({
            "number": step,
            "name": step.title(),
            "score": rounded(earned),
            "max_score": rounded(worth),
            "status": if faults.is_empty() { "passed" } else { "failed" },
            "output": faults.join("\n"),
            "output_format": AS_TEXT,
        })
    };
    let mut tests = Vec::from_iter(scheme.shares(record).map(test));
    if record.slips > 0 {
        let score = rounded(-scheme.deduction(record));
        tests.push(
            json!({ "name": "Cosmetic slips", "score": score, "max_score": 0, "status": "failed" }),
        );
    }
    let results =
        json!({ "score": mark, "output": record.report, "output_format": AS_TEXT, "tests": tests });
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}
