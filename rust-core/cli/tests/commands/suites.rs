use crate::Folder;

#[test]
fn imported_tables_can_be_merged_and_reduced() {
    let folder = Folder::new();
    folder.write("a.csv", "test,requirement,ms\nwide,R1,1\nwide,R2,1\nwide,lib,1\n");
    folder.write("b.csv", "test;ms;R2;R3\nnarrow;50;1;0\nother;1;0;1\n");
    let imported = folder.succeeds("import --from CSV a.csv -o a.json.gz --include R*");
    assert_eq!(imported, "Wrote a.json.gz: 1 test with times, 2 requirements, no faults\n");
    folder.succeeds("import --from csv b.csv -o b.json");
    let merged = folder.succeeds("merge a.json.gz b.json -o all.json");
    assert_eq!(merged, "Wrote all.json: 3 tests with times, 3 requirements, no faults\n");
    assert!(folder.succeeds("reduce all.json --json").contains(r#""kept":["other","wide"]"#));
}

#[test]
fn a_refused_import_or_merge_replaces_nothing() {
    let folder = Folder::new();
    let table = "test,requirement\na,1\n";
    folder.write("a.csv", table);
    folder
        .write("1.json", r#"{"requirements": 0, "tests": [], "shard": {"index": 1, "count": 2}}"#);
    folder.assert_refuses("import --from nemo a.csv -o suite.json", "a.csv, line 1");
    folder.assert_refuses("merge 1.json -o suite.json", "shard 2/2 is missing");
    folder.assert_refuses("import --from csv a.csv -o ./a.csv", "replace its input");
    assert_eq!((&*folder.read("suite.json"), &*folder.read("a.csv")), (crate::SUITE, table));
}
