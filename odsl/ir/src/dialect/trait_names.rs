//! The names that a trait can be asked for by.

use super::registry::DialectDef;
use crate::Context;
use crate::intern::FastSet;
use crate::wording::did_you_mean;

/// Those of the prelude, which every dialect has.
const PRELUDE: &str = "AllocationScope Commutative ConstantLike DependsOnParent GraphRegions \
    IsolatedFromAbove MemRefElement NoMemoryEffect NoRegionArguments NoTerminator Pure \
    RecursiveEffects SameVariadicOperandSize SameVariadicResultSize Shaped SingleBlock Symbol \
    SymbolTable Terminator Typed VectorElement";

pub(super) struct TraitNames(FastSet<&'static str>);

impl Default for TraitNames {
    fn default() -> Self {
        Self(PRELUDE.split(' ').collect())
    }
}

impl TraitNames {
    pub(super) fn add(&mut self, dialect: &DialectDef) {
        let of_ops = dialect.ops.iter().flat_map(|op| op.traits);
        let of_others = dialect.types.iter().chain(dialect.attributes).flat_map(|it| it.traits);
        self.0.extend(of_ops.chain(of_others).chain(dialect.unused_traits));
    }
}

impl Context {
    /// Whether the prelude, a registered dialect or a library of one declares this trait or
    /// interface. Outside the prelude, its name is written `dialect.Name`.
    pub fn declares_trait(&self, name: &str) -> bool {
        self.registry.traits.0.contains(name)
    }

    /// Whether `name` is among `traits`. One that nothing could have is a mistake of the caller's.
    #[track_caller]
    pub(crate) fn lists_trait(&self, traits: &[&str], name: &str) -> bool {
        let is_listed = traits.contains(&name);
        if !is_listed && !self.declares_trait(name) {
            let mut known: Vec<_> = self.registry.traits.0.iter().copied().collect();
            known.sort_unstable();
            let hint = match known.iter().find(|it| it.rsplit('.').next() == Some(name)) {
                Some(qualified) => format!("; did you mean '{qualified}'?"),
                None => did_you_mean(name, known.into_iter()),
            };
            panic!("no registered dialect declares the trait '{name}'{hint}");
        }
        is_listed
    }
}
