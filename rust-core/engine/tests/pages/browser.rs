use std::process::Command;
use std::{env, fs};

use serde_json::Value;

pub const PHONE: u32 = 390;
pub const DESK: u32 = 1200;
pub const MARKUP: &str = "</script><script>document.title='ran'</script><img src=x>\"'&amp;";

/// The page's headline, each bar's lines, and whether it is too wide for a phone.
pub const OUTLINE: &str =
    "[one('h1').textContent, shown('.amount').map((it) => it.innerText), scrollsSideways()]";

/// The value of a JavaScript expression on `page`, in a frame of the given width.
pub fn see(page: &str, width: u32, expression: &str) -> Value {
    run(page, width, &format!("post({expression})"))
}

/// What `script` posts. It runs each time that the page is shown, and `back.html` goes back.
pub fn run(page: &str, width: u32, script: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let helpers = include_str!("probe.js");
    let probe =
        format!("<script>{helpers}onpageshow = () => setTimeout(() => {{ {script} }})</script>");
    fs::write(folder.path().join("report.html"), format!("{page}{probe}")).unwrap();
    let back = "<script>onload = () => setTimeout(() => history.back())</script>";
    fs::write(folder.path().join("back.html"), back).unwrap();
    // A headless window cannot be as narrow as a phone, but a frame can.
    let frame = format!(
        "<script>onmessage = (event) => document.body.replaceChildren(event.data)</script>\
         <iframe src=report.html width={width} height=800></iframe>"
    );
    fs::write(folder.path().join("frame.html"), frame).unwrap();
    let output = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
        // The sandbox cannot start as root, which is how containers run tests.
        .args(["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"])
        .args(["--host-resolver-rules=MAP * ~NOTFOUND", "--virtual-time-budget=10000"])
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(folder.path().join("frame.html"))
        .output()
        .expect("this test needs Chromium; install it, or name it in CHROMIUM");
    let dom = String::from_utf8_lossy(&output.stdout);
    let found = dom.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    let findings = found.and_then(|(json, _)| serde_json::from_str(json).ok());
    findings.unwrap_or_else(|| panic!("{dom}\n{}", String::from_utf8_lossy(&output.stderr)))
}

#[track_caller]
pub fn assert_has(found: &Value, words: &str) {
    assert!(found.to_string().contains(words), "{found}\nshould have: {words}");
}
