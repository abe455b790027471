//! Reading folders and jars.

use std::fs;
use std::path::Path;

use tsr_classpath::{ClassPath, checksum, file_hash};

use crate::project::*;

#[test]
fn the_first_class_on_the_path_wins() {
    let project = Project::new();
    project.compile("main", "class A { Object o = new B() {}; } class B {}");
    project.compile("test", "class B { int hides; }");
    project.write("main/p/Broken.class", "no class");
    project.write("main/q/Misplaced.class", project.bytes("main/p/A.class"));
    project.pack("test");

    let path = project.read("+test +missing +main");
    let listed: Vec<_> = path.classes().map(|(class, test)| (class.name.as_str(), test)).collect();
    assert_eq!(listed, [("p/B", true), ("p/A$1", false), ("p/A", false), ("p/Broken", false)]);
    assert!(path.class("p/B").unwrap().has_instance_fields);
    let anonymous = path.class("p/A$1").unwrap();
    assert_ne!(anonymous.stable_name, anonymous.name);
    assert_eq!(path.class(&anonymous.stable_name), Some(anonymous));
    assert_eq!(path.links("p/A$1").unwrap().header_types, ["p/A", "p/B"]);
    assert_eq!(path.resource("p/Broken.class", false), file_hash("", b"no class"));
    assert!(path.has_class("p/Broken") && path.links("p/Broken").unwrap().methods.is_empty());

    let sibling = project.read("+test.jar +main");
    assert_eq!(sibling.class("p/B"), path.class("p/B"));
    assert_eq!(sibling.links("p/B"), path.links("p/B"));
    assert_eq!(sibling.content(), path.content());
    assert_ne!(project.read("+main").content(), path.content());

    let hidden = project.read("test.jar +main");
    assert!(hidden.class("p/B").is_none() && hidden.has_class("p/B"));
    assert_ne!(project.hash_of_last("+main test.jar"), project.hash_of_last("test.jar"));
    assert_eq!(project.hash_of_last("+main test.jar"), project.hash_of_last("+test test.jar"));

    project.write("main/META-INF/versions/11/p/B.class", project.bytes("test/p/B.class"));
    let variant = project.read("+main");
    fs::remove_dir_all(project.path("main/META-INF")).unwrap();
    let base = project.read("+main");
    let (variant, base) = (variant.class("p/B").unwrap(), base.class("p/B").unwrap());
    assert!(variant.header != base.header && variant.whole != base.whole);
    assert_eq!(variant.methods, base.methods);
}

#[test]
fn a_new_member_changes_dispatch_only_if_calls_can_end_elsewhere() {
    let project = Project::new();
    project.compile(
        "lib",
        "class Library extends java.sql.Date { Library() { super(0); } void library() {} }",
    );
    project.pack("lib");
    // Which class gains what, and whether that matters to calls on `Sub`.
    let members = [
        ("Sub", "void helper() {} int other; private void hidden() {} Sub#(int i) {}", false),
        ("Sub", "void base() {}", true),
        ("Sub", "int field;", true),
        ("Sub", "void library() {}", true),
        ("Sub", "public long getTime() { return 0; }", true),
        ("Sub", "protected void finalize() {}", true),
        ("Sub", "static { System.gc(); }", true),
        ("Sub", "private Object readResolve() { return this; }", true),
        ("Base", "public void mixin() {}", true),
        ("Base", "void helper() {}", false),
    ];
    let source = |edited: bool| {
        let classes = members.iter().enumerate().map(|(number, (owner, member, _))| {
            let added = |to| if edited && *owner == to { member } else { "" };
            let (base, sub) = (added("Base"), added("Sub"));
            format!(
                "class Base# extends Library {{ int field; void base() {{}} {base} }}
                 class Sub# extends Base# implements Mixin {{ {sub} }}"
            )
            .replace('#', &number.to_string())
        });
        classes.collect::<String>() + "interface Mixin { default void mixin() {} }"
    };
    project.compile("old", &source(false));
    project.compile("new", &source(true));
    let (old, new) = (project.read("+old lib.jar"), project.read("+new lib.jar"));
    for (number, (_, member, matters)) in members.iter().enumerate() {
        let class = format!("p/Sub{number}");
        assert_eq!(old.dispatch(&class) != new.dispatch(&class), *matters, "{member}");
    }
    let without_library = |own| project.read(own).dispatch("p/Sub0");
    assert_ne!(without_library("+old"), without_library("+new"));
}

#[test]
fn resources_go_by_content_and_order() {
    let project = Project::new();
    project.write("main/data/a.txt", "123456789");
    project.write("main/empty", "");
    project.jar("same.jar", &[("data/a.txt", b"123456789")]);
    project.jar("other.jar", &[("data/a.txt", b"other"), ("data/deep/b.txt", b"")]);
    let resource = |path, name, all| project.read(path).resource(name, all);

    assert_eq!(resource("+main other.jar", "data/a.txt", false), checksum(0xCBF4_3926, 9));
    assert_eq!(resource("same.jar", "data/a.txt", false), checksum(0xCBF4_3926, 9));
    let all = |path| resource(path, "data/a.txt", true);
    assert_eq!(all("+main other.jar"), all("same.jar other.jar"));
    assert_ne!(all("+main other.jar"), all("other.jar +main"));
    assert_ne!(all("+main other.jar"), all("+main"));
    assert_eq!(resource("+main same.jar", "dat", true), 0);
    assert_ne!(resource("+main", "empty", false), 0);

    let folder = resource("+main", "data/", false);
    project.write("main/data/new.txt", "");
    assert!(folder != 0 && folder == resource("+main", "data", false));
    assert_ne!(resource("same.jar", "data", false), resource("other.jar", "data", false));
    assert_ne!(resource("other.jar", "data/deep/", false), 0);

    let path = project.read("+main same.jar");
    assert_eq!(path.locate(&project.path("main/data/gone.txt")).unwrap(), "data/gone.txt");
    assert_eq!(path.locate(&project.path("mainly/a.txt")), None);
}

