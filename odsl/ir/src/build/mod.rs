//! Creating ops of any kind, with what their definitions infer.

mod builder;

pub use self::builder::{Builder, OpBuilder};
use crate::context::dialect::Traits;
use crate::{Block, InsertPoint, Ir, Location, Op, Region, Result, Value};

/// The op that a file of IR stands in.
pub(crate) const MODULE: &str = "builtin.module";

impl Ir<'_> {
    /// Creates an empty `builtin.module`, and returns it with the block that its ops go in.
    pub fn create_module(&mut self, location: Location) -> (Op, Block) {
        let region = self.create_region();
        let body = self.append_block(region);
        let mut builder = Builder::new(self);
        builder.set_location(location);
        let module = builder.op(MODULE).and_then(|module| module.region(region).build());
        (module.expect("every context has the builtin dialect"), body)
    }

    /// Ends `region` with the op `terminator`, unless it ends with some terminator already.
    pub(crate) fn ensure_terminator(
        &mut self,
        region: Region,
        terminator: &str,
        operands: &[Value],
        location: Location,
    ) -> Result<()> {
        let last = region.blocks(self).next_back();
        let block = last.unwrap_or_else(|| self.append_block(region));
        if !block.last_op(self).is_some_and(|op| op.is(self, Traits::TERMINATOR)) {
            let mut builder = Builder::at(self, InsertPoint::End(block));
            builder.set_location(location);
            let mut draft = builder.start_draft(terminator)?;
            if !operands.is_empty() {
                let names: Vec<_> = operands.iter().map(|&value| value.into()).collect();
                let types: Vec<_> = operands.iter().map(|value| value.ty(builder.ir())).collect();
                draft.set_all_operands(&names)?;
                draft.set_all_operand_types(&types)?;
            }
            builder.finish_draft(draft)?;
        }
        Ok(())
    }
}
