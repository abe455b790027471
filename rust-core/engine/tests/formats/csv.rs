use tsr_engine::import::{self, Error, Filter, Format, Imported};

use crate::{assert_refused, fixture_text, outline, scratch, utf16};

const CLEAN: [&str; 3] =
    ["adds 1.5 [R1 R10] [F1]", "divides 1200 [R2 R10] [F2]", "idles 0.25 [] []"];

fn read(content: impl AsRef<[u8]>) -> Result<Imported, Error> {
    let (_folder, path) = scratch("table.csv", content);
    import::read(Format::Csv, &path, &Filter::default())
}

fn tests(content: impl AsRef<[u8]>) -> Vec<String> {
    outline(&read(content).unwrap().suite)
}

fn as_people_save_it(clean: &str) -> Vec<Vec<u8>> {
    let each_row = |change: &dyn Fn(&str) -> String| -> String {
        clean.lines().map(|row| change(row) + "\n").collect()
    };
    let (header, rows) = clean.split_once('\n').unwrap();
    let texts = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', ", "),
        format!("sep=;\n{}", clean.replace(',', ";").replace('.', ",").replace("1200", "1 200")),
        format!("{}\n{rows}", header.to_uppercase().replace("MILLIS", "Time (ms)")),
        format!("Coverage by test, December\n\nName,nightly\nTests,3\n{clean}"),
        format!("Test,,,\n,,,\n{header}\n\n# a comment\n{}\n,,,\n", rows.replace('\n', "\n\n")),
        format!("{clean}{header}\nTotal{}\n", ",9".repeat(header.matches(',').count())),
        format!("{header}\n{}\n", rows.lines().rev().collect::<Vec<_>>().join("\n")),
        each_row(&|row| format!("\"{}\"", row.replace(',', "\", \""))),
        each_row(&|row| format!(",{row},")),
        each_row(&|row| format!("{row},\"owner, or team\"")),
        each_row(&|row| row.rsplit(',').collect::<Vec<_>>().join(",")),
    ];
    texts.map(String::into_bytes).into_iter().chain([utf16(&clean.replace(',', "\t"))]).collect()
}

#[test]
fn both_forms_give_the_clean_result_however_they_are_saved() {
    for name in ["long.csv", "matrix.csv"] {
        for bytes in as_people_save_it(&fixture_text(name)) {
            let result = read(&bytes).map(|imported| outline(&imported.suite));
            let text = String::from_utf8_lossy(&bytes);
            assert_eq!(result.unwrap_or_else(|error| panic!("{error}\n{text}")), CLEAN, "{text}");
        }
    }
}

#[test]
fn a_line_belongs_to_its_file_and_counts_only_if_it_was_hit() {
    let table =
        "Test name,File,Line,Hits,Seconds\na,A.java,1,12,0.007\na,B.java,1,0,\nb,B.java,1,1,2\n";
    assert_eq!(tests(table), ["a 7 [A.java:1] []", "b 2000 [B.java:1] []"]);
}

#[test]
fn a_matrix_may_have_an_empty_corner_and_other_marks() {
    let table = "Coverage\n,4,5,Mutant 2\na,x,,1.0\nb,FALSE,true,0\n";
    assert_eq!(tests(table), ["a - [4] [2]", "b - [5] []"]);
}

#[test]
fn a_matrix_counts_the_columns_that_no_test_reaches() {
    let suite = read("test,R1,R2,fault 1,fault 2\na,1,0,1,0\n").unwrap().suite;
    assert_eq!((suite.requirements, suite.mutants), (2, Some(2)));
}

#[test]
fn what_is_assumed_or_left_out_is_noted() {
    let notes = read("test,time,R1,owner\na,2,1,us\nb,3,0,them\n").unwrap().notes.join("\n");
    for said in ["\"time\" is taken as milliseconds", "unread: \"owner\"", "no coverage for 1 test"]
    {
        assert!(notes.contains(said), "{notes}");
    }
    let respelled = read("test,line\nadds,1\nadds,2\nAdds.,3\n").unwrap().notes.concat();
    assert!(respelled.contains("\"adds\" and \"Adds.\" are taken as two tests"), "{respelled}");
    assert_eq!(tests("test,line,Time (s)\na,1,2\n"), ["a 2000 [1] []"]);
    assert_eq!(tests("test,line,times\na,1,2\n"), ["a 2 [1] []"]);
}

#[test]
fn a_bad_row_is_refused_with_its_line_whatever_ends_the_lines() {
    for (table, said) in [
        (
            "test,line,ms\n\na,1,-2\n",
            &["line 3", "\"-2\" in the column \"ms\" is a negative time"][..],
        ),
        ("test,line,ms\na,1,2\n\n\"b\nc\",2,slow", &["line 4", "\"slow\"", "not a number"]),
        ("test,line,ms\na,1,\"1,234\"\n", &["line 2", "ambiguous"]),
        ("test,line,ms\na,1,2\na,2,3\n", &["line 3", "earlier row"]),
        ("test,line,ms\na,1,2\nb,2", &["line 3", "cut short"]),
        ("test,line\na,1\nb,\"2\n", &["line 3", "never closed"]),
        ("test,line\na,1,5\n", &["line 2", "this row has 3"]),
        ("test,line\na,1\n,2\n", &["line 3", "names no test"]),
        ("test,covers\na,1\nb,2 3\n", &["line 3", "may be a list"]),
        ("test,R1\na,0\n", &["no test in", "covers anything"]),
        ("test,line,Line\na,1,2\n", &["line 1", "several columns"]),
        ("test,R1\na,1\nb,0\na,0\n", &["line 4", "duplicate id \"a\" is on line 2"]),
        ("test,R1\na,2\nb,1\n", &["line 2", "\"2\" in the column \"R1\" is neither 0 nor 1"]),
        ("test,R1,R1\na,1,0\n", &["line 1", "several columns are named \"R1\""]),
        ("a,1\nb,2\n", &["no header row", "\"test\" and \"requirement\""]),
        ("test,requirement\n", &["holds no test"]),
        ("\n \n", &["is empty"]),
    ] {
        assert_refused(read(table), said);
        assert_refused(read(table.replace('\n', "\r\n")), said);
    }
    assert_refused(read(b"test,line\ngr\xf6\xdfe,1\n"), &["line 2", "save it as UTF-8"]);
}

#[test]
fn a_test_called_sum_is_no_row_of_totals() {
    assert_eq!(
        tests("test,requirement\nadds,R1\nsum,R2\nTotal,2\n"),
        ["adds - [R1] []", "sum - [R2] []"]
    );
}

#[test]
fn a_name_is_one_test_however_its_accents_are_composed() {
    let table = "test,line\ndonn\u{e9}es,1\ndonne\u{301}es,2\n";
    assert_eq!(tests(table), ["donn\u{e9}es - [1 2] []"]);
}
