//! Ops, in generic form and through the hooks of their custom forms.

use std::ops::{Deref, DerefMut};
use std::{fmt, io};

use super::Printer;
use super::alias::{
    finish_collecting, may_need_aliases, print_leading_aliases, print_trailing_aliases,
    start_collecting,
};
use super::attrs::print_attr;
use super::labels::Labels;
use super::location::print_op_location;
use super::names::choose_names;
use super::regions::print_generic_region;
use super::rehearsal::is_read_back;
use super::repeats::Repeats;
use super::resources::print_metadata;
use super::stencils::{self, Stencils};
use super::types::{print_function_type, print_types};
use super::values::ValueNames;
use crate::base::intern::FastMap;
use crate::context::dialect::{OpInfo, Traits};
use crate::hook::Cx;
use crate::ir::{Draft, Form, Signature, SignatureMap, parallel};
use crate::text::{OpSyntax, PrintHook, ReplayHook};
use crate::{Attr, Ir, Location, NamedAttr, Op, Type, Value};

/// How ops are printed. By default they have their custom forms, aliases, and no locations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PrintOptions {
    generic: bool,
    pub(super) locations: bool,
    local_scope: bool,
    assume_verified: bool,
    omits_caches: bool,
    max_elements: Option<usize>,
    max_resource_len: Option<usize>,
}

impl PrintOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether every op is in generic form.
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Sets whether ops and block arguments are followed by their locations.
    pub fn locations(self, locations: bool) -> Self {
        Self { locations, ..self }
    }

    /// Sets whether to print just the op, with no aliases, resources or final newline, and to
    /// look no further out than the nearest op that is isolated from above.
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Sets whether to skip verification, which decides if custom forms are safe to use.
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }

    /// Makes the generic form drop caches, as the custom form does.
    #[doc(hidden)]
    pub fn without_caches(self) -> Self {
        Self { omits_caches: true, ..self }
    }

    /// Sets how many elements a dense or sparse attribute may list. One with more is written as
    /// `dense_resource<__elided__>`, which loses them.
    pub fn max_elements(self, max_elements: Option<usize>) -> Self {
        Self { max_elements, ..self }
    }

    /// Sets how long the text of a resource may be, with its quotes. A longer one is left out.
    pub fn max_resource_len(self, max_resource_len: Option<usize>) -> Self {
        Self { max_resource_len, ..self }
    }
}

impl Op {
    /// Writes the op as MLIR text, piece by piece. Invalid IR is written in generic form.
    ///
    /// An op that is in no block is written as a file, with its aliases and resources. Any other is
    /// written alone, and its values have the names that they have in the whole.
    ///
    /// # Errors
    /// If `out` fails, or if the syntax of a type or an attribute cannot spell it. The error then
    /// holds a [`Diagnostic`](crate::Diagnostic).
    pub fn print(
        self,
        ir: &Ir<'_>,
        options: PrintOptions,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        self.print_with(ir, options, Some(out)).map(drop)
    }

    /// Formats the op alone, as [`PrintOptions::local_scope`] does.
    pub fn display<'a>(self, ir: &'a Ir<'_>) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            let options = PrintOptions::new().local_scope(true);
            match self.print_with(ir, options, None) {
                Ok(text) => f.write_str(&text),
                Err(error) => write!(f, "<<{error}>>"),
            }
        })
    }

    fn print_with<'a>(
        self,
        ir: &'a Ir<'_>,
        mut options: PrintOptions,
        sink: Option<&'a mut dyn io::Write>,
    ) -> io::Result<String> {
        let is_root = |op: &Op| {
            op.parent_op(ir).is_none() || (options.local_scope && op.is(ir, Traits::ISOLATED))
        };
        let root = self.ancestors(ir).find(is_root).unwrap_or(self);
        options.generic = options.generic || !(options.assume_verified || root.verify(ir).is_ok());
        let labels = choose_names(ir, root, options.generic);
        let printer = match sink {
            Some(sink) => Printer::with_sink(ir.context(), sink),
            None => Printer::new(ir.context()),
        };
        let mut printer = OpPrinter::new(printer, ir, options, &labels);
        printer.may_use_threads = parallel::is_worthwhile(ir);
        if options.local_scope || self.parent_block(ir).is_some() {
            printer.print_op(&mut Cx::with_ir(ir), self);
        } else {
            printer.print_file(self);
        }
        printer.printer.finish()
    }
}

/// Writes ops. It dereferences to the [`Printer`] of text, types and attributes.
pub struct OpPrinter<'a, 'ctx> {
    pub(super) printer: Printer<'a>,
    pub(super) ir: &'a Ir<'ctx>,
    syntaxes: &'a [&'static OpSyntax],
    pub(super) options: PrintOptions,
    pub(super) names: ValueNames<'a>,
    /// The number of spaces in front of the current op.
    pub(super) indent: usize,
    pub(super) default_dialect: &'static str,
    pub(super) may_use_threads: bool,
    pub(super) repeats: Repeats,

    pub(super) stencils: Stencils,
    /// Those whose replay is known to give the op back.
    replayed: SignatureMap<()>,
    /// What replays fill in.
    draft: Option<Box<Draft>>,
    /// Each open region needs its own, and their memory and symbol tables are worth keeping.
    #[expect(clippy::vec_box, reason = "one moves in and out for every region")]
    pub(super) spare_cxs: Vec<Box<Cx<'a>>>,
}

