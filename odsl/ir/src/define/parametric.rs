//! The definition of a dialect's type or attribute.

use crate::context::dialect::encoding::Encoding;
use crate::context::dialect::parametric::{ParametricEntry, Params};
use crate::context::dialect::{AttrDef, ParametricShape};
use crate::hook::Cx;
use crate::text::{ParametricSyntax, ParseParamsHook, PrintParamsHook};
use crate::{Context, Result};

/// Checks parameters that are all present and of the right kinds.
pub(super) type VerifyParamsHook = fn(&Cx<'_>, &Params) -> Result<()>;

/// Sets parameters to their defaults.
pub(super) type DefaultParamsHook = fn(&Cx<'_>, &mut Params) -> Result<()>;

/// All that a dialect says of a type or an attribute.
#[derive(Clone, Copy, Debug)]
pub struct ParametricDef {
    /// What it is made of.
    pub shape: ParametricShape,
    pub(super) syntax: ParametricSyntax,
    verify: Option<VerifyParamsHook>,
    defaults: Option<DefaultParamsHook>,
    complete: Option<DefaultParamsHook>,
}

impl ParametricDef {
    /// A definition with this full name and nothing else.
    pub const fn new(name: &'static str) -> Self {
        let shape = ParametricShape { name, params: &[], traits: &[], alias: None, encodings: &[] };
        Self { shape, syntax: ParametricSyntax::NONE, verify: None, defaults: None, complete: None }
    }

    /// Sets the parameters.
    pub const fn params(mut self, params: &'static [AttrDef]) -> Self {
        self.shape.params = params;
        self
    }

    /// Sets the traits.
    pub const fn traits(mut self, traits: &'static [&'static str]) -> Self {
        self.shape.traits = traits;
        self
    }

    /// Has it printed as an alias with this stem.
    pub const fn alias(mut self, stem: &'static str) -> Self {
        self.shape.alias = Some(stem);
        self
    }

    /// Sets the compact forms that it has in bytecode.
    pub const fn encodings(mut self, encodings: &'static [Encoding]) -> Self {
        self.shape.encodings = encodings;
        self
    }

    /// Sets the parser.
    pub const fn parse(mut self, hook: ParseParamsHook) -> Self {
        self.syntax.parse = Some(hook);
        self
    }

    /// Sets the printer.
    pub const fn print(mut self, hook: PrintParamsHook) -> Self {
        self.syntax.print = Some(hook);
        self
    }

    /// Has its text tried on the parser before it is printed, since it cannot spell every value.
    pub const fn rehearsed(mut self, is_rehearsed: bool) -> Self {
        self.syntax.needs_rehearsal = is_rehearsed;
        self
    }

    /// Says that the name of a `Named` type is written as a keyword.
    pub const fn bare_name(mut self, has_bare_name: bool) -> Self {
        self.syntax.has_bare_name = has_bare_name;
        self
    }

    /// Sets the verifier.
    pub const fn verify(mut self, hook: VerifyParamsHook) -> Self {
        self.verify = Some(hook);
        self
    }

    /// Sets the source of constant defaults. It runs once in a context.
    pub const fn defaults(mut self, hook: DefaultParamsHook) -> Self {
        self.defaults = Some(hook);
        self
    }

    /// Sets what fills in the defaults that depend on other parameters.
    pub const fn complete(mut self, hook: DefaultParamsHook) -> Self {
        self.complete = Some(hook);
        self
    }

    pub(super) fn entry(&'static self) -> ParametricEntry {
        let verify = self.verify.map(|hook| {
            Box::new(move |ctx: &Context, params: &mut Params| hook(&Cx::new(ctx), params)) as _
        });
        let [defaults, complete] = [self.defaults, self.complete].map(|hook| {
            hook.map(|hook| {
                Box::new(move |ctx: &Context, params: &mut Params| hook(&Cx::new(ctx), params)) as _
            })
        });
        ParametricEntry { shape: &self.shape, verify, defaults, complete }
    }
}
