//! Asks a Docker daemon on this machine which image a name stands for. That starts no container.

use std::path::Path;

use tsr_impact::input::{ABSENT, hash_of};

pub fn of_id(id: &str) -> u64 {
    hash_of([id.trim_start_matches("sha256:")])
}

/// [`ABSENT`] if the daemon doesn't answer or lacks the image. An empty name asks for the daemon alone.
pub fn current(socket: &Path, image: &str) -> u64 {
    #[derive(serde::Deserialize)]
    struct Image {
        #[serde(rename = "Id")]
        id: String,
    }
    if image.is_empty() {
        return get(socket, "/_ping").is_some().into();
    }
    let is_name = image.chars().all(|it| it.is_ascii_alphanumeric() || "/:.-_@".contains(it));
    let answer = is_name.then(|| get(socket, &format!("/images/{image}/json"))).flatten();
    answer
        .and_then(|json| serde_json::from_str::<Image>(&json).ok())
        .map_or(ABSENT, |it| of_id(&it.id))
}

/// The body of a good answer. Under HTTP 1.0 it comes whole, and ends with the connection.
#[cfg(unix)]
fn get(socket: &Path, path: &str) -> Option<String> {
    use std::io::Write;
    let mut daemon = std::os::unix::net::UnixStream::connect(socket).ok()?;
    daemon.set_read_timeout(Some(std::time::Duration::from_secs(5))).ok()?;
    daemon.write_all(format!("GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n").as_bytes()).ok()?;
    let answer = std::io::read_to_string(daemon).ok()?;
    let (head, body) = answer.split_once("\r\n\r\n")?;
    (head.split(' ').nth(1) == Some("200")).then(|| body.into())
}

#[cfg(not(unix))]
fn get(_socket: &Path, _path: &str) -> Option<String> {
    None
}