impl<'a, 'ctx> OpPrinter<'a, 'ctx> {
    pub(super) fn new(
        printer: Printer<'a>,
        ir: &'a Ir<'ctx>,
        options: PrintOptions,
        labels: &'a Labels,
    ) -> Self {
        // A rehearsal has to read back as the op itself.
        let max_elements = options.max_elements.filter(|_| !printer.is_rehearsing());
        Self {
            printer: Printer { max_elements, ..printer },
            ir,
            options,
            names: ValueNames { labels, shadows: FastMap::default() },
            syntaxes: ir.context().table(),
            indent: 0,
            default_dialect: "builtin",
            may_use_threads: false,
            repeats: Repeats::default(),
            stencils: Stencils::default(),
            replayed: SignatureMap::default(),
            draft: None,
            spare_cxs: Vec::new(),
        }
    }

    fn print_file(&mut self, op: Op) {
        let ir = self.ir;
        let mut cx = Cx::with_ir(ir);
        if self.options.locations || may_need_aliases(self) {
            start_collecting(self);
            self.print_op(&mut cx, op);
            finish_collecting(self);
        }
        print_leading_aliases(self);
        self.print_op(&mut cx, op);
        self.write("\n");
        print_trailing_aliases(self);
        let (none, max_len) = (Default::default(), self.options.max_resource_len);
        print_metadata(self, ir.external_resources.get(&op).unwrap_or(&none), max_len);
    }

    /// Writes the results, the op and its location.
    pub(super) fn print_op(&mut self, cx: &mut Cx<'a>, op: Op) {
        if !self.is_collecting() {
            self.print_result_names(op);
        }
        self.print_unnamed_op(cx, op, self.options.locations.then(|| op.location(self.ir)));
    }

    /// Writes the op, and then `location`.
    pub(super) fn print_unnamed_op(&mut self, cx: &mut Cx<'a>, op: Op, location: Option<Location>) {
        if self.is_collecting() {
            if let Some(location) = location {
                // MLIR numbers the alias of an op's location before those of anything in the op.
                print_op_location(self, location);
            } else if !self.options.locations
                && self.repeats.is_exhausted(&self.printer, self.ir, op)
            {
                return;
            }
        }
        let info = op.info(self.ir).filter(|_| !self.options.generic);
        if !info.is_some_and(|info| self.print_custom(cx, op, info)) {
            self.print_as_generic(op);
        }
        if let Some(location) = location {
            self.write(" ");
            print_op_location(self, location);
        }
        // A type or an attribute that cannot be printed is blamed on the first op that has it.
        if self.hook_error.is_some() {
            self.hook_error = self.hook_error.take().map(|it| it.or_at(op.location(self.ir)));
        }
    }

    pub(super) fn print_as_generic(&mut self, op: Op) {
        if self.is_collecting() { self.visit_generic(op) } else { self.print_generic(op) }
    }

    /// Returns whether the op has a custom form that can express it.
    #[inline]
    fn print_custom(&mut self, cx: &mut Cx<'a>, op: Op, info: &OpInfo) -> bool {
        let Some(print) = self.syntaxes[info.kind.index()].print else { return false };
        let mut signature = Signature::BLANK;
        let signature = signature.fill(self.ir, op, info);
        signature.is_some_and(|it| stencils::write(self, it, op))
            || self.print_by_hooks(cx, op, info, signature, print)
    }

    #[inline(never)]
    fn print_by_hooks(
        &mut self,
        cx: &mut Cx<'a>,
        op: Op,
        info: &OpInfo,
        signature: Option<&Signature>,
        print: PrintHook,
    ) -> bool {
        let syntax = self.syntaxes[info.kind.index()];
        cx.focus_on(self.ir, op, info);
        if syntax.replay.is_some_and(|replay| !self.is_replayed(cx, op, signature, replay))
            || syntax.bare_strings != 0 && self.has_typed_string(op, syntax.bare_strings)
            || syntax.needs_rehearsal && !is_read_back(self, cx, op, print)
        {
            return false;
        }
        let signature = signature.filter(|_| cx.has_kept_to_signature() && !self.is_collecting());
        if signature.is_some() {
            stencils::start(self, op);
        }
        let short = info.short_name.filter(|&(dialect, _)| dialect == self.default_dialect);
        self.write(short.map_or(info.def.name, |(_, short)| short));
        let printed = print(cx, self, op).map_err(|error| op.blame(self.ir, error));
        self.note(printed);
        match signature.filter(|_| cx.has_kept_to_signature()) {
            Some(signature) => stencils::finish(self, signature),
            None => self.stencils.spoil(),
        }
        true
    }

