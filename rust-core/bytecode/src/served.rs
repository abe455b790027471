//! The declarations that a container serves: a controller's endpoints, a repository's queries, and
//! the methods of a service, which it at most puts a proxy around.
//!
//! Any other declaration may change a whole application. These can only keep it from starting, act
//! on the users of their bean, and take requests.

use crate::access::{ABSTRACT, INTERFACE, STATIC, SYNTHETIC};
use crate::attributes::{Annotation, Part};
use crate::file::{ClassFile, Constant, Member, text};
use crate::key_of;

const WEB: &str = "Lorg/springframework/web/bind/annotation/";
const CONTROLLERS: [&str; 2] = [
    "Lorg/springframework/web/bind/annotation/RestController;",
    "Lorg/springframework/stereotype/Controller;",
];
const MAPPINGS: [&str; 6] = [
    "RequestMapping;",
    "GetMapping;",
    "PostMapping;",
    "PutMapping;",
    "PatchMapping;",
    "DeleteMapping;",
];
const DATA: &str = "org/springframework/data/";

/// Further annotations that act only when their method is called, by how their names begin.
const LOCAL: [&str; 14] = [
    "Ljava/lang/Deprecated;",
    "Lorg/springframework/web/bind/annotation/Response",
    "Lorg/springframework/web/bind/annotation/CrossOrigin;",
    "Lorg/springframework/security/access/",
    "Lorg/springframework/transaction/annotation/Transactional;",
    "Lorg/springframework/lang/",
    "Lorg/springframework/data/jpa/repository/",
    "Lorg/springframework/data/jdbc/repository/query/",
    "Ljakarta/transaction/Transactional;",
    "Ljavax/transaction/Transactional;",
    "Ljakarta/annotation/security/",
    "Ljakarta/validation/",
    "Ljavax/validation/",
    "Lio/swagger/",
];

const STEREOTYPES: [&str; 1] = ["Lorg/springframework/stereotype/"];

/// Further annotations of a bean's class that give its methods no meaning, as `@WebService` does.
const OF_PLAIN_BEANS: [&str; 7] = [
    "Lorg/springframework/validation/annotation/Validated;",
    "Lorg/springframework/beans/factory/annotation/Qualifier;",
    "Lorg/springframework/boot/autoconfigure/condition/",
    "Lorg/springframework/context/annotation/Lazy;",
    "Lorg/springframework/context/annotation/Primary;",
    "Lorg/springframework/context/annotation/Profile;",
    "Lorg/springframework/core/annotation/Order;",
];

/// A container may call a method for its name alone, if that begins so.
const BY_NAME: [&str; 11] = [
    "<", "set", "init", "start", "open", "stop", "close", "shutdown", "destroy", "dispose", "clean",
];

/// The kinds of class that serve something.
#[derive(Clone, Copy)]
pub enum Server {
    Controller,
    Repository,
    Service,
}

impl Server {
    pub fn of(file: &ClassFile, on_class: &[Annotation]) -> Option<Server> {
        let is_repository =
            |name: &&[u8]| name.starts_with(DATA.as_bytes()) && name.ends_with(b"Repository");
        if file.access & INTERFACE != 0 {
            file.supertypes.iter().any(is_repository).then_some(Server::Repository)
        } else if on_class.iter().any(|it| is_among(it, &CONTROLLERS)) {
            Some(Server::Controller)
        } else {
            let is_plain = |it| {
                [&STEREOTYPES[..], &OF_PLAIN_BEANS, &LOCAL]
                    .iter()
                    .any(|starts| is_among(it, starts))
            };
            let is_bean = on_class.iter().any(|it| is_among(it, &STEREOTYPES));
            (is_bean && on_class.iter().all(is_plain)).then_some(Server::Service)
        }
    }

    pub fn serves(self, method: &Member, on_method: &[Annotation]) -> bool {
        let is_of_its_kind = match self {
            Server::Controller => on_method.iter().any(is_mapping) && !method.is(STATIC),
            Server::Repository => method.is(ABSTRACT),
            Server::Service => {
                !method.is(STATIC)
                    && !method.is(SYNTHETIC)
                    && !on_method.iter().any(is_mapping)
                    && !BY_NAME.iter().any(|start| method.name.starts_with(start.as_bytes()))
            }
        };
        is_of_its_kind && on_method.iter().all(|it| is_mapping(it) || is_among(it, &LOCAL))
    }
}

fn is_among(annotation: &Annotation, starts: &[&str]) -> bool {
    starts.iter().any(|start| annotation.descriptor.starts_with(start.as_bytes()))
}

fn is_mapping(annotation: &Annotation) -> bool {
    let simple = annotation.descriptor.strip_prefix(WEB.as_bytes());
    simple.is_some_and(|name| MAPPINGS.iter().any(|it| name == it.as_bytes()))
}

/// For each path that these annotations map, the [`words`] that a request for it must have. It is
/// empty if none of them is a mapping.
pub fn routes<'a>(file: &ClassFile<'a>, annotations: &[Annotation<'a>]) -> Vec<Vec<u16>> {
    let mut routes = Vec::new();
    for mapping in annotations.iter().filter(|it| is_mapping(it)) {
        let (before, mut is_path) = (routes.len(), false);
        mapping.walk(file, &mut |part| match part {
            Part::Text(element) => is_path = matches!(element, b"value" | b"path"),
            Part::Constant(index) if is_path => routes.push(match file.constant(index) {
                Constant::Text(pattern) => required_words(&text(pattern)),
                _ => Vec::new(),
            }),
            _ => {}
        });
        routes.extend((routes.len() == before).then(Vec::new));
    }
    routes
}

/// Those of the segments that are all literal. A variable's expression may hold slashes.
fn required_words(pattern: &str) -> Vec<u16> {
    let (head, tail) = match (pattern.find('{'), pattern.rfind('}')) {
        (Some(first), Some(last)) => (&pattern[..=first], &pattern[last..]),
        _ => (pattern, ""),
    };
    let segments = head.split('/').chain(tail.split('/'));
    segments.filter(|it| !it.contains(['{', '}', '*', '?'])).flat_map(words).collect()
}

/// Short hashes of the words of a path that have no digit. The agent leaves the others out, since
/// they are mostly ids.
pub fn words(path: &str) -> impl Iterator<Item = u16> {
    let all = path.split(|it: char| !it.is_ascii_alphanumeric());
    let plain =
        all.filter(|word| !word.is_empty() && !word.contains(|it: char| it.is_ascii_digit()));
    plain.map(|word| key_of(&word.to_ascii_lowercase()) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_that_matches_has_all_the_required_words() {
        for (pattern, request) in [
            ("/owners/{id}/pets", "/api/Owners/7/pets.json"),
            ("/v1/pet-types/*.html", "/v1/pet-types;s=1/cat.html"),
            ("/files/{name:a/b}/raw", "/files/x/raw"),
            ("${base.path}/own{end}", "/shop/owners"),
            ("/t?st/**", "/test/a/b"),
        ] {
            let has = Vec::from_iter(words(request));
            assert!(required_words(pattern).iter().all(|it| has.contains(it)), "{pattern}");
        }
        assert_eq!(required_words("/owners/{id}/pets"), Vec::from_iter(words("owners pets")));
    }
}
