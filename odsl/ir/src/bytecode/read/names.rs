//! The names of ops, and the attributes that follow from a name and a reference. Ops share both a
//! great deal, so each is worked out once.

use std::collections::hash_map::Entry;

use super::cursor::Cursor;
use super::declared::read_properties;
use super::entries::Entries;
use crate::base::bail;
use crate::base::intern::FastMap;
use crate::bytecode::format::version;
use crate::bytecode::properties::layout;
use crate::ir::{Draft, Form};
use crate::{Attr, Context, Location, Name, OpKind, Result};

type Slots = Box<[Option<Attr>]>;

pub(super) struct OpNames {
    names: Vec<OpName>,
    /// How many more bytes the full names may take. Their halves are shared, so a short file could
    /// otherwise ask for very many long ones.
    room: usize,
    /// By the kind, whether it was registered, and the position in the file.
    properties: FastMap<(OpKind, bool, usize), Slots>,
    /// The inherent and the discardable part of each dictionary.
    dictionaries: FastMap<(OpKind, Attr), (Slots, Attr)>,
}

struct OpName {
    dialect: Name,
    rest: Name,
    was_registered: bool,
    kind: Option<OpKind>,
}

impl OpNames {
    pub(super) fn read(entries: &Entries<'_>) -> Result<Self> {
        const MAX_GROWTH: usize = 64;
        let (ctx, file) = (entries.ctx, entries.file);
        let (mut cursor, mut names) = (file.op_names, Vec::new());
        if file.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
            names.reserve(cursor.count()?);
        }
        while !cursor.rest().is_empty() {
            let dialect = file.dialect(&mut cursor)?;
            for _ in 0..cursor.count()? {
                let (rest, was_registered) =
                    file.flagged_string(ctx, &mut cursor, version::PROPERTIES)?;
                names.push(OpName { dialect, rest, was_registered, kind: None });
            }
        }
        let room = file.end.offset().saturating_mul(MAX_GROWTH);
        Ok(Self { names, room, properties: FastMap::default(), dictionaries: FastMap::default() })
    }

    /// Reads a reference to a name. Also gives whether the writer knew the op.
    #[inline]
    pub(super) fn kind(
        &mut self,
        ctx: &Context,
        cursor: &mut Cursor<'_>,
    ) -> Result<(OpKind, bool)> {
        let index = cursor.index(self.names.len(), "name of an op")?;
        let kind = self.names[index].kind.map_or_else(|| self.look_up(ctx, index), Ok)?;
        Ok((kind, self.names[index].was_registered))
    }

    #[cold]
    fn look_up(&mut self, ctx: &Context, index: usize) -> Result<OpKind> {
        let name = &mut self.names[index];
        let full = match [name.dialect, name.rest].map(|it| it.as_bytes(ctx)) {
            [dialect, []] => dialect.to_vec(),
            halves => halves.join(&b'.'),
        };
        let Some(room) = self.room.checked_sub(full.len()) else {
            bail!("the names of the ops are far longer than the file");
        };
        self.room = room;
        let full = Name::from_bytes(ctx, &full);
        let kind = OpKind::find(ctx, full.as_str(ctx))
            .map_or_else(|| OpKind::unregistered(ctx, full), Ok)?;
        Ok(*name.kind.insert(kind))
    }

    /// Reads a reference to a dictionary, and gives its discardable attributes. Before there were
    /// properties, it also held the inherent ones, which go into `own`.
    #[inline]
    pub(super) fn read_dictionary(
        &mut self,
        entries: &mut Entries<'_>,
        cursor: &mut Cursor<'_>,
        kind: OpKind,
        own: &mut [Option<Attr>],
    ) -> Result<Attr> {
        let (ctx, dictionary) = (entries.ctx, entries.attr(cursor)?);
        let (slots, discardable) = match self.dictionaries.entry((kind, dictionary)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => {
                let mut parts = blank(ctx, kind);
                parts.add_attrs(ctx, dictionary)?;
                vacant.insert((parts.slots.into(), parts.discardable))
            }
        };
        own.copy_from_slice(slots);
        Ok(*discardable)
    }

    /// Reads a reference to properties into `own`.
    #[inline]
    pub(super) fn read_properties(
        &mut self,
        entries: &mut Entries<'_>,
        cursor: &mut Cursor<'_>,
        (kind, was_registered): (OpKind, bool),
        own: &mut [Option<Attr>],
    ) -> Result<()> {
        let index = cursor.index(entries.file.properties.len(), "list of properties")?;
        let key = (kind, was_registered, index);
        let slots = match self.properties.get(&key) {
            Some(known) => known,
            None => {
                let cursor = entries.file.properties[index];
                let decoded = decode_properties(entries, cursor, kind, was_registered)?;
                self.properties.entry(key).or_insert(decoded)
            }
        };
        // As in MLIR, the dictionary wins. A writer that did not know the op may have used both.
        own.iter_mut().zip(slots).for_each(|(slot, value)| *slot = slot.or(*value));
        Ok(())
    }
}

fn blank(ctx: &Context, kind: OpKind) -> Draft {
    Draft::new(ctx, kind, Location::UNKNOWN, Form::Generic)
}

#[inline(never)]
fn decode_properties(
    entries: &mut Entries<'_>,
    mut cursor: Cursor<'_>,
    kind: OpKind,
    was_registered: bool,
) -> Result<Slots> {
    let ctx = entries.ctx;
    let slots = match kind.info(ctx) {
        _ if !was_registered => {
            let mut parts = blank(ctx, kind);
            parts.add_properties(ctx, entries.attr(&mut cursor)?)?;
            parts.slots.into()
        }
        Some(info) => {
            read_properties(entries, &mut cursor, info, &layout(info, entries.file.version))?
        }
        None => bail!(
            "has properties that only its definition in the dialect '{}' can decode, and that is not registered",
            kind.dialect(ctx)
        ),
    };
    cursor.finish().map(|()| slots)
}
