//! Instruction sets: a type for each operand kind and instruction, an enum of all, and the targets.

mod instruction;
mod kind;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::module::Section;
use super::names::{self, ident};
use super::op;
use super::scope::Scope;
use crate::model::isa::{Instruction, Target};
use crate::model::{Model, ModuleId};

/// The enum of a module's instructions.
pub(super) const SET_ENUM: &str = "Instruction";

pub(super) fn sections(scope: &Scope) -> Vec<Section> {
    let (model, module) = (scope.model, scope.module);
    let instructions: Vec<_> = model.instructions.iter().filter(|it| it.module == module).collect();
    let targets =
        targets(model, module).map(|it| (Some(it.span), target(scope, it, &instructions)));
    let set = (!instructions.is_empty()).then(|| (None, set_enum(scope, &instructions)));
    let kinds = model.operand_kinds.iter().filter(|it| it.module == module);
    let kinds = kinds.map(|it| (Some(it.span), kind::item(scope, it)));
    let each = instructions.iter().enumerate();
    let each = each.map(|(index, it)| (Some(it.span), instruction::item(scope, it, index)));
    let all = targets.chain(set).chain(kinds).chain(each);
    all.map(|(span, items)| Section::new(scope, span.map(|it| it.file), |out| out.push(items)))
        .collect()
}

pub(super) fn targets(model: &Model, module: ModuleId) -> impl Iterator<Item = &Target> {
    model.targets.iter().filter(move |target| target.module == module)
}

fn target(scope: &Scope, target: &Target, instructions: &[&Instruction]) -> TokenStream {
    let Target { name, features, comment, .. } = target;
    let (isa, item) = (scope.api("isa"), ident(&names::target(name)));
    let doc = Doc::of(&target.docs).text(&format!("The target `{name}`."));
    let set = ident(SET_ENUM);
    let defs = match instructions {
        [] => quote!(&[]),
        _ => quote!(<#set as #isa::TypedInstruction>::DEFS),
    };
    quote! {
        #doc
        pub static #item: #isa::Target = rt::target(#name, &[#(#features),*], #comment, #defs);
    }
}

fn set_enum(scope: &Scope, instructions: &[&Instruction]) -> TokenStream {
    let (isa, name, derives) = (scope.api("isa"), ident(SET_ENUM), op::derives());
    let structs: Vec<_> = instructions.iter().map(|it| ident(&names::item(&it.name))).collect();
    let defs = instructions.iter().map(|it| instruction::description(it));
    let docs = instructions.iter().map(|it| {
        Doc::default().text(&format!("`{}` as {}.", it.mnemonics[0], scope.model[it.encoding].name))
    });
    let indices = (0..instructions.len()).map(Literal::usize_unsuffixed);
    let (from, none, outcome) =
        (scope.std("From"), scope.std("None"), scope.option_of(quote!(Self)));
    quote! {
        #[doc = " Any instruction of this set."]
        #derives
        pub enum #name { #(#docs #structs(#structs)),* }

        impl #isa::TypedInstruction for #name {
            const DEFS: &'static [&'static rt::InstructionDef] = &[#(&#defs),*];
            fn verify(self) -> #isa::Result<#isa::Instruction> {
                match self { #(Self::#structs(it) => it.verify()),* }
            }
            fn from_instruction(it: &#isa::Instruction) -> #outcome {
                match rt::InstructionDef::of(it).index {
                    #(#indices => #structs::from_instruction(it).map(Self::#structs),)*
                    _ => #none,
                }
            }
        }

        #(impl #from<#structs> for #name {
            fn from(it: #structs) -> Self { Self::#structs(it) }
        })*
    }
}
