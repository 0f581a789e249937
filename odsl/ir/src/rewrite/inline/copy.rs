//! Putting a copy of one function's body in the place of one call.
//!
//! The copy first stands in spare blocks at the end of the call's region. There its ops already
//! have their new parent and operands, so their own verifiers can say whether they may stay.

use super::call::Call;
use crate::base::intern::FastMap;
use crate::base::key::Key;
use crate::verify::fit_their_place;
use crate::{
    Block, BlockPoint, Builder, Context, InsertPoint, Ir, Location, LocationKind, MAX_NESTING,
    Mapping, Op, Region, Result, Type, Value,
};

pub(super) fn is_return(ir: &Ir<'_>, op: Op) -> bool {
    static RETURN: Key = Key::new("ReturnLike");
    op.lists(ir, &RETURN)
}

/// The op that ends `block`, if it leaves the function.
fn return_of(ir: &Ir<'_>, block: Block) -> Option<Op> {
    block.last_op(ir).filter(|&op| is_return(ir, op))
}

/// Whether `body` is one block that returns, and so needs no branches in its caller.
pub(super) fn is_straight(ir: &Ir<'_>, body: Region) -> bool {
    body.only_block(ir).is_some_and(|block| return_of(ir, block).is_some())
}

/// Replaces `call`, which stands in `region`, by a copy of `body`, and gives the calls that stand
/// directly in the copy. If the copy does not fit there, nothing changes.
pub(super) fn replace_call(
    ir: &mut Ir<'_>,
    call: Call,
    region: Region,
    body: Region,
) -> Result<Option<Vec<Call>>> {
    let mut mapping = Mapping::new();
    let originals: Vec<Block> = body.blocks(ir).collect();
    ir.clone_region(body, BlockPoint::End(region), &mut mapping);
    let blocks = originals.into_iter().map(|block| mapping.block(block)).collect();
    let mut copy = BodyCopy { call, arguments: Vec::new(), blocks, exit: None };
    copy.relocate(ir);
    if !is_straight(ir, body) {
        copy.add_exit(ir, region);
    }
    let fits = copy.connect(ir).map(|is_connected| is_connected && copy.verifies(ir));
    if fits != Ok(true) {
        copy.blocks.extend(copy.exit);
        ir.erase_blocks(&copy.blocks)?;
        return fits.map(|_| None).map_err(|error| call.0.blame(ir, error));
    }
    let calls = copy.ops(ir).filter_map(|op| Call::of(ir, op)).collect();
    copy.commit(ir)?;
    Ok(Some(calls))
}

struct BodyCopy {
    call: Call,
    arguments: Vec<Value>,
    /// At least one.
    blocks: Vec<Block>,
    /// Where returns jump to with their values, unless the body is straight.
    exit: Option<Block>,
}

