//! What test frameworks look for in a class.

use crate::access::{PUBLIC, STATIC, SYNTHETIC};
use crate::attributes::{Annotation, Part};
use crate::file::{ClassFile, Member, contains, text};
use crate::{SetUp, TestMethod};

const TESTNG_TEST: &[u8] = b"Lorg/testng/annotations/Test;";

/// What a framework takes a method for.
pub struct Role {
    pub test: Option<TestMethod>,
    pub is_fixture: bool,
    pub runs_classes: bool,
}

pub fn role<'a>(
    file: &ClassFile<'a>,
    on_class: &[Annotation<'a>],
    method: &Member,
    on_method: &[Annotation<'a>],
) -> Role {
    let has = |test: fn(&[u8]) -> bool| on_method.iter().any(|found| test(found.descriptor));
    let is_constructor = method.name == b"<init>";
    let is_open = method.is(PUBLIC) && !method.is(STATIC) && !is_constructor;
    let annotated = on_method.iter().filter_map(|found| repeats(file, found)).max();
    let by_class = || {
        let test = on_class.iter().find(|found| found.descriptor == TESTNG_TEST)?;
        let is_other = has(|name| name.starts_with(b"Lorg/testng/annotations/"));
        repeats(file, test).filter(|_| is_open && !is_other)
    };
    let test = |repeats, junit3| TestMethod { name: text(method.name).into(), repeats, junit3 };
    let is_junit3 = is_open && method.name.starts_with(b"test") && method.descriptor == b"()V";
    let by_name = matches!(
        method.name,
        b"setUp" | b"tearDown" | b"suite" | b"setup" | b"cleanup" | b"setupSpec" | b"cleanupSpec"
    );
    Role {
        test: match annotated.or_else(by_class) {
            Some(repeats) => Some(test(repeats, false)),
            None => is_junit3.then(|| test(false, true)),
        },
        is_fixture: by_name
            || is_constructor && !method.is(SYNTHETIC)
            || annotated.is_none() && !on_method.is_empty()
            || has(|name| contains(name, b"/Before") || contains(name, b"/After")),
        runs_classes: method.name == b"suite" && method.is(STATIC)
            || has(|name| name == b"Lorg/testng/annotations/Factory;"),
    }
}

/// Annotations through which a class acts on the tests of others, by how their names begin.
const SUITE_WIDE: [&str; 12] = [
    "Lorg/testng/annotations/Listeners;",
    "Lorg/testng/annotations/ObjectFactory;",
    "Lorg/testng/annotations/BeforeSuite;",
    "Lorg/testng/annotations/AfterSuite;",
    "Lorg/testng/annotations/BeforeTest;",
    "Lorg/testng/annotations/AfterTest;",
    "Lorg/testng/annotations/BeforeGroups;",
    "Lorg/testng/annotations/AfterGroups;",
    "Lio/cucumber/java/Before",
    "Lio/cucumber/java/After",
    "Lio/kotest/core/annotation/AutoScan;",
    "Lio/quarkus/test/common/QuarkusTestResource",
];

pub fn is_suite_wide(annotation: &Annotation) -> bool {
    SUITE_WIDE.iter().any(|name| annotation.descriptor.starts_with(name.as_bytes()))
}

/// By its annotation, or by the name that a framework calls: an extension's, a rule's or Spock's.
pub fn set_up(method: &Member, on_method: &[Annotation]) -> Option<SetUp> {
    let by_name = |name: &[u8]| match name {
        b"BeforeAll;" | b"BeforeClass;" | b"beforeAll" | b"setupSpec" => Some(SetUp::OncePerClass),
        b"BeforeEach;" | b"Before;" | b"BeforeMethod;" | b"beforeEach" | b"setUp" | b"setup" => {
            Some(SetUp::BeforeEachTest)
        }
        _ => None,
    };
    let mut annotations =
        on_method.iter().filter_map(|found| found.descriptor.rsplit(|&byte| byte == b'/').next());
    annotations.find_map(by_name).or_else(|| by_name(method.name))
}

/// None if the annotation marks no test.
fn repeats<'a>(file: &ClassFile<'a>, annotation: &Annotation<'a>) -> Option<bool> {
    match annotation.descriptor {
        b"Lorg/junit/Test;" | b"Lorg/junit/jupiter/api/Test;" => Some(false),
        b"Lorg/junit/experimental/theories/Theory;"
        | b"Lorg/junit/jupiter/api/RepeatedTest;"
        | b"Lorg/junit/jupiter/api/TestFactory;"
        | b"Lorg/junit/jupiter/api/TestTemplate;"
        | b"Lorg/junit/jupiter/params/ParameterizedTest;" => Some(true),
        TESTNG_TEST => {
            let mut repeats = false;
            annotation.walk(file, &mut |part| {
                repeats |= matches!(part, Part::Text(b"dataProvider" | b"invocationCount"))
            });
            Some(repeats)
        }
        _ => None,
    }
}

/// Whether an annotation makes a class run others.
pub fn marks_suite<'a>(file: &ClassFile<'a>, annotation: &Annotation<'a>) -> bool {
    let name = annotation.descriptor;
    let mut is_suite = name == b"Lorg/junit/runners/Suite$SuiteClasses;"
        || name.starts_with(b"Lorg/junit/platform/suite/api/");
    if name == b"Lorg/junit/runner/RunWith;" {
        let runners: [&[u8]; 4] = [b"Suite;", b"/Categories;", b"/Enclosed;", b"/AllTests;"];
        annotation.walk(file, &mut |part| {
            is_suite |= matches!(part, Part::Type(runner) if runners.iter().any(|end| runner.ends_with(end)))
        });
    }
    is_suite
}
