//! The owner of everything that is interned or registered.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};

use crate::affine::ExprData;
use crate::attrs::{AttrData, ResourceData};
use crate::builtin::BUILTIN;
use crate::dialect::parametric::ParametricTable;
use crate::dialect::registry::Registry;
use crate::intern::Interner;
use crate::name::NameData;
use crate::source::SourceMap;
use crate::types::TypeData;

/// Holds types, attributes, names, locations and the registered dialects.
///
/// Interning takes `&self` and may happen on many threads at once. A handle means something only
/// in the context that made it.
pub struct Context {
    pub(crate) names: Interner<NameData>,
    pub(crate) types: Interner<TypeData>,
    pub(crate) attrs: Interner<AttrData>,
    pub(crate) exprs: Interner<ExprData>,
    pub(crate) resources: boxcar::Vec<ResourceData>,
    pub(crate) sources: SourceMap,
    pub(crate) parametrics: ParametricTable,
    pub(crate) registry: Registry,
    next_distinct: AtomicU32,
    /// The bytes that were parsed, and the items of the attributes that were made.
    input_size: AtomicUsize,
    /// Whether anything that prints as an alias exists. If not, printers need not look for any.
    pub(crate) has_aliases: AtomicBool,
    allow_unregistered: bool,
    threads: NonZeroUsize,
}

impl Context {
    /// A context that knows the `builtin` dialect.
    pub fn new() -> Self {
        let mut ctx = Self {
            registry: Registry::default(),
            names: Interner::default(),
            types: Interner::default(),
            attrs: Interner::default(),
            exprs: Interner::default(),
            resources: boxcar::Vec::new(),
            sources: SourceMap::default(),
            parametrics: ParametricTable::default(),
            next_distinct: AtomicU32::new(0),
            input_size: AtomicUsize::new(0),
            has_aliases: AtomicBool::new(false),
            allow_unregistered: false,
            threads: NonZeroUsize::MIN,
        };
        ctx.register(&BUILTIN).expect("no other dialect is registered yet");
        ctx
    }

    /// Sets whether ops, types and attributes of dialects that are not registered are accepted.
    pub fn allow_unregistered(&mut self, allow: bool) {
        self.allow_unregistered = allow;
    }

    /// Whether ops, types and attributes of dialects that are not registered are accepted.
    pub fn allows_unregistered(&self) -> bool {
        self.allow_unregistered
    }

    /// Sets how many threads verify and print the isolated ops of a large module, such as its
    /// functions. The text, and the order of errors, stay the same. The default is one.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.threads = threads;
    }

    /// How many threads may verify and print.
    pub fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    pub(crate) fn input_size(&self) -> usize {
        self.input_size.load(Ordering::Relaxed)
    }

    pub(crate) fn note_input(&self, size: usize) {
        self.input_size.fetch_add(size, Ordering::Relaxed);
    }

    pub(crate) fn new_distinct_id(&self) -> u32 {
        self.next_distinct.fetch_add(1, Ordering::Relaxed)
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}
