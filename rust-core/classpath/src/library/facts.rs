//! What a JVM relied on in a family of a library, as a set of facts.
//!
//! A fact is a 32-bit hash, such as of "this class has this method, with this code". Another release
//! will do if each of the facts is true of it, so comparing needs no old jar.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use foldhash::HashSet;
use tsr_bytecode::access::{ABSTRACT, FINAL, NATIVE, PRIVATE, PROTECTED, PUBLIC, STATIC};
use tsr_bytecode::{Hash, LibraryClass, Method, entry_key, key_of};

use super::families::Family;
use crate::{ClassPath, dispatch};

const VISIBLE: u16 = PUBLIC | PROTECTED;
const WITHOUT_CODE: u16 = NATIVE | ABSTRACT;

/// How a JVM used one class, beyond loading it.
#[derive(Clone, Debug, Default)]
pub struct ClassUse {
    /// The [`entry_key`]s of the methods that ran.
    pub entered: HashSet<u32>,
    /// Whether these were reflected on.
    pub fields: bool,
    pub methods: bool,
    /// Whether a scanner read its file for the declarations.
    pub scanned: bool,
    /// Whether any of its code may have run unseen.
    pub whole: bool,
    /// The keys of the default methods that it would take over for a subclass if it declared them.
    pub must_lack: HashSet<u64>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Facts {
    true_ones: Vec<u32>,
    false_ones: Vec<u32>,
}

#[derive(Clone, Copy)]
enum About {
    Linking,
    Member,
    Code,
    Declares,
    Fields,
    Methods,
    Unreflected,
    Whole,
}

/// One variant of a class.
struct Subject<'a> {
    name: Hash,
    parsed: &'a LibraryClass,
}

impl Subject<'_> {
    fn fact(&self, about: About, key: u64, hash: u64) -> u32 {
        self.name.word(about as u8).word(key).word(hash).0 as u32
    }

    fn code(&self, method: &Method) -> u32 {
        self.fact(About::Code, method.key, method.hash)
    }

    /// What can make loading or linking it fail, or send a call elsewhere.
    fn linking(&self, family: &Family, path: &ClassPath) -> u32 {
        let (LibraryClass { class, linked, .. }, source) = (self.parsed, family.place.source);
        let mut hash = Hash(class.header)
            .word(path.sources[source].packaging())
            .word(dispatch::of_library(path, class));
        let variants =
            family.classes.iter().filter(|(_, it)| it.class.stable_name == class.stable_name);
        variants.for_each(|(variant, _)| hash.plus(Hash(*variant)));
        // The verifier may load another jar's class for a method that never runs.
        let foreign =
            linked.iter().filter(|&&name| path.dependencies.source_of_key(name) != Some(source));
        foreign.for_each(|&name| hash.plus(Hash(1).word(name)));
        let sealed =
            class.methods.iter().filter(|it| it.access & (FINAL | STATIC | PRIVATE) == FINAL);
        sealed.for_each(|method| hash.plus(Hash(2).word(method.key)));
        self.fact(About::Linking, 0, hash.0)
    }

    /// The members that code can use without a probe's noticing. Those that only its own jar can
    /// see are compiled with their users.
    fn members(&self, all: bool) -> impl Iterator<Item = u32> {
        let LibraryClass { class, named_fields, .. } = self.parsed;
        let is_read = |key, access| access & STATIC != 0 && named_fields.binary_search(key).is_ok();
        let fields = class
            .fields
            .iter()
            .filter(move |it| all || it.access & VISIBLE != 0 || is_read(&it.key, it.access));
        let methods = class
            .methods
            .iter()
            .filter(move |it| all || it.access & VISIBLE != 0 && it.access & WITHOUT_CODE != 0);
        let members =
            fields.map(|it| (it.key, it.hash)).chain(methods.map(|it| (it.key, it.access.into())));
        members.map(|(key, hash)| self.fact(About::Member, key, hash))
    }

    fn inspected(&self, used: &ClassUse) -> impl Iterator<Item = u32> {
        let class = &self.parsed.class;
        let parts = [
            (used.fields || used.scanned, About::Fields, class.fields_hash),
            (used.methods || used.scanned, About::Methods, class.methods_hash),
            (used.scanned, About::Unreflected, class.unreflected),
            (used.whole, About::Whole, class.whole),
        ];
        parts.into_iter().filter(|part| part.0).map(|(_, about, hash)| self.fact(about, 0, hash))
    }
}

