//! The definition of an op. It is built by a chain of `const fn`s, so a dialect is a static table.

use crate::context::dialect::encoding::Item;
use crate::context::dialect::registry::OpEntry;
use crate::context::dialect::{AttrDef, FieldDef, OpShape};
use crate::hook::{Behavior, BuildHook, Cx, DraftHook, EffectsHook, MeansHook, Method, MethodHook};
use crate::ir::{Draft, Form};
use crate::text::{NamesHook, OpSyntax, ParseHook, PrintHook, ReplayHook, TerminatorHook};
use crate::verify::{Checks, VerifyHook};
use crate::{Context, Location, OpKind, Result};

/// All that a dialect says of an op: a part for each layer of the runtime.
#[derive(Clone, Copy, Debug)]
pub struct OpDef {
    /// What it is made of.
    pub shape: OpShape,
    pub(super) behavior: Behavior,
    pub(super) checks: Checks,
    pub(super) syntax: OpSyntax,
    defaults: Option<DraftHook>,
}

impl OpDef {
    /// A definition with this full name and nothing else.
    pub const fn new(name: &'static str) -> Self {
        let shape = OpShape {
            name,
            operands: &[],
            results: &[],
            regions: &[],
            successors: &[],
            attrs: &[],
            loose: &[],
            properties: &[],
            shown: &[],
            caches: &[],
            traits: &[],
            features: &[],
            default_dialect: None,
            terminator: None,
        };
        let (behavior, checks, syntax) = (Behavior::NONE, Checks::NONE, OpSyntax::NONE);
        Self { shape, behavior, checks, syntax, defaults: None }
    }

    /// Sets the groups of operands.
    pub const fn operands(mut self, operands: &'static [FieldDef]) -> Self {
        self.shape.operands = operands;
        self
    }

    /// Sets the groups of results.
    pub const fn results(mut self, results: &'static [FieldDef]) -> Self {
        self.shape.results = results;
        self
    }

    /// Sets the groups of regions.
    pub const fn regions(mut self, regions: &'static [FieldDef]) -> Self {
        self.shape.regions = regions;
        self
    }

    /// Sets the groups of successors.
    pub const fn successors(mut self, successors: &'static [FieldDef]) -> Self {
        self.shape.successors = successors;
        self
    }

    /// Sets the inherent attributes.
    pub const fn attrs(mut self, attrs: &'static [AttrDef]) -> Self {
        self.shape.attrs = attrs;
        self
    }

