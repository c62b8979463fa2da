//! What a student is told. It names no other student.

use super::scheme::{Share, rounded};
use super::{Marked, Record, Scheme, Status};
use crate::report::{hanging, paragraph};

/// How many findings of style are listed.
const MOST_FINDINGS: usize = 40;

/// `report.txt`
pub fn report(marked: &Marked, scheme: &Scheme) -> String {
    let Marked { submission, record, mark, judged, out_of, .. } = marked;
    let mut text = paragraph("", &format!("{}: {mark} out of {out_of}", submission.title())) + "\n";
    if marked.is_corrected() {
        text += &format!("Your teacher set this mark. The judge gave {judged}.\n");
    }
    text += &format!("{}\n{}", upload(marked), record.report);
    if record.status == Status::Ok {
        text += &shares(record, scheme);
    }
    text + &style(marked)
}

fn shares(record: &Record, scheme: &Scheme) -> String {
    let mut text = "\nHow the mark is made up:\n".to_owned();
    for Share { step, earned, worth } in scheme.shares(record) {
        text += &format!("  {step} {:<24}{earned:>6.2} of {worth:>5.2}\n", step.title());
    }
    if record.slips > 0 {
        text += &format!("  {:<28}{:>6.2}\n", "Cosmetic slips", rounded(-scheme.deduction(record)));
    }
    text
}

pub fn sources(Marked { sources, .. }: &Marked) -> String {
    let line = paragraph("", &format!("Marked: {}", sources.join(", "))) + "\n";
    if sources.is_empty() { String::new() } else { line }
}

/// Which files were marked, and what was unclear about that.
pub fn upload(marked: &Marked) -> String {
    let doubts = marked.doubts.iter().map(|sentence| paragraph("", sentence) + "\n");
    sources(marked) + &String::from_iter(doubts)
}

pub fn style(Marked { style, .. }: &Marked) -> String {
    if style.is_empty() {
        return String::new();
    }
    let mut text = "\nStyle, which is no part of this mark:\n".to_owned();
    text.extend(style.iter().take(MOST_FINDINGS).map(|it| hanging("  ", "    ", it) + "\n"));
    if style.len() > MOST_FINDINGS {
        let more = style.len() - MOST_FINDINGS;
        text += &format!("  ... and {more} more, which `tilekeep style` lists.\n");
    }
    text
}
