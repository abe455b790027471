//! What a file of properties says to a container that parses it: no comments, no layout, and no
//! stamp of the build. Those who ask for a stamp depend on the whole file.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// A comment, or a key with its value, which a backslash continues on the next line.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let (blank, escape) = (r"[ \t\f]*", r"\\(?:\r\n|(?s:.))?");
    let key = format!(r"(?<key>(?:[^=: \t\f\\\r\n]|{escape})*)");
    let value = format!(r"(?<value>(?:[^\\\r\n]|{escape})*)");
    let setting = format!("{key}(?<separator>{blank}[=:]?{blank}){value}");
    Regex::new(&format!(r"(?-u){blank}(?:(?<comment>[#!][^\r\n]*)|{setting})(?:[\r\n]+|$)"))
        .unwrap()
});

/// What the plugins for git and for build numbers write, and Spring Boot's `build-info`.
static STAMP_KEY: LazyLock<Regex> = LazyLock::new(|| {
    let git = r"branch|dirty|tags?|(build|closest|commit|local|remote|total)\..*";
    Regex::new(&format!(r"(?-u)^(git\.({git})|build\.(time|timestamp|number)|buildNumber)$"))
        .unwrap()
});

/// How a template or another setting refers to a stamp.
static STAMP_USE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\$\{(git\.|build\.time|build\.?[nN]umber)|(git|build)Properties").unwrap()
});

#[derive(Debug, Default, PartialEq)]
pub struct Settings {
    pub text: Vec<u8>,
    pub has_stamp: bool,
}

pub fn settings(bytes: &[u8]) -> Settings {
    let lines = Vec::from_iter(LINE.captures_iter(bytes));
    // A project may have a setting `git.branch` of its own, but has none for a commit's id.
    let is_stamp = |key: &[u8]| {
        key.starts_with(b"git.commit.id") || !key.starts_with(b"git.") && STAMP_KEY.is_match(key)
    };
    let has_stamp =
        lines.iter().filter_map(|line| line.name("key")).any(|key| is_stamp(key.as_bytes()));
    let mut text = Vec::new();
    for line in lines {
        let part = |name| line.name(name).map_or(&b""[..], |it| it.as_bytes());
        let (key, value) = (part("key"), part("value"));
        if part("comment").get(1..4) == Some(b"---") {
            // Spring Boot parts documents at such a line, unless a comment stands beside it.
            return Settings { text: bytes.into(), has_stamp };
        }
        let is_empty = key.is_empty() && part("separator").is_empty();
        if !(is_empty || has_stamp && STAMP_KEY.is_match(key)) {
            // After a backslash, the separator may be yet to come.
            let is_plain = !value.starts_with(b"\\") && !key.contains(&b'\\');
            text.extend(
                [key, if is_plain { b"=" } else { part("separator") }, value, b"\n"].concat(),
            );
        }
    }
    Settings { text, has_stamp }
}

pub fn refers_to_stamp(resource: &[u8]) -> bool {
    STAMP_USE.is_match(resource)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(text: &str) -> String {
        String::from_utf8(settings(text.as_bytes()).text).unwrap()
    }

    #[test]
    fn comments_and_layout_say_nothing() {
        for text in [
            "a=1\nb=x y",
            "# shop\r\n\r\n  a = 1\r\n! b=2 \\\r\nb: x y\r\n\r\n  ",
            "a 1\rb\t=x y\r",
        ] {
            assert_eq!(said(text), "a=1\nb=x y\n", "{text:?}");
        }
    }

    #[test]
    fn what_only_looks_like_them_stays() {
        for (one, other) in [
            ("a=1 ", "a=1"),
            ("a=1\\\n# 2", "a=1\\\n# 3"),
            ("a=1 # one", "a=1 # two"),
            ("a\\ b=1", "a b=1"),
            ("a==1", "a=1"),
            ("a=1\nb=2", "b=2\na=1"),
            ("a=1\n#---\na=2", "a=1\n# note\n#---\na=2"),
            ("git.branch=main", "git.branch=next"),
        ] {
            assert_ne!(said(one), said(other), "{one:?}");
        }
    }

    #[test]
    fn a_stamp_is_left_out_and_the_rest_is_kept() {
        let stamped = settings(b"git.branch=main\ngit.commit.id.abbrev=1f\nrate=2\n");
        assert_eq!(stamped, Settings { text: b"rate=2\n".into(), has_stamp: true });
        assert_eq!(said("build.time=2026\nbuild.version=3"), "build.version=3\n");
        assert!(refers_to_stamp(b"v=${git.commit.id}") && !refers_to_stamp(b"git.commit.id=1"));
    }
}