impl BodyCopy {
    fn ops<'a>(&'a self, ir: &'a Ir<'_>) -> impl Iterator<Item = Op> + 'a {
        self.blocks.iter().flat_map(|block| block.ops(ir))
    }

    /// Makes every location say that it was reached through the call.
    fn relocate(&self, ir: &mut Ir<'_>) {
        let (ctx, call) = (ir.context(), self.call.0.location(ir));
        if call == Location::UNKNOWN {
            return;
        }
        let ops: Vec<Op> = self.ops(ir).flat_map(|op| op.walk(ir)).collect();
        let inner = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
        let blocks = self.blocks[1..].iter().copied().chain(inner);
        let arguments: Vec<Value> = blocks.flat_map(|it| it.arguments(ir)).copied().collect();
        let mut sites = CallSites::new(ctx, call);
        for op in ops {
            ir.set_location(op, sites.extend(op.location(ir)));
        }
        for argument in arguments {
            ir.set_value_location(argument, sites.extend(argument.location(ir)));
        }
    }

    fn add_exit(&mut self, ir: &mut Ir<'_>, region: Region) {
        let exit = *self.exit.insert(ir.append_block(region));
        for ty in self.result_types(ir) {
            ir.add_argument(exit, ty, self.call.0.location(ir));
        }
    }

    fn result_types(&self, ir: &Ir<'_>) -> Vec<Type> {
        self.call.0.results(ir).iter().map(|result| result.ty(ir)).collect()
    }

    /// Hands the copy its arguments and has it give what the call does, if that can be done.
    fn connect(&mut self, ir: &mut Ir<'_>) -> Result<bool> {
        let (entry, given) = (self.blocks[0], self.call.arguments(ir)?);
        // In a graph region a call may be given its own result.
        if given.iter().any(|value| value.defining_op(ir) == Some(self.call.0)) {
            return Ok(false);
        }
        let parameters = entry.arguments(ir).to_vec();
        let types: Vec<Type> = parameters.iter().map(|parameter| parameter.ty(ir)).collect();
        let Some(arguments) = self.convert(ir, InsertPoint::Start(entry), given, &types)? else {
            return Ok(false);
        };
        parameters.iter().zip(&arguments).for_each(|(&old, &new)| ir.replace_all_uses(old, new));
        self.arguments = arguments;
        let returns: Vec<Op> = self.blocks.iter().filter_map(|&it| return_of(ir, it)).collect();
        for op in returns {
            if !self.connect_return(ir, op)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn connect_return(&self, ir: &mut Ir<'_>, op: Op) -> Result<bool> {
        let (point, returned) = (InsertPoint::Before(op), op.operands(ir).to_vec());
        let Some(values) = self.convert(ir, point, returned, &self.result_types(ir))? else {
            return Ok(false);
        };
        let Some(exit) = self.exit else {
            ir.set_operands(op, &values);
            return Ok(true);
        };
        let Some(jump) = self.call.jump_op(ir)? else { return Ok(false) };
        let location = op.location(ir);
        let mut builder = Builder::at(ir, point);
        builder.set_location(location);
        builder.op(&jump)?.operands(&values).successors(&[exit]).build()?;
        ir.erase(op).map(|()| true)
    }

    /// `values` as `types`, with a cast at `point` for each that differs.
    fn convert(
        &self,
        ir: &mut Ir<'_>,
        point: InsertPoint,
        mut values: Vec<Value>,
        types: &[Type],
    ) -> Result<Option<Vec<Value>>> {
        if values.len() != types.len() {
            return Ok(None);
        }
        let location = self.call.0.location(ir);
        let mut builder = Builder::at(ir, point);
        builder.set_location(location);
        for (value, &ty) in values.iter_mut().zip(types) {
            if value.ty(builder.ir()) != ty {
                let Some(cast) = self.call.cast_op(builder.ir())? else { return Ok(None) };
                let cast = builder.op(&cast)?.operands(&[*value]).results(&[ty]).build()?;
                *value = cast.results(builder.ir())[0];
            }
        }
        Ok(Some(values))
    }

    fn verifies(&self, ir: &Ir<'_>) -> bool {
        let leaving = return_of(ir, self.blocks[0]);
        fit_their_place(ir, self.ops(ir).filter(|&op| Some(op) != leaving))
    }

    fn commit(self, ir: &mut Ir<'_>) -> Result<()> {
        let (call, entry) = (self.call.0, self.blocks[0]);
        let mut results = Vec::new();
        if let Some(exit) = self.exit {
            let rest = ir.split_block(InsertPoint::After(call));
            for &block in self.blocks[1..].iter().chain([&exit]) {
                ir.move_block(block, BlockPoint::Before(rest));
            }
            ir.merge_blocks(rest, exit, &[])?;
            results.extend(exit.arguments(ir));
        } else if let Some(op) = return_of(ir, entry) {
            results.extend(op.operands(ir));
            ir.erase(op)?;
        }
        ir.inline_block(entry, InsertPoint::Before(call), &self.arguments)?;
        ir.replace_op(call, &results)
    }
}

/// Adds one call to locations, as the outermost of their callers.
struct CallSites<'ctx> {
    ctx: &'ctx Context,
    call: Location,
    /// The ops of one body share the ends of their chains of callers.
    known: FastMap<Location, Location>,
}

impl<'ctx> CallSites<'ctx> {
    fn new(ctx: &'ctx Context, call: Location) -> Self {
        let call = caller_of(ctx, call).filter(|_| is_deep(ctx, call)).unwrap_or(call);
        Self { ctx, call, known: FastMap::default() }
    }

    fn extend(&mut self, mut location: Location) -> Location {
        if is_deep(self.ctx, location) {
            return location;
        }
        let mut frames = Vec::new();
        let outer = loop {
            match (self.known.get(&location), location.kind(self.ctx)) {
                (Some(&known), _) => break known,
                (_, LocationKind::CallSite { callee, caller }) => {
                    frames.push((location, callee));
                    location = caller;
                }
                _ => break Location::call_site(self.ctx, location, self.call),
            }
        };
        frames.into_iter().rfold(outer, |caller, (old, callee)| {
            *self.known.entry(old).or_insert(Location::call_site(self.ctx, callee, caller))
        })
    }
}

fn caller_of(ctx: &Context, location: Location) -> Option<Location> {
    let LocationKind::CallSite { caller, .. } = location.kind(ctx) else { return None };
    Some(caller)
}

/// Such a chain of callers gets no longer, so that its text can still be read back.
fn is_deep(ctx: &Context, location: Location) -> bool {
    const MAX_CALLERS: usize = MAX_NESTING as usize / 8;
    std::iter::successors(Some(location), |&it| caller_of(ctx, it)).nth(MAX_CALLERS).is_some()
}