    /// `slots` is a set of bits.
    #[inline(never)]
    fn has_typed_string(&self, op: Op, slots: u64) -> bool {
        let chosen =
            (0..u64::BITS).zip(op.slots(self.ir)).filter(|(slot, _)| slots >> slot & 1 == 1);
        chosen
            .filter_map(|(_, attr)| attr.as_ref()?.ty(self.context()))
            .any(|ty| ty != crate::Type::NONE)
    }

    /// Whether the parser would make `op` again from what the printer chooses to write.
    #[inline(never)]
    fn is_replayed(
        &mut self,
        cx: &Cx<'a>,
        op: Op,
        signature: Option<&Signature>,
        replay: ReplayHook,
    ) -> bool {
        if signature.is_some_and(|it| self.replayed.get(it).is_some()) {
            return true;
        }
        let (ir, ctx, kind) = (self.ir, self.context(), op.kind(self.ir));
        let new = || Box::new(Draft::new(ctx, kind, Location::UNKNOWN, Form::Grouped));
        let draft = self.draft.get_or_insert_with(new);
        draft.reset(ctx, kind, Location::UNKNOWN, Form::Grouped);
        let is_same = replay(cx, draft, op).is_ok() && draft.is_same_as(ir, op);
        if !draft.bodies.is_empty() {
            // What the regions hold was compared too.
            cx.note_look_around();
        }
        if let Some(signature) = signature
            && is_same
            && cx.has_kept_to_signature()
        {
            self.replayed.insert(signature, ());
        }
        is_same
    }

    #[inline(never)]
    fn print_generic(&mut self, op: Op) {
        let (ir, ctx) = (self.ir, self.context());
        self.string(op.kind(ir).name_bytes(ctx));
        self.write("(");
        self.write_operands(op.operands(ir));
        self.write(")");
        if !op.successors(ir).is_empty() {
            self.write("[");
            self.print_list(op.successors(ir), Self::write_successor);
            self.write("]");
        }
        let loose = op.info(ir).map_or(&[][..], |info| info.def.loose);
        let is_loose =
            |entry: &NamedAttr| !loose.is_empty() && loose.contains(&entry.name.as_str(ctx));
        match op.opaque_properties(ir) {
            Some(properties) => {
                self.write(" <");
                print_attr(self, properties);
                self.write(">");
            }
            None => self.print_entries(" <", op.inherent_attrs(ir).filter(|it| !is_loose(it)), ">"),
        }
        if !op.regions(ir).is_empty() {
            self.write(" (");
            self.print_list(op.regions(ir), print_generic_region);
            self.write(")");
        }
        if !loose.is_empty() {
            self.print_sorted_entries(
                " ",
                op.inherent_attrs(ir).filter(is_loose).chain(discardable(ir, op, self.options)),
                "",
            );
        } else if op.discardable_attrs(ir) != Attr::EMPTY_DICTIONARY {
            self.print_entries(" ", discardable(ir, op, self.options), "");
        }
        self.write(" : ");
        print_function_type(self, types(ir, op.operands(ir)), types(ir, op.results(ir)));
    }

    /// Meets the types and attributes of the generic form in the order that MLIR gives them aliases.
    #[inline(never)]
    fn visit_generic(&mut self, op: Op) {
        let ir = self.ir;
        op.regions(ir).iter().for_each(|&region| print_generic_region(self, region));
        print_types(self, types(ir, op.operands(ir)).chain(types(ir, op.results(ir))));
        // What an unregistered op has as properties uses aliases, but is given none.
        let inherent = op.inherent_attrs(ir).filter(|_| op.kind(ir).is_registered());
        self.print_sorted_entries("", inherent.chain(discardable(ir, op, self.options)), "");
    }

    /// Writes each of `items`, with commas between them.
    #[inline]
    pub(super) fn print_list<T: Copy>(&mut self, items: &[T], mut print: impl FnMut(&mut Self, T)) {
        for (index, &item) in items.iter().enumerate() {
            if index > 0 {
                self.write(", ");
            }
            print(self, item);
        }
    }
}

fn types(ir: &Ir<'_>, values: &[Value]) -> impl Iterator<Item = Type> {
    values.iter().map(|value| value.ty(ir))
}

fn discardable(ir: &Ir<'_>, op: Op, options: PrintOptions) -> impl Iterator<Item = NamedAttr> {
    let all = if options.omits_caches { op.uncached_attrs(ir) } else { op.discardable_attrs(ir) };
    all.as_dictionary(ir.context()).unwrap_or_default().iter().copied()
}

impl<'a> Deref for OpPrinter<'a, '_> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}

impl fmt::Debug for OpPrinter<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpPrinter").field("options", &self.options).finish_non_exhaustive()
    }
}
