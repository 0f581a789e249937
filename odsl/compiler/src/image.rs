//! Shipped dialects that are checked and lowered when a tool is built, and interpreted when it runs.
//!
//! An image is the tables of a model, and then the code of each function. The tables are decoded
//! when the first dialect is wanted, and a function when it is first called.

use std::collections::BTreeSet;
use std::error::Error;
use std::sync::{Arc, OnceLock};

use odsl_ir::{Context, Registration};
use serde::{Deserialize, Serialize};

use crate::eval::{LazyCode, Unit};
use crate::load::module_of;
use crate::model::{Definition, Enum, FunctionId, Model, Module, ModuleId, Trait};
use crate::shipped;

const INTACT: &str = "an image is read by the release that wrote it";

#[derive(Serialize, Deserialize)]
struct Tables {
    modules: Vec<Module>,
    enums: Vec<Enum>,
    traits: Vec<Trait>,
    definitions: Vec<Definition>,
    /// Where the code of each function starts, after the tables.
    starts: Vec<usize>,
}

/// Dialects that are ready to be interpreted.
pub struct Image {
    bytes: &'static [u8],
    compiled: &'static [Registration],
    unit: OnceLock<Arc<Unit>>,
}

impl Image {
    /// The names and the image of all shipped dialects but those that are `compiled` into the tool.
    ///
    /// Fails if one has a part in a pass, since a tool must know its passes before its input.
    pub fn encode(compiled: &[&str]) -> Result<(Vec<String>, Vec<u8>), Box<dyn Error>> {
        let is_wanted =
            |name: &str| odsl_defs::ON_REQUEST.contains(&name) && !compiled.contains(&name);
        let shipped: BTreeSet<_> =
            odsl_defs::FILES.iter().map(|(path, _)| module_of(path)).collect();
        let (_, model) =
            shipped::compile(shipped.into_iter().filter(|it| is_wanted(it)), is_wanted)?;
        let given = || model.modules.iter().filter(|it| it.is_given && it.is_registered());
        if let Some(module) = given().find(|it| it.has_passes) {
            return Err(format!("`{}` has passes, so it must be compiled", module.name).into());
        }
        let names = given().map(|it| it.name.clone()).collect();

        let Model { modules, enums, traits, mut definitions, functions, .. } = model;
        // Plans need only the names of what is compiled.
        for definition in definitions.iter_mut().filter(|it| !modules[it.module.0].is_given) {
            (definition.fields, definition.methods, definition.builders) = Default::default();
        }
        let (mut starts, mut code) = (Vec::new(), Vec::new());
        for function in &functions {
            starts.push(code.len());
            code.extend(postcard::to_allocvec(&function.code)?);
        }
        let tables =
            postcard::to_allocvec(&Tables { modules, enums, traits, definitions, starts })?;
        Ok((names, [tables, code].concat()))
    }

    /// The image in `bytes`, whose dialects may import the `compiled` ones.
    pub const fn new(bytes: &'static [u8], compiled: &'static [Registration]) -> Self {
        Self { bytes, compiled, unit: OnceLock::new() }
    }

    /// Registers the dialect `name`, and those that it imports.
    pub fn register(&self, ctx: &mut Context, name: &str) -> odsl_ir::Result<()> {
        let unit = self.unit.get_or_init(|| Arc::new(self.decode()));
        let is_needed = unit.model.reached_from(|id| unit.model[id].name == name);
        for (index, module) in unit.model.modules.iter().enumerate() {
            if !is_needed[index] || !module.is_registered() || ctx.has_module(&module.name) {
                continue;
            }
            match self.compiled.iter().find(|it| it.0 == module.name) {
                Some((_, register)) => register(ctx)?,
                None => unit.register(ctx, ModuleId(index))?,
            }
        }
        Ok(())
    }

    fn decode(&self) -> Unit {
        let (Tables { modules, enums, traits, definitions, starts }, code) =
            postcard::take_from_bytes(self.bytes).expect(INTACT);
        let model = Model { modules, enums, traits, definitions, ..Model::default() };
        let code = LazyCode::new(starts.len(), move |id: FunctionId| {
            postcard::from_bytes(&code[starts[id.0]..]).expect(INTACT)
        });
        Unit::new(Arc::new(model), Some(code))
    }
}
