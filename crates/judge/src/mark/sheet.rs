//! `marks.csv`. The teacher may correct its marks and add columns, and a later run keeps both.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::Path;

use tilekeep_engine::text::{quoted, stray};

use super::scheme::rounded;
use super::table::{Row, Table, as_text, number};
use super::{Marked, Scheme, Submission};

const COLUMNS: [&str; 15] = [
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
    "id",
    "source",
    "style",
    "review",
    "judged",
];
pub const NAME: &str = "marks.csv";
/// That file before any edit, by which our reasons for review are told from the teacher's words.
pub const AS_WRITTEN: &str = ".marks-as-written";
const NOTES: &str = "notes";
const OUTDATED: &str = "The judge's mark has changed since you corrected it.";
const EARLIER: &str = "This row is from an earlier run.";

/// The sheet as the teacher left it.
#[derive(Default)]
pub struct Sheet {
    table: Table,
    /// For each row, the teacher's mark if it is not the judge's.
    corrections: Vec<Option<f64>>,
}

impl Sheet {
    pub fn read(out: &Path) -> io::Result<Self> {
        let path = out.join(NAME);
        if !fs::metadata(&path).is_ok_and(|file| file.len() > 0) {
            return Ok(Self::default());
        }
        let is_header = |it: &Table| it.column("submission").and(it.column("mark")).is_some();
        let mut table = Table::read(&path, &is_header, "`submission` and `mark`. Move it away")?;
        table.refuse_strays(is_teachers)?;
        move_notes(
            &mut table,
            &Table::read(&out.join(AS_WRITTEN), &is_header, "").unwrap_or_default(),
        );
        let corrections = table.rows.iter().map(|row| correction(&table, row, out));
        Ok(Self { corrections: corrections.collect::<io::Result<_>>()?, table })
    }

    /// Gives `class` its corrected marks, and lists it with all else that the teacher added.
    pub fn merge(&self, class: &mut [Marked], scheme: &Scheme) -> Table {
        let Self { table, corrections } = self;
        let added =
            Vec::from_iter((0..table.header.len()).filter(|&at| is_teachers(&table.header[at])));
        let notes = |row: &Row| Vec::from_iter(added.iter().map(|&at| row.cells[at].clone()));
        let mut sheet = Table { header: COLUMNS.map(String::from).into(), ..Table::default() };
        sheet.header.extend(added.iter().map(|&at| table.header[at].clone()));

        let owners = Vec::from_iter(table.rows.iter().map(|row| owner(table, row, class)));
        let mut is_used = vec![false; owners.len()];
        for (place, marked) in class.iter_mut().enumerate() {
            let mut its_notes = vec![String::new(); added.len()];
            if let Some(index) = owners.iter().position(|&owner| owner == Some(place)) {
                let row = &table.rows[index];
                (is_used[index], its_notes) = (true, notes(row));
                if let Some(mark) = corrections[index] {
                    marked.mark = mark;
                    let has_changed =
                        number(table.cell(row, "judged")).is_some_and(|it| it != marked.judged);
                    if has_changed || table.cell(row, "review").contains(OUTDATED) {
                        marked.review.push(OUTDATED.into());
                    }
                    if mark > marked.out_of {
                        marked.review.push(format!("Your mark is over {}.", marked.out_of));
                    }
                }
            }
            sheet.rows.push(Row { line: 0, cells: [cells(marked, scheme), its_notes].concat() });
        }
        // A download may hold only the late work, so everyone from an earlier one stays. So does
        // whatever the teacher wrote.
        for (index, row) in table.rows.iter().enumerate().filter(|(index, _)| !is_used[*index]) {
            let has_notes = notes(row).iter().any(|note| !note.is_empty());
            if !table.cell(row, "id").is_empty() || corrections[index].is_some() || has_notes {
                let ours = COLUMNS.map(|heading| earlier_cell(table, row, heading));
                sheet.rows.push(Row { line: 0, cells: [ours.into(), notes(row)].concat() });
            }
        }
        sheet
    }
}

