//! Filling the region of a new op through a closure.

use std::fmt;

use crate::base::bail;
use crate::base::key::Key;
use crate::hook::{Cx, call_method};
use crate::{Block, Builder, Datum, InsertPoint, Ir, Op, Region, Result, Type, Value};

type Closure<'a> = dyn FnOnce(&mut Builder<'_, '_>, &[Value]) -> Result<()> + 'a;

/// What builds the contents of one region, once its op exists.
pub struct Fill<'a> {
    pub(super) group: usize,
    closure: Box<Closure<'a>>,
}

impl<'a> Fill<'a> {
    /// For the one region of `group`. What `closure` gives is dropped.
    pub fn new<T>(
        group: usize,
        closure: impl FnOnce(&mut Builder<'_, '_>, &[Value]) -> Result<T> + 'a,
    ) -> Self {
        Self {
            group,
            closure: Box::new(|builder, arguments| closure(builder, arguments).map(drop)),
        }
    }

    pub(super) fn run(self, outer: &mut Builder<'_, '_>, op: Op) -> Result<()> {
        let region = op.region_group(outer.ir(), self.group)[0];
        let types = entry_types(outer.ir(), op, region)?;
        let replaced: Vec<Block> = region.blocks(outer.ir()).collect();
        outer.ir_mut().erase_blocks(&replaced)?;
        let location = outer.location();
        let (entry, mut builder) = outer.enter_new_block(region, &types);
        let arguments = entry.arguments(builder.ir()).to_vec();
        (self.closure)(&mut builder, &arguments)?;
        let implied = op.info(builder.ir()).and_then(|info| info.def.terminator);
        implied.map_or(Ok(()), |it| builder.ir_mut().ensure_terminator(region, it, &[], location))
    }
}

/// Those that the op declares, or else those of the body that its definition has built.
fn entry_types(ir: &Ir<'_>, op: Op, region: Region) -> Result<Vec<Type>> {
    static DECLARED: Key = Key::new("EntryArguments");
    static ENTRY_TYPES: Key = Key::new("entry_types");
    if !op.lists(ir, &DECLARED) {
        return Ok(region.arguments(ir).iter().map(|argument| argument.ty(ir)).collect());
    }
    let position = Datum::Int(region.index(ir) as i64);
    let Datum::List(items) = call_method(&Cx::with_ir(ir), op.into(), &ENTRY_TYPES, &[position])?
    else {
        bail!("`entry_types` gives no list");
    };
    let as_type = |item| if let Datum::Type(ty) = item { Some(ty) } else { None };
    Ok(items.into_iter().filter_map(as_type).collect())
}

/// Runs `finish` on an op that `builder` has just made. If that fails, the op is taken back.
pub(super) fn or_erase<T>(
    builder: &mut Builder<'_, '_>,
    point: Option<InsertPoint>,
    op: Op,
    finish: impl FnOnce(&mut Builder<'_, '_>) -> Result<T>,
) -> Result<T> {
    finish(builder).or_else(|error| {
        let error = op.blame(builder.ir(), error);
        builder.set_point(point);
        builder.ir_mut().erase(op).and(Err(error))
    })
}

impl fmt::Debug for Fill<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fill").field("group", &self.group).finish_non_exhaustive()
    }
}
