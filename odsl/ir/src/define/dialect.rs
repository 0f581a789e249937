//! The definition of a dialect, and its registration.

use std::any::Any;
use std::sync::Arc;

use super::{ExtensionDef, OpDef, ParametricDef};
use crate::context::dialect::DialectShape;
use crate::context::dialect::pass::PassDef;
use crate::{Context, Result};

/// All that a dialect defines.
#[derive(Clone, Copy, Debug)]
pub struct DialectDef {
    shape: DialectShape,
    ops: &'static [&'static OpDef],
    types: &'static [&'static ParametricDef],
    attributes: &'static [&'static ParametricDef],
    extensions: &'static [ExtensionDef],
    passes: &'static [PassDef],
    is_library: bool,
}

impl DialectDef {
    /// A dialect with this name and nothing in it.
    pub const fn new(name: &'static str) -> Self {
        let shape = DialectShape {
            name,
            unused_traits: &[],
            is_partial: false,
            is_extension: false,
            has_resources: false,
            constants: &[],
            version: &[],
        };
        Self {
            shape,
            ops: &[],
            types: &[],
            attributes: &[],
            extensions: &[],
            passes: &[],
            is_library: false,
        }
    }

    /// Sets the ops.
    pub const fn ops(mut self, ops: &'static [&'static OpDef]) -> Self {
        self.ops = ops;
        self
    }

    /// Sets the types.
    pub const fn types(mut self, types: &'static [&'static ParametricDef]) -> Self {
        self.types = types;
        self
    }

    /// Sets the attributes.
    pub const fn attributes(mut self, attributes: &'static [&'static ParametricDef]) -> Self {
        self.attributes = attributes;
        self
    }

    /// Sets its hooks, the methods of its types and attributes, and what it adds to others' items.
    pub const fn extensions(mut self, extensions: &'static [ExtensionDef]) -> Self {
        self.extensions = extensions;
        self
    }

    /// Sets the passes that it declares.
    pub const fn passes(mut self, passes: &'static [PassDef]) -> Self {
        self.passes = passes;
        self
    }

    /// Makes it a library, which has only passes and takes no name from the dialects.
    pub const fn library(mut self, is_library: bool) -> Self {
        self.is_library = is_library;
        self
    }

    /// Lets files hold resources under its name.
    pub const fn resources(mut self, has_resources: bool) -> Self {
        self.shape.has_resources = has_resources;
        self
    }

    /// The ops that hold its constants.
    pub const fn constants(mut self, ops: &'static [&'static str]) -> Self {
        self.shape.constants = ops;
        self
    }

    /// Sets the version that bytecode records.
    pub const fn version(mut self, numbers: &'static [u64]) -> Self {
        self.shape.version = numbers;
        self
    }

    /// Sets the traits that are declared, and that nothing in it has.
    pub const fn unused_traits(mut self, unused_traits: &'static [&'static str]) -> Self {
        self.shape.unused_traits = unused_traits;
        self
    }

    /// Lets what it does not define pass as unregistered.
    pub const fn partial(mut self, is_partial: bool) -> Self {
        self.shape.is_partial = is_partial;
        self
    }

    /// Lets it share its name with other extensions and with one description that is none.
    pub const fn extension(mut self, is_extension: bool) -> Self {
        self.shape.is_extension = is_extension;
        self
    }
}

impl Context {
    /// Makes a dialect known. Doing so twice has no effect.
    ///
    /// # Errors
    /// If another dialect has its name, or two of its ops have one name.
    #[doc(hidden)]
    pub fn register(&mut self, def: &'static DialectDef) -> Result<()> {
        self.add_definition(def, None)
    }

    /// Like [`Context::register`], with data that the dialect's hooks can fetch.
    #[doc(hidden)]
    pub fn register_with(
        &mut self,
        def: &'static DialectDef,
        payload: Arc<dyn Any + Send + Sync>,
    ) -> Result<()> {
        self.add_definition(def, Some(payload))
    }

    /// Whether a dialect or a library of this name is registered, and not just extensions of one.
    #[doc(hidden)]
    pub fn has_module(&self, name: &str) -> bool {
        self.dialect(name).is_some_and(|known| !known.is_extension)
            || self.extensions.libraries.contains(&name)
    }

    /// Hands each layer its part of the definition.
    fn add_definition(
        &mut self,
        def: &'static DialectDef,
        payload: Option<Arc<dyn Any + Send + Sync>>,
    ) -> Result<()> {
        if self.has_dialect(&def.shape) || def.is_library && self.has_module(def.shape.name) {
            return Ok(());
        }
        let ops = def.ops.iter().map(|op| op.entry()).collect();
        let parametrics = [def.types, def.attributes];
        let entries = parametrics.map(|defs| defs.iter().map(|it| it.entry()).collect());
        match def.is_library {
            true => self.extensions.libraries.push(def.shape.name),
            false => self.add_dialect(&def.shape, ops, entries, payload.clone())?,
        }
        self.extensions.passes.extend(def.passes);
        for (index, extension) in def.extensions.iter().enumerate() {
            extension.register(
                self,
                def.shape.name,
                payload.clone().map(|payload| (payload, index)),
            );
        }
        self.extend_table(def.ops.iter().map(|op| &op.behavior));
        self.extend_table(def.ops.iter().map(|op| &op.checks));
        self.extend_table(def.ops.iter().map(|op| &op.syntax));
        self.extend_table(parametrics.into_iter().flatten().map(|it| &it.syntax));
        Ok(())
    }
}

/// The name of a dialect, and the function that registers it.
pub type Registration = (&'static str, fn(&mut Context) -> Result<()>);

/// Registers `dialect`, and then those of `imports` whose names are free. That ends cycles, and
/// lets an interpreted dialect stand in for a generated one.
pub fn register(
    ctx: &mut Context,
    dialect: &'static DialectDef,
    imports: &[Registration],
) -> Result<()> {
    ctx.register(dialect)?;
    for (name, register) in imports {
        if !ctx.has_module(name) {
            register(ctx)?;
        }
    }
    Ok(())
}