    /// Sets the attributes that the generic form has in its dictionary.
    pub const fn loose(mut self, loose: &'static [&'static str]) -> Self {
        self.shape.loose = loose;
        self
    }

    /// Sets the attributes that bytecode holds in a way of their own.
    pub const fn properties(mut self, properties: &'static [Item]) -> Self {
        self.shape.properties = properties;
        self
    }

    /// Sets the attributes that are printed even at their defaults.
    pub const fn shown(mut self, shown: &'static [&'static str]) -> Self {
        self.shape.shown = shown;
        self
    }

    /// Sets the discardable attributes that the custom form drops.
    pub const fn caches(mut self, caches: &'static [&'static str]) -> Self {
        self.shape.caches = caches;
        self
    }

    /// Sets the traits and interfaces.
    pub const fn traits(mut self, traits: &'static [&'static str]) -> Self {
        self.shape.traits = traits;
        self
    }

    /// Sets the target features.
    pub const fn features(mut self, features: &'static [&'static str]) -> Self {
        self.shape.features = features;
        self
    }

    /// Sets the default dialect of its regions.
    pub const fn default_dialect(mut self, name: &'static str) -> Self {
        self.shape.default_dialect = Some(name);
        self
    }

    /// Sets the implicit terminator, which implies the trait `SingleBlock`.
    pub const fn terminator(mut self, name: &'static str) -> Self {
        self.shape.terminator = Some(name);
        self
    }

    /// Sets the source of the implicit terminator's operands.
    pub const fn terminator_operands(mut self, hook: TerminatorHook) -> Self {
        self.syntax.terminator_operands = Some(hook);
        self
    }

    /// Sets the parser of the custom form.
    pub const fn parse(mut self, hook: ParseHook) -> Self {
        self.syntax.parse = Some(hook);
        self
    }

    /// Sets the printer of the custom form.
    pub const fn print(mut self, hook: PrintHook) -> Self {
        self.syntax.print = Some(hook);
        self
    }

    /// Sets the replay of a custom form that cannot express every op. One that its replay does not
    /// give back is printed in generic form.
    pub const fn replay(mut self, hook: ReplayHook) -> Self {
        self.syntax.replay = Some(hook);
        self
    }

    /// Has the text of the custom form tried on the parser before it is used.
    pub const fn rehearsed(mut self, is_rehearsed: bool) -> Self {
        self.syntax.needs_rehearsal = is_rehearsed;
        self
    }

    /// Keeps the custom form from ops that have a string with a type in one of `slots`, a set of bits.
    pub const fn bare_strings(mut self, slots: u64) -> Self {
        self.syntax.bare_strings = slots;
        self
    }

    /// Sets the verifier that runs before nested ops are checked.
    pub const fn verify(mut self, hook: VerifyHook) -> Self {
        self.checks.verify = Some(hook);
        self
    }

    /// Sets the verifier that runs after nested ops are checked.
    pub const fn verify_regions(mut self, hook: VerifyHook) -> Self {
        self.checks.verify_regions = Some(hook);
        self
    }

    /// Sets the verifier that runs once every op of the enclosing symbol table is checked.
    pub const fn verify_symbols(mut self, hook: VerifyHook) -> Self {
        self.checks.verify_symbols = Some(hook);
        self
    }

    /// Sets the source of default attributes. It runs once in a context.
    pub const fn defaults(mut self, hook: DraftHook) -> Self {
        self.defaults = Some(hook);
        self
    }

    /// Sets what builders run last, to infer result types.
    pub const fn complete(mut self, hook: DraftHook) -> Self {
        self.behavior.complete = Some(hook);
        self
    }

    /// In place of [`OpDef::complete`], has the one result get the type of this single operand.
    pub const fn result_like(mut self, operand: usize) -> Self {
        self.behavior.result_like = Some(operand);
        self.complete(complete_like_operand)
    }

    /// Sets the source of the bodies that regions have by default.
    pub const fn bodies(mut self, hook: DraftHook) -> Self {
        self.behavior.bodies = Some(hook);
        self
    }

    /// Sets the source of name hints.
    pub const fn names(mut self, hook: NamesHook) -> Self {
        self.syntax.names = Some(hook);
        self
    }

    /// Sets the source of memory effects.
    pub const fn effects(mut self, hook: EffectsHook) -> Self {
        self.behavior.effects = Some(hook);
        self
    }

    /// Says what it computes for one element.
    pub const fn means(mut self, hook: MeansHook) -> Self {
        self.behavior.means = Some(hook);
        self
    }

    /// Sets the methods.
    pub const fn methods(mut self, methods: &'static [Method<MethodHook>]) -> Self {
        self.behavior.methods = methods;
        self
    }

    /// Sets the named builders.
    pub const fn builders(mut self, builders: &'static [Method<BuildHook>]) -> Self {
        self.behavior.builders = builders;
        self
    }

    pub(super) fn entry(&'static self) -> OpEntry {
        let defaults = self.defaults.map(|hook| {
            Box::new(move |ctx: &Context, kind: OpKind| {
                let mut draft = Draft::new(ctx, kind, Location::UNKNOWN, Form::Grouped);
                hook(&Cx::new(ctx), &mut draft).map(|()| draft.slots.into())
            }) as _
        });
        let methods = self.behavior.methods.iter().map(Method::id).collect();
        OpEntry { shape: &self.shape, methods, defaults }
    }
}

fn complete_like_operand(cx: &Cx<'_>, draft: &mut Draft) -> Result<()> {
    let model = Behavior::of(cx.context(), draft.kind()).result_like;
    if let Some(group) = model.filter(|_| !draft.has_result_types(0)) {
        draft.set_result_type(0, draft.operand_type(group as i64)?);
    }
    Ok(())
}
