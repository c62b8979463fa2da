//! The marks as text: `marks.csv` for the class, and `report.txt` for each student.

use std::io;

use super::scheme::{Share, rounded};
use super::{Marked, Scheme};
use crate::report::paragraph;

const COLUMNS: [&str; 10] = [
    "submission",
    "status",
    "mark",
    "reached",
    "stage_1",
    "stage_2",
    "stage_3",
    "stage_4",
    "slips",
    "report",
];

/// CSV as RFC 4180 gives it.
pub fn write(class: &[Marked], scheme: &Scheme) -> io::Result<String> {
    let mut sheet =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    sheet.write_record(COLUMNS)?;
    for Marked { submission, record, mark, .. } in class {
        let reached = record.reached.clone().unwrap_or_default();
        let mut row =
            vec![as_text(&submission.name), record.status.name().into(), mark.to_string(), reached];
        row.extend((1..=4).map(|stage| {
            let shares = scheme.shares(record).filter(|share| share.step.stage == stage);
            rounded(shares.map(|share| share.earned).sum()).to_string()
        }));
        row.extend([record.slips.to_string(), submission.home() + "/report.txt"]);
        sheet.write_record(row)?;
    }
    sheet.flush()?;
    Ok(String::from_utf8_lossy(sheet.get_ref()).into_owned())
}

/// A spreadsheet would run a name that begins like a formula. An apostrophe keeps it text.
fn as_text(name: &str) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{name}")
    } else {
        name.into()
    }
}

pub fn report(Marked { submission, record, mark, .. }: &Marked, scheme: &Scheme) -> String {
    let most = rounded(scheme.shares(record).map(|share| share.worth).sum());
    let title = paragraph("", &format!("{}: {mark} out of {most}", submission.name));
    let mut text = format!("{title}\n\n{}\nHow the mark is made up:\n", record.report);
    for Share { step, earned, worth } in scheme.shares(record) {
        text += &format!("  {step} {:<24}{earned:>6.2} of {worth:>5.2}\n", step.title());
    }
    if record.slips > 0 {
        text += &format!("  {:<28}{:>6.2}\n", "Cosmetic slips", rounded(-scheme.deduction(record)));
    }
    text
}
