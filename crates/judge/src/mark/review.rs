//! Why a person should look at a submission before its mark goes out.

use std::collections::{BTreeMap, HashMap};

use super::code::without_comments;
use super::work::Work;
use super::{Marked, Scheme, Status};
use crate::step::Step;

/// The marks that one failure must cost to be worth a look.
const LARGE_LOSS: f64 = 20.0;
const MOST_NAMED: usize = 3;
/// Words that a program first prints at each of these steps. From outside, one that stops where its
/// author did looks like one that a bug cuts short, but only the second has the later words.
const LANDMARKS: [(Step, &str); 6] = [
    (Step::PLACING, "setup commands"),
    (Step::new(1, 5), "Invalid location"),
    (Step::MOVING, "Gameplay Phase"),
    (Step::new(2, 4), "must be positive"),
    (Step::new(3, 3), "Unable to use"),
    (Step::LAST, "threshold."),
];

/// The last step whose words are in `work`.
pub fn last_begun(work: &Work) -> Step {
    let code = String::from_iter(work.files().map(|file| without_comments(&file.text)));
    LANDMARKS.iter().rfind(|(_, words)| code.contains(words)).map_or(Step::FIRST, |it| it.0)
}

pub fn flag(class: &mut [Marked], scheme: &Scheme) {
    let mut alike = HashMap::<u64, Vec<(usize, String)>>::new();
    for (place, marked) in class.iter().enumerate() {
        if let Some(digest) = marked.digest {
            alike.entry(digest).or_default().push((place, marked.submission.title()));
        }
    }
    for (place, marked) in class.iter_mut().enumerate() {
        marked.review.extend(marked.doubts.iter().cloned());
        let loss = loss(marked, scheme);
        marked.review.extend(loss);
        let same = marked.digest.map_or(&[][..], |digest| &alike[&digest]);
        let others = Vec::from_iter(same.iter().filter(|it| it.0 != place).map(|it| &*it.1));
        if !others.is_empty() {
            let mut names = others[..others.len().min(MOST_NAMED)].join(", ");
            if others.len() > MOST_NAMED {
                names += &format!(" and {} more", others.len() - MOST_NAMED);
            }
            marked.review.push(format!("Its code is identical to that of {names}."));
        }
    }
}

fn loss(Marked { record, begun, judged, .. }: &Marked, scheme: &Scheme) -> Option<String> {
    if record.status != Status::Ok {
        return record.report.lines().next().map(str::to_owned);
    }
    let unwritten = LANDMARKS.iter().map(|it| it.0).find(|step| step > begun);
    // The rules that are lost to one failure of another all have the same message.
    let (mut knock_ons, mut failures, mut lost) = (BTreeMap::<&str, f64>::new(), 0, 0.0);
    for share in scheme.shares(record).take_while(|share| Some(share.step) != unwritten) {
        let faults = Vec::from_iter(record.rules_of(share.step).flat_map(|rule| &rule.fault));
        lost += share.worth - share.earned;
        for fault in &faults {
            let each = (share.worth - share.earned) / faults.len() as f64;
            match fault.details {
                Some(_) => failures += 1,
                None => *knock_ons.entry(&fault.message).or_default() += each,
            }
        }
    }
    let largest = if failures == 1 { lost } else { knock_ons.into_values().fold(0.0, f64::max) };
    if largest < LARGE_LOSS {
        return (*judged == 0.0).then(|| "It compiles, but earns nothing.".into());
    }
    Some(format!(
        "It has code for step {begun}, but one failure costs it about {largest:.0} marks."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Scope, Suite};

    #[test]
    fn each_landmark_is_first_printed_at_its_step() {
        let outputs = Vec::from_iter(Step::all().map(|step| {
            let suite = Suite::new(Scope { step, house: false }, 0, 0);
            (step, String::from_iter(suite.transcripts().map(|(_, output)| output)))
        }));
        for (step, words) in LANDMARKS {
            let first = outputs.iter().find(|(_, output)| output.contains(words));
            assert_eq!(first.map(|it| it.0), Some(step), "{words}");
        }
    }
}
