use std::fs;

use serde_json::Value;
use tsr_engine::suite;

use crate::{assert_refused, calc, fixture_text, gzip, parse, scratch, utf16};

const CLEAN: &str = r#"{"requirements": 9, "mutants": 3, "tests": [
{"id": "a", "millis": 1.5, "covers": [0, 4], "kills": [2]},
{"id": "b", "covers": [8]}]}"#;

/// The fixture is what version 1 promises. Add to it; never change what it has.
#[test]
fn version_1_is_written_back_whole_but_for_what_served_its_guard() {
    let (_folder, path) = scratch("copy.json", "");
    suite::write(&path, &calc()).unwrap();
    let json = |text: String| serde_json::from_str::<Value>(&text).unwrap();
    let mut expected = json(fixture_text("version-1.json"));
    for (holder, field) in [
        ("", "seenInTests"),
        ("", "loaded"),
        ("/code", "resources"),
        ("/code/classes/p.Calc", "annotations"),
        ("/code/classes/p.Calc", "uses"),
        ("/code/classes/p.Rules", "probeless"),
    ] {
        let holder = expected.pointer_mut(&format!("/recording{holder}")).unwrap();
        holder.as_object_mut().unwrap().remove(field).unwrap();
    }
    assert_eq!(json(fs::read_to_string(path).unwrap()), expected);
}

#[test]
fn a_gzipped_suite_comes_back_the_same_and_always_has_the_same_bytes() {
    let [(_a, first), (_b, second)] = ["one.json.gz", "two.JSON.GZ"].map(|name| scratch(name, ""));
    suite::write(&first, &calc()).unwrap();
    suite::write(&second, &suite::read(&first).unwrap()).unwrap();
    assert_eq!(suite::read(&second).unwrap(), calc());
    let bytes = fs::read(first).unwrap();
    assert_eq!(bytes[..8], [0x1f, 0x8b, 8, 0, 0, 0, 0, 0], "gzip, with no name and no time");
    assert_eq!(bytes, fs::read(second).unwrap());
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_result() {
    let reordered = r#"{"tests": [{"covers": [8], "id": "b", "kills": null, "millis": null},
        {"id": "a", "millis": 15e-1, "covers": [4, 0.0, 4], "kills": [2]}], "requirements": 9}"#;
    let unknown = CLEAN.replace(r#""id""#, r#""x": {"tests": [["\"]]", {}]]}, "id""#);
    for text in [
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        format!("\n\n{CLEAN}\n\n").into_bytes(),
        utf16(CLEAN),
        reordered.into(),
        unknown.into_bytes(),
    ] {
        assert_eq!(parse(text).unwrap(), parse(CLEAN).unwrap());
    }
}

