//! From working rules to a mark.

use std::str::FromStr;

use super::Record;
use crate::step::Step;

/// The most slips that are charged for, so that they never cost much.
const MOST_SLIPS: usize = 5;

/// What each step is worth, in order. They add up to 100.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(Vec<f64>);

/// Four numbers give the stages, whose steps share equally, and 16 give the steps.
impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| {
            let number = word.parse().ok().filter(|number| (0.0..=100.0).contains(number));
            number.ok_or_else(|| format!("`{word}` is not a number from 0 to 100"))
        };
        let words = text.split([',', ';', ' ']).filter(|word| !word.is_empty());
        let numbers = words.map(number).collect::<Result<Vec<f64>, _>>()?;
        let weights = match numbers.len() {
            4 => Vec::from_iter(Step::all().map(|step| {
                let steps = Step::all().filter(|other| other.stage == step.stage).count();
                numbers[usize::from(step.stage - 1)] / steps as f64
            })),
            16 => numbers,
            count => {
                return Err(format!(
                    "expected 4 numbers for the stages or 16 for the steps, not {count}"
                ));
            }
        };
        match rounded(weights.iter().sum()) {
            100.0 => Ok(Self(weights)),
            sum => Err(format!(
                "they add up to {sum}, not 100. Give what each adds, as in 35,30,20,15"
            )),
        }
    }
}

pub struct Scheme {
    pub weights: Weights,
    /// What one cosmetic slip costs.
    pub slip_cost: f64,
}

/// A step's part of a mark.
pub struct Share {
    pub step: Step,
    pub earned: f64,
    pub worth: f64,
}

impl Scheme {
    /// The rules of a step share its weight equally, and each is earned whole or not at all.
    pub(super) fn shares(&self, record: &Record) -> impl Iterator<Item = Share> {
        Step::all().zip(&self.weights.0).filter_map(move |(step, &worth)| {
            let rules = record.rules_of(step).count();
            let working = record.rules_of(step).filter(|rule| rule.fault.is_none()).count();
            (rules > 0).then(|| Share {
                step,
                earned: worth * working as f64 / rules as f64,
                worth,
            })
        })
    }

    /// What the slips cost, which is never more than was earned.
    pub(super) fn deduction(&self, record: &Record) -> f64 {
        (self.slip_cost * record.slips.min(MOST_SLIPS) as f64).min(self.earned(record))
    }

    fn earned(&self, record: &Record) -> f64 {
        self.shares(record).map(|share| share.earned).sum()
    }

    pub(super) fn out_of(&self, record: &Record) -> f64 {
        rounded(self.shares(record).map(|share| share.worth).sum())
    }

    pub(super) fn mark(&self, record: &Record) -> f64 {
        rounded(self.earned(record) - self.deduction(record))
    }
}

/// To two decimal places, and never -0.
pub fn rounded(marks: f64) -> f64 {
    (marks * 100.0).round() / 100.0 + 0.0
}
