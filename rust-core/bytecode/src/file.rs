//! A view of a class file that copies nothing.
//!
//! Parser crates build a tree of every constant, frame and debug table, most of which no hash
//! needs. Here a bad read gives zero or nothing and marks the file, which is asked once at the end.

use std::borrow::Cow;
use std::cell::Cell;

use crate::Malformed;

/// Far deeper than compilers nest, and shallow enough for any stack.
pub const MAX_DEPTH: u32 = 100;

/// Decodes modified UTF-8.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes).map_or_else(|_| simd_cesu8::mutf8::decode_lossy(bytes), Cow::from)
}

pub fn contains(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}

pub struct Cursor<'a, 'f> {
    pub rest: &'a [u8],
    bad: &'f Cell<bool>,
}

impl<'a> Cursor<'a, '_> {
    pub fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or_else(|| {
            self.bad.set(true);
            (&[], &[])
        });
        self.rest = rest;
        taken
    }

    pub fn u8(&mut self) -> u8 {
        self.take(1).first().copied().unwrap_or(0)
    }

    pub fn u16(&mut self) -> u16 {
        self.take(2).try_into().map_or(0, u16::from_be_bytes)
    }

    pub fn u32(&mut self) -> u32 {
        self.take(4).try_into().map_or(0, u32::from_be_bytes)
    }

    /// Reads a count, then that many items.
    pub fn each(&mut self, mut item: impl FnMut(&mut Self)) {
        for _ in 0..self.u16() {
            if self.bad.get() {
                break;
            }
            item(self);
        }
    }

    /// The bytes that `read` passes over.
    pub fn span(&mut self, read: impl FnOnce(&mut Self)) -> &'a [u8] {
        let start = self.rest;
        read(self);
        &start[..start.len() - self.rest.len()]
    }

    pub fn attributes(&mut self) -> Attributes<'a> {
        Attributes(self.span(|table| {
            table.each(|attribute| {
                attribute.u16();
                let length = attribute.u32();
                attribute.take(length as usize);
            })
        }))
    }
}

/// A table of attributes, with its count.
#[derive(Clone, Copy, Default)]
pub struct Attributes<'a>(&'a [u8]);

pub struct Member<'a> {
    pub access: u16,
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
    pub attributes: Attributes<'a>,
}

impl Member<'_> {
    pub fn is(&self, flags: u16) -> bool {
        self.access & flags == flags
    }

    pub fn name_and_descriptor(&self) -> String {
        text(&[self.name, self.descriptor].concat()).into_owned()
    }
}

/// A field or method, as code names it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Reference<'a> {
    pub owner: &'a [u8],
    pub name: &'a [u8],
    pub descriptor: &'a [u8],
}

