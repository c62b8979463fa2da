//! From a download to the gradebook, and through Gradescope. Only step 1.1 is marked, which is worth 7.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::run::{Folder, Ran};

const OPTIONS: &str = "--stage 1.1 --cases 0 --timeout 30";
const DRAFT: &[u8] = b"int main(void) { return 0; }\n";
const MOODLE: &str = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\"\n\
                      \"Participant 41\",\"Zoë Lee\",Submitted,,80.00,-\n\
                      \"Participant 42\",\"Bob Ray\",\"No submission\",,80.00,-\n\
                      \"Participant 43\",\"Cat Day\",Submitted,12.00,80.00,-\n";

/// It knows only how to print the first board, whose text it takes from our line mode.
fn first_board(folder: &Folder) -> String {
    let played = folder.feed("clash", "0 0\n").out;
    let (before, board) = played.split_once(">o<").unwrap();
    let (before, board) = (before.to_owned(), format!("   {board}"));
    format!(
        "#include <stdio.h>\n#include <string.h>\nint main(void) {{
            char text[] = {:?}, *tile = text + {};
            int row, col, line = strchr(tile, '\\n') - tile;
            for (char *at = tile; at[-1] != '\\n'; at--) line++;
            if (scanf(\"%d %d\", &row, &col) != 2) return 1;
            memcpy(tile + row * 2 * (line + 1) + col * 4, \">o<\", 3);
            fputs(text, stdout);
        }}\n",
        before.clone() + &board,
        before.len(),
    )
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn mark(folder: &Folder, arguments: &str) -> Ran {
    let ran = folder.run(&format!("mark {arguments} {OPTIONS}"));
    assert_eq!(ran.status, 0, "{ran:?}");
    ran
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

/// The cells of marks.csv under `headings`, a row to a string.
fn rows(folder: &Folder, headings: &[&str]) -> Vec<String> {
    let mut sheet = csv::Reader::from_path(folder.path("marks/marks.csv")).unwrap();
    let rows = sheet.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    rows.map(|row| Vec::from_iter(headings.iter().map(|it| &*row[*it])).join("|")).collect()
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_moodle_download_is_marked_as_it_is() {
    let folder = Folder::new();
    let right = first_board(&folder);
    let utf16 =
        Vec::from_iter(format!("\u{feff}{right}").encode_utf16().flat_map(u16::to_le_bytes));
    let split = right.replace("int main(void)", "int play(void)");
    let inner = zipped(&[
        ("../work/CS_Clash.C", b"#include \"clash.h\"\nint main(void) { play(); }"),
        ("work/Clash (1).h", b"int play(void);"),
        ("work/play.c", b"int play(void) { return 0; }"),
        ("work/play-1.c", split.as_bytes()),
        ("__MACOSX/work/._play.c", b"\0"),
    ]);
    let download = zipped(&[
        ("all/Zoë Lee_41_assignsubmission_file_/old/cs_clash.c", DRAFT),
        ("all/Zoë Lee_41_assignsubmission_file_/cs_clash (1).c", right.as_bytes()),
        ("all/Zoë Lee_41_assignsubmission_onlinetext_/onlinetext.html", b"Hello"),
        ("all/Bob Ray_42_assignsubmission_file_cs_clash.c.txt", &utf16),
        ("all/Bob Ray_43_assignsubmission_file/work.zip", &inner),
        ("all/Dan Fox_44_assignsubmission_file_essay.pdf", b"%PDF"),
    ]);
    folder.write("download.zip", download);
    mark(&folder, "download.zip");
    assert_eq!(
        rows(&folder, &["submission", "id", "mark", "source"]),
        [
            "Bob Ray|42|7|cs_clash.c.txt",
            "Bob Ray|43|7|work.zip/work/CS_Clash.C; work.zip/work/play-1.c",
            "Dan Fox|44|0|",
            "Zoë Lee|41|7|cs_clash (1).c",
        ]
    );
    assert_eq!(
        rows(&folder, &["review"]),
        [
            "Its code is identical to that of Zoë Lee (41).",
            "",
            "It holds no .c file, but has essay.pdf.",
            "Several files could be the work, and the best counts: cs_clash (1).c gets 7, \
             old/cs_clash.c gets 0. Its code is identical to that of Bob Ray (42).",
        ]
    );
    assert!(read(&folder, "marks/marks.csv").starts_with("\u{feff}submission,"));
    assert_eq!(read(&folder, "marks/jplag/Bob_Ray_42/cs_clash.c"), right);
    assert!(!folder.path("marks/jplag/Zoë_Lee_41/old").exists());
    let report = read(&folder, "marks/submissions/Zoë_Lee_41/report.txt");
    assert!(report.contains("Marked: cs_clash (1).c") && !report.contains("Bob"), "{report}");
    assert!(report.contains("Style, which is no part") && rows(&folder, &["style"])[3] != "0");
    let page = read(&folder, "marks/index.html");
    assert!(page.find("essay.pdf").unwrap() < page.find("failed most</h2>").unwrap());
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_zip_that_is_broken_or_a_bomb_costs_only_its_own_student() {
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("cs_clash.c", "../ann_1_11_cs_clash.c", SimpleFileOptions::default()).unwrap();
    folder.write("class/ann_1_11_cs_clash.c", first_board(&folder));
    folder.write("class/bob_LATE_2_12_work.zip", zipped(&[("big.c", &vec![b' '; 5 << 20])]));
    folder.write("class/cat_3_13_work.zip", "PK");
    folder.write("class/dan_4_14_work.zip", link.finish().unwrap().into_inner());
    folder.write("class/eve_5_15_work.zip", zipped(&[("../../../../out.c", DRAFT)]));
    mark(&folder, "class");
    assert_eq!(
        rows(&folder, &["submission", "status", "mark"]),
        ["ann|ok|7", "bob|no-source|0", "cat|no-source|0", "dan|no-source|0", "eve|ok|0"]
    );
    let reviews = rows(&folder, &["review"]);
    assert!(reviews[1].contains("big.c cannot be read: file too large"), "{reviews:?}");
    assert!(reviews[2].contains("work.zip cannot be read"), "{reviews:?}");
    assert!(folder.path("marks/jplag/eve_5/work.zip/out.c").exists());
}

/// Zoë and Cat, whose uploads cost nothing to mark.
fn small_class() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/Zoë Lee_41_assignsubmission_file_essay.pdf", "%PDF");
    folder.write("class/Cat Day_43_assignsubmission_file_essay.pdf", "%PDF");
    folder
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn corrections_notes_and_the_seed_outlast_a_rerun_and_reach_the_roster() {
    let folder = small_class();
    folder.write("worksheet.csv", MOODLE);
    let first = mark(&folder, "class --roster worksheet.csv");
    assert!(first.out.contains("filled in:\n  Bob Ray\n"), "{first:?}");
    assert!(first.out.contains("Cat Day has `12.00`, not 0"), "{first:?}");
    let seed = read(&folder, "marks/seed.txt");

    // As a German Excel saves it: sorted anew, with semicolons, and in Windows-1252.
    folder.write(
        "marks/marks.csv",
        b"submission;mark;id;judged;Style mark\r\nZo\xeb Lee;3,5;41;0;18\r\nCat Day;0;43;0;\r\n\
          Gone Away;50;49;0;\r\n",
    );
    let edited = read(&folder, "marks/roster.csv").replace("No submission,,", "No submission,3,");
    folder.write("marks/roster.csv", edited);
    for _ in 0..2 {
        assert!(mark(&folder, "class --roster worksheet.csv").out.contains("2 had not changed"));
        assert_eq!(
            rows(&folder, &["submission", "mark", "judged", "Style mark"]),
            ["Cat Day|0|0|", "Zoë Lee|3.5|0|18", "Gone Away|50|0|"]
        );
        assert_eq!(
            Vec::from_iter(read(&folder, "marks/roster.csv").lines().skip(1)),
            [
                "Participant 41,Zoë Lee,Submitted,40,80.00,-",
                "Participant 42,Bob Ray,No submission,3,80.00,-",
                "Participant 43,Cat Day,Submitted,12.00,80.00,-",
            ]
        );
    }
    assert_eq!(read(&folder, "marks/seed.txt"), seed);

    folder.write("class/Zoë Lee_41_assignsubmission_file_cs_clash.c", first_board(&folder));
    assert_eq!(folder.run("mark class --stage 1.1 --cases 1 --timeout 30").status, 0);
    let row = &rows(&folder, &["mark", "judged", "review"])[1];
    assert_eq!(row, "3.5|7|The judge's mark has changed since you corrected it.");
    let report = read(&folder, "marks/submissions/Zoë_Lee_41/report.txt");
    assert!(report.contains("Random cases") && !report.contains(seed.trim()), "{report}");

    folder.write("marks/marks.csv", "submission,mark\nCat Day,B+\n");
    let refused = folder.run(&format!("mark class {OPTIONS}"));
    assert!(refused.status == 2 && refused.errors.contains("line 2: the mark `B+`"), "{refused:?}");
    assert!(read(&folder, "marks/marks.csv").contains("B+"));
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_resubmission_replaces_the_grade_that_was_uploaded_and_leaves_the_class_in_the_sheet() {
    let folder = small_class();
    folder.write("worksheet.csv", MOODLE);
    mark(&folder, "class --roster worksheet.csv");

    // The next worksheet has our 0 in it, and the next download only Zoë's new work.
    folder.write("worksheet.csv", MOODLE.replace("Submitted,,", "Submitted,0.00,"));
    let (name, work) = ("Zoë Lee_41_assignsubmission_file_cs_clash.c", first_board(&folder));
    folder.write("late.zip", zipped(&[(name, work.as_bytes())]));
    for _ in 0..2 {
        let said = mark(&folder, "late.zip --roster worksheet.csv").out;
        assert!(said.contains("1 row from earlier") && said.contains("7 is 80 there"), "{said}");
        assert!(read(&folder, "marks/roster.csv").contains("Zoë Lee,Submitted,80,80.00"));
        assert_eq!(
            rows(&folder, &["id", "mark", "review"]),
            [
                "41|7|",
                "43|0|This row is from an earlier run. It holds no .c file, but has essay.pdf."
            ]
        );
    }

    folder.write("class/Cat Day_43_assignsubmission_file_cs_clash.c", DRAFT);
    mark(&folder, "class");
    mark(&folder, "late.zip");
    assert!(folder.path("marks/jplag/Cat_Day_43/cs_clash.c").exists());

    folder.write("marks/marks.csv", "submission,mark,id,judged\nZoë Lee,65,41,7\n");
    assert!(mark(&folder, "late.zip").out.contains("roster.csv is from an earlier run"));
    assert_eq!(rows(&folder, &["review"]), ["Your mark is over 7."]);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn the_roster_of_another_assignment_is_refused_and_replaces_nothing() {
    let folder = small_class();
    folder.write("worksheet.csv", MOODLE);
    folder.write("other.csv", MOODLE.replace("Participant 4", "Participant 5"));
    folder.write("other.zip", zipped(&[("Zoë Lee_51_assignsubmission_file_a.pdf", b"%PDF")]));
    mark(&folder, "class --roster worksheet.csv");
    let filled = read(&folder, "marks/roster.csv");
    for (class, why) in [("class", "no row for Cat Day (43)"), ("other.zip", "another --out")] {
        let refused = folder.run(&format!("mark {class} --roster other.csv"));
        assert!(refused.status == 2 && refused.errors.contains(why), "{refused:?}");
    }
    assert_eq!(read(&folder, "marks/roster.csv"), filled);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_student_who_stopped_early_is_not_reviewed_but_one_whose_later_work_never_runs_is() {
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    let stopped = crate::style::first_step() + "// To do: the Gameplay Phase.\n";
    folder.write("class/ann.c", &stopped);
    folder.write("class/bob.c", stopped + "void play(void) { puts(\"Gameplay Phase\"); }\n");
    folder.write("class/cat.c", DRAFT);
    assert_eq!(folder.run("mark class --cases 0 --timeout 30").status, 0);
    assert_eq!(
        rows(&folder, &["mark", "review"]),
        [
            "7|",
            "7|It has code for step 2.1, but one failure costs it about 32 marks.",
            "0|It compiles, but earns nothing."
        ]
    );
}

#[test]
fn what_the_teacher_types_beside_our_reasons_for_review_is_kept() {
    let folder = small_class();
    mark(&folder, "class");
    let reviews = rows(&folder, &["review"]);
    let reason = reviews.iter().find(|it| !it.is_empty()).unwrap();
    let last_words = reason.rsplit(['`', '"']).next().unwrap();
    let sheet = read(&folder, "marks/marks.csv");
    folder.write("marks/marks.csv", sheet.replace(last_words, &format!("{last_words} I agree")));
    for _ in 0..2 {
        mark(&folder, "class");
        assert_eq!(rows(&folder, &["review"]), reviews);
        assert!(rows(&folder, &["review", "notes"]).contains(&format!("{reason}|I agree")));
    }
}

#[test]
fn a_correction_in_a_sheet_with_no_ids_is_kept_and_no_other_mark_is() {
    let folder = small_class();
    fs::create_dir(folder.path("marks")).unwrap();
    folder.write(
        "marks/marks.csv",
        "submission,status,mark,reached,stage_1,stage_2,stage_3,stage_4,slips,report\r\n\
         Cat Day_43_assignsubmission_file_,ok,34,1.5,35,0,0,0,1,submissions/a/report.txt\r\n\
         Zoë Lee_41_assignsubmission_file_,ok,50,1.5,35,0,0,0,1,submissions/b/report.txt\r\n",
    );
    mark(&folder, "class");
    assert_eq!(rows(&folder, &["id", "mark"]), ["43|0", "41|50"]);
}

#[test]
fn canvas_gets_its_own_column_filled_in_and_scaled() {
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/leezoe_41_7_cs_clash.c", first_board(&folder));
    folder.write("class/stranger_99_text.html", "Sorry");
    let export = "Student,ID,Section,Quiz (5),Assignment 1 (6),Current Score\r\n\
                  \x20   Points Possible,,,10,20,(read only)\r\n\"Lee, Zoe\",41,A,9,,90\r\n";
    folder.write("grades.csv", export);
    let unclear = folder.run("mark class --roster grades.csv");
    assert!(unclear.status == 2 && unclear.errors.contains("`Assignment 1 (6)`"), "{unclear:?}");
    let ran = mark(&folder, "class --roster grades.csv --column assignment");
    assert!(ran.out.contains("not on the roster:\n  stranger (99)\n"), "{ran:?}");
    assert_eq!(read(&folder, "marks/roster.csv"), export.replace("9,,90", "9,20,90"));

    folder.write("grades.csv", b"Student,ID,Clash (6)\nPoints Possible,,20\nZo\xeb,41,\n");
    let stray = folder.run("mark class --roster grades.csv");
    assert!(stray.errors.contains("line 3") && stray.errors.contains("CSV UTF-8"), "{stray:?}");
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "it is slow, so .ci/run runs it"]
fn the_gradescope_bundle_runs_and_always_writes_a_result() {
    let folder = Folder::new();
    assert_eq!(folder.run("gradescope").status, 0);
    let made = folder.run(&format!("gradescope --visibility after_due_date {OPTIONS}"));
    assert_eq!(made.status, 0, "{made:?}");
    assert_eq!(folder.run("gradescope --out maze.txt").status, 2);
    let mut bundle =
        ZipArchive::new(fs::File::open(folder.path("autograder.zip")).unwrap()).unwrap();
    bundle.extract(folder.path("source")).unwrap();
    fs::copy(folder.path("source/run_autograder"), folder.path("run_autograder")).unwrap();
    let run = |script: &str| {
        let output = folder.command("bash").arg(script).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    let results = || {
        run("./run_autograder");
        serde_json::from_str::<Value>(&read(&folder, "results/results.json")).unwrap()
    };
    let says = |results: &Value, words| results["output"].as_str().unwrap().contains(words);
    assert!(!read(&folder, "run_autograder").contains(read(&folder, "source/seed.txt").trim()));
    run("source/setup.sh");
    assert!(says(&results(), "did not finish"));
    fs::create_dir_all(folder.path("submission/src")).unwrap();
    assert!(says(&results(), "no .c file"));

    folder.write("submission/test.c", DRAFT);
    folder.write("submission/src/clash.h", "#define ROWS 10\n");
    folder.write(
        "submission/src/cs_clash.c",
        format!("#include \"clash.h\"\n{}", first_board(&folder)),
    );
    let results = results();
    assert_eq!(results["score"], 7.0, "{results}");
    assert!(
        says(&results, "src/cs_clash.c") && !says(&results, "gets 7") && !says(&results, "passes")
    );
    let tests = results["tests"].as_array().unwrap();
    assert!(!tests.is_empty() && tests.iter().all(|test| test["visibility"] == "after_due_date"));
}
