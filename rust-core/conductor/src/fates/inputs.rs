//! What users are told of each kind of input.

use tsr_impact::input::{Input, Kind, UNMIRRORED};

use super::causes::Cause;

pub fn cause(input: &Input) -> Cause {
    match input.kind {
        Kind::Outside | Kind::Refused => Cause::Outside,
        Kind::Scan if !input.member.is_empty() => Cause::Declaration,
        Kind::Platform | Kind::Machine | Kind::Search | Kind::Filter => Cause::Platform,
        Kind::Declared => Cause::Declared,
        Kind::Image | Kind::StandsBy | Kind::Asks => Cause::Dependency,
        Kind::Manifest if !input.member.is_empty() => Cause::Dependency,
        Kind::Jar | Kind::Library | Kind::Enters | Kind::Missing | Kind::Scan | Kind::Entry => {
            Cause::Dependency
        }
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
        Kind::Leaves | Kind::Finds => Cause::Tied,
        Kind::Field | Kind::Header | Kind::Dispatch | Kind::Fields => Cause::Declaration,
        Kind::Methods | Kind::Class | Kind::Unexplained => Cause::Declaration,
        Kind::Served | Kind::Request | Kind::Starts => Cause::Declaration,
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
        Kind::Outside if member == "container" => {
            format!("a container of {name} that is reused, pulled anew or on another machine")
        }
        Kind::Image if name.is_empty() => format!("the daemon at {member}, which has come or gone"),
        Kind::Image => format!("the image {name}"),
        Kind::Outside => format!("loading {name}"),
        Kind::Platform | Kind::Machine | Kind::Search => format!("a change of {name}"),
        Kind::Declared => format!("{name} in tsr.inputs"),
        Kind::Jar | Kind::Library | Kind::Enters | Kind::StandsBy => {
            format!("the dependency {name}")
        }
        Kind::Manifest if !member.is_empty() => format!("the version of {member}"),
        Kind::Entry => format!("{name} in {member}"),
        Kind::Filter => "a change of the test filters".into(),
        Kind::Refused => format!("a server that now listens at {name}"),
        Kind::Scan if !member.is_empty() => format!("the folder {name}"),
        Kind::Scan => format!("what a search for {name} finds"),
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
                _ if is_generated(name) => class(name),
                member => format!("{}.{}", class(name), method(member.unwrap_or_default())),
            }
        }
        Kind::Fixture => format!("the set-up of {}", class(name)),
        Kind::Header => format!("the declaration of {}", class(name)),
        Kind::Dispatch => format!("what {} overrides", class(name)),
        Kind::Fields => format!("the fields of {}", class(name)),
        Kind::Methods => format!("the methods of {}", class(name)),
        Kind::Served if name.is_empty() => "a change of any endpoint, query or service".into(),
        Kind::Served | Kind::Starts => format!("the methods that {} declares", class(name)),
        Kind::Request => "an endpoint that could take their requests".into(),
        Kind::Roster => format!("the tests of {}", class(name)),
        Kind::Class => format!("the class {}", class(name)),
        Kind::Unexplained => format!("{}, of which tsr lost track", class(name)),
        Kind::Day => "the date".into(),
        Kind::SuiteWide => "a change of what applies to all test classes".into(),
        Kind::Reads | Kind::Writes | Kind::Resets | Kind::Shares | Kind::Asks => name.clone(),
        Kind::Leaves | Kind::Finds => {
            "a default locale or zone that is no longer left changed".into()
        }
    }
}

/// As the source names it, without its package. An anonymous class goes by the class around it.
pub fn class(stable_name: &str) -> String {
    let simple = simple(stable_name);
    let mut parts = simple.split('$').filter(|part| !part.is_empty());
    if is_generated(stable_name) {
        return format!("the code generated for {}", parts.next().unwrap_or(simple));
    }
    let dollars = &simple[..simple.len() - simple.trim_start_matches('$').len()];
    dollars.to_owned() + &Vec::from_iter(parts.filter(|&part| part != "Companion")).join(".")
}

fn simple(stable_name: &str) -> &str {
    let named = stable_name.split(';').next().unwrap_or_default();
    named.rsplit('/').next().unwrap_or_default()
}

/// As in Micronaut's `$Shop$Definition`, or in `Shop$$Proxy`.
fn is_generated(stable_name: &str) -> bool {
    let simple = simple(stable_name).trim_end_matches('$');
    simple.contains("$$")
        || simple
            .strip_prefix('$')
            .is_some_and(|rest| rest.contains("$Definition") || rest.contains("$Introspection"))
}

/// Kotlin adds `$default`, a module's name or a hash to some names.
fn method(name: &str) -> &str {
    name.split(['$', '-']).next().filter(|it| !it.is_empty() && !name.contains(' ')).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_is_named_as_its_source_names_it() {
        for (class, member, expected) in [
            ("p/Cart$Line", "total()I", "Cart.Line.total"),
            ("p/$MoneyTest", "adds()V", "$MoneyTest.adds"),
            ("p/Cart$Companion", "of$default(I)V", "Cart.of"),
            ("p/Cart", "weigh-4Qx7(I)V", "Cart.weigh"),
            ("p/CartTest", "keeps a one-off()V", "CartTest.keeps a one-off"),
            ("p/$Shop$Definition$Exec", "$metadata$hi()V", "the code generated for Shop"),
        ] {
            assert_eq!(subject(&Input::new(Kind::Method, class, 1).with_member(member)), expected);
        }
    }
}
