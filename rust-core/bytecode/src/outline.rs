//! Reads the little that is needed of a library's class and of a module's descriptor.

use crate::access::PRIVATE;
use crate::constants::Constants;
use crate::file::{ClassFile, Cursor, text};
use crate::model::sorted;
use crate::names::Names;
use crate::{Hash, Malformed, Outline, key_of};

pub fn outline(bytes: &[u8]) -> Result<Outline, Malformed> {
    let file = ClassFile::parse(bytes)?;
    let methods = file.methods.iter().filter(|m| !m.is(PRIVATE) && !m.name.starts_with(b"<"));
    let fields = file.fields.iter().filter(|field| !field.is(PRIVATE));
    let keys = methods.map(|method| key_of(&method.name_and_descriptor()));
    Ok(Outline {
        supertypes: file.supertypes.iter().map(|name| text(name).into()).collect(),
        members: sorted(keys.chain(fields.map(|field| key_of(&text(field.name)))).collect()),
    })
}

/// Hashes what `module-info.class` declares, without the versions that tools stamp on it.
pub fn module_hash(bytes: &[u8]) -> Result<u64, Malformed> {
    let (file, names) = (ClassFile::parse(bytes)?, Names::default());
    let constants = Constants::new(&file, &names);
    let constant = |input: &mut Cursor| Hash(constants.hash(input.u16()));
    let set = |input: &mut Cursor, item: &dyn Fn(&mut Cursor) -> Hash| {
        let mut set = Hash::default();
        input.each(|input| set.plus(item(input)));
        set
    };
    let module = |input: &mut Cursor| {
        let hash = constant(input).word(input.u16());
        let _version = input.u16();
        hash
    };
    let package =
        |input: &mut Cursor| constant(input).word(input.u16()).word(set(input, &constant));
    let service = |input: &mut Cursor| {
        let mut hash = constant(input);
        input.each(|provider| hash.push(constant(provider)));
        hash
    };
    let input = &mut file.attribute(file.attributes, b"Module").ok_or(Malformed)?;
    let mut hash = module(input);
    let [requires, exports, opens, uses, provides]: [&dyn Fn(&mut Cursor) -> Hash; 5] =
        [&module, &package, &package, &constant, &service];
    for table in [requires, exports, opens, uses, provides] {
        hash.push(set(input, table));
    }
    for (name, content) in file.each(file.attributes) {
        if crate::attributes::is_visible(name) {
            hash.push(constants.attribute(name, content));
        }
    }
    file.check().map(|()| hash.0)
}
