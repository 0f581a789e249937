//! Resources: those of dialects, and the external ones that are only kept.

use super::cursor::Cursor;
use super::entries::Entries;
use super::file::File;
use crate::base::bail;
use crate::bytecode::format::{ResourceKind, Section};
use crate::ir::resources::{ExternalGroup, ExternalResources, ExternalValue};
use crate::{Blob, Context, Name, Resource, Result};

/// Gives `entries` the resources of dialects, and returns the others.
pub(super) fn read_resources(entries: &mut Entries<'_>) -> Result<ExternalResources> {
    let (ctx, file) = (entries.ctx, entries.file);
    if !file.has(Section::Resources) && !file.has(Section::ResourceSizes) {
        return Ok(ExternalResources::default());
    }
    let (mut index, mut data) =
        (file.section(Section::ResourceSizes)?, file.section(Section::Resources)?);
    let groups = index.list(|index| {
        let owner = file.string(ctx, index)?;
        let entries = index.list(|index| match read_entry(ctx, file, index, &mut data)? {
            (key, Some(value)) => Ok((key, value)),
            _ => Err(index.error("an external resource has no value")),
        })?;
        Ok(ExternalGroup { owner, entries })
    })?;
    while !index.rest().is_empty() {
        let dialect = file.dialect(&mut index)?;
        for _ in 0..index.count()? {
            let (start, (key, value)) =
                (index.offset(), read_entry(ctx, file, &mut index, &mut data)?);
            index.locate(start, declare(entries, dialect, key, value))?;
        }
    }
    data.finish().map(|()| ExternalResources { groups })
}

fn declare(
    entries: &mut Entries<'_>,
    dialect: Name,
    key: Name,
    value: Option<ExternalValue>,
) -> Result<()> {
    let (ctx, name) = (entries.ctx, dialect.as_str(entries.ctx));
    if !ctx.dialect(name).is_some_and(|it| it.has_resources) {
        bail!("the dialect '{name}' has no resources");
    }
    let resource =
        *entries.text.resources.entry((dialect, key)).or_insert_with(|| Resource::new(ctx, key));
    entries.resources.push(resource);
    match value {
        None => Ok(()),
        Some(ExternalValue::Blob(blob)) => resource.set_blob(ctx, blob),
        Some(_) => bail!("the resources of the dialect '{name}' must be bytes"),
    }
}

/// A resource that is only declared has no value.
fn read_entry(
    ctx: &Context,
    file: &File<'_>,
    index: &mut Cursor<'_>,
    data: &mut Cursor<'_>,
) -> Result<(Name, Option<ExternalValue>)> {
    let (key, len) = (file.string(ctx, index)?, index.varint()?);
    let (start, kind) = (index.offset(), index.byte()?);
    let mut cursor = data.part(len, "a resource")?;
    let value = match ResourceKind::of(kind.into()) {
        None => {
            return Err(index.error_at(start, format_args!("no resource is of the kind {kind}")));
        }
        Some(_) if len == 0 => return Ok((key, None)),
        Some(ResourceKind::Bool) => ExternalValue::Bool(cursor.bool()?),
        Some(ResourceKind::String) => ExternalValue::String(file.string(ctx, &mut cursor)?),
        Some(ResourceKind::Blob) => {
            let (alignment, len) = (cursor.alignment()?, cursor.varint()?);
            cursor.skip_padding(alignment)?;
            ExternalValue::Blob(Blob { alignment, bytes: cursor.bytes(len)?.to_vec() })
        }
    };
    cursor.finish().map(|()| (key, Some(value)))
}
