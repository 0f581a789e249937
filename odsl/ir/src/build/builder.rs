//! Creating ops at a place in a block.

use smallvec::SmallVec;

use crate::base::bail;
use crate::hook::{Behavior, Cx, run_builder};
use crate::ir::{Block, Draft, Form, InsertPoint, Ir, Op, Region, Value, sizes_attr};
use crate::{Attr, Context, Datum, Diagnostic, Location, Name, NamedAttr, OpKind, Result, Type};

/// Creates ops one after another at an insertion point, each with the current location.
///
/// Nothing is verified until [`Op::verify`] is called.
#[derive(Debug)]
pub struct Builder<'a, 'ctx> {
    ir: &'a mut Ir<'ctx>,
    point: Option<InsertPoint>,
    location: Location,
}

impl<'a, 'ctx> Builder<'a, 'ctx> {
    /// A builder that leaves its ops detached until it is given an insertion point.
    pub fn new(ir: &'a mut Ir<'ctx>) -> Self {
        Self { ir, point: None, location: Location::UNKNOWN }
    }

    /// A builder that inserts at `point`.
    pub fn at(ir: &'a mut Ir<'ctx>, point: InsertPoint) -> Self {
        Self { point: Some(point), ..Self::new(ir) }
    }

    /// The IR that is being built.
    #[inline]
    pub fn ir(&self) -> &Ir<'ctx> {
        self.ir
    }

    /// The IR that is being built, for other edits.
    #[inline]
    pub fn ir_mut(&mut self) -> &mut Ir<'ctx> {
        self.ir
    }

    /// The context of the IR.
    #[inline]
    pub fn context(&self) -> &'ctx Context {
        self.ir.context()
    }

    /// Where the next op goes.
    pub fn point(&self) -> Option<InsertPoint> {
        self.point
    }

    /// Sets where the next op goes. With `None`, it stays detached.
    pub fn set_point(&mut self, point: impl Into<Option<InsertPoint>>) {
        self.point = point.into();
    }

    /// The location that new ops and block arguments get.
    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    /// Sets the location that new ops and block arguments get.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// Appends a block with arguments of these types to `region`, and returns a builder for its ops.
    pub fn enter_new_block(
        &mut self,
        region: Region,
        types: &[Type],
    ) -> (Block, Builder<'_, 'ctx>) {
        let block = self.ir.append_block(region);
        for &ty in types {
            self.ir.add_argument(block, ty, self.location);
        }
        let point = Some(InsertPoint::End(block));
        (block, Builder { ir: self.ir, point, location: self.location })
    }

    /// Moves `op` to the insertion point, and the point behind it.
    #[inline]
    pub fn insert(&mut self, op: Op) {
        let Some(point) = self.point else { return };
        self.ir.move_op(op, point);
        if matches!(point, InsertPoint::Start(_) | InsertPoint::After(_)) {
            self.point = Some(InsertPoint::After(op));
        }
    }

    /// Starts an op of any kind, to be given its parts as in the generic form.
    ///
    /// # Errors
    /// If the context does not accept ops with this name.
    pub fn op(&mut self, name: &str) -> Result<OpBuilder<'_, 'a, 'ctx>> {
        let draft =
            self.ir.start_draft(OpKind::new(self.context(), name)?, self.location, Form::Generic);
        let sizes = Default::default();
        Ok(OpBuilder { builder: self, draft, sizes, error: None })
    }

    /// Creates the op `name` through the builder that its definition calls `builder`.
    ///
    /// # Errors
    /// If there is no such builder, the arguments do not fit it, or it fails.
    pub fn build(&mut self, name: &str, builder: &str, arguments: &[Datum]) -> Result<Op> {
        let ctx = self.context();
        let mut draft = self.start_draft(name)?;
        let built = run_builder(&Cx::with_ir(self.ir), &mut draft, builder, arguments);
        built.map_err(|error| draft.kind().blame(ctx, error, self.location))?;
        self.finish_draft(draft)
    }

    /// An empty draft of the registered op `name`.
    #[doc(hidden)]
    #[inline]
    pub(crate) fn start_draft(&mut self, name: &str) -> Result<Box<Draft>> {
        match OpKind::find(self.context(), name) {
            Some(kind) => Ok(self.ir.start_draft(kind, self.location, Form::Grouped)),
            None => {
                Err(Diagnostic::error(format!("the op '{name}' is not registered"))
                    .at(self.location))
            }
        }
    }

    /// Completes a draft with its op's hook, creates the op and inserts it.
    pub(crate) fn finish_draft(&mut self, mut draft: Box<Draft>) -> Result<Op> {
        let (ctx, kind, location) = (self.context(), draft.kind(), self.location);
        let blame = |error| kind.blame(ctx, error, location);
        if let Some(complete) = Behavior::of(ctx, kind).complete {
            complete(&Cx::with_ir(self.ir), &mut draft).map_err(blame)?;
        }
        self.place(draft).map_err(blame)
    }

    /// Turns a complete draft into an op at the insertion point.
    #[inline]
    fn place(&mut self, draft: Box<Draft>) -> Result<Op> {
        self.check_point()?;
        let op = self.ir.finish_draft(draft)?;
        self.insert(op);
        Ok(op)
    }

    #[inline]
    pub(crate) fn check_point(&self) -> Result<()> {
        if self.point.is_some_and(|point| point.is_erased(self.ir)) {
            bail!("cannot be inserted, since the op or the block at that point was erased");
        }
        Ok(())
    }
}

