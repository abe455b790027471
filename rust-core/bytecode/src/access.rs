//! The access flags of classes and members.

pub const PUBLIC: u16 = 0x1;
pub const PRIVATE: u16 = 0x2;
pub const PROTECTED: u16 = 0x4;
pub const STATIC: u16 = 0x8;
pub const FINAL: u16 = 0x10;
pub const NATIVE: u16 = 0x100;
pub const INTERFACE: u16 = 0x200;
pub const ABSTRACT: u16 = 0x400;
pub const SYNTHETIC: u16 = 0x1000;
pub const ANNOTATION: u16 = 0x2000;