#[test]
fn a_wrong_value_is_refused_with_its_place() {
    for (from, to, said) in [
        (r#""b""#, r#""a""#, &["tests[0] and tests[1]", "duplicate id \"a\""][..]),
        (r#""b""#, r#"" ""#, &["tests[1]", "empty id"]),
        ("1.5", "-1.5", &["tests[0] (\"a\")", "negative time -1.5"]),
        ("1.5", "1e308", &["tests[0] (\"a\")", "impossible time"]),
        ("1.5", "\"fast\"", &["tests[0].millis (line 2,", "expected a number"]),
        ("[8]", "[9]", &["tests[1] (\"b\") has 9 in \"covers\"", "out of range"]),
        ("[8]", "[8, -1]", &["tests[1].covers[1] (line 3,", "a whole number from 0"]),
        ("[8]", "[7.5]", &["tests[1].covers[0]", "a whole number"]),
        ("[8]", "[4294967296]", &["tests[1].covers[0]", "limit"]),
        ("[8]", "[8], \"setups\": [0]", &["tests[1]", "\"setups\"", "out of range"]),
        ("[8]", "[8], \"needs\": [\"c\"]", &["tests[1]", "needs \"c\""]),
        ("[2]", "[3]", &["tests[0]", "\"kills\"", "3 mutants"]),
        (", \"covers\": [8]", "", &["tests[1] (line 3,", "missing field `covers`"]),
        ("9,", "9, \"labels\": [\"x\"],", &["\"labels\" describes 1 requirements"]),
        ("9,", "9, \"shard\": {\"index\": 5, \"count\": 4},", &["5/4"]),
        ("9,", "100000001,", &["limit of 100,000,000 requirements"]),
        ("3,", "100000001,", &["limit of 100,000,000 mutants"]),
        ("]}]}", "]}]} {}", &["line 3", "trailing"]),
    ] {
        assert_refused(parse(CLEAN.replacen(from, to, 1)), &[said, &["suite.json"]].concat());
    }
}

#[test]
fn classes_must_account_for_every_requirement_and_method() {
    let text = fixture_text("version-1.json");
    let fewer = text.replace(r#", {"method": 1}]"#, "]");
    assert_refused(parse(fewer), &["\"classes\" describes 7 requirements"]);
    let stray = text.replace(r#"{"method": 1}"#, r#"{"method": 2}"#);
    assert_refused(parse(stray), &["classes[1] (\"p.Calc$1\")", "out of range"]);
}

#[test]
fn a_newer_version_is_named_even_if_it_comes_last_and_has_other_fields() {
    let said = ["\"version\": 2", "update tsr"];
    assert_refused(parse(CLEAN.replacen('{', "{\"version\": 2, ", 1)), &said);
    assert_refused(parse(r#"{"tests": {"a": "AQID"}, "version": 2}"#), &said);
}

#[test]
fn a_file_cut_at_any_byte_is_said_to_be_cut_short() {
    for length in 1..CLEAN.len() {
        assert_refused(parse(&CLEAN[..length]), &["cut short", "line"]);
    }
    let packed = gzip(CLEAN);
    for length in 1..packed.len() {
        let (_folder, path) = scratch("suite.json.gz", &packed[..length]);
        assert_refused(suite::read(&path), &["suite.json.gz is cut short"]);
    }
}

#[test]
fn a_file_that_is_no_suite_is_told_apart() {
    assert_refused(parse(""), &["is empty"]);
    assert_refused(parse("\u{feff} \r\n"), &["is empty"]);
    assert_refused(parse("test,requirement\n"), &["tsr import"]);
    assert_refused(parse(gzip(CLEAN)), &["add .gz"]);
    let (folder, path) = scratch("suite.json.gz", CLEAN);
    assert_refused(suite::read(&path), &["take .gz off"]);
    assert_refused(suite::read(&folder.path().join("gone.json")), &["gone.json", "check the path"]);
}

#[test]
fn only_a_shard_may_have_no_tests() {
    assert_refused(parse(r#"{"requirements": 0, "tests": []}"#), &["\"tests\" is empty"]);
    let shard = parse(r#"{"requirements": 0, "tests": [], "shard": {"index": 2, "count": 2}}"#);
    assert!(shard.unwrap().tests.is_empty());
}

#[test]
fn nesting_is_limited_in_unknown_fields_too() {
    let nested = |depth| {
        let value = "[".repeat(depth) + &"]".repeat(depth);
        parse(CLEAN.replace("\"covers\": [8]", &format!("\"covers\": [8], \"x\": {value}")))
    };
    assert_eq!(nested(61).unwrap(), parse(CLEAN).unwrap());
    assert_refused(nested(62), &["line 3, column 94", "nested too deep"]);
    assert_refused(nested(1_000_000), &["nested too deep"]);
}

#[test]
fn too_many_tests_are_refused_before_any_is_parsed() {
    let tests = |count: usize| parse(format!("{{\"tests\": [{}{{}}]}}", "{},".repeat(count - 1)));
    assert_refused(tests(1_000_000), &["tests[0]", "missing field"]);
    assert_refused(tests(1_000_001), &["limit of 1,000,000 tests"]);
}

/// Elsewhere, such a file would take its full size on disk.
#[cfg(unix)]
#[test]
fn a_file_over_8_gib_is_refused_unread() {
    let (_folder, path) = scratch("suite.json", CLEAN);
    fs::File::options().write(true).open(&path).unwrap().set_len((8 << 30) + 1).unwrap();
    assert_refused(suite::read(&path), &["limit of 8 GiB"]);
}

#[test]
fn a_count_past_its_limit_is_refused_before_the_tests_are_read() {
    let unreadable_tests = r#"{"requirements": 100000001, "tests": [{"id": 7"#;
    assert_refused(parse(unreadable_tests), &["limit of 100,000,000 requirements"]);
}
