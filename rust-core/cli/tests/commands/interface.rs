use crate::Folder;

/// Scripts rely on what `interface.txt` lists. Add to it; never take from it.
#[test]
fn every_promised_command_and_flag_is_in_the_help() {
    let folder = Folder::new();
    for line in include_str!("interface.txt").lines() {
        let (command, promised) = line.strip_prefix("tsr").unwrap().split_once(':').unwrap();
        let help = folder.succeeds(&format!("{command} --help"));
        let words: Vec<&str> = help.split([' ', '\n', ',', '.']).collect();
        for word in promised.split_whitespace() {
            assert!(words.contains(&word), "tsr{command} has lost {word}:\n{help}");
        }
    }
}

#[test]
fn bad_usage_exits_with_2_and_says_what_would_do() {
    let folder = Folder::new();
    folder.assert_refuses("", "Usage: tsr");
    folder.assert_refuses("reduce", "<SUITE>");
    folder.assert_refuses("reduce suite.json --strategy gredy --json", "did you mean greedy");
    folder.assert_refuses("reduce suite.json --granularity class", "probe, line or method");
    folder.assert_refuses("reduce suite.json --granularity line", "leave the granularity unset");
    folder.assert_refuses("import --from xml a.xml -o b.json", "fast-r, nemo, teamscale");
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let folder = Folder::new();
    for (arguments, code) in [("reduce suite.json --json", 0), ("reduce gone.json", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(arguments);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code));
    }
}
