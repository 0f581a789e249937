//! All that ops refer to, and how often they do.

use std::cmp::Reverse;
use std::hash::Hash;

use super::record::{Mark, Record, Row, Table};
use crate::base::intern::FastMap;
use crate::{Attr, Context, Location, Name, OpKind, Type};

pub(super) struct Tables<'a> {
    pub(super) ctx: &'a Context,
    pub(super) attrs: Rows<Attribute>,
    /// The ids of those offsets into the source that were met in ascending order. Most are, and
    /// hashing them would take much of the time.
    places: Vec<(u32, u32)>,
    pub(super) types: Rows<Type>,
    pub(super) op_names: Rows<OpKind>,
    pub(super) strings: Rows<Name>,
    pub(super) dialects: Rows<Name>,
    /// The lists of properties, and where each ends.
    pub(super) properties: Record<'a>,
    pub(super) property_ends: Vec<Mark>,
}

/// A location is kept as it is, since making an attribute of it takes long.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Attribute {
    Attr(Attr),
    Location(Location),
}

/// Things in the order in which they were met.
pub(super) struct Rows<T> {
    ids: FastMap<T, u32>,
    last: Option<(T, u32)>,
    pub(super) all: Vec<T>,
    uses: Vec<u32>,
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
            properties: Record::default(),
            property_ends: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn attr(&mut self, attr: Attr) -> Row {
        let location = Location::from_attr(self.ctx, attr);
        Row(
            Table::Attrs,
            self.attrs.id(location.map_or(Attribute::Attr(attr), Attribute::Location)),
        )
    }

    #[inline]
    pub(super) fn location(&mut self, location: Location) -> Row {
        let thing = Attribute::Location(location);
        let Some(offset) = location.offset() else {
            return Row(Table::Attrs, self.attrs.id(thing));
        };
        if self.places.last().is_none_or(|last| last.0 < offset) {
            self.places.push((offset, self.attrs.add(thing)));
        }
        let recent = self.places.iter().rev().take(4).find(|it| it.0 == offset);
        let listed =
            || self.places.binary_search_by_key(&offset, |it| it.0).ok().map(|at| &self.places[at]);
        Row(
            Table::Attrs,
            match recent.or_else(listed) {
                Some(&(_, id)) => self.attrs.count_use(id),
                None => self.attrs.id(thing),
            },
        )
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) -> Row {
        Row(Table::Types, self.types.id(ty))
    }

    #[inline]
    pub(super) fn op_name(&mut self, kind: OpKind) -> Row {
        Row(Table::OpNames, self.op_names.id(kind))
    }

    /// Strings keep the numbers that they get here.
    pub(super) fn string(&mut self, name: Name) -> usize {
        self.strings.id(name) as usize
    }

    /// So do dialects.
    pub(super) fn dialect(&mut self, name: &[u8]) -> u32 {
        self.dialects.id(Name::from_bytes(self.ctx, name))
    }
}

impl<T: Copy + Eq + Hash> Rows<T> {
    fn new() -> Self {
        Self { ids: FastMap::default(), last: None, all: Vec::new(), uses: Vec::new() }
    }

    /// Counts a use of `thing`.
    #[inline]
    fn id(&mut self, thing: T) -> u32 {
        let id = match self.last {
            Some((last, id)) if last == thing => id,
            _ => self.ids.get(&thing).copied().unwrap_or_else(|| self.add_listed(thing)),
        };
        self.last = Some((thing, id));
        self.count_use(id)
    }

    #[inline(never)]
    fn add_listed(&mut self, thing: T) -> u32 {
        let id = self.add(thing);
        self.ids.insert(thing, id);
        id
    }

    /// Adds a row that [`Self::id`] does not find.
    #[inline]
    fn add(&mut self, thing: T) -> u32 {
        self.all.push(thing);
        self.uses.push(0);
        self.all.len() as u32 - 1
    }

    #[inline]
    fn count_use(&mut self, id: u32) -> u32 {
        self.uses[id as usize] = self.uses[id as usize].saturating_add(1);
        id
    }

    /// The ids as the file lists them: the most used first, and by dialect among those whose
    /// numbers are equally long, since each change of dialect costs bytes.
    pub(super) fn in_order(&self, dialect: impl Fn(u32) -> u32) -> Vec<u32> {
        let all = 0..self.all.len() as u32;
        // Most are locations that are used once, and need no sorting.
        let mut ids: Vec<u32> = all.clone().filter(|&id| self.uses[id as usize] > 1).collect();
        ids.sort_by_key(|&id| Reverse(self.uses[id as usize]));
        ids.extend(all.filter(|&id| self.uses[id as usize] <= 1));
        let (mut start, mut end) = (0, 1 << 7);
        while start < ids.len() {
            ids[start..end.min(self.all.len())].sort_by_key(|&id| dialect(id));
            (start, end) = (end, end.saturating_mul(1 << 7));
        }
        ids
    }
}

/// Adds to a record, and to the tables what that refers to.
pub(super) struct Encoder<'e, 'a> {
    pub(super) out: &'e mut Record<'a>,
    pub(super) tables: &'e mut Tables<'a>,
}

impl Encoder<'_, '_> {
    #[inline]
    pub(super) fn attr(&mut self, attr: Attr) {
        self.out.row(self.tables.attr(attr));
    }

    /// Refers to the attribute that is this string.
    #[inline]
    pub(super) fn name(&mut self, name: Name) {
        self.attr(Attr::from_name(name));
    }

    #[inline]
    pub(super) fn ty(&mut self, ty: Type) {
        self.out.row(self.tables.ty(ty));
    }

    pub(super) fn string(&mut self, name: Name) {
        self.out.count(self.tables.string(name));
    }

    pub(super) fn list<T: Copy>(&mut self, items: &[T], mut record: impl FnMut(&mut Self, T)) {
        self.out.count(items.len());
        items.iter().for_each(|&item| record(self, item));
    }
}
