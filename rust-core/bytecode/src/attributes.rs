//! Walks the attributes that declare something, for hashes and links alike.

use crate::file::{Attributes, ClassFile, Cursor, MAX_DEPTH};

pub const VISIBLE: &[u8] = b"RuntimeVisibleAnnotations";
const INVISIBLE: &[u8] = b"RuntimeInvisibleAnnotations";
pub const KOTLIN_METADATA: &[u8] = b"Lkotlin/Metadata;";

pub enum Part<'a> {
    Number(u16),
    Text(&'a [u8]),
    /// A descriptor or signature.
    Type(&'a [u8]),
    Constant(u16),
}

pub type Visit<'v, 'a> = &'v mut dyn FnMut(Part<'a>);

pub struct Annotation<'a> {
    pub descriptor: &'a [u8],
    bytes: &'a [u8],
}

impl<'a> Annotation<'a> {
    pub fn walk(&self, file: &ClassFile<'a>, visit: Visit<'_, 'a>) {
        annotation(file, &mut file.cursor(self.bytes), 0, visit);
    }
}

/// The run-time annotations of a class or member.
pub fn annotations<'a>(file: &ClassFile<'a>, table: Attributes<'a>) -> Vec<Annotation<'a>> {
    let mut all = Vec::new();
    if let Some(mut input) = file.attribute(table, VISIBLE) {
        input.each(|input| all.push(next_annotation(file, input)));
    }
    all.retain(|annotation| !is_compilers(annotation.descriptor));
    all
}

/// Also with an annotation that only the class file keeps, which Spring read before 5.2.
pub fn is_annotated(file: &ClassFile) -> bool {
    !annotations(file, file.attributes).is_empty()
        || file.attribute(file.attributes, INVISIBLE).is_some()
}

/// Kotlin's description of a class's members.
pub fn kotlin_metadata<'a>(file: &ClassFile<'a>, visit: Visit<'_, 'a>) {
    if let Some(mut input) = file.attribute(file.attributes, VISIBLE) {
        input.each(|input| match next_annotation(file, input) {
            metadata if metadata.descriptor == KOTLIN_METADATA => metadata.walk(file, visit),
            _ => {}
        });
    }
}

fn is_compilers(descriptor: &[u8]) -> bool {
    matches!(
        descriptor,
        KOTLIN_METADATA
            | b"Lkotlin/coroutines/jvm/internal/DebugMetadata;"
            | b"Lkotlin/jvm/internal/SourceDebugExtension;"
    )
}

/// Whether reflection shows an attribute of a class or member.
pub fn is_visible(name: &[u8]) -> bool {
    name.starts_with(b"RuntimeVisible")
        || matches!(
            name,
            b"Signature"
                | b"Exceptions"
                | b"ConstantValue"
                | b"AnnotationDefault"
                | b"MethodParameters"
                | b"PermittedSubclasses"
                | b"NestHost"
        )
}

/// Walks an attribute, without Kotlin's metadata. An unknown one is just its bytes.
pub fn walk<'a>(file: &ClassFile<'a>, name: &'a [u8], content: &'a [u8], visit: Visit<'_, 'a>) {
    let input = &mut file.cursor(content);
    if matches!(name, VISIBLE | INVISIBLE) {
        return input.each(|input| {
            let found = next_annotation(file, input);
            if !is_compilers(found.descriptor) {
                visit(Part::Text(name));
                found.walk(file, visit);
            }
        });
    }
    visit(Part::Text(name));
    match name {
        b"Signature" => visit(Part::Type(file.utf8(input.u16()))),
        b"ConstantValue" | b"NestHost" => visit(Part::Constant(input.u16())),
        b"Exceptions" | b"PermittedSubclasses" => {
            input.each(|row| visit(Part::Constant(row.u16())))
        }
        b"AnnotationDefault" => value(file, input, 0, visit),
        b"MethodParameters" => {
            for _ in 0..input.u8() {
                visit(Part::Text(file.utf8(input.u16())));
                visit(Part::Number(input.u16()));
            }
        }
        b"RuntimeVisibleParameterAnnotations" | b"RuntimeInvisibleParameterAnnotations" => {
            for parameter in 0..input.u8() {
                visit(Part::Number(parameter.into()));
                input.each(|input| annotation(file, input, 0, visit));
            }
        }
        b"RuntimeVisibleTypeAnnotations" | b"RuntimeInvisibleTypeAnnotations" => {
            input.each(|input| {
                visit(Part::Text(input.span(type_target)));
                annotation(file, input, 0, visit);
            })
        }
        b"Record" => input.each(|component| {
            visit(Part::Text(file.utf8(component.u16())));
            visit(Part::Type(file.utf8(component.u16())));
            for (name, content) in file.each(component.attributes()) {
                if is_visible(name) {
                    walk(file, name, content, visit);
                }
            }
        }),
        _ => visit(Part::Text(content)),
    }
}

/// Passes over the place of a type annotation. Those within code are in no declaration.
fn type_target(input: &mut Cursor) {
    let length = match input.u8() {
        0x13..=0x15 => 0,
        0x00 | 0x01 | 0x16 => 1,
        0x40 | 0x41 => 6 * usize::from(input.u16()),
        0x47..=0x4B => 3,
        _ => 2,
    };
    input.take(length);
    let steps = input.u8();
    input.take(2 * usize::from(steps));
}

fn next_annotation<'a>(file: &ClassFile<'a>, input: &mut Cursor<'a, '_>) -> Annotation<'a> {
    let bytes = input.span(|input| annotation(file, input, 0, &mut |_| {}));
    Annotation { descriptor: file.utf8(file.cursor(bytes).u16()), bytes }
}

fn annotation<'a>(
    file: &ClassFile<'a>,
    input: &mut Cursor<'a, '_>,
    depth: u32,
    visit: Visit<'_, 'a>,
) {
    let descriptor = file.utf8(input.u16());
    visit(Part::Type(descriptor));
    input.each(|input| {
        let element = file.utf8(input.u16());
        // Spock notes line numbers in annotations.
        if element == b"line" && descriptor.starts_with(b"Lorg/spockframework/runtime/model/") {
            return value(file, input, depth, &mut |_| {});
        }
        visit(Part::Text(element));
        value(file, input, depth, visit);
    });
    visit(Part::Number(0));
}

fn value<'a>(file: &ClassFile<'a>, input: &mut Cursor<'a, '_>, depth: u32, visit: Visit<'_, 'a>) {
    let tag = input.u8();
    visit(Part::Number(tag.into()));
    match tag {
        _ if depth > MAX_DEPTH => file.fail(),
        b'e' => {
            visit(Part::Type(file.utf8(input.u16())));
            visit(Part::Text(file.utf8(input.u16())));
        }
        b'c' => visit(Part::Type(file.utf8(input.u16()))),
        b'@' => annotation(file, input, depth + 1, visit),
        b'[' => {
            input.each(|input| value(file, input, depth + 1, visit));
            visit(Part::Number(0));
        }
        _ => visit(Part::Constant(input.u16())),
    }
}
