//! The tables of attributes and types, whose entries are decoded when they are first used.

use super::attrs::{read_builtin_attr, read_place};
use super::cursor::Cursor;
use super::declared::read_declared;
use super::file::File;
use super::types::read_builtin_type;
use crate::base::stack;
use crate::bytecode::format::{AttrCode, BUILTIN, Section};
use crate::context::dialect::parametric::Sort;
use crate::context::source::Places;
use crate::text::parse::{Cost, EmbeddedParser};
use crate::{Attr, Context, Location, MAX_NESTING, Name, Resource, Result, Type};

pub(super) struct Entries<'a> {
    pub(super) ctx: &'a Context,
    pub(super) file: &'a File<'a>,
    data: Cursor<'a>,
    /// The attributes, and then the types.
    all: Vec<Entry>,
    attr_count: usize,
    /// Kept apart, since most entries are places that are never decoded.
    decoded: Vec<(Decoded, Cost)>,
    /// The offset in the source map of the first place, if there was room for them.
    first_place: Option<u32>,
    builtin: Name,
    /// Those of all dialects, as compact forms count them.
    pub(super) resources: Vec<Resource>,
    pub(super) text: EmbeddedParser,
    /// How many entries are being decoded.
    depth: u32,
    /// What the innermost of them has referred to so far.
    cost: Cost,
}

struct Entry {
    /// It starts where the one before it ends.
    end: usize,
    dialect: Name,
    is_compact: bool,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Unread,
    /// The number of a place in a file, which ops can have without its being interned.
    Place(u32),
    /// A position in `decoded`.
    Read(u32),
}

#[derive(Clone, Copy)]
enum Decoded {
    Attr(Attr),
    Type(Type),
}

impl<'a> Entries<'a> {
    pub(super) fn new(ctx: &'a Context, file: &'a File<'a>) -> Result<Self> {
        let (data, mut sizes) =
            (file.section(Section::Entries)?, file.section(Section::EntrySizes)?);
        let (attr_count, type_count) = (sizes.count()?, sizes.count()?);
        let total = sizes.check_count((attr_count + type_count) as u64)?;
        if u32::try_from(total).is_err() {
            return Err(sizes.error("these are too many attributes and types"));
        }
        let (mut all, mut unclaimed) = (Vec::with_capacity(total), data);
        while all.len() < total {
            let dialect = file.dialect(&mut sizes)?;
            for _ in 0..sizes.index(total - all.len() + 1, "group of the length")? {
                let (len, is_compact) = sizes.flagged()?;
                unclaimed.bytes(len)?;
                all.push(Entry {
                    end: unclaimed.offset(),
                    dialect,
                    is_compact,
                    state: State::Unread,
                });
            }
        }
        sizes.finish()?;
        unclaimed.finish()?;
        Ok(Self {
            ctx,
            file,
            data,
            all,
            attr_count,
            decoded: Vec::new(),
            first_place: None,
            builtin: Name::new(ctx, BUILTIN),
            resources: Vec::new(),
            text: EmbeddedParser::default(),
            depth: 0,
            cost: Cost::NONE,
        })
    }

    /// Puts the places in files on the source map. Most ops have one of their own, and interning
    /// them all would take most of the time.
    pub(super) fn map_places(&mut self) -> Result<()> {
        let mut positions = Vec::with_capacity(self.attr_count);
        for index in 0..self.attr_count {
            let (entry, mut cursor) = (&self.all[index], self.contents(index));
            if entry.is_compact
                && entry.dialect == self.builtin
                && cursor.varint()? == AttrCode::Place as u64
            {
                let position = read_place(self, &mut cursor)?;
                cursor.finish()?;
                self.all[index].state = State::Place(positions.len() as u32);
                positions.push(position);
            }
        }
        let count = positions.len();
        self.first_place = self.ctx.sources.add(Places::Listed(positions.into()), count);
        Ok(())
    }

    /// Reads a reference to a string.
    pub(super) fn string(&mut self, cursor: &mut Cursor<'_>) -> Result<Name> {
        let name = self.file.string(self.ctx, cursor)?;
        self.cost.include(Cost::leaf(name.as_bytes(self.ctx).len()));
        Ok(name)
    }

    /// Reads a reference to an attribute.
    #[inline]
    pub(super) fn attr(&mut self, cursor: &mut Cursor<'_>) -> Result<Attr> {
        let index = cursor.index(self.attr_count, "attribute")?;
        self.attr_at(index)
    }

