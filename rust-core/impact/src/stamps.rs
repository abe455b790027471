//! The stamps that say when, where and by whom a resource was built. They differ in each build, and
//! would bring every test back. Selections store hashes of what is left, so the patterns are fixed.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// How the paths of the resources that can hold a stamp end.
pub const STAMPED: [&str; 2] = ["META-INF/MANIFEST.MF", ".properties"];

static MANIFEST_HEADERS: LazyLock<Regex> = LazyLock::new(|| {
    let built = "Buil[dt]-(At|By|Date|Host|Jdk|Number|On|OS|Revision|Time|Timestamp)";
    let name = format!("Bnd-LastModified|Implementation-Build|SCM-Revision|{built}");
    Regex::new(&format!(r"(?i-u)^((({name}):( [^\n\r\x85]*(\r\n|[\n-\r\x85]))+)+)")).unwrap()
});
/// The comment that `Properties.store` adds.
static DATE_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)^(#\w{3} \w{3} \d\d \d\d:\d\d:\d\d \S+ \d{4})($|[\n\r\x85])").unwrap()
});

/// The `bytes` of the resource at `path` in its jar or folder, less their stamps.
pub fn without_stamps(path: &str, mut bytes: &[u8]) -> Vec<u8> {
    let stamp = match path {
        _ if path == STAMPED[0] => &MANIFEST_HEADERS,
        _ if path.ends_with(STAMPED[1]) => &DATE_COMMENT,
        _ => return bytes.into(),
    };
    let mut kept = Vec::new();
    while !bytes.is_empty() {
        bytes = &bytes[stamp.captures(bytes).map_or(0, |found| found[1].len())..];
        let line = bytes.split_inclusive(|byte| b"\n\r\x85".contains(byte)).next();
        kept.extend(bytes.split_off(..line.map_or(0, <[u8]>::len)).unwrap_or_default());
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rest(path: &str, text: &str) -> String {
        String::from_utf8_lossy(&without_stamps(path, text.as_bytes())).into()
    }

    #[test]
    fn a_manifests_build_stamps_are_left_out() {
        let rest = |text| rest("META-INF/MANIFEST.MF", text);
        let main = "Main-Class: A\r\n";
        assert_eq!(rest("Bnd-LastModified: 1\r\nBuilt-By: a\r\nMain-Class: A\r\n"), main);
        assert_eq!(rest("Bnd-LastModified: 2\r\nBuilt-By: b\r\n c\r\nMain-Class: A\r\n"), main);
        assert_eq!(
            rest("Main-Class: B\nBUILD-JDK: 17\nX-Built-By: a\n"),
            "Main-Class: B\nX-Built-By: a\n"
        );
    }

    #[test]
    fn the_date_of_stored_properties_is_left_out() {
        let rest = |text| rest("app.properties", text);
        assert_eq!(rest("#Sat Jan 03 09:00:00 UTC 2026\nrate=1\n"), "\nrate=1\n");
        assert_eq!(rest("#Sun Jan 04 10:30:00 GMT+01:00 2026\nrate=1\n"), "\nrate=1\n");
        assert_eq!(rest("a=b\r\n#Sat Jan 03 09:00:00 UTC 2026\r\nrate=2"), "a=b\r\n\r\nrate=2");
    }

    #[test]
    fn other_resources_stay_whole() {
        let text = "Built-By: a\n#Sat Jan 03 09:00:00 UTC 2026\n";
        assert_eq!(rest("data/META-INF/MANIFEST.MF", text), text);
    }

    /// Stored fingerprints take the byte 0x85, here the second of `Å`, for the end of a line.
    #[test]
    fn a_line_also_ends_at_latin_1s_next_line() {
        assert_eq!(rest("META-INF/MANIFEST.MF", "Built-By: Åsa\n"), "sa\n");
    }
}
