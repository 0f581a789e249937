//! The [`Context`] and all that it holds: names, types, attributes, locations, and the descriptions
//! of dialects. They are one layer, since types and attributes hold each other, and a dialect's
//! description says what its own may hold.

pub(crate) mod affine;
pub(crate) mod attrs;
pub(crate) mod dialect;
pub(crate) mod location;
pub(crate) mod name;
pub(crate) mod number;
pub(crate) mod source;
pub(crate) mod types;

use std::any::{Any, TypeId};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use self::affine::ExprData;
use self::attrs::{AttrData, ResourceData};
use self::dialect::extension::{Extensions, Upcalls};
use self::dialect::parametric::ParametricTable;
use self::dialect::registry::Registry;
use self::name::NameData;
use self::source::SourceMap;
use self::types::{NamedTypes, TypeData};
use crate::base::intern::Interner;
use crate::base::key::Pool;
use crate::{Attr, Diagnostic, Result};

/// Holds types, attributes, names, locations and the registered dialects.
///
/// Interning takes `&self` and may happen on many threads at once. A handle means something only
/// in the context that made it.
pub struct Context {
    pub(crate) names: Interner<NameData>,
    pub(crate) types: Interner<TypeData>,
    pub(crate) named_types: Mutex<NamedTypes>,
    pub(crate) attrs: Interner<AttrData>,
    pub(crate) exprs: Interner<ExprData>,
    pub(crate) resources: boxcar::Vec<ResourceData>,
    pub(crate) sources: SourceMap,
    pub(crate) parametrics: ParametricTable,
    pub(crate) registry: Registry,
    pub(crate) extensions: Extensions,
    pub(crate) upcalls: Upcalls,
    /// See [`Context::table`].
    tables: Vec<(TypeId, Box<dyn Any + Send + Sync>)>,
    /// The constants that definitions spell as text.
    pub(crate) constants: Pool<Attr>,
    next_distinct: AtomicU32,
    /// The bytes that were parsed, and the items of the attributes that were made.
    input_size: AtomicUsize,
    /// Whether anything that prints as an alias exists. If not, printers need not look for any.
    pub(crate) has_aliases: AtomicBool,
    allow_unregistered: bool,
    threads: NonZeroUsize,
    thread_pool: OnceLock<Result<ThreadPool>>,
}

impl Context {
    /// A context without even the `builtin` dialect.
    pub(crate) fn empty(upcalls: Upcalls) -> Self {
        Self {
            upcalls,
            extensions: Extensions::default(),
            tables: Vec::new(),
            constants: Pool::default(),
            thread_pool: OnceLock::new(),
            registry: Registry::default(),
            names: Interner::default(),
            types: Interner::default(),
            named_types: Mutex::default(),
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
        }
    }

    /// Sets whether ops, types and attributes of dialects that are not registered are accepted.
    pub fn allow_unregistered(&mut self, allow: bool) {
        self.allow_unregistered = allow;
    }

    /// Whether ops, types and attributes of dialects that are not registered are accepted.
    pub fn allows_unregistered(&self) -> bool {
        self.allow_unregistered
    }

    /// Frees the names of `Named` types for other definitions, as between two inputs
    /// that have nothing to do with each other. The types that had them stay valid.
    pub fn forget_type_names(&mut self) {
        self.named_types = Mutex::default();
    }

    /// Sets how many threads parse, verify, transform and print the isolated ops of a large module, such as
    /// its functions. The text, and the order of errors, stay the same. The default is one.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        (self.threads, self.thread_pool) = (threads, OnceLock::new());
    }

    /// How many threads may parse, verify, transform and print.
    pub fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    /// The threads besides the caller's, which are started at the first call.
    pub(crate) fn helpers(&self) -> Result<&ThreadPool> {
        let count = (self.threads.get() - 1).max(1);
        let start = || {
            let pool = ThreadPoolBuilder::new().num_threads(count).build();
            pool.map_err(|error| {
                Diagnostic::error(format!("cannot start {count} threads: {error}"))
            })
        };
        self.thread_pool.get_or_init(start).as_ref().map_err(Clone::clone)
    }

    /// What a higher layer keeps for each op, or for each type and attribute, in the order of their
    /// registration. That is how hooks are held, whose signatures name things of those layers.
    #[inline]
    pub(crate) fn table<T: Any + Sync>(&self) -> &[&'static T] {
        let table = self.tables.iter().find(|it| it.0 == TypeId::of::<T>());
        table.and_then(|it| it.1.downcast_ref::<Vec<&T>>()).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn extend_table<T: Any + Sync>(&mut self, rows: impl Iterator<Item = &'static T>) {
        match self.tables.iter_mut().find_map(|it| it.1.downcast_mut::<Vec<&T>>()) {
            Some(table) => table.extend(rows),
            None => self.tables.push((TypeId::of::<T>(), Box::new(rows.collect::<Vec<_>>()))),
        }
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

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}