pub enum Constant<'a> {
    Text(&'a [u8]),
    /// With its tag.
    Number(&'a [u8]),
    Class(&'a [u8]),
    String(&'a [u8]),
    Field(Reference<'a>),
    Method(Reference<'a>),
    Handle {
        kind: u8,
        member: u16,
    },
    MethodType(&'a [u8]),
    Dynamic {
        bootstrap: u16,
        name: &'a [u8],
        descriptor: &'a [u8],
    },
    /// A module or package.
    Name(&'a [u8]),
    None,
}

/// A row of `InnerClasses`; an absent name is empty.
pub struct Inner<'a> {
    pub name: &'a [u8],
    pub outer: &'a [u8],
    pub simple: &'a [u8],
    pub access: u16,
}

#[derive(Default)]
pub struct ClassFile<'a> {
    /// The tag and content of each constant.
    pool: Vec<&'a [u8]>,
    bootstraps: Vec<&'a [u8]>,
    bad: Cell<bool>,
    /// The minor version, which marks preview features, and then the major one.
    pub version: u32,
    pub access: u16,
    pub name: &'a [u8],
    pub supertypes: Vec<&'a [u8]>,
    pub fields: Vec<Member<'a>>,
    pub methods: Vec<Member<'a>>,
    pub attributes: Attributes<'a>,
}

impl<'a> ClassFile<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let cut_short = Cell::new(false);
        let mut input = Cursor { rest: bytes, bad: &cut_short };
        if input.u32() != 0xCAFE_BABE {
            return Err(Malformed);
        }
        let version = input.u32();
        let mut file = ClassFile { version, pool: pool(&mut input)?, ..ClassFile::default() };
        file.access = input.u16();
        file.name = file.class(input.u16());
        let mut supertypes = vec![file.class(input.u16())];
        input.each(|input| supertypes.push(file.class(input.u16())));
        supertypes.retain(|name| !name.is_empty());
        file.supertypes = supertypes;
        file.fields = file.members(&mut input);
        file.methods = file.members(&mut input);
        file.attributes = input.attributes();
        if cut_short.get() || !input.rest.is_empty() || file.name.is_empty() {
            return Err(Malformed);
        }
        let mut bootstraps = Vec::new();
        if let Some(mut table) = file.attribute(file.attributes, b"BootstrapMethods") {
            table.each(|table| {
                bootstraps.push(table.span(|row| {
                    row.u16();
                    row.each(|argument| _ = argument.u16());
                }))
            });
        }
        file.bootstraps = bootstraps;
        file.check().map(|()| file)
    }

    fn members(&self, input: &mut Cursor<'a, '_>) -> Vec<Member<'a>> {
        let mut members = Vec::new();
        input.each(|input| {
            members.push(Member {
                access: input.u16(),
                name: self.utf8(input.u16()),
                descriptor: self.utf8(input.u16()),
                attributes: input.attributes(),
            })
        });
        members
    }

    /// Fails if any read so far did.
    pub fn check(&self) -> Result<(), Malformed> {
        if self.bad.get() { Err(Malformed) } else { Ok(()) }
    }

    pub fn fail<T: Default>(&self) -> T {
        self.bad.set(true);
        T::default()
    }

    pub fn cursor(&self, rest: &'a [u8]) -> Cursor<'a, '_> {
        Cursor { rest, bad: &self.bad }
    }

    pub fn pool_size(&self) -> usize {
        self.pool.len()
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a [u8]> {
        self.pool.iter().filter_map(|entry| entry.strip_prefix(&[1])?.get(2..))
    }

    /// Those that name a class or a field, or are text.
    pub fn constants(&self) -> impl Iterator<Item = Constant<'a>> {
        let wanted = (0..).zip(&self.pool).filter(|(_, entry)| matches!(entry, [1 | 7 | 9, ..]));
        wanted.map(|(index, _): (u32, _)| self.constant(index as u16))
    }

    fn entry(&self, index: u16) -> &'a [u8] {
        self.pool.get(usize::from(index)).copied().unwrap_or_default()
    }

    /// Index 0 stands for none, and gives nothing.
    pub fn utf8(&self, index: u16) -> &'a [u8] {
        match self.entry(index) {
            [1, _, _, text @ ..] => text,
            _ if index == 0 => &[],
            _ => self.fail(),
        }
    }

    /// Index 0 stands for none, and gives nothing.
    pub fn class(&self, index: u16) -> &'a [u8] {
        match *self.entry(index) {
            [7, a, b] => self.utf8(u16::from_be_bytes([a, b])),
            _ if index == 0 => &[],
            _ => self.fail(),
        }
    }

    fn name_and_type(&self, index: u16) -> (&'a [u8], &'a [u8]) {
        match *self.entry(index) {
            [12, a, b, c, d] => {
                (self.utf8(u16::from_be_bytes([a, b])), self.utf8(u16::from_be_bytes([c, d])))
            }
            _ if index == 0 => (&[], &[]),
            _ => self.fail(),
        }
    }

    fn member(&self, owner: u16, member: u16) -> Reference<'a> {
        let (name, descriptor) = self.name_and_type(member);
        Reference { owner: self.class(owner), name, descriptor }
    }

    pub fn reference(&self, index: u16) -> Reference<'a> {
        match *self.entry(index) {
            [9..=11, a, b, c, d] => {
                self.member(u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d]))
            }
            _ => self.fail(),
        }
    }

    pub fn reference_to(&self, member: &Member<'a>) -> Reference<'a> {
        Reference { owner: self.name, name: member.name, descriptor: member.descriptor }
    }

    pub fn constant(&self, index: u16) -> Constant<'a> {
        let utf8 = |a, b| self.utf8(u16::from_be_bytes([a, b]));
        let entry = self.entry(index);
        match *entry {
            [1, ..] => Constant::Text(self.utf8(index)),
            [3..=6, ..] => Constant::Number(entry),
            [7, a, b] => Constant::Class(utf8(a, b)),
            [8, a, b] => Constant::String(utf8(a, b)),
            [9, ..] => Constant::Field(self.reference(index)),
            [10 | 11, ..] => Constant::Method(self.reference(index)),
            [15, kind, a, b] => Constant::Handle { kind, member: u16::from_be_bytes([a, b]) },
            [16, a, b] => Constant::MethodType(utf8(a, b)),
            [17 | 18, a, b, c, d] => {
                let (name, descriptor) = self.name_and_type(u16::from_be_bytes([c, d]));
                Constant::Dynamic { bootstrap: u16::from_be_bytes([a, b]), name, descriptor }
            }
            [19 | 20, a, b] => Constant::Name(utf8(a, b)),
            _ => {
                self.bad.set(self.bad.get() || index != 0);
                Constant::None
            }
        }
    }

    /// The constants of a bootstrap method: its handle, then its arguments.
    pub fn bootstrap(&self, index: u16) -> impl Iterator<Item = u16> + use<'a> {
        let row = self.bootstraps.get(usize::from(index)).copied().unwrap_or_else(|| self.fail());
        let words = row.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word));
        words.clone().take(1).chain(words.skip(2))
    }

    /// The name and content of each attribute.
    pub fn each(&self, table: Attributes<'a>) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        let mut input = self.cursor(table.0.get(2..).unwrap_or_default());
        std::iter::from_fn(move || {
            (!input.rest.is_empty()).then(|| {
                let (name, length) = (self.utf8(input.u16()), input.u32());
                (name, input.take(length as usize))
            })
        })
    }

    pub fn attribute(&self, table: Attributes<'a>, name: &[u8]) -> Option<Cursor<'a, '_>> {
        self.each(table).find(|found| found.0 == name).map(|found| self.cursor(found.1))
    }

    pub fn inner_classes(&self) -> Vec<Inner<'a>> {
        let mut rows = Vec::new();
        if let Some(mut table) = self.attribute(self.attributes, b"InnerClasses") {
            table.each(|row| {
                let (name, outer) = (self.class(row.u16()), self.class(row.u16()));
                rows.push(Inner { name, outer, simple: self.utf8(row.u16()), access: row.u16() });
            });
        }
        rows
    }

    /// Where a local or anonymous class is declared. In an initialiser, there is only an owner.
    pub fn enclosing_method(&self) -> Option<Reference<'a>> {
        let mut input = self.attribute(self.attributes, b"EnclosingMethod")?;
        Some(self.member(input.u16(), input.u16()))
    }
}

