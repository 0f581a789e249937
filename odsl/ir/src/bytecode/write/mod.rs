//! Writes bytecode.
//!
//! Names, types and attributes are numbered as they are met, so one walk gives the bytes of every
//! section. Giving the shortest numbers to what is used most would take a second, and save little.

mod attrs;
mod declared;
mod entries;
mod ops;
mod output;
mod resources;
mod sections;
mod tables;
mod types;

use std::io;

use self::entries::Entries;
use self::ops::record_ops;
use self::sections::assemble;
use self::tables::Tables;
use crate::{Ir, Op};

impl Op {
    /// Writes the op, and all that it holds, as a file of MLIR's bytecode. The same IR always gives
    /// the same bytes. Nothing is written unless all of it can be.
    ///
    /// # Errors
    /// If `out` fails. If the op has results or uses values from outside, or an op in it lacks an
    /// attribute that it needs, the error holds a [`Diagnostic`](crate::Diagnostic).
    pub fn write_bytecode(self, ir: &Ir<'_>, out: &mut dyn io::Write) -> io::Result<()> {
        let (mut tables, mut entries) = (Tables::new(ir.context()), Entries::new(ir.context()));
        let ops = record_ops(ir, self, &mut tables, &mut entries)
            .map_err(|error| io::Error::other(error.or_at(self.location(ir))))?;
        assemble(tables, entries, ops, ir.external_resources.get(&self)).write_to(out)
    }
}
