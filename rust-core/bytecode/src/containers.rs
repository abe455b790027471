//! What an application's container passes over when it scans classes and looks into beans.

use crate::access::{PRIVATE, SYNTHETIC};
use crate::attributes::Annotation;
use crate::family::Family;
use crate::file::{ClassFile, Member, text};

/// Annotations that make no class a bean, by how their names begin.
const OF_TESTS: [&str; 9] = [
    "Lorg/junit/",
    "Lorg/testng/",
    "Lorg/mockito/",
    "Lorg/testcontainers/",
    "Lkotlin/",
    "Lorg/springframework/test/",
    "Lorg/springframework/transaction/",
    "Lorg/springframework/security/test/",
    "Lorg/springframework/context/annotation/Import;",
];

/// The same for Spring Boot, by a part of their packages, which differ between its releases.
const OF_BOOT_TESTS: [&str; 2] = ["/test/autoconfigure/", "/test/mock/"];

/// Libraries find these by their names alone, whatever their access.
const ACCESSORS: [&str; 6] = ["get", "set", "is", "has", "read", "write"];

pub fn is_of_tests(annotation: &Annotation) -> bool {
    let name = annotation.descriptor;
    let sets_test_up = |part: &&str| text(name).contains(part);
    let is_of_boot = name.starts_with(b"Lorg/springframework/boot/")
        && (name.ends_with(b"Test;") || OF_BOOT_TESTS.iter().any(sets_test_up));
    is_of_boot || OF_TESTS.iter().any(|start| name.starts_with(start.as_bytes()))
}

/// A supertype may hand an annotation down, and Spring Data finds its fragments by their names.
/// Spring Boot passes over a nested bean or not by the class around it.
pub fn is_unmarked(file: &ClassFile, family: &Family) -> bool {
    let is_it_or_within = |name: &&[u8]| {
        name.strip_prefix(file.name).is_some_and(|rest| matches!(rest, [] | [b'$', ..]))
    };
    !family.annotated.iter().any(is_it_or_within)
        && file.supertypes.iter().all(|name| name.starts_with(b"java/"))
        && !file.name.ends_with(b"Impl")
}

/// `annotations` are the method's own. A framework calls a test, and a container only prepares it.
pub fn passes_over(method: &Member, annotations: &[Annotation], is_test: bool) -> bool {
    let is_accessor = ACCESSORS.iter().any(|start| method.name.starts_with(start.as_bytes()));
    let is_helper =
        method.is(PRIVATE) && annotations.is_empty() && !is_accessor && method.name != b"<init>";
    is_test || is_helper || method.is(SYNTHETIC) && method.name.starts_with(b"lambda$")
}
