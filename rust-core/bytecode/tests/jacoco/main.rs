//! tsr places JaCoCo's probes by its own reading of the rules. Real JaCoCo is the oracle.

use std::path::{Path, PathBuf};
use std::process::Command;

use tsr_bytecode::Hash;

/// Earlier releases also report synthetic classes, whose probes tsr leaves out.
const OLDEST: &str = "0.8.2";
const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/jacoco");

#[test]
fn the_oldest_jacoco_puts_its_probes_where_tsr_does() {
    let java_8 = 52;
    assert!(compare(OLDEST, java_8) > 5000);
}

#[test]
fn the_newest_jacoco_puts_its_probes_where_tsr_does() {
    let pom = std::fs::read_to_string(Path::new(HERE).join("../../../../pom.xml")).unwrap();
    let newest = pom.split("<jacoco.version>").nth(1).unwrap().split('<').next().unwrap();
    assert!(compare(newest, 127) > 7000);
}

/// Returns how many classes it compared.
fn compare(release: &str, newest_format: u8) -> usize {
    let jars = jars(release);
    let mut java = Command::new("java");
    java.args(["-XX:TieredStopAtLevel=1", "-cp"]).arg(jars.join("*")).arg("Oracle.java");
    let answer = run(java.arg(&jars).arg(newest_format.to_string()));

    let (mut rest, mut compared, mut differing) = (&answer[..], 0, Vec::new());
    while let Some(end) = rest.iter().position(|&byte| byte == b'\n') {
        let words: Vec<&str> = str::from_utf8(&rest[..end]).unwrap().split(' ').collect();
        let bytes;
        (bytes, rest) = rest[end + 1..].split_at(words[1].parse().unwrap());
        let class = tsr_bytecode::digest(&[bytes]).remove(0).expect(words[0]);
        assert_eq!(format!("{:x}", class.jacoco_id), words[2], "{}", words[0]);
        assert_eq!(class.methods.len(), words.len() - 4, "{}", words[0]);
        let is_left_out = words[3] == "false" && class.probes() == 0;
        let methods = if is_left_out { &[] } else { &words[4..] };
        for (number, (method, probes)) in class.methods.iter().zip(methods).enumerate() {
            let (count, places) = parse(probes);
            if method.probes != count || count > 0 && method.probe_places != places {
                differing.push(format!("{} #{number}: {} for {probes}", words[0], method.probes));
            }
        }
        compared += 1;
    }
    let some = &differing[..differing.len().min(10)];
    assert!(some.is_empty(), "{} methods differ under {release}: {some:#?}", differing.len());
    println!("{compared} classes agree under JaCoCo {release}");
    compared
}

/// The count of a method's probes, and the hash of their places.
fn parse(probes: &str) -> (u32, u64) {
    let numbers: Vec<u32> =
        probes.split_terminator(['>', ',']).map(|number| number.parse().unwrap()).collect();
    (numbers.len() as u32 / 2, numbers.into_iter().fold(Hash(1), Hash::word).0)
}

/// A folder with that release of JaCoCo and the libraries.
fn jars(release: &str) -> PathBuf {
    let pom = Hash(1).bytes(include_bytes!("pom.xml")).0;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("jacoco-{release}-{pom:x}"));
    if !folder.exists() {
        let part = folder.with_file_name(format!("jacoco-{release}.part"));
        let mut maven = Command::new(if cfg!(windows) { "mvn.cmd" } else { "mvn" });
        maven.args([
            "-B",
            "-q",
            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
        ]);
        maven.arg(format!("-Djacoco.version={release}"));
        run(maven.arg(format!("-DoutputDirectory={}", part.display())));
        std::fs::rename(part, &folder).unwrap();
    }
    folder
}

fn run(command: &mut Command) -> Vec<u8> {
    let output = command.current_dir(HERE).output().expect("Java and Maven are installed");
    let end = &output.stdout[output.stdout.len().saturating_sub(2000)..];
    let said = || String::from_utf8_lossy(&[end, &output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?} failed: {}", said());
    output.stdout
}
