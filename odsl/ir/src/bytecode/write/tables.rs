//! The numbers of all that ops refer to.

use std::collections::VecDeque;
use std::hash::Hash;

use super::output::Output;
use crate::base::intern::FastMap;
use crate::{Attr, Context, Location, Name, OpKind, Type};

pub(super) struct Tables<'a> {
    pub(super) ctx: &'a Context,
    pub(super) attrs: Rows<Attribute>,
    /// The numbers of those offsets into the source that were met in ascending order. Most are, and
    /// hashing them would take much of the time.
    places: Vec<(u32, u32)>,
    pub(super) types: Rows<Type>,
    pub(super) op_names: Rows<OpKind>,
    pub(super) strings: Rows<Name>,
    pub(super) dialects: Rows<Name>,
    /// The lists of properties, each after its length.
    pub(super) properties: Output<'a>,
    pub(super) property_count: usize,
}

/// A location is kept as it is, since making an attribute of it takes long.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Attribute {
    Attr(Attr),
    Location(Location),
}

/// Things that are numbered in the order in which they are met.
pub(super) struct Rows<T> {
    numbers: FastMap<T, u32>,
    last: Option<(T, u32)>,
    pub(super) count: u32,
    /// The last ones, which are not in their section yet.
    pub(super) unwritten: VecDeque<T>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(ctx: &'a Context) -> Self {
        Self {
            ctx,
            attrs: Rows::new(),
            places: Vec::new(),
            types: Rows::new(),
            op_names: Rows::new(),
            strings: Rows::new(),
            dialects: Rows::new(),
            properties: Output::default(),
            property_count: 0,
        }
    }

    #[inline]
    pub(super) fn attr(&mut self, attr: Attr) -> u64 {
        let location = Location::from_attr(self.ctx, attr);
        self.attrs.number(location.map_or(Attribute::Attr(attr), Attribute::Location)).into()
    }

    #[inline]
    pub(super) fn location(&mut self, location: Location) -> u64 {
        let thing = Attribute::Location(location);
        let Some(offset) = location.offset() else { return self.attrs.number(thing).into() };
        if self.places.last().is_none_or(|last| last.0 < offset) {
            return self.places.push_mut((offset, self.attrs.add(thing))).1.into();
        }
        let recent = self.places.iter().rev().take(4).find(|it| it.0 == offset);
        let listed =
            || self.places.binary_search_by_key(&offset, |it| it.0).ok().map(|at| &self.places[at]);
        recent.or_else(listed).map_or_else(|| self.attrs.number(thing), |it| it.1).into()
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) -> u64 {
        self.types.number(ty).into()
    }

    #[inline]
    pub(super) fn op_name(&mut self, kind: OpKind) -> usize {
        self.op_names.number(kind) as usize
    }

    pub(super) fn string(&mut self, name: Name) -> usize {
        self.strings.number(name) as usize
    }

    pub(super) fn dialect(&mut self, name: &[u8]) -> u32 {
        self.dialects.number(Name::from_bytes(self.ctx, name))
    }
}

impl<T: Copy + Eq + Hash> Rows<T> {
    fn new() -> Self {
        Self { numbers: FastMap::default(), last: None, count: 0, unwritten: VecDeque::new() }
    }

    #[inline]
    fn number(&mut self, thing: T) -> u32 {
        let number = match self.last {
            Some((last, number)) if last == thing => number,
            _ => self.numbers.get(&thing).copied().unwrap_or_else(|| self.add_listed(thing)),
        };
        self.last = Some((thing, number));
        number
    }

    #[inline(never)]
    fn add_listed(&mut self, thing: T) -> u32 {
        let number = self.add(thing);
        self.numbers.insert(thing, number);
        number
    }

    /// Adds a row that [`Self::number`] does not find.
    #[inline]
    fn add(&mut self, thing: T) -> u32 {
        self.unwritten.push_back(thing);
        self.count += 1;
        self.count - 1
    }
}

/// Adds to a section, and to the tables what that refers to.
pub(super) struct Encoder<'e, 'a> {
    pub(super) out: &'e mut Output<'a>,
    pub(super) tables: &'e mut Tables<'a>,
}

impl Encoder<'_, '_> {
    #[inline]
    pub(super) fn attr(&mut self, attr: Attr) {
        self.out.varint(self.tables.attr(attr));
    }

    /// Refers to the attribute that is this string.
    #[inline]
    pub(super) fn name(&mut self, name: Name) {
        self.attr(Attr::from_name(name));
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) {
        self.out.varint(self.tables.ty(ty));
    }

    pub(super) fn string(&mut self, name: Name) {
        self.out.count(self.tables.string(name));
    }

    pub(super) fn list<T: Copy>(&mut self, items: &[T], mut record: impl FnMut(&mut Self, T)) {
        self.out.count(items.len());
        items.iter().for_each(|&item| record(self, item));
    }
}
