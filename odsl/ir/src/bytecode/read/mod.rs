//! Reads bytecode. No count in a file is trusted further than the bytes that are left.

mod attrs;
mod cursor;
mod declared;
mod entries;
mod file;
mod names;
mod ops;
mod resources;
mod types;

use self::entries::Entries;
use self::file::File;
use self::ops::OpReader;
use self::resources::read_resources;
use crate::text::parse::Top;
use crate::{Context, Ir, Location, Name, Op, Result};

impl Ir<'_> {
    /// Reads a file of MLIR's bytecode, of any version, into a detached `builtin.module` that is
    /// not verified yet. Unless the file holds a module, one is put around its op.
    ///
    /// # Errors
    /// The first fault in the file, located in `name` and with its offset in the message. What was
    /// read before it is unreachable, but takes memory until the `Ir` is dropped.
    pub fn read_bytecode(&mut self, name: &str, bytes: &[u8]) -> Result<Op> {
        read(self, name, bytes, Top::Module)
    }

    /// Like [`Ir::read_bytecode`], for an op of any kind. No module is put around it.
    ///
    /// # Errors
    /// The first fault in the file.
    pub fn read_single_bytecode(&mut self, name: &str, bytes: &[u8]) -> Result<Op> {
        read(self, name, bytes, Top::AnyOp)
    }
}

/// The dialects that a file of bytecode lists. A file with a fault has none.
pub fn bytecode_dialects(ctx: &Context, bytes: &[u8]) -> Vec<Name> {
    File::read(ctx, bytes, Location::UNKNOWN).map(|file| file.dialects).unwrap_or_default()
}

fn read(ir: &mut Ir<'_>, name: &str, bytes: &[u8], top: Top) -> Result<Op> {
    let ctx = ir.context();
    let whole_file = Location::file(ctx, Name::new(ctx, name), 0, 0);
    ctx.note_input(bytes.len());
    let file = File::read(ctx, bytes, whole_file)?;
    let mut entries = Entries::new(ctx, &file)?;
    let external = read_resources(&mut entries)?;
    entries.map_places()?;
    let (wrapper, body) = ir.create_module(whole_file);
    OpReader::new(ir, entries)?.read_top_level(wrapper, body)?;
    let op = top.choose(ir, wrapper, body)?;
    ir.external_resources.insert(op, external);
    Ok(op)
}
