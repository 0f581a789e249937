//! The definition of an extension.

use std::any::Any;
use std::sync::Arc;

use crate::Context;
use crate::context::dialect::extension::Extended;
use crate::hook::extension::{Methods, REGION_RULES, RULES, SYMBOL_RULES};
use crate::hook::{ExtensionHook, Method};

/// The traits, methods and rules that a dialect gives to something.
#[derive(Clone, Copy, Debug)]
pub struct ExtensionDef {
    target: Extended,
    traits: &'static [&'static str],
    methods: Methods,
    rules: &'static [&'static str],
}

impl ExtensionDef {
    /// Rules and the like are among the `methods`, under names that the runtime knows.
    pub const fn new(
        target: Extended,
        traits: &'static [&'static str],
        methods: &'static [Method<ExtensionHook>],
    ) -> Self {
        Self { target, traits, methods: Methods(methods), rules: &[] }
    }

    /// Sets the labels of the rules in its decision tree.
    pub const fn rules(mut self, labels: &'static [&'static str]) -> Self {
        self.rules = labels;
        self
    }

    pub(super) fn register(
        &'static self,
        ctx: &mut Context,
        dialect: &'static str,
        payload: Option<(Arc<dyn Any + Send + Sync>, usize)>,
    ) {
        let methods: Box<[_]> = self.methods.0.iter().map(Method::id).collect();
        ctx.extensions.has_rules |=
            [&RULES, &REGION_RULES, &SYMBOL_RULES].iter().any(|it| methods.contains(&it.id()));
        ctx.add_extension(dialect, self.target, self.traits, methods, self.rules, payload);
        ctx.extend_table([&self.methods].into_iter());
    }
}
