use std::fs;
use std::path::Path;

use tsr_engine::import::Format::{self, FastR, Jacoco, Nemo, Teamscale};
use tsr_engine::import::{self, Error, Filter, Imported};

use crate::{assert_refused, fixture, fixture_text, gzip, outline, scratch, utf16};

fn read(format: Format, path: &Path) -> Result<Imported, Error> {
    import::read(format, path, &Filter::default())
}

fn imported(format: Format, name: &str) -> Vec<String> {
    outline(&read(format, &fixture(name)).unwrap().suite)
}

/// Imports the first of `files`, with the others beside it.
fn from_files(format: Format, files: &[(&str, &[u8])]) -> Result<Vec<String>, Error> {
    let (folder, path) = scratch(files[0].0, files[0].1);
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    Ok(outline(&read(format, &path)?.suite))
}

#[test]
fn fast_r_numbers_its_tests_by_line_and_has_faults_in_two_forms() {
    let c = ["1 - [2 10 4294967297] [2 15]", "2 - [2 3] []", "3 - [] []", "4 - [3 10] [15]"];
    assert_eq!(imported(FastR, "fast-r-c/calc-line.txt"), c);
    assert_eq!(imported(FastR, "fast-r-java"), ["1 - [1 2] [1]", "2 - [2 3] []", "3 - [3] [1]"]);
}

#[test]
fn a_pickle_may_have_strings_that_it_names_once() {
    let pickle = b"(dp0\nS'1'\np1\n(lp2\nVoff-by-one\np3\nasL2L\n(lp4\ng3\nag1\nas.";
    let files = [("a-line.txt", &b"1\n2\n"[..]), ("fault_matrix_key_tc.pickle", pickle)];
    assert_eq!(
        from_files(FastR, &files).unwrap(),
        ["1 - [1] [off-by-one]", "2 - [2] [1 off-by-one]"]
    );
}

#[test]
fn line_ends_encodings_and_gzip_change_nothing() {
    let clean = ["1 - [1 2] []", "2 - [] []", "3 - [3] []"];
    for (name, bytes) in [
        ("a.txt", b"\xef\xbb\xbf1 2\r\n\r\n3".to_vec()),
        ("a.txt", b"1\t2\r\r3\r".to_vec()),
        ("a.txt", utf16("1 2\r\n\r\n3\r\n")),
        ("a.txt.gz", gzip("1 2\n\n3\n")),
    ] {
        assert_eq!(from_files(FastR, &[(name, &bytes)]).unwrap(), clean);
    }
}

#[test]
fn bad_fast_r_files_are_refused_with_their_line() {
    assert_refused(from_files(FastR, &[("a-bbox.txt", b"1\nvoid test")]), &["line 2", "\"void\""]);
    let with =
        |name, faults: &[u8]| from_files(FastR, &[("a-line.txt", b"1\n2\n"), (name, faults)]);
    assert_refused(with("fault_matrix.txt", b"1\n3\n"), &["fault_matrix.txt, line 2", "1 to 2"]);
    let pickle = "fault_matrix_key_tc.pickle";
    assert_refused(with(pickle, b"(dp0\nI1\n(lp1\nI2\na"), &["line 5", "cut short"]);
    assert_refused(with(pickle, "(l".repeat(100_000).as_bytes()), &["line 1", "protocol 0"]);
}

#[test]
fn nemo_has_times_and_faults_beside_its_coverage() {
    let expected = ["adds 2 [7 8] []", "divides 0.5 [8 12] [5 40]", "idles 1 [] []"];
    assert_eq!(imported(Nemo, "nemo"), expected);
    assert_eq!(imported(Nemo, "nemo/cov.info"), expected);
}

#[test]
fn bad_nemo_files_are_refused_with_their_line() {
    let coverage = |text: &[u8]| from_files(Nemo, &[("cov.info", text)]);
    assert_refused(coverage(b"a:1\n\na:2\n"), &["line 3", "duplicate id \"a\"", "line 1"]);
    assert_refused(coverage(b"a:1\n2 3\n"), &["line 2", "t2:2 3"]);
    let with = |name, text: &[u8]| from_files(Nemo, &[("cov.info", b"a:1\n"), (name, text)]);
    assert_refused(with("rtime.info", b"a:-1"), &["rtime.info, line 1", "\"-1\" is not a time"]);
    assert_refused(with("fault.info", b"b:1"), &["fault.info, line 1", "\"b\" is not in"]);
}

