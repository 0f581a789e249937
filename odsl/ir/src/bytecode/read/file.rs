//! The header, and the sections that others refer to: strings, dialects and properties.

use std::cell::Cell;

use super::cursor::Cursor;
use crate::bytecode::format::{MAGIC, Section, version};
use crate::{Context, Location, Name, Result};

pub(super) struct File<'a> {
    pub(super) version: u64,
    /// An empty cursor at the end of the file.
    pub(super) end: Cursor<'a>,
    sections: [Option<Cursor<'a>>; Section::ALL.len()],
    /// Each is interned when it is first used.
    strings: Vec<(&'a [u8], Cell<Option<Name>>)>,
    pub(super) dialects: Vec<Name>,
    /// The rest of the section of dialects.
    pub(super) op_names: Cursor<'a>,
    pub(super) properties: Vec<Cursor<'a>>,
}

impl<'a> File<'a> {
    pub(super) fn read(ctx: &Context, bytes: &'a [u8], location: Location) -> Result<Self> {
        let mut cursor = Cursor::new(bytes, location);
        let version = read_header(&mut cursor)?;
        let mut sections = [None; Section::ALL.len()];
        while !cursor.rest().is_empty() {
            let (start, (section, contents)) = (cursor.offset(), cursor.any_section()?);
            if sections[section as usize].replace(contents).is_some() {
                return Err(cursor.error_at(start, format_args!("{} comes twice", section.noun())));
            }
        }
        let mut file = Self {
            version,
            end: cursor,
            sections,
            strings: Vec::new(),
            dialects: Vec::new(),
            op_names: cursor,
            properties: Vec::new(),
        };
        file.read_strings()?;
        file.read_dialects(ctx)?;
        if version >= version::PROPERTIES {
            file.read_properties()?;
        }
        Ok(file)
    }

    pub(super) fn has(&self, section: Section) -> bool {
        self.sections[section as usize].is_some()
    }

    pub(super) fn section(&self, section: Section) -> Result<Cursor<'a>> {
        let missing = || self.end.error(format_args!("the file ends without {}", section.noun()));
        self.sections[section as usize].ok_or_else(missing)
    }

    /// Reads a reference to a string.
    pub(super) fn string(&self, ctx: &Context, cursor: &mut Cursor<'_>) -> Result<Name> {
        cursor.index(self.strings.len(), "string").map(|index| self.intern(ctx, index))
    }

    /// The same, with a flag from the version `since` on.
    pub(super) fn flagged_string(
        &self,
        ctx: &Context,
        cursor: &mut Cursor<'_>,
        since: u64,
    ) -> Result<(Name, bool)> {
        if self.version < since {
            return Ok((self.string(ctx, cursor)?, false));
        }
        let (index, flag) = cursor.flagged_index(self.strings.len(), "string")?;
        Ok((self.intern(ctx, index), flag))
    }

    fn intern(&self, ctx: &Context, index: usize) -> Name {
        let (bytes, known) = &self.strings[index];
        let name = known.get().unwrap_or_else(|| Name::from_bytes(ctx, bytes));
        known.set(Some(name));
        name
    }

    /// Reads a reference to a dialect.
    pub(super) fn dialect(&self, cursor: &mut Cursor<'_>) -> Result<Name> {
        cursor.index(self.dialects.len(), "dialect").map(|index| self.dialects[index])
    }

    /// The lengths come first, backwards, and count a null after each string.
    fn read_strings(&mut self) -> Result<()> {
        let mut cursor = self.section(Section::Strings)?;
        for len in cursor.list(Cursor::varint)?.into_iter().rev() {
            let Some((0, bytes)) = cursor.bytes(len)?.split_last() else {
                return Err(cursor.error("a string lacks the null at its end"));
            };
            self.strings.push((bytes, Cell::new(None)));
        }
        cursor.finish()
    }

    fn read_dialects(&mut self, ctx: &Context) -> Result<()> {
        let mut cursor = self.section(Section::Dialects)?;
        self.dialects = cursor.list(|cursor| {
            let (name, has_version) =
                self.flagged_string(ctx, cursor, version::DIALECT_VERSIONS)?;
            if has_version {
                check_version(ctx, name.as_str(ctx), cursor.section(Section::DialectVersion)?)?;
            }
            Ok(name)
        })?;
        self.op_names = cursor;
        Ok(())
    }

    fn read_properties(&mut self) -> Result<()> {
        let mut cursor = self.section(Section::Properties)?;
        if !cursor.rest().is_empty() {
            self.properties = cursor.list(|cursor| {
                let len = cursor.varint()?;
                cursor.part(len, "the list of an op's properties")
            })?;
        }
        cursor.finish()
    }
}

/// Gives the version.
fn read_header(cursor: &mut Cursor<'_>) -> Result<u64> {
    if !cursor.rest().starts_with(MAGIC) {
        return Err(cursor.error("this is not MLIR's bytecode"));
    }
    cursor.bytes(MAGIC.len() as u64)?;
    let (start, found) = (cursor.offset(), cursor.varint()?);
    if found > version::CURRENT {
        let message = format!(
            "this is bytecode of version {found}, and the newest that can be read is {}",
            version::CURRENT
        );
        return Err(cursor.error_at(start, message));
    }
    let _producer = cursor.terminated()?;
    Ok(found)
}

/// Refuses a file from a later version of a dialect than the one that is registered.
fn check_version(ctx: &Context, dialect: &str, mut cursor: Cursor<'_>) -> Result<()> {
    let (start, own) = (cursor.offset(), ctx.dialect(dialect).map_or(&[][..], |it| it.version));
    if own.is_empty() && !cursor.rest().is_empty() {
        let message =
            format!("the file has a version for the dialect '{dialect}', which declares none");
        return Err(cursor.error(message));
    }
    let mut found = Vec::new();
    while !cursor.rest().is_empty() {
        found.push(cursor.varint()?);
    }
    // 2.0 is no later than 2.
    let significant = found.iter().rposition(|&it| it != 0).map_or(0, |last| last + 1);
    if found[..significant] <= *own {
        return Ok(());
    }
    let [found, own] =
        [&found, own].map(|it| Vec::from_iter(it.iter().map(u64::to_string)).join("."));
    let message = format!(
        "the file needs version {found} of the dialect '{dialect}', and this is version {own}"
    );
    Err(cursor.error_at(start, message))
}