fn pool<'a>(input: &mut Cursor<'a, '_>) -> Result<Vec<&'a [u8]>, Malformed> {
    let count = usize::from(input.u16());
    let mut pool: Vec<&[u8]> = Vec::with_capacity(count + 1);
    pool.push(&[]);
    while pool.len() < count {
        let length = match *input.rest {
            [1, a, b, ..] => 3 + usize::from(u16::from_be_bytes([a, b])),
            [7 | 8 | 16 | 19 | 20, ..] => 3,
            [15, ..] => 4,
            [3 | 4 | 9..=12 | 17 | 18, ..] => 5,
            [5 | 6, ..] => 9,
            _ => return Err(Malformed),
        };
        let entry = input.take(length);
        pool.push(entry);
        if matches!(entry, [5 | 6, ..]) {
            pool.push(&[]);
        }
    }
    Ok(pool)
}

/// Whether a field of this type holds a primitive or a string.
pub fn is_value(descriptor: &[u8]) -> bool {
    descriptor.len() == 1 || descriptor == b"Ljava/lang/String;"
}

pub fn field_ref(field: Reference, is_static: bool) -> crate::FieldRef {
    let is_value = is_value(field.descriptor);
    crate::FieldRef {
        owner: text(field.owner).into(),
        name: text(field.name).into(),
        is_static,
        is_value,
    }
}