#[test]
fn a_jar_goes_by_its_entries_and_by_what_hides_them() {
    let project = Project::new();
    let build = |name, stamp: u32, class: &[u8]| {
        let manifest = format!("Built-By: {stamp}\r\n {stamp}\r\nMain-Class: A\r\n");
        let properties = format!("#Sat Jan 03 09:00:0{stamp} UTC 2026\nrate=1\n");
        let mut files = [
            ("META-INF/MANIFEST.MF", manifest.as_bytes()),
            ("META-INF/maven/g/a/pom.xml", manifest.as_bytes()),
            ("app.properties", properties.as_bytes()),
            ("module-info.class", b""),
            ("p/A.class", class),
        ];
        files.rotate_left(stamp as usize);
        project.jar(name, &files);
    };
    build("one.jar", 1, b"a");
    build("two.jar", 2, b"a");
    build("edited.jar", 1, b"b");
    project.jar("apart.jar", &[("module-info.class", b"x"), ("p/B.class", b"b")]);
    project.write("pom.xml", "<project/>");
    let hash = |names| project.hash_of_last(names);

    assert_eq!(hash("one.jar"), hash("two.jar"));
    assert_ne!(hash("one.jar"), hash("edited.jar"));
    assert_eq!(hash("one.jar"), hash("apart.jar pom.xml missing.jar one.jar"));
    assert_ne!(hash("one.jar"), hash("two.jar one.jar"));
    assert_ne!(hash("two.jar one.jar"), hash("edited.jar one.jar"));
    let path = project.read("+main one.jar");
    assert_eq!(path.jar(&project.path("one.jar")), Some(("one.jar", hash("one.jar"))));
    assert_eq!(path.jar(Path::new("elsewhere.jar")), None);
    let manifest = |text: &str| file_hash("META-INF/MANIFEST.MF", text.as_bytes());
    assert_ne!(manifest("Built-By: a\nMain-Class: A\n"), manifest("Built-By: a\nMain-Class: B\n"));
}

#[test]
fn a_class_that_cannot_be_parsed_goes_by_its_bytes() {
    let project = Project::new();
    let header = |bytes: &str| {
        project.write("main/p/Odd.class", bytes);
        project.read("+main").class("p/Odd").unwrap().header
    };
    assert_ne!(header("one"), header("two"));
}

#[test]
fn an_own_jars_manifest_counts_but_for_its_stamps() {
    let project = Project::new();
    let read = |manifest: &str| {
        let files = [("META-INF/MANIFEST.MF", manifest.as_bytes()), ("p/a.txt", b"a")];
        project.jar("lib.jar", &files);
        let path = project.read("+lib.jar");
        assert_eq!(path.manifests("q").0, 0);
        (path.manifests("p").0, path.resource("META-INF/MANIFEST.MF", true), path.switches())
    };
    let first = read("Built-By: a\nImplementation-Version: 1\n");
    assert_eq!(first, read("Built-By: b\nImplementation-Version: 1\n"));
    let second = read("Implementation-Version: 2\nMulti-Release: true\n");
    assert!(first.0 != second.0 && first.1 != second.1);
    assert_eq!((first.2, second.2), (0, 0));
    assert_ne!(read("Name: p/\nSealed: true\n").2, 0);
}

#[test]
fn a_manifests_class_path_is_followed_to_any_depth() {
    let project = Project::new();
    let names = |text: &'static str| [("META-INF/MANIFEST.MF", text.as_bytes())];
    project.jar("sdk.jar", &names("Class-Path: absent.jar a%20he\r\n lper.jar\r\n"));
    project.jar("a helper.jar", &names("Class-Path: sdk.jar rates/\n"));
    project.write("rates/rate.txt", "20");
    let path = project.read("sdk.jar");
    let ids: Vec<_> = path.jars().skip(1).map(|(id, _)| id).collect();
    assert_eq!(ids, ["file:a helper.jar", "file:rates"]);
    assert_eq!(path.resource("rate.txt", false), file_hash("", b"20"));
}

#[test]
fn a_modules_version_is_a_stamp() {
    let project = Project::new();
    let hash = |source, version| {
        project.javac("module-info.java", source, &["-d", "main", "--module-version", version]);
        project.read("+main").resource("module-info.class", false)
    };
    let first = hash("module m {}", "1");
    assert_eq!(first, hash("module m {}", "2"));
    assert_ne!(first, hash("module m { requires java.sql; }", "1"));
}

#[test]
fn stored_digests_change_no_answer() {
    let project = Project::new();
    let cache = project.path("cache/classes");
    let classes = |path: ClassPath| path.classes().map(|found| found.0.clone()).collect::<Vec<_>>();
    let cached = || ClassPath::read(&project.entries("+main"), None, Some(&cache)).unwrap();
    project.compile("main", "class A { static A a; void f() { a = this; } } class B {}");
    cached().save_cache(&cache).unwrap();
    assert_eq!(classes(cached()), classes(project.read("+main")));

    let stale = cached();
    project.compile("main", "class B { int edited; }");
    assert!(stale.links("p/B").is_none());
    let expected = classes(project.read("+main"));
    assert_eq!(classes(cached()), expected);

    let whole = fs::read(&cache).unwrap();
    for at in (0..whole.len()).step_by(7) {
        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        for damaged in [&flipped, &whole[..at]] {
            fs::write(&cache, damaged).unwrap();
            assert_eq!(classes(cached()), expected);
        }
    }
}
