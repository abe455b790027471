//! Runs the manual's commands on its example of a suite file.

use crate::Folder;

#[test]
fn the_examples_work_as_they_stand() {
    let blocks =
        Vec::from_iter(include_str!("../../../../docs/formats.md").split("```").skip(1).step_by(2));
    let folder = Folder::new();
    folder.write("suite.json", blocks[1].strip_prefix("json").unwrap());
    let commands = Vec::from_iter(blocks[0].trim().lines());
    assert_eq!(commands.len(), 4);
    for command in commands {
        let run = folder.run(command.strip_prefix("tsr ").unwrap());
        assert_eq!(run.code, Some(0), "{command}: {}", run.err);
    }
}
