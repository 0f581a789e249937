//! What the generated Rust calls things, for the documents that mention it.

use super::builder::is_required;
use super::items::spell_type;
use super::scope::{Output, Scope};
use super::types::{self, Form};
use super::{Options, fields, names};
use crate::model::{Case, Definition, Docs, Enum, Model, Module, ModuleId, Ty, View};
use crate::source::Sources;

/// A function that starts a builder.
pub(crate) struct Builder<'a> {
    pub(crate) name: String,
    /// None for the one that every op has.
    pub(crate) docs: Option<&'a Docs>,
    pub(crate) params: Vec<Param>,
    /// The builder's methods, which set the fields that can be left out.
    pub(crate) options: Vec<Param>,
}

/// A parameter or an option, with a type that it takes.
#[derive(Clone)]
pub(crate) struct Param {
    pub(crate) name: String,
    pub(crate) ty: String,
}

pub(crate) fn struct_name(definition: &Definition) -> String {
    names::definition(definition)
}

pub(crate) fn view_name(view: &View) -> String {
    names::item(&view.name)
}

pub(crate) fn builder_name(built: &str) -> String {
    names::builder(built)
}

pub(crate) fn case_name(owner: &Enum, case: &Case) -> String {
    names::case(owner, case)
}

pub(crate) fn module_name(module: &Module) -> String {
    spell(names::module(module))
}

fn spell(name: String) -> String {
    names::ident(&name).to_string()
}

/// Spells types as the Rust of one module does.
pub(crate) struct Spelling<'a>(Scope<'a>);

impl<'a> Spelling<'a> {
    pub(crate) fn new(
        model: &'a Model,
        sources: &'a Sources,
        options: &'a Options,
        module: ModuleId,
    ) -> Self {
        Self(Scope::new(model, sources, options, module, Output::Documents))
    }

    /// The builders of `op`, or of a view that fixes the fields at the positions `fixed`.
    pub(crate) fn builders<'op>(&self, op: &'op Definition, fixed: &[usize]) -> Vec<Builder<'op>> {
        let (mut params, mut options) = (Vec::new(), Vec::new());
        for (_, field) in op.fields.iter().enumerate().filter(|it| !fixed.contains(&it.0)) {
            let ty = spell_type(fields::written_type(&self.0, field, &Default::default()));
            if is_required(field) {
                params.push(Param { name: spell(names::value(&field.name)), ty });
            } else {
                options.push(Param { name: spell(names::option(&field.name)), ty });
            }
        }
        let param = |(name, ty): &(String, Ty)| Param {
            name: spell(names::value(name)),
            ty: spell_type(types::elided(&self.0, ty, Form::Borrowed)),
        };

        let usual =
            Builder { name: "builder".into(), docs: None, params, options: options.clone() };
        let named = op.callable_builders().map(|named| Builder {
            name: spell(names::member(op.kind, &named.signature.name)),
            docs: Some(&named.signature.docs),
            params: named.signature.params.iter().map(param).collect(),
            options: options.clone(),
        });
        [usual].into_iter().chain(named).collect()
    }
}