fn subjects(family: &Family) -> impl Iterator<Item = Subject<'_>> {
    family.classes.iter().map(|(variant, parsed)| Subject {
        name: Hash(*variant).word(key_of(&parsed.class.stable_name)),
        parsed,
    })
}

impl Facts {
    pub fn of<'u>(
        family: &Family,
        uses: impl Fn(&str) -> Option<&'u ClassUse>,
        path: &ClassPath,
    ) -> Facts {
        let mut facts = Facts::default();
        for subject in subjects(family) {
            let LibraryClass { class, entry_keys, .. } = subject.parsed;
            let Some(used) = uses(&class.name) else { continue };
            let entered =
                class.methods.iter().zip(entry_keys).filter(|(_, key)| used.entered.contains(key));
            facts.true_ones.push(subject.linking(family, path));
            facts.true_ones.extend(subject.members(false).chain(subject.inspected(used)));
            facts.true_ones.extend(entered.map(|(method, _)| subject.code(method)));
            if has_foreign_method(family, &class.name, used) {
                facts.true_ones.push(subject.fact(About::Whole, 0, class.whole));
            }
            let lacking = used.must_lack.iter().filter(|&&key| class.method(key).is_none());
            facts.false_ones.extend(lacking.map(|&key| subject.fact(About::Declares, key, 0)));
        }
        facts.true_ones.sort_unstable();
        facts.false_ones.sort_unstable();
        facts
    }

    /// All that is true of a family.
    pub fn all(family: &Family, path: &ClassPath) -> HashSet<u32> {
        let everything = ClassUse { scanned: true, whole: true, ..ClassUse::default() };
        let mut all = HashSet::default();
        for subject in subjects(family) {
            all.insert(subject.linking(family, path));
            all.extend(subject.members(true).chain(subject.inspected(&everything)));
            for method in &subject.parsed.class.methods {
                all.extend([subject.code(method), subject.fact(About::Declares, method.key, 0)]);
            }
        }
        all
    }

    /// Those that are not as they were, given `all` that is true now.
    pub fn broken<'a>(&'a self, all: &'a HashSet<u32>) -> impl Iterator<Item = u32> + 'a {
        let lost = self.true_ones.iter().filter(|fact| !all.contains(fact));
        lost.chain(self.false_ones.iter().filter(|fact| all.contains(fact))).copied()
    }

    /// As the `member` of an input: the family, the true facts and the false ones, parted by `;`.
    pub fn text(&self, family: &str) -> String {
        let text = |facts: &[u32]| {
            BASE64.encode(Vec::from_iter(facts.iter().flat_map(|it| it.to_le_bytes())))
        };
        format!("{family};{};{}", text(&self.true_ones), text(&self.false_ones))
    }

    pub fn parse(member: &str) -> Option<Facts> {
        let facts = |text: &str| {
            Some(
                BASE64
                    .decode(text)
                    .ok()?
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&it| u32::from_le_bytes(it))
                    .collect(),
            )
        };
        let mut parts = member.split(';').skip(1);
        Some(Facts { true_ones: facts(parts.next()?)?, false_ones: facts(parts.next()?)? })
    }
}

pub fn family_in(member: &str) -> &str {
    member.split(';').next().unwrap_or_default()
}

/// Another agent may have moved any code to a method of its own. JaCoCo only adds an initialiser.
fn has_foreign_method(family: &Family, class: &str, used: &ClassUse) -> bool {
    let variants = || family.classes.iter().filter(|(_, it)| it.class.name == class);
    let is_known = |key: &u32| {
        *key == entry_key(b"<clinit>()V") || variants().any(|(_, it)| it.entry_keys.contains(key))
    };
    !used.entered.iter().all(is_known)
}
