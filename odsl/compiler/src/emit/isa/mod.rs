//! Instruction sets: a type for each operand kind and instruction, an enum of all, and the targets.

mod instruction;
mod kind;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::docs::Doc;
use super::names::{self, ident};
use super::scope::Scope;
use super::snippet::Snippet;
use super::writer::Writer;
use super::{op, plan};
use crate::model::isa::{Instruction, Target};
use crate::model::{Model, ModuleId};

/// The enum of a module's instructions.
pub(super) const SET_ENUM: &str = "Instruction";

pub(super) fn items(scope: &Scope, out: &mut Writer) {
    let (model, module) = (scope.model, scope.module);
    let instructions: Vec<_> = model.instructions.iter().filter(|it| it.module == module).collect();
    targets(model, module).for_each(|it| out.tokens(target(scope, it, &instructions)));
    if !instructions.is_empty() {
        out.tokens(set_enum(scope, &instructions));
    }
    let kinds = model.operand_kinds.iter().filter(|it| it.module == module);
    kinds.for_each(|it| out.tokens(kind::item(scope, it)));
    for (index, it) in instructions.iter().enumerate() {
        out.tokens(instruction::item(scope, it, index));
        plan::pending_functions(scope, out);
    }
}

pub(super) fn targets(model: &Model, module: ModuleId) -> impl Iterator<Item = &Target> {
    model.targets.iter().filter(move |target| target.module == module)
}

fn target(scope: &Scope, target: &Target, instructions: &[&Instruction]) -> TokenStream {
    let Target { name, features, comment, .. } = target;
    let (rt, isa, item) = (scope.rt(), scope.api("isa"), ident(&names::target(name)));
    let doc = Doc::of(&target.docs).text(&format!("The target `{name}`."));
    let set = ident(SET_ENUM);
    let defs = match instructions {
        [] => quote!(&[]),
        _ => quote!(<#set as #isa::TypedInstruction>::DEFS),
    };
    quote! {
        #doc
        pub static #item: #isa::Target = #rt::target(#name, &[#(#features),*], #comment, #defs);
    }
}

fn set_enum(scope: &Scope, instructions: &[&Instruction]) -> TokenStream {
    let (rt, isa, name, derives) =
        (scope.rt(), scope.api("isa"), ident(SET_ENUM), Snippet::from(op::DERIVES));
    let structs: Vec<_> = instructions.iter().map(|it| ident(&names::item(&it.name))).collect();
    let defs = instructions.iter().map(|it| instruction::description(it));
    let docs = instructions.iter().map(|it| {
        Doc::default().text(&format!("`{}` as {}.", it.mnemonics[0], scope.model[it.encoding].name))
    });
    let indices = (0..instructions.len()).map(Literal::usize_unsuffixed);
    let (from, none, outcome) = (scope.std("From"), scope.std("None"), scope.option_of("Self"));
    quote! {
        #[doc = " Any instruction of this set."]
        #derives
        pub enum #name { #(#docs #structs(#structs)),* }

        impl #isa::TypedInstruction for #name {
            const DEFS: &'static [&'static #rt::InstructionDef] = &[#(&#defs),*];
            fn verify(self) -> #isa::Result<#isa::Instruction> {
                match self { #(Self::#structs(it) => it.verify()),* }
            }
            fn from_instruction(it: &#isa::Instruction) -> #outcome {
                match #rt::InstructionDef::of(it).index {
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
