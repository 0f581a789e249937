//! What the generated Rust calls things, for the documents that mention it.

use super::builder::is_required;
use super::names;
use crate::model::{Definition, Docs, View};

/// A function that starts a builder.
pub(crate) struct Builder<'a> {
    pub(crate) name: String,
    /// None for the one that every op has.
    pub(crate) docs: Option<&'a Docs>,
    pub(crate) params: Vec<String>,
    /// The builder's methods, which set the fields that can be left out.
    pub(crate) options: Vec<String>,
}

pub(crate) fn struct_name(definition: &Definition) -> String {
    names::definition(definition)
}

pub(crate) fn view_name(view: &View) -> String {
    names::item(&view.name)
}

/// The builders of `op`, or of a view that fixes the fields at the positions `fixed`.
pub(crate) fn builders<'a>(op: &'a Definition, fixed: &[usize]) -> Vec<Builder<'a>> {
    let spell = |name: String| names::ident(&name).to_string();
    let free = op.fields.iter().enumerate().filter(|(position, _)| !fixed.contains(position));
    let (required, optional): (Vec<_>, Vec<_>) =
        free.map(|(_, field)| field).partition(|field| is_required(field));
    let options: Vec<_> = optional.iter().map(|field| spell(names::option(&field.name))).collect();
    let params = required.iter().map(|field| spell(names::value(&field.name))).collect();

    let usual = Builder { name: "builder".into(), docs: None, params, options: options.clone() };
    let named = op.callable_builders().map(|named| Builder {
        name: spell(names::member(op.kind, &named.signature.name)),
        docs: Some(&named.signature.docs),
        params: named.signature.params.iter().map(|(name, _)| spell(names::value(name))).collect(),
        options: options.clone(),
    });
    [usual].into_iter().chain(named).collect()
}
