//! What a library's next release must keep for a record to hold.

use tsr_bytecode::entry_key;
use tsr_classpath::{ClassPath, ClassUse, Usage};
use tsr_impact::input::{Input, Kind};
use tsr_impact::trace::{Libraries, LibraryId};

use crate::project::Project;

const SOURCE: &str = "
    interface Named { default String name() { return \"named\"; } int size(); }
    class Base { int depth() { return 1; } int width() { return 1; } }
    class Lib extends Base implements Named {
      public static final int LIMIT = 5;
      private int count;
      public int size() { return 2; }
      int idle() { return 3; }
      Runnable task() { return new Runnable() { public void run() { count = 4; } }; }
    }";

/// Each class with the methods that were entered.
const USED: [(&str, &[&str]); 4] = [
    ("p/Named", &["name()Ljava/lang/String;"]),
    ("p/Base", &["<init>()V", "depth()I"]),
    ("p/Lib", &["<init>()V", "size()I", "task()Ljava/lang/Runnable;"]),
    ("p/Lib$1", &["<init>(Lp/Lib;)V", "run()V"]),
];

/// What is replaced, and by what.
const HARMLESS: [(&str, &str); 6] = [
    ("class Lib", "\n\n class Lib"),
    ("return 3", "return 30"),
    ("int idle()", "int fresh() { return 0; } int idle()"),
    ("int idle() { return 3; }", ""),
    ("private int count;", "private int count; public long more;"),
    ("int idle()", "Object first() { return new Object() {}; } int idle()"),
];

const HARMFUL: [(&str, &str); 11] = [
    ("return 2", "return 20"),
    ("count = 4", "count = 40"),
    ("LIMIT = 5", "LIMIT = 6"),
    ("int idle()", "int depth() { return 9; } int idle()"),
    ("int idle()", "public String toString() { return \"\"; } int idle()"),
    ("int width()", "public String name() { return \"base\"; } int width()"),
    ("int width()", "final int width()"),
    ("int size(); }", "}"),
    ("private int count;", "private int count; static { System.gc(); }"),
    ("class Lib", "@Deprecated class Lib"),
    // The verifier loads it, though the method never runs.
    ("return 3;", "try { return hashCode(); } catch (Absent failure) { return 0; }"),
];

fn release(project: &Project, name: &str, source: &str) -> ClassPath {
    project.compile(name, source);
    let files =
        Vec::from_iter(project.path(name).join("p").read_dir().unwrap().flatten().map(|file| {
            (format!("p/{}", file.file_name().display()), std::fs::read(file.path()).unwrap())
        }));
    project.jar(
        &format!("{name}.jar"),
        &Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]))),
    );
    project.read(&format!("{name}.jar"))
}

fn used(path: &ClassPath, change: impl Fn(&mut ClassUse)) -> Libraries {
    let mut usage = Usage::default();
    for (class, methods) in USED {
        let mut used = ClassUse {
            entered: methods.iter().map(|it| entry_key(it.as_bytes())).collect(),
            ..ClassUse::default()
        };
        change(&mut used);
        usage.classes.insert((class.into(), Some(LibraryId(0))), used);
    }
    path.libraries_in(usage)
}

fn hold(inputs: &[Input], path: &ClassPath) -> bool {
    assert!(!inputs.is_empty() && inputs.iter().all(|it| it.kind == Kind::Library));
    inputs.iter().all(|input| path.difference(input).is_none_or(|it| it.broken.is_empty()))
}

#[test]
fn a_release_counts_by_what_was_used_of_it() {
    let project = Project::new();
    project.compile("lib", "class Absent extends RuntimeException {}");
    let first = release(&project, "first", SOURCE);
    let plain = used(&first, |_| {}).each.remove(0).inputs;
    let reflected = used(&first, |it| (it.methods, it.fields) = (true, true)).each.remove(0).inputs;
    let unprobed = used(&first, |it| it.whole = true).unprobed;
    let woven = used(&first, |it| _ = it.entered.insert(entry_key(b"size_aroundBody0()I")))
        .each
        .remove(0)
        .inputs;
    for (at, (from, to)) in HARMLESS.iter().chain(&HARMFUL).enumerate() {
        assert!(SOURCE.contains(from), "{from}");
        let next = release(&project, &format!("next{at}"), &SOURCE.replacen(from, to, 1));
        assert_eq!(hold(&plain, &next), at < HARMLESS.len(), "{to}");
        if at < HARMLESS.len() {
            assert_eq!(hold(&reflected, &next), at < 2, "{to}");
            assert_eq!([hold(&unprobed, &next), hold(&woven, &next)], [at == 0; 2], "{to}");
        }
    }
}

#[test]
fn a_class_counts_wherever_it_is_found_first_and_with_its_packaging() {
    let project = Project::new();
    let inputs = used(&release(&project, "one", SOURCE), |_| {}).each.remove(0).inputs;
    release(&project, "other", &SOURCE.replace("return 2", "return 20"));
    let classes = Vec::from_iter(USED.map(|(class, _)| {
        (format!("{class}.class"), project.bytes(&format!("one/{class}.class")))
    }));
    let repacked = |name: &str, more: &[(&str, &[u8])]| {
        let classes = classes.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]));
        project.jar(name, &Vec::from_iter(classes.chain(more.iter().copied())));
    };
    let (manifest, variant) = ("META-INF/MANIFEST.MF", project.bytes("other/p/Lib.class"));
    repacked("renamed.jar", &[(manifest, b"Implementation-Version: 2\nCreated-By: another\n")]);
    repacked("sealed.jar", &[(manifest, b"Sealed: true\n")]);
    repacked("signed.jar", &[("META-INF/KEY.SF", b"")]);
    repacked(
        "multi.jar",
        &[(manifest, b"Multi-Release: true\n"), ("META-INF/versions/11/p/Lib.class", &variant)],
    );

    for path in ["renamed.jar", "one.jar other.jar"] {
        assert!(hold(&inputs, &project.read(path)), "{path}");
    }
    for path in [
        "other.jar one.jar",
        "+one one.jar",
        "missing.jar",
        "sealed.jar",
        "signed.jar",
        "multi.jar",
    ] {
        assert!(!hold(&inputs, &project.read(path)), "{path}");
    }
    let shadowed = used(&project.read("one.jar other.jar"), |_| {});
    assert!(shadowed.each[1].inputs.is_empty());
}