/// An op of any kind whose parts are being given. [`Builder::op`] starts one.
#[derive(Debug)]
#[must_use = "nothing is created until `build` is called"]
pub struct OpBuilder<'b, 'a, 'ctx> {
    builder: &'b mut Builder<'a, 'ctx>,
    draft: Box<Draft>,
    /// How many operands and results each call added.
    sizes: [SmallVec<[usize; 4]>; 2],
    error: Option<Diagnostic>,
}

impl OpBuilder<'_, '_, '_> {
    /// Adds operands. If the op has segment sizes, call this once for each of its groups.
    pub fn operands(mut self, values: &[Value]) -> Self {
        self.draft.operands[0].extend(values.iter().map(|&value| value.into()));
        self.sizes[0].push(values.len());
        self
    }

    /// Adds results. If the op has segment sizes, call this once for each of its groups.
    pub fn results(mut self, types: &[Type]) -> Self {
        self.draft.result_types[0].extend(types.iter().copied());
        self.sizes[1].push(types.len());
        self
    }

    /// Adds an attribute, inherent or discardable.
    pub fn attr(mut self, name: &str, value: Attr) -> Self {
        let ctx = self.builder.context();
        let added = self.draft.add_entries(ctx, &[NamedAttr { name: Name::new(ctx, name), value }]);
        self.error = self.error.or(added.err());
        self
    }

    /// Adds what the generic form has between `<` and `>`.
    pub fn properties(mut self, properties: Attr) -> Self {
        let added = self.draft.add_properties(self.builder.context(), properties);
        self.error = self.error.or(added.err());
        self
    }

    /// Adds a region that belongs to no op yet.
    pub fn region(mut self, region: Region) -> Self {
        self.draft.regions[0].extend([region]);
        self
    }

    /// Adds successors.
    pub fn successors(mut self, blocks: &[Block]) -> Self {
        self.draft.successors[0].extend(blocks.iter().copied());
        self
    }

    /// Creates the op and inserts it.
    ///
    /// # Errors
    /// If an attribute was given twice or does not fit the op.
    pub fn build(self) -> Result<Op> {
        let Self { builder, mut draft, sizes, error } = self;
        let (ctx, kind, location) = (builder.context(), draft.kind(), builder.location);
        let groupings = kind.info(ctx).into_iter().flat_map(|info| [info.operands, info.results]);
        for (grouping, sizes) in groupings.zip(sizes) {
            if let Some(slot) = grouping.sizes_slot {
                draft.slots[slot].get_or_insert_with(|| sizes_attr(ctx, sizes.into_iter()));
            }
        }
        let op = error.map_or_else(|| builder.place(draft), Err);
        op.map_err(|error| kind.blame(ctx, error, location))
    }
}
