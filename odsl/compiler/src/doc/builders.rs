//! Shows how ops are built in Rust: each builder as a function that compiles, with its imports.

use std::collections::BTreeSet;

use super::data;
use super::markup::text_of;
use crate::emit::summary::{self, Param, Spelling};
use crate::emit::{self, Options};
use crate::model::{Definition, Model, ModuleId};
use crate::source::{Sources, is_embedded};

/// The longest head of a function that stays on one line.
const MAX_WIDTH: usize = 80;

/// Where the Rust of each module is taken to live.
pub(super) struct Paths<'a> {
    model: &'a Model,
    sources: &'a Sources,
    options: Options,
    /// The parent of the given modules, with its `::`.
    root: &'static str,
}

impl<'a> Paths<'a> {
    pub(super) fn new(model: &'a Model, sources: &'a Sources, options: &Options) -> Self {
        // Whoever has the prelude is documenting `odsl-dialects`. Others start from `odslc new`,
        // which includes the generated modules at the root of the crate.
        let is_shipped = model.modules.iter().any(|it| it.is_given && it.name == "prelude");
        let root = if is_shipped { "odsl_dialects::" } else { "crate::" };
        let own = model.modules.iter().filter(|it| !is_embedded(sources.path(it.span.file)));
        let assumed =
            own.map(|it| (it.name.clone(), format!("{root}{}", summary::module_name(it))));
        let externs = assumed.chain(options.externs.iter().cloned()).collect();
        Paths { model, sources, options: Options { externs, ..options.clone() }, root }
    }

    pub(super) fn builders_of(&self, module: ModuleId) -> Builders<'_> {
        Builders {
            spelling: Spelling::new(self.model, self.sources, &self.options, module),
            own_types: emit::item_names(self.model, module).collect(),
            root: self.root,
            module: summary::module_name(&self.model[module]),
        }
    }
}

/// Describes the builders of one module.
pub(super) struct Builders<'a> {
    spelling: Spelling<'a>,
    own_types: BTreeSet<String>,
    root: &'static str,
    module: String,
}

impl Builders<'_> {
    /// The ways to build `op` as the struct `built`, with the fields at `fixed` left out.
    pub(super) fn of(&self, built: &str, op: &Definition, fixed: &[usize]) -> Vec<data::Builder> {
        let names = |params: &[Param]| params.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
        let builders = self.spelling.builders(op, fixed);
        let described = builders.iter().map(|it| data::Builder {
            call: format!("{built}::{}({})", it.name, names(&it.params).join(", ")),
            description: it.docs.map(text_of).unwrap_or_default(),
            options: names(&it.options),
            rust_name: summary::builder_name(built),
            example: self.example(built, it),
        });
        described.collect()
    }

    fn example(&self, built: &str, builder: &summary::Builder) -> String {
        // All the builders of an op have the same options, so only the usual one shows them.
        let options: &[Param] = if builder.docs.is_none() { &builder.options } else { &[] };
        let mut taken = BTreeSet::from(["builder".to_owned()]);
        let mut params = vec![format!("builder: &mut {}", self.api("Builder"))];
        let mut declare = |param: &Param| {
            let mut name = param.name.clone();
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            params.push(format!("{name}: {}", param.ty.replace("super::", self.root)));
            name
        };
        let arguments: Vec<String> = builder.params.iter().map(&mut declare).collect();
        let mut calls = vec![format!("{built}::{}({})", builder.name, arguments.join(", "))];
        for option in options {
            calls.push(format!(".{}({}) // optional", option.name, declare(option)));
        }
        calls.push(".insert(builder) // or `.build(ir, location)`, in no block".to_owned());

        let result = format!("{}<{built}>", self.api("Result"));
        let mut head = format!("fn example({}) -> {result} {{", params.join(", "));
        if head.len() > MAX_WIDTH {
            head = format!("fn example(\n    {},\n) -> {result} {{", params.join(",\n    "));
        }
        format!("{}\n\n{head}\n    {}\n}}", self.imports(&head), calls.join("\n        "))
    }

    /// An item of the crate `odsl`, which one of the module's own may hide.
    fn api(&self, name: &str) -> String {
        if self.own_types.contains(name) { format!("::odsl::{name}") } else { name.to_owned() }
    }

    /// The `use` items for the types that the head of a function names without a path.
    fn imports(&self, head: &str) -> String {
        let (mut own, mut api) = (BTreeSet::new(), BTreeSet::new());
        for word in head.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':') {
            if self.own_types.contains(word) {
                own.insert(word);
            } else if word.starts_with(char::is_uppercase)
                && !word.contains(':')
                && word != "Option"
            {
                api.insert(word);
            }
        }
        let mut lines = vec!["use odsl::prelude::*;".to_owned()];
        lines.extend(import("odsl", api));
        lines.extend(import(&format!("{}{}", self.root, self.module), own));
        lines.join("\n")
    }
}

fn import(module: &str, names: BTreeSet<&str>) -> Option<String> {
    let names = Vec::from_iter(names);
    match names.as_slice() {
        [] => None,
        [only] => Some(format!("use {module}::{only};")),
        _ => Some(format!("use {module}::{{{}}};", names.join(", "))),
    }
}
