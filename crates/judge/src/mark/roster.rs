//! Filling in Moodle's grading worksheet or Canvas's gradebook export, to be uploaded again.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use tilekeep_engine::text::{printable, quoted};

use super::scheme::rounded;
use super::table::{Row, Table, as_text, for_excel, number};
use super::{Marked, Submission, write};
use crate::shell;

pub const NAME: &str = "roster.csv";
/// That file before any edit of the teacher's, by which the edits are known.
const AS_WRITTEN: &str = ".roster-as-written";
/// Every grade that we have put in that file, as JSON: the version, then a list of each one's
/// column, id and number.
const GIVEN: &str = ".grades-given";
const GIVEN_VERSION: u32 = 1;
const EXPECTED: &str = "Moodle's `Identifier` and `Grade`, or Canvas's `Student` and `ID`. For a \
                        Moodle in another language, name the grade's with --column";
/// Where a class with no ids is looked for.
const NAMES: [&str; 8] = [
    "Full name",
    "Student",
    "Email address",
    "Username",
    "ID number",
    "ID",
    "SIS User ID",
    "SIS Login ID",
];

pub struct Roster {
    table: Table,
    is_canvas: bool,
    /// The columns that say who a student is, and the one to fill in.
    id: usize,
    name: usize,
    grade: usize,
    /// What full marks are in that column.
    most: f64,
}

/// Those whose row the teacher should know about.
#[derive(Default)]
pub struct Filled {
    pub absent: Vec<String>,
    pub strangers: Vec<String>,
    pub kept: Vec<String>,
    /// The grade for full marks.
    pub most: f64,
}

impl Filled {
    /// Each list that is not empty, with what it is.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let lists = [
            ("No work was found, so no grade was filled in", &self.absent[..]),
            ("Marked, but not on the roster", &self.strangers),
            ("Kept the other grade that the roster had", &self.kept),
        ];
        lists.into_iter().filter(|(_, names)| !names.is_empty())
    }
}

/// The columns of the id and the name, if it is Canvas's.
fn canvas_columns(table: &Table) -> Option<(usize, usize)> {
    table.column("ID").zip(table.column("Student").or(table.column("LastName")))
}

impl Roster {
    /// `column` is the heading of the grades, or a part of it.
    pub fn read(path: &Path, column: Option<&str>) -> io::Result<Self> {
        let moodle_grade = |it: &Table| it.column(column.unwrap_or("Grade")).filter(|&at| at > 0);
        let is_header = |it: &Table| canvas_columns(it).is_some() || moodle_grade(it).is_some();
        let table = Table::read(path, &is_header, EXPECTED)?;
        table.refuse_strays(|_| true)?;
        let (is_canvas, id, name, grade) = match canvas_columns(&table) {
            Some((id, name)) => (true, id, name, assignment(&table, column)?),
            None => {
                let id = table.column("Identifier").unwrap_or(0);
                let name = table.column("Full name").unwrap_or(id);
                (false, id, name, moodle_grade(&table).unwrap_or(0))
            }
        };
        let mut roster = Self { table, is_canvas, id, name, grade, most: 0.0 };
        if !roster.table.rows.iter().any(|row| roster.id_in(row).is_some()) {
            return Err(io::Error::other(format!("{} lists no student's id", roster.table.name)));
        }
        roster.most = roster.read_most()?;
        Ok(roster)
    }

    /// Canvas gives it in a row of its own, and Moodle in the column after the grade.
    fn read_most(&self) -> io::Result<f64> {
        let Self { table, grade, .. } = self;
        let place = if self.is_canvas {
            let is_points = |row: &&Row| row.cells[self.name].contains("Points Possible");
            table.rows.iter().find(is_points).map(|row| (row, *grade))
        } else {
            let column = table.column("Maximum Grade").unwrap_or(grade + 1);
            let row = table.rows.iter().find(|row| self.id_in(row).is_some());
            row.filter(|_| column < table.header.len()).map(|row| (row, column))
        };
        let (row, column) = place.ok_or_else(|| {
            let what = "has no Maximum Grade or Points Possible, to scale the marks to";
            io::Error::other(format!("{} {what}", table.name))
        })?;
        let cell = &row.cells[column];
        number(cell).filter(|&most| most > 0.0).ok_or_else(|| {
            let what = "is not the number of points that the assignment is out of";
            table.fault(row, &format!("{} {what}", quoted(cell)))
        })
    }