#[test]
fn both_versions_of_teamscale_give_lines_and_join_the_runs_of_a_test() {
    let expected = [
        "p/CalcTest/adds 38 [p/Calc.java:3 p/Calc.java:8 p/Calc.java:9 p/Calc.java:10 p/CalcTest.java:5] []",
        "p/CalcTest/divides 1500 [Main.java:1 p/Calc.java:3] []",
        "p/CalcTest/idles - [] []",
    ];
    assert_eq!(imported(Teamscale, "teamscale-1.json"), expected);
    assert_eq!(imported(Teamscale, "teamscale-2.json"), expected);
}

#[test]
fn bad_teamscale_reports_are_refused_with_their_test() {
    for (from, to, said) in [
        ("\"version\": 2", "\"version\": 3", &["\"version\": 3", "versions 1 and 2"][..]),
        ("3,8-10", "3,10-8", &["tests[0] (\"p/CalcTest/adds\")", "\"10-8\""]),
        ("3,8-10", "1-4000000000", &["limit of 10,000,000"]),
        ("\"2\": \"1\"", "\"3\": \"1\"", &["tests[1]", "file 3 is out of range"]),
        ("1.5", "-1.5", &["tests[1]", "-1.5 is not a duration"]),
        ("uniformPath", "id", &["tests[0] (line 4,", "uniformPath"]),
    ] {
        let report = fixture_text("teamscale-2.json").replacen(from, to, 1);
        assert_refused(from_files(Teamscale, &[("report.json", report.as_bytes())]), said);
    }
}

#[test]
fn test_code_is_pointed_out_until_it_is_excluded() {
    let filtered = |include: &str, exclude: &str| {
        let filter = Filter::new(&[include.into()], &[exclude.into()]);
        import::read(Teamscale, &fixture("teamscale-2.json"), &filter)
    };
    let warns =
        |imported: &Imported| imported.notes.concat().contains("p/CalcTest.java looks like");
    assert!(warns(&filtered("*", "Main.java").unwrap()));
    let main_code = filtered("p/*", "*Test.java").unwrap();
    assert!(!warns(&main_code));
    assert_eq!(main_code.suite.labels, [3, 8, 9, 10].map(|line| format!("p/Calc.java:{line}")));
    assert_refused(filtered("q/*", "-"), &["--include and --exclude"]);
}

/// The expected probes and times are what JaCoCo's own reader finds in the file.
#[test]
fn an_exec_file_of_real_jacoco_gives_a_test_for_each_named_session() {
    let tests = imported(Jacoco, "jacoco/sessions.exec");
    let short = tests.iter().map(|test| test.replace("Sessions$Calc@4db6e547b020b60f probe ", ""));
    assert_eq!(
        short.collect::<Vec<_>>(),
        [
            "CalcTest#both 40 [1 2 3] []",
            "CalcTest#größe 😀 20 [7 8] []",
            "CalcTest#negative 74 [1 3] []"
        ]
    );
    assert_eq!(imported(Jacoco, "jacoco"), tests);
}

#[test]
fn bad_exec_files_are_refused_with_their_offset() {
    let whole = fs::read(fixture("jacoco/sessions.exec")).unwrap();
    let read = |bytes: &[u8]| from_files(Jacoco, &[("a.exec", bytes)]);
    assert_refused(read(&whole[..20]), &["cut short in the block at byte 5"]);
    assert_refused(read(&whole[..68]), &["fewer than two named sessions"]);
    assert_refused(read(b"<report/>"), &["byte 0", "not JaCoCo execution data"]);
    assert_refused(read(b"\x01\xc0\xc0\x10\x06"), &["0x1006", "0.7.5"]);
    let endless = [&whole[..65], b"\xff\xff\xff\xff\x0f"].concat();
    assert_refused(read(&endless), &["byte 41", "damaged"]);
}

#[test]
fn an_empty_file_or_folder_is_refused_in_every_format() {
    let (folder, path) = scratch("input", "");
    for format in Format::ALL {
        assert_refused(read(format, &path), &["input is empty"]);
        assert_refused(read(format, folder.path()), &[&folder.path().display().to_string()]);
    }
}

#[test]
fn the_suite_replaces_no_file_that_the_import_reads() {
    let (folder, coverage) = scratch("cov.info", fixture_text("nemo/cov.info"));
    let faults = folder.path().join("fault.info");
    std::fs::write(&faults, fixture_text("nemo/fault.info")).unwrap();
    let run = |output: &std::path::Path| {
        import::run(Format::Nemo, folder.path(), &Filter::default(), output, &|_| ())
    };
    assert_refused(run(&coverage), &["would replace its input", "cov.info"]);
    assert_refused(run(&faults), &["would replace its input", "fault.info"]);
    let beside_them = folder.path().join("suite.json");
    assert!(run(&beside_them).is_ok() && run(&beside_them).is_ok());
}
