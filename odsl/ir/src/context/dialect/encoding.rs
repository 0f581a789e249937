//! How a dialect says that something of its own is laid out in bytecode.

use crate::base::key::Key;

/// The bytes of one number, string, type or attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Wire {
    /// 64 bits in one to nine bytes, the fewer the smaller they are.
    Varint,
    /// A varint in which small negative numbers are short too.
    Signed,
    /// A varint whose lowest bit says whether the others hold a number.
    Flagged,
    /// One byte.
    Bool,
    /// The bits of an `f64`, as a signed varint.
    Double,
    /// A position in the file's strings.
    String,
    /// A position in the file's types.
    Type,
    /// A position in the file's attributes.
    Attr,
    /// The same, flagged.
    OptionalAttr,
}

/// One part of an [`Encoding`], or one property of an op.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Item {
    /// The slot that it holds. Without one, a method works it out.
    pub slot: Option<usize>,
    /// What it is made of.
    pub wire: Wire,
    /// Whether it is a count, and so many of those.
    pub is_list: bool,
    /// Whether it starts with a byte that says if anything follows.
    pub is_optional: bool,
}

impl Item {
    /// An item that holds a slot.
    pub const fn slot(slot: usize, wire: Wire) -> Self {
        Self { slot: Some(slot), ..Self::computed(wire) }
    }

    /// An item that a method works out.
    pub const fn computed(wire: Wire) -> Self {
        Self { slot: None, wire, is_list: false, is_optional: false }
    }

    /// Makes it a list.
    #[must_use]
    pub const fn list(self) -> Self {
        Self { is_list: true, ..self }
    }

    /// Lets it be absent.
    #[must_use]
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Whether it is just a reference to an attribute.
    pub const fn is_attr(self) -> bool {
        matches!(self.wire, Wire::Attr | Wire::OptionalAttr) && !self.is_list && !self.is_optional
    }
}

/// A compact form of a type or an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Encoding {
    /// The varint that it starts with, which no other type, or attribute, of the dialect has.
    pub code: u64,
    /// What follows that.
    pub items: &'static [Item],
    /// The slots that methods work out from the computed items.
    pub restored: &'static [usize],
}

impl Encoding {
    /// The method that gives the item at `position`, from the type or the attribute.
    pub fn store_method(code: u64, position: usize) -> &'static Key {
        Key::intern(&format!("store {code} {position}"))
    }

    /// The method that gives `slot`, from the computed items.
    pub fn restore_method(code: u64, slot: usize) -> &'static Key {
        Key::intern(&format!("restore {code} {slot}"))
    }
}
