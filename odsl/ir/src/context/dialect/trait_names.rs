//! The names that a trait can be asked for by.

use crate::Context;
use crate::base::intern::FastMap;
use crate::base::key::{Key, KeyId};
use crate::base::wording::did_you_mean;

/// Those of the prelude, which every dialect has.
const PRELUDE: &str = "AffineScope AllocationScope BranchLike CallLike CallTarget Commutative \
    ConstantLike DependsOnParent DeviceMapping DeviceMask EntryArguments GraphRegions \
    HoldsBranches IsolatedFromAbove LoopLike MemRefElement MemRefLayout Named NoMemoryEffect \
    NoRegionArguments NoTerminator PoisonLike Pure RecursiveEffects ReturnLike \
    SameVariadicOperandSize SameVariadicResultSize Shaped SingleBlock Speculatable Spelling \
    Symbol SymbolTable TensorEncoding Terminator TiedToFunction Typed VectorElement";

pub(super) struct TraitNames(FastMap<&'static str, KeyId>);

impl Default for TraitNames {
    fn default() -> Self {
        let mut names = Self(FastMap::default());
        names.add(PRELUDE.split(' '));
        names
    }
}

impl TraitNames {
    pub(super) fn add(&mut self, names: impl Iterator<Item = &'static str>) {
        for name in names {
            self.0.entry(name).or_insert_with(|| Key::intern(name).id());
        }
    }
}

impl Context {
    /// Whether the prelude, a registered dialect or a library of one declares this trait or
    /// interface. Outside the prelude, its name is written `dialect.Name`.
    pub fn declares_trait(&self, name: &str) -> bool {
        self.registry.traits.0.contains_key(name)
    }

    /// The id of a declared trait. One that nothing could have is a mistake of the caller's.
    #[track_caller]
    pub(crate) fn trait_id(&self, name: &str) -> KeyId {
        if let Some(&id) = self.registry.traits.0.get(name) {
            return id;
        }
        let mut known: Vec<_> = self.registry.traits.0.keys().copied().collect();
        known.sort_unstable();
        let hint = match known.iter().find(|it| it.rsplit('.').next() == Some(name)) {
            Some(qualified) => format!("; did you mean '{qualified}'?"),
            None => did_you_mean(name, known.into_iter()),
        };
        panic!("no registered dialect declares the trait '{name}'{hint}");
    }
}
