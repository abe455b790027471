//! State outside the project's classes that a method may reach. The agent doesn't watch most of it.

use super::jdk::is_any;
use crate::file::{ClassFile, Reference, text};
use crate::instructions::*;
use crate::model::sorted;
use crate::{Reach, signature};

/// Parts of the JDK with one state for the whole JVM.
const JDK: [(&str, &str); 6] = [
    ("java/sql/Connection", "a database"),
    ("java/sql/DriverManager", "a database"),
    ("java/util/prefs/", "the preferences"),
    ("java/security/Security", "the security providers"),
    ("java/lang/management/", "the MBean server"),
    ("javax/naming/", "JNDI"),
];

/// What a test may set for all others without their asking for it: a handler, or a level of logging.
pub const WHOLE_JVM: &str = "a setting of the whole JVM";
const LOGGING: &str = "java/util/logging/ ch/qos/logback/ org/apache/log4j/ org/apache/logging/";
const CONFIGURING: &str = "setLevel setRootLevel addHandler addAppender reset readConfiguration";
/// These are for the build tool, and a test that sets them puts them back or loses its output.
const STREAMS: &str = "setIn setOut setErr";

/// Their static methods check, build or log, and keep nothing that another test could notice.
const STATELESS: &str = "java/ javax/ jdk/ sun/ junit/ org/junit/ org/testng/ org/spockframework/ \
    org/opentest4j/ org/assertj/ org/hamcrest/ org/mockito/ org/easymock/ com/google/common/ \
    org/apache/commons/ kotlin/ scala/ groovy/ org/codehaus/groovy/ org/slf4j/ [";

pub fn of(file: &ClassFile, code: &Code) -> Vec<Reach> {
    let members = code
        .instructions
        .iter()
        .filter(|it| matches!(it.op, PUTSTATIC | INVOKEVIRTUAL..=INVOKEINTERFACE));
    sorted(members.filter_map(|it| reach(it.op, file.reference(it.index()))).collect())
}

/// The classes whose static state some code may change or hand out.
pub fn static_owners<'a>(file: &ClassFile<'a>, code: &Code) -> impl Iterator<Item = &'a [u8]> {
    let accesses =
        code.instructions.iter().filter(|it| matches!(it.op, GETSTATIC | PUTSTATIC | INVOKESTATIC));
    let reaching = accesses.map(|it| (it.op, file.reference(it.index())));
    reaching
        .filter(|&(op, member)| member.owner != file.name && suggests_state(op, member))
        .map(|(_, member)| member.owner)
}

/// A static method without a result can only act on state, and one without arguments give it.
fn suggests_state(op: u8, Reference { owner, descriptor, .. }: Reference) -> bool {
    let by_shape = match op {
        PUTSTATIC => true,
        GETSTATIC => !crate::file::is_value(descriptor),
        INVOKESTATIC => descriptor.starts_with(b"()") || signature::result(descriptor) == b"V",
        _ => false,
    };
    by_shape
        && !owner.starts_with(b"java/")
        && !STATELESS.split(' ').any(|it| owner.starts_with(it.as_bytes()))
}

fn reach(op: u8, Reference { owner, name, descriptor }: Reference) -> Option<Reach> {
    let is_in = |prefix: &str| owner.starts_with(prefix.as_bytes());
    if owner == b"java/lang/System"
        && is_any(name, "setProperty clearProperty getProperties setProperties")
        || is_in("java/util/") && name == b"setDefault"
    {
        return Some(Reach::Settings);
    }
    if let Some((_, what)) = JDK.iter().find(|(prefix, _)| is_in(prefix)) {
        return Some(Reach::Jdk((*what).into()));
    }
    let is_setter = op == INVOKESTATIC && name.starts_with(b"set") && !is_any(name, STREAMS);
    let sets_jdk = is_setter
        && (is_in("java/") || is_in("javax/"))
        && !is_in("java/util/Arrays")
        && !is_in("java/lang/reflect/")
        && !is_in("java/nio/");
    if sets_jdk || LOGGING.split(' ').any(is_in) && is_any(name, CONFIGURING) {
        return Some(Reach::Jdk(WHOLE_JVM.into()));
    }
    suggests_state(op, Reference { owner, name, descriptor })
        .then(|| Reach::StaticsOf(text(owner).into()))
}