/// Every run writes `review` anew, so what the teacher typed there goes to a column of their own.
fn move_notes(table: &mut Table, written: &Table) {
    let reviews = written.rows.iter().map(|row| written.cell(row, "review"));
    let ours = BTreeSet::from_iter(reviews.flat_map(sentences));
    for index in 0..table.rows.len() {
        let review = stray::blanked(table.cell(&table.rows[index], "review"));
        let typed = Vec::from_iter(sentences(&review).filter(|it| !ours.contains(it))).join(" ");
        if typed.is_empty() {
            continue;
        }
        let column = table.column(NOTES).unwrap_or_else(|| {
            table.header.push(NOTES.into());
            table.rows.iter_mut().for_each(|row| row.cells.push(String::new()));
            table.header.len() - 1
        });
        let note = &mut table.rows[index].cells[column];
        *note = as_text(format!("{note} {typed}").trim());
    }
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(". ").map(str::trim)
}

fn earlier_cell(table: &Table, row: &Row, heading: &str) -> String {
    let cell = as_text(&stray::blanked(table.cell(row, heading)));
    if heading == "review" && !cell.contains(EARLIER) {
        format!("{EARLIER} {cell}").trim_end().into()
    } else {
        cell
    }
}

fn is_teachers(heading: &str) -> bool {
    !COLUMNS.iter().any(|ours| ours.eq_ignore_ascii_case(heading))
}

fn correction(table: &Table, row: &Row, out: &Path) -> io::Result<Option<f64>> {
    let cell = |heading| table.cell(row, heading);
    let mark = match cell("mark") {
        "" => return Ok(None),
        text => number(text).ok_or_else(|| {
            let advice = "Write a number, or empty the cell for the judge's mark";
            table.fault(row, &format!("the mark {} is not a number. {advice}", quoted(text)))
        })?,
    };
    if let Some(judged) = number(cell("judged")) {
        return Ok((mark != judged).then_some(mark));
    }
    // A sheet without that column is compared with its own sums, and with the stored result.
    let stages = ["stage_1", "stage_2", "stage_3", "stage_4"].map(|it| number(cell(it)));
    let sum = stages.into_iter().sum::<Option<f64>>().zip(number(cell("slips")));
    let sum = sum.map(|(earned, slips)| (earned - slips.min(5.0)).max(0.0));
    let results = fs::read(out.join(cell("report")).with_file_name("results.json")).ok();
    let results = results.and_then(|it| serde_json::from_slice::<serde_json::Value>(&it).ok());
    let is_judges = sum.is_some_and(|sum| (sum - mark).abs() < 0.03)
        || results.is_some_and(|results| results["score"] == mark);
    Ok((!is_judges).then_some(mark))
}

/// Whose row it is. A spreadsheet may have spoilt the accents, and dropped an id's zeros.
fn owner(table: &Table, row: &Row, class: &[Marked]) -> Option<usize> {
    let [report, id, name] = ["report", "id", "submission"].map(|it| table.cell(row, it));
    let bare = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let only = |fits: &dyn Fn(&Submission) -> bool| {
        let mut places = (0..class.len()).filter(|&place| fits(class[place].submission));
        places.next().filter(|_| places.next().is_none())
    };
    let by_report = only(&|it| it.home() + "/report.txt" == report);
    if !id.is_empty() {
        let has_id = |it: &Submission| it.id.trim_start_matches('0') == id.trim_start_matches('0');
        return by_report.or_else(|| only(&has_id));
    }
    // A sheet with no ids has the download's whole name for a student.
    let label = super::download::labels(&[name]).remove(0).filter(|it| !it.id.is_empty());
    by_report
        .or_else(|| only(&|it| label.as_ref().is_some_and(|label| label.id == it.id)))
        .or_else(|| only(&|it| as_text(&it.name) == name))
        .or_else(|| only(&|it| name.contains([stray::MARK, '?']) && bare(&it.name) == bare(name)))
}

fn cells(marked: &Marked, scheme: &Scheme) -> Vec<String> {
    let Marked { submission, record, mark, judged, .. } = marked;
    let reached = record.reached.clone().unwrap_or_default();
    let mut row =
        vec![as_text(&submission.name), record.status.name().into(), mark.to_string(), reached];
    row.extend((1..=4).map(|stage| {
        let shares = scheme.shares(record).filter(|share| share.step.stage == stage);
        rounded(shares.map(|share| share.earned).sum()).to_string()
    }));
    row.extend([
        record.slips.to_string(),
        submission.home() + "/report.txt",
        as_text(&submission.id),
        as_text(&marked.sources.join("; ")),
        marked.style_count(),
        as_text(&marked.review.join(" ")),
        judged.to_string(),
    ]);
    row
}