    /// Moodle writes a word before it, as in `Participant 41`. `None` for a row that is no student's.
    fn id_in<'a>(&self, row: &'a Row) -> Option<&'a str> {
        let cell = row.cells[self.id].trim();
        let id = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
        (!id.is_empty()).then_some(id)
    }

    fn is_work_of(&self, row: &Row, id: &str, submission: &Submission) -> bool {
        let table = &self.table;
        let same = |a: &str, b: &str| !a.is_empty() && a.to_lowercase() == b.to_lowercase();
        let is_named = |row: &Row, name: &str| {
            let cells = NAMES.iter().map(|heading| table.cell(row, heading));
            cells.flat_map(|it| it.split('@').next()).any(|cell| same(cell, name))
        };
        let name = &submission.name;
        let is_member = |row: &Row| same(&table.cell(row, "Group").replace('_', " "), name);
        // A group's work has the group's id, which may be some student's too.
        is_member(row)
            || if submission.id.is_empty() {
                is_named(row, name)
                    && table.rows.iter().filter(|row| is_named(row, name)).count() == 1
            } else {
                submission.id == id && !table.rows.iter().any(is_member)
            }
    }

    /// Finds before anything is judged what would keep it from being filled in.
    pub(super) fn check(&self, class: &[Submission], out: &Path) -> io::Result<()> {
        let mut students = self.table.rows.iter().filter_map(|row| Some((row, self.id_in(row)?)));
        if let Some(first) = class.first()
            && !students.any(|(row, id)| class.iter().any(|it| self.is_work_of(row, id, it)))
        {
            return Err(io::Error::other(format!(
                "{} has no row for {}, or for anyone else who handed in work. Give the roster of \
                 this assignment",
                self.table.name,
                first.title()
            )));
        }
        self.edited(out).map(drop)
    }

    /// The filled-in file in `out`, and that file as it was written, if there are both.
    fn edited(&self, out: &Path) -> io::Result<Option<[Table; 2]>> {
        let [now, then] = [NAME, AS_WRITTEN].map(|name| out.join(name));
        if !now.exists() {
            return Ok(None);
        }
        let Table { header, rows, .. } = &self.table;
        let is_header = |it: &Table| it.column(&header[self.grade]).is_some();
        let ids = BTreeSet::from_iter(rows.iter().map(|row| row.cells[self.id].trim()));
        let has_same_students = |then: &Table| {
            let mut its = then.rows.iter().map(|row| then.cell(row, &header[self.id]));
            its.any(|id| !id.is_empty() && ids.contains(id))
        };
        let Some(then) = Table::read(&then, &is_header, "").ok().filter(has_same_students) else {
            return Err(io::Error::other(format!(
                "{} was not filled in from this roster. Move it away, or give another --out",
                shell::word(now)
            )));
        };
        let now = Table::read(&now, &is_header, "the grades' column. Move it away")?;
        now.refuse_strays(|_| true)?;
        Ok(Some([now, then]))
    }

    pub fn fill(&self, class: &[Marked], out: &Path) -> io::Result<Filled> {
        let (mut table, mut filled) =
            (self.table.clone(), Filled { most: self.most, ..Filled::default() });
        // Without the list, a grade of ours is only taken for the teacher's, and kept.
        let given = fs::read(out.join(GIVEN)).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let mut given: BTreeSet<[String; 3]> = match given {
            Some((GIVEN_VERSION, given)) => given,
            _ => BTreeSet::new(),
        };
        let mut owners = Vec::new();
        for row in &mut table.rows {
            let owner = self
                .id_in(row)
                .map(|id| class.iter().position(|it| self.is_work_of(row, id, it.submission)));
            row.cells[self.name] = as_text(&row.cells[self.name]);
            match owner {
                Some(Some(place)) => {
                    let id = row.cells[self.id].trim().to_owned();
                    let heading = &self.table.header[self.grade];
                    let entry = |grade: f64| [heading.clone(), id.clone(), grade.to_string()];
                    let (marked, cell) = (&class[place], &mut row.cells[self.grade]);
                    // Any other grade that is there already was given in the gradebook.
                    let is_ours = number(cell).is_some_and(|grade| given.contains(&entry(grade)));
                    if cell.trim().is_empty() || is_ours || marked.is_corrected() {
                        *cell = self.scaled(marked).to_string();
                        given.insert(entry(self.scaled(marked)));
                    }
                }
                Some(None) => filled.absent.push(printable(row.cells[self.name].trim(), 120)),
                None => {}
            }
            owners.push(owner.flatten());
        }
        let as_written = table.to_csv()?;
        if let Some([now, then]) = self.edited(out)? {
            self.keep_edits(&mut table, &now, &then);
        }
        for (row, marked) in
            table.rows.iter().zip(&owners).filter_map(|(row, it)| Some((row, &class[(*it)?])))
        {
            let (cell, ours) = (&row.cells[self.grade], self.scaled(marked));
            if number(cell) != Some(ours) {
                let name = printable(&row.cells[self.name], 120);
                filled.kept.push(format!("{name} has {}, not {ours}", quoted(cell)));
            }
        }
        let strangers = (0..class.len()).filter(|&place| !owners.contains(&Some(place)));
        filled.strangers = strangers.map(|place| class[place].submission.title()).collect();

        // Canvas compares this heading whole, so no byte order mark may come before it.
        let csv = table.to_csv()?;
        write(&out.join(NAME), &if csv.starts_with("LastName") { csv } else { for_excel(csv) })?;
        write(&out.join(AS_WRITTEN), &as_written)?;
        write(&out.join(GIVEN), &serde_json::to_string(&(GIVEN_VERSION, given))?)?;
        Ok(filled)
    }

    fn scaled(&self, marked: &Marked) -> f64 {
        if marked.out_of > 0.0 { rounded(marked.mark * self.most / marked.out_of) } else { 0.0 }
    }

    /// Copies into `table` each cell that is not `now` what it was `then`.
    fn keep_edits(&self, table: &mut Table, now: &Table, then: &Table) {
        let header = &self.table.header;
        for row in &mut table.rows {
            let id = row.cells[self.id].trim().to_owned();
            let [Some(is), Some(was)] = [now, then].map(|table| {
                let is_its = |row: &&Row| !id.is_empty() && table.cell(row, &header[self.id]) == id;
                table.rows.iter().find(is_its)
            }) else {
                continue;
            };
            for (cell, heading) in row.cells.iter_mut().zip(header) {
                let (is, was) = (now.cell(is, heading), then.cell(was, heading));
                // A spreadsheet spells numbers in its own way.
                if !is.is_empty()
                    && is != was
                    && (number(is).is_none() || number(is) != number(was))
                {
                    *cell = is.into();
                }
            }
        }
    }
}

/// The column of Canvas's export that is for this exercise. Each is headed `TITLE (ID)`.
fn assignment(table: &Table, column: Option<&str>) -> io::Result<usize> {
    if let Some(place) = column.and_then(|heading| table.column(heading)) {
        return Ok(place);
    }
    let is_assignment = |&at: &usize| {
        let id = table.header[at].strip_suffix(')').and_then(|it| it.rsplit_once('('));
        id.is_some_and(|(_, id)| id.parse::<u64>().is_ok())
    };
    let all = Vec::from_iter((0..table.header.len()).filter(is_assignment));
    let part = column.unwrap_or("clash").to_lowercase();
    let named = all.iter().copied().filter(|&at| table.header[at].to_lowercase().contains(&part));
    match (&Vec::from_iter(named)[..], &all[..], column) {
        (&[only], ..) | (_, &[only], None) => Ok(only),
        _ => {
            let titles = Vec::from_iter(all.iter().map(|&at| quoted(&table.header[at]))).join(", ");
            let name = &table.name;
            Err(io::Error::other(match titles.is_empty() {
                true => format!("{name} has no assignment's column. Name one with --column"),
                false => format!("name one assignment of {name} with --column: {titles}"),
            }))
        }
    }
}
