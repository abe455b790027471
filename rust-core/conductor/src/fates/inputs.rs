//! What users are told of each kind of input.

use tsr_impact::input::{Input, Kind, UNMIRRORED};

use super::causes::Cause;

pub fn cause(input: &Input) -> Cause {
    match input.kind {
        Kind::Outside => Cause::Outside,
        Kind::Platform | Kind::Machine | Kind::Search => Cause::Platform,
        Kind::Declared => Cause::Declared,
        Kind::Jar | Kind::Missing => Cause::Dependency,
        Kind::Property | Kind::Properties => Cause::Setting,
        Kind::Variable | Kind::Variables | Kind::Relaxed => Cause::Setting,
        Kind::Resource | Kind::Resources | Kind::File => Cause::File,
        Kind::Exists | Kind::Listing | Kind::Snapshot => Cause::File,
        Kind::Attribute | Kind::Leftover | Kind::Manifest => Cause::File,
        Kind::Test => Cause::Test,
        Kind::Method if input.member.starts_with("<clinit>") => Cause::SharedWork,
        Kind::Fixture | Kind::SuiteWide => Cause::SharedWork,
        Kind::Day => Cause::Date,
        Kind::Method | Kind::Probe => Cause::Method,
        Kind::Roster | Kind::Reads | Kind::Writes | Kind::Resets | Kind::Shares => Cause::Tied,
        Kind::Field | Kind::Header | Kind::Dispatch | Kind::Fields => Cause::Declaration,
        Kind::Methods | Kind::Class | Kind::Unexplained => Cause::Declaration,
    }
}

/// What an input is, to follow `for`.
pub fn subject(input: &Input) -> String {
    let Input { kind, name, member, .. } = input;
    match kind {
        Kind::Outside if member == "connection" => format!("connecting to {name}"),
        Kind::Outside if member == "process" => format!("starting {name}"),
        Kind::Outside if member == "client" => format!("serving another process on port {name}"),
        Kind::Outside if member == "datagram" => format!("exchanging datagrams with {name}"),
        Kind::Outside if member == "lookup" => format!("looking up {name}"),
        Kind::Outside if member == "call" => format!("calling native code through {name}"),
        Kind::Outside if member == UNMIRRORED => {
            format!("coverage of {} that cannot be followed", class(name))
        }
        Kind::Outside => format!("loading {name}"),
        Kind::Platform | Kind::Machine | Kind::Search => format!("a change of {name}"),
        Kind::Declared => format!("{name} in tsr.inputs"),
        Kind::Jar => format!("the dependency {name}"),
        Kind::Missing => format!("the new class {}", name.replace('/', ".")),
        Kind::Property => format!("the property {name}"),
        Kind::Properties => "a system property, since they are all read".into(),
        Kind::Variable => format!("the variable {name}"),
        Kind::Variables => "a variable, since they are all read".into(),
        Kind::Relaxed => format!("the setting {name}"),
        Kind::Attribute => format!("the {member} of {name}"),
        Kind::Leftover => format!("{name}, which is not as the tests left it"),
        Kind::Manifest => format!("the manifest of {}", name.replace('/', ".")),
        Kind::Resource | Kind::Resources | Kind::File | Kind::Exists | Kind::Snapshot => {
            name.clone()
        }
        Kind::Listing => format!("the folder {name}"),
        Kind::Test | Kind::Method | Kind::Field | Kind::Probe => {
            match member.split(['(', ';']).next() {
                Some("<init>") => format!("new {}", class(name)),
                Some("<clinit>") => format!("the static initialiser of {}", class(name)),
                member => format!("{}.{}", class(name), member.unwrap_or_default()),
            }
        }
        Kind::Fixture => format!("the set-up of {}", class(name)),
        Kind::Header => format!("the declaration of {}", class(name)),
        Kind::Dispatch => format!("what {} overrides", class(name)),
        Kind::Fields => format!("the fields of {}", class(name)),
        Kind::Methods => format!("the methods of {}", class(name)),
        Kind::Roster => format!("the tests of {}", class(name)),
        Kind::Class => format!("the class {}", class(name)),
        Kind::Unexplained => format!("{}, of which tsr lost track", class(name)),
        Kind::Day => "the date".into(),
        Kind::SuiteWide => "a change of what applies to all test classes".into(),
        Kind::Reads | Kind::Writes | Kind::Resets | Kind::Shares => name.clone(),
    }
}

/// Without its package. An anonymous class goes by the class around it.
pub fn class(stable_name: &str) -> String {
    let named = stable_name.split(';').next().unwrap_or_default();
    named.rsplit('/').next().unwrap_or_default().trim_end_matches('$').replace('$', ".")
}
