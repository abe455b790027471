//! Hashes what decides which member a call or a field's name reaches.
//!
//! Only what own classes declare is hashed. Libraries and the JDK just tell which of those members
//! override or hide another, so the hash is the same on each platform.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use foldhash::HashMap;
use tsr_bytecode::access::PRIVATE;
use tsr_bytecode::{Class, Hash, Outline, key_of};

use crate::ClassPath;
use crate::jdk::Jdk;

static CONSTRUCTOR: LazyLock<u64> = LazyLock::new(|| key_of("<init>"));
static INITIALISER: LazyLock<u64> = LazyLock::new(|| key_of("<clinit>"));
/// The JVM and serialisation call these by name, private or not.
static CALLED_BY_NAME: LazyLock<[u64; 6]> = LazyLock::new(|| {
    ["<clinit>", "writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"]
        .map(key_of)
});
static READ_BY_NAME: LazyLock<[u64; 2]> =
    LazyLock::new(|| ["serialVersionUID", "serialPersistentFields"].map(key_of));

/// What is worked out on first use.
pub struct Outlines {
    java_home: Option<PathBuf>,
    jdk: OnceLock<Option<Jdk>>,
    foreign: Mutex<HashMap<String, Option<Arc<Outline>>>>,
    own: Vec<OnceLock<Declarations>>,
    hashes: Vec<OnceLock<u64>>,
}

impl Outlines {
    pub fn new(java_home: Option<&Path>, classes: usize) -> Self {
        Outlines {
            java_home: java_home.map(Into::into),
            jdk: OnceLock::new(),
            foreign: Mutex::default(),
            own: (0..classes).map(|_| OnceLock::new()).collect(),
            hashes: vec![OnceLock::new(); classes],
        }
    }
}

struct Declarations {
    /// Keys and access flags of what subtypes can see, sorted.
    members: Vec<(u64, u16)>,
    /// What counts though nothing else declares it.
    always: Hash,
    class: Hash,
}

impl Declarations {
    fn of(class: &Class) -> Self {
        let (mut members, mut always) = (Vec::new(), Hash::default());
        let name = Hash(key_of(&class.stable_name));
        for method in &class.methods {
            if CALLED_BY_NAME.contains(&method.name) {
                always.plus(name.word(method.key).word(method.access));
            }
            if ![*CONSTRUCTOR, *INITIALISER].contains(&method.name) {
                members.push((method.key, method.access));
            }
        }
        for field in &class.fields {
            if READ_BY_NAME.contains(&field.key) {
                always.plus(name.word(field.hash));
            }
            members.push((field.key, field.access));
        }
        members.retain(|(_, access)| access & PRIVATE == 0);
        members.sort_unstable();
        Declarations { members, always, class: name }
    }

    fn has(&self, key: u64) -> bool {
        self.members.binary_search_by_key(&key, |member| member.0).is_ok()
    }
}

/// A class and all its supertypes.
#[derive(Default)]
struct Hierarchy {
    own: Vec<usize>,
    foreign: Vec<Arc<Outline>>,
    has_unreadable: bool,
}

impl Hierarchy {
    fn add(&mut self, path: &ClassPath, name: &str) {
        if let Some(number) = path.own.find(name) {
            if !self.own.contains(&number) {
                self.own.push(number);
            }
        } else if let Some(outline) = foreign(path, name) {
            if !self.foreign.iter().any(|known| Arc::ptr_eq(known, &outline)) {
                self.foreign.push(outline);
            }
        } else {
            self.has_unreadable = true;
        }
    }

    fn of(path: &ClassPath, class: usize) -> Self {
        Hierarchy { own: vec![class], ..Hierarchy::default() }.completed(path)
    }

    fn completed(self, path: &ClassPath) -> Self {
        let (mut all, mut own_done, mut foreign_done) = (self, 0, 0);
        loop {
            if let Some(&number) = all.own.get(own_done) {
                own_done += 1;
                path.own.class(number).supertypes.iter().for_each(|name| all.add(path, name));
            } else if let Some(outline) = all.foreign.get(foreign_done).cloned() {
                foreign_done += 1;
                outline.supertypes.iter().for_each(|name| all.add(path, name));
            } else {
                return all;
            }
        }
    }
}

pub fn hash(path: &ClassPath, class: usize) -> u64 {
    *path.outlines.hashes[class].get_or_init(|| {
        let Hierarchy { own, foreign, has_unreadable } = Hierarchy::of(path, class);
        let declarations = |&number: &usize| {
            path.outlines.own[number].get_or_init(|| Declarations::of(path.own.class(number)))
        };
        let own: Vec<_> = own.iter().map(declarations).collect();
        let mut hash = Hash(1);
        for (at, declarer) in own.iter().enumerate() {
            hash.plus(declarer.always);
            for &(key, access) in &declarer.members {
                if has_unreadable
                    || own.iter().enumerate().any(|(place, other)| place != at && other.has(key))
                    || foreign.iter().any(|other| other.members.binary_search(&key).is_ok())
                {
                    hash.plus(declarer.class.word(key).word(access));
                }
            }
        }
        hash.0
    })
}

/// The same for a library's class. Its supertypes have such hashes of their own.
pub fn of_library(path: &ClassPath, class: &Class) -> u64 {
    let mut above = Hierarchy::default();
    class.supertypes.iter().for_each(|name| above.add(path, name));
    let Hierarchy { own, foreign, has_unreadable } = above.completed(path);
    let Declarations { members, always: mut hash, .. } = Declarations::of(class);
    for (key, access) in members {
        if has_unreadable
            || !own.is_empty()
            || foreign.iter().any(|it| it.members.binary_search(&key).is_ok())
        {
            hash.plus(Hash(key).word(access));
        }
    }
    hash.0
}

fn foreign(path: &ClassPath, name: &str) -> Option<Arc<Outline>> {
    let Outlines { java_home, jdk, foreign, .. } = &path.outlines;
    let known = || foreign.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if let Some(outline) = known().get(name) {
        return outline.clone();
    }
    let in_jdk = || jdk.get_or_init(|| Jdk::open(java_home.as_ref()?)).as_ref()?.class(name);
    let in_dependency = || {
        let source = &path.sources[path.dependencies.source_of(name)?];
        source.files(&[format!("{name}.class")]).ok()?.pop()
    };
    let outline = in_jdk().or_else(in_dependency).and_then(|b| tsr_bytecode::outline(&b).ok());
    known().entry(name.into()).or_insert(outline.map(Arc::new)).clone()
}
