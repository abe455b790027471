//! Tells from their names what fields hold and what methods do.

use crate::file::{Reference, contains};
use crate::{signature, switches};

fn is_any(name: &[u8], names: &str) -> bool {
    names.split(' ').any(|known| name == known.as_bytes())
}

/// Whether the first word of a name is among `verbs`: `put` in `putAll`, but not `set` in `settle`.
fn has_verb(name: &[u8], verbs: &str) -> bool {
    is_any(&name[..name.iter().take_while(|byte| byte.is_ascii_lowercase()).count()], verbs)
}

fn simple(class: &[u8]) -> &[u8] {
    class.rsplit(|&byte| byte == b'/').next().unwrap_or_default()
}

fn ends_with_any(name: &[u8], ends: &str) -> bool {
    ends.split(' ').any(|end| name.ends_with(end.as_bytes()))
}

pub fn is_jdk(class: &[u8]) -> bool {
    class.starts_with(b"java/") || class.starts_with(b"[")
}

/// The JDK's fields, and those that a compiler or JaCoCo keeps for itself.
pub fn is_plumbing(field: Reference) -> bool {
    let prefixes: [&[u8]; 5] = [b"$staticClassInfo", b"$class$", b"$const$", b"array$", b"class$"];
    let names = "$assertionsDisabled $callSiteArray $staticMetaClass __$stMC $VALUES $ENTRIES \
                 $$delegatedProperties $jacocoData";
    is_jdk(field.owner)
        || field.name.contains(&b'$')
            && (is_any(field.name, names)
                || switches::is_map(field.name)
                || prefixes.iter().any(|prefix| field.name.starts_with(prefix)))
}

pub fn may_hold_state(field: Reference) -> bool {
    // A Kotlin companion keeps its state in the static fields of its outer class.
    is_mutable(field.descriptor) && !is_plumbing(field) && field.name != b"Companion"
}

/// False for primitives, values and loggers.
pub fn is_mutable(descriptor: &[u8]) -> bool {
    signature::class(descriptor).map_or(descriptor.starts_with(b"["), |class| !is_inert(class))
}

pub fn is_inert(class: &[u8]) -> bool {
    let values = "String Class Boolean Character Byte Short Integer Long Float Double BigInteger \
                  BigDecimal Pattern Charset Locale UUID URI File Path Method Field Constructor";
    let name = simple(class);
    name.ends_with(b"Logger")
        || name == b"Log"
        || class.starts_with(b"java/time/")
        || class.starts_with(b"com/google/common/collect/Immutable")
        || matches!(class, b"kotlin/Unit" | b"kotlin/text/Regex")
        || is_jdk(class) && is_any(name, values)
}

pub fn is_collection(descriptor: &[u8]) -> bool {
    descriptor.starts_with(b"Ljava/util/")
        && ends_with_any(descriptor, "Map; List; Set; Collection; Queue; Deque; table; Properties;")
}

/// Upper case, and not what singletons are called.
pub fn is_constant_name(name: &[u8]) -> bool {
    let singletons = "INSTANCE SINGLETON DEFAULT SHARED GLOBAL";
    !name.iter().any(u8::is_ascii_lowercase) && !ends_with_any(name, singletons)
}

/// It keeps what it is given.
pub fn stores(method: Reference) -> bool {
    let verbs = "put add set offer push load register store";
    let atomic = "compareAndSet weakCompareAndSet compareAndExchange getAndSet lazySet";
    let counts = method.owner.starts_with(b"java/util/concurrent/atomic/")
        && method.name.starts_with(b"add");
    // Outside the JDK, these mostly make a new string.
    let edits = is_jdk(method.owner) && has_verb(method.name, "replace insert append");
    has_verb(method.name, verbs) && !counts || edits || is_any(method.name, atomic)
}

/// It keeps what a function gives.
pub fn computes(name: &[u8]) -> bool {
    has_verb(name, "compute merge")
        || is_any(name, "updateAndGet getAndUpdate accumulateAndGet getAndAccumulate")
}

/// It gives something that its receiver holds.
pub fn looks_up(name: &[u8]) -> bool {
    has_verb(name, "get lookup find load resolve fetch obtain acquire for instance peek")
        && name != b"getClass"
}

/// Its getter may compute the value.
pub fn is_lazy_holder(class: &[u8]) -> bool {
    ends_with_any(class, "ThreadLocal /ClassValue Supplier")
}

/// A function with a result, which it may remember, as Groovy's `@Memoized` closures do.
pub fn is_function(class: &[u8]) -> bool {
    class == b"groovy/lang/Closure"
        || class.starts_with(b"kotlin/jvm/functions/")
        || ends_with_any(class, "Function UnaryOperator /Callable")
}

/// Its getter gives the one value that it holds.
pub fn is_holder(class: &[u8]) -> bool {
    is_lazy_holder(class) || ends_with_any(class, "Reference /Optional /Lazy")
}

pub fn is_cache(class: &[u8]) -> bool {
    let name = simple(class);
    !is_jdk(class)
        && "Cache Lazy Memo Holder Registry Pool".split(' ').any(|w| contains(name, w.as_bytes()))
}

/// A library's collection, which reads as the JDK's do.
pub fn is_table(class: &[u8]) -> bool {
    ends_with_any(class, "Map List Set Multimap Table")
}

/// The parameter that a static method of the JDK stores into, as its place among the slots.
pub fn filled_parameter(method: Reference) -> Option<usize> {
    match (method.owner, method.name) {
        (b"java/lang/System", b"arraycopy") => Some(2),
        (b"java/util/Arrays", b"fill" | b"setAll") | (b"java/util/Collections", b"addAll") => {
            Some(0)
        }
        _ => None,
    }
}

/// Whether a method might fill a collection that it is passed.
pub fn may_fill_argument(method: Reference) -> bool {
    let only_reads = method.owner.starts_with(b"kotlin/") && !stores(method)
        || is_inert(method.owner)
        || has_verb(method.name, "assert");
    !is_jdk(method.owner) && method.name != b"<init>" && !only_reads
}

/// A static method that may give a collection which its class keeps.
pub fn may_give_table(method: Reference) -> bool {
    !is_jdk(method.owner) && method.descriptor.strip_prefix(b"()").is_some_and(is_collection)
}

/// Groovy's dynamic calls go through these, under no name of their own.
pub fn is_groovy_dispatch(class: &[u8]) -> bool {
    class.starts_with(b"org/codehaus/groovy/runtime/callsite/")
        || class.starts_with(b"org/codehaus/groovy/vmplugin/")
}