    pub(super) fn optional_attr(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Attr>> {
        match (cursor.offset(), cursor.flagged()?) {
            (_, (_, false)) => Ok(None),
            (start, (index, true)) => self
                .attr_at(cursor.check_index(start, index, self.attr_count, "attribute")?)
                .map(Some),
        }
    }

    /// Reads a reference to an attribute that `select` must accept.
    #[inline]
    pub(super) fn attr_as<T>(
        &mut self,
        cursor: &mut Cursor<'_>,
        noun: &str,
        select: impl FnOnce(Attr, &'a Context) -> Option<T>,
    ) -> Result<T> {
        let (start, attr) = (cursor.offset(), self.attr(cursor)?);
        select(attr, self.ctx)
            .ok_or_else(|| cursor.error_at(start, format_args!("this attribute must be {noun}")))
    }

    /// Reads a reference to a location, for an op or an argument.
    #[inline]
    pub(super) fn location(&mut self, cursor: &mut Cursor<'_>) -> Result<Location> {
        let (start, index) = (cursor.offset(), cursor.index(self.attr_count, "attribute")?);
        match (self.all[index].state, self.first_place) {
            (State::Place(place), Some(first)) => Ok(Location::from_offset(first + place)),
            _ => Location::from_attr(self.ctx, self.attr_at(index)?)
                .ok_or_else(|| cursor.error_at(start, "this attribute must be a location")),
        }
    }

    /// The same, for an attribute to hold.
    pub(super) fn interned_location(&mut self, cursor: &mut Cursor<'_>) -> Result<Location> {
        self.attr_as(cursor, "a location", |attr, ctx| Location::from_attr(ctx, attr))
    }

    /// Reads a reference to a type.
    #[inline]
    pub(super) fn ty(&mut self, cursor: &mut Cursor<'_>) -> Result<Type> {
        let index = cursor.index(self.all.len() - self.attr_count, "type")?;
        self.type_at(index)
    }

    pub(super) fn flagged_type(&mut self, cursor: &mut Cursor<'_>) -> Result<(Type, bool)> {
        let (index, flag) = cursor.flagged_index(self.all.len() - self.attr_count, "type")?;
        Ok((self.type_at(index)?, flag))
    }

    #[inline]
    fn attr_at(&mut self, index: usize) -> Result<Attr> {
        let Decoded::Attr(attr) = self.get(index)? else { unreachable!("attributes come first") };
        Ok(attr)
    }

    #[inline]
    fn type_at(&mut self, index: usize) -> Result<Type> {
        let Decoded::Type(ty) = self.get(self.attr_count + index)? else {
            unreachable!("types come last")
        };
        Ok(ty)
    }

    #[inline]
    fn get(&mut self, index: usize) -> Result<Decoded> {
        let position = match self.all[index].state {
            State::Read(position) => position,
            _ => self.decode_within_limits(index)?,
        };
        let (decoded, cost) = self.decoded[position as usize];
        self.cost.include(cost);
        Ok(decoded)
    }

    #[inline]
    fn contents(&self, index: usize) -> Cursor<'a> {
        let start = index.checked_sub(1).map_or(self.data.offset(), |before| self.all[before].end);
        let noun = if index < self.attr_count { "an attribute" } else { "a type" };
        self.data.between(start, self.all[index].end, noun)
    }

    /// Entries refer to each other as aliases do in text, and so have the limits of those.
    /// Gives the position in `decoded`.
    #[inline(never)]
    fn decode_within_limits(&mut self, index: usize) -> Result<u32> {
        let cursor = self.contents(index);
        let too_deep = || {
            cursor.error(format_args!(
                "this holds itself, or nests deeper than the limit of {MAX_NESTING} levels"
            ))
        };
        if self.depth > MAX_NESTING {
            return Err(too_deep());
        }
        let outer = std::mem::replace(&mut self.cost, Cost::leaf(cursor.rest().len()));
        self.depth += 1;
        let decoded =
            cursor.locate(cursor.offset(), stack::ensure(|| self.decode(index, cursor)))?;
        self.depth -= 1;
        let inner = std::mem::replace(&mut self.cost, outer);
        if inner.is_too_deep() {
            return Err(too_deep());
        }
        if inner.is_too_long(self.file.end.offset()) {
            return Err(
                cursor.error("this refers to others so often that it is too long to write out")
            );
        }
        let cost = inner.enclosed(match decoded {
            Decoded::Attr(attr) => Cost::is_spared(self.ctx, attr),
            Decoded::Type(ty) => ty.kind(self.ctx).alias(self.ctx).is_some(),
        });
        let position = self.decoded.len() as u32;
        self.all[index].state = State::Read(position);
        self.decoded.push((decoded, cost));
        Ok(position)
    }

    fn decode(&mut self, index: usize, mut cursor: Cursor<'a>) -> Result<Decoded> {
        let (ctx, &Entry { dialect, is_compact, .. }) = (self.ctx, &self.all[index]);
        let sort = if index < self.attr_count { Sort::Attr } else { Sort::Type };
        let decoded = match (is_compact, sort) {
            (false, _) => {
                let (start, bytes) = (cursor.offset(), cursor.terminated()?);
                let text = str::from_utf8(bytes).map_err(|error| {
                    cursor.error_at(start + error.valid_up_to(), "this text is not valid UTF-8")
                })?;
                match sort {
                    Sort::Attr => Decoded::Attr(self.text.attr(ctx, text)?),
                    Sort::Type => Decoded::Type(self.text.ty(ctx, text)?),
                }
            }
            (_, Sort::Attr) if dialect == self.builtin => {
                Decoded::Attr(read_builtin_attr(self, &mut cursor)?)
            }
            (_, Sort::Type) if dialect == self.builtin => {
                Decoded::Type(read_builtin_type(self, &mut cursor)?)
            }
            (_, Sort::Attr) => {
                Decoded::Attr(read_declared(self, &mut cursor, dialect, sort)?.into_attr(ctx)?)
            }
            (_, Sort::Type) => {
                Decoded::Type(read_declared(self, &mut cursor, dialect, sort)?.into_type(ctx)?)
            }
        };
        cursor.finish().map(|()| decoded)
    }
}
