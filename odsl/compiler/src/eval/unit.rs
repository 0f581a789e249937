//! A model that is ready to be registered and run.

use std::sync::{Arc, OnceLock};

use odsl_ir::{Context, Result};

use super::describe::{self, Storages};
use super::hooks::Payload;
use super::machine::Program;
use crate::model::plan::Code;
use crate::model::{FunctionId, Model, ModuleId};

/// What all the interpreted dialects of one model share.
pub(crate) struct Unit {
    pub(crate) model: Arc<Model>,
    storages: Storages,
    /// Stands in for the model's functions.
    lazy_code: Option<LazyCode>,
}

impl Unit {
    pub(crate) fn new(model: Arc<Model>, lazy_code: Option<LazyCode>) -> Self {
        Self { storages: Storages::of(&model), model, lazy_code }
    }

    /// Registers one module, without its imports.
    pub(crate) fn register(self: &Arc<Self>, ctx: &mut Context, module: ModuleId) -> Result<()> {
        let payload = Payload::new(Arc::clone(self), module);
        ctx.register_with(describe::dialect(&payload, module), Arc::new(payload))
    }

    #[inline]
    pub(super) fn program(&self) -> Program<'_> {
        Program { model: &self.model, storages: &self.storages, lazy_code: self.lazy_code.as_ref() }
    }
}

/// The code of functions, each made when it is first wanted.
pub(crate) struct LazyCode {
    made: Vec<OnceLock<Box<Code>>>,
    make: Box<dyn Fn(FunctionId) -> Code + Send + Sync>,
}

impl LazyCode {
    #[cfg(feature = "__image")]
    pub(crate) fn new(
        count: usize,
        make: impl Fn(FunctionId) -> Code + Send + Sync + 'static,
    ) -> Self {
        Self { made: (0..count).map(|_| OnceLock::new()).collect(), make: Box::new(make) }
    }

    pub(super) fn get(&self, id: FunctionId) -> &Code {
        self.made[id.0].get_or_init(|| Box::new((self.make)(id)))
    }
}
