//! Writes bytecode.
//!
//! What is used most should get the shortest numbers, and that is known only at the end. So all is
//! first recorded with holes for its references, which are filled in as the sections are put together.

mod attrs;
mod declared;
mod entries;
mod ops;
mod output;
mod record;
mod resources;
mod sections;
mod tables;
mod types;

use std::io;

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
        let mut tables = Tables::new(ir.context());
        let file = record_ops(ir, self, &mut tables)
            .and_then(|ops| assemble(tables, &ops, ir.external_resources.get(&self)))
            .map_err(|error| io::Error::other(error.or_at(self.location(ir))))?;
        file.write_to(out)
    }
}
