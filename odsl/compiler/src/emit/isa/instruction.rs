//! An instruction: a struct of typed operands, its builder, and its description.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::kind::{self, int};
use crate::emit::docs::Doc;
use crate::emit::names::{self, ident};
use crate::emit::scope::Scope;
use crate::emit::{op, private};
use crate::model::isa::{Content, Instruction, Operand, OperandRole, Syntax};

pub(super) fn item(scope: &Scope, instruction: &Instruction, index: usize) -> TokenStream {
    let (isa, derives) = (scope.api("isa"), op::derives());
    let (name, def) = (ident(&names::item(&instruction.name)), description(instruction));
    let operands = &instruction.operands;
    let fields: Vec<_> = operands.iter().map(field).collect();
    let types = operands.iter().map(|operand| kind::path(scope, operand.kind));
    let field_docs = operands.iter().map(|operand| operand_doc(scope, operand));
    let positions = (0..operands.len()).map(Literal::usize_unsuffixed);
    let (some, none, outcome) =
        (scope.std("Some"), scope.std("None"), scope.option_of(quote!(Self)));
    let (doc, builder, table) =
        (doc(scope, instruction), builder(scope, instruction), table(scope, instruction, index));
    let visibility = scope.visibility();
    let operand_trait = (!operands.is_empty()).then(|| quote!(use #isa::TypedOperand as _;));
    quote! {
        #doc
        #derives
        pub struct #name { #(#field_docs pub #fields: #types),* }

        impl #name { #builder }

        impl #isa::TypedInstruction for #name {
            const DEFS: &'static [&'static rt::InstructionDef] = &[&#def];
            fn verify(self) -> #isa::Result<#isa::Instruction> {
                #operand_trait
                #def.instruction([#(self.#fields.to_value()),*])
            }
            fn from_instruction(it: &#isa::Instruction) -> #outcome {
                if !#def.describes(it) { return #none; }
                #some(Self { #(#fields: rt::InstructionDef::operand(it, #positions)?),* })
            }
        }

        #visibility static #def: rt::InstructionDef = #table;
    }
}

/// The name of the static that describes it.
pub(super) fn description(instruction: &Instruction) -> Ident {
    ident(&names::description(&instruction.name, "INSTRUCTION"))
}

fn field(operand: &Operand) -> Ident {
    ident(&names::value(&operand.name))
}

fn builder(scope: &Scope, instruction: &Instruction) -> TokenStream {
    let into = scope.std("Into");
    let (mut params, mut values, mut setters) = (Vec::new(), Vec::new(), Vec::new());
    for operand in &instruction.operands {
        let (field, ty) = (field(operand), kind::path(scope, operand.kind));
        let Some(default) = operand.default else {
            params.push(quote!(#field: impl #into<#ty>));
            values.push(quote!(#field: #field.into()));
            continue;
        };
        let value = kind::value(scope, operand.kind, default.form, default.payload);
        values.push(quote!(#field: #value));
        let doc = Doc::default().text(&format!("Sets the modifier `{}`.", operand.name));
        let setter = ident(&names::derived("with", &operand.name));
        setters.push(quote! {
            #doc
            #[must_use]
            pub fn #setter(mut self, value: #ty) -> Self { self.#field = value; self }
        });
    }
    quote! {
        #[doc = " The instruction with these operands, and every other modifier at its default."]
        pub fn new(#(#params),*) -> Self { Self { #(#values),* } }
        #(#setters)*
    }
}

fn table(scope: &Scope, instruction: &Instruction, index: usize) -> TokenStream {
    let Instruction { mnemonics, features, .. } = instruction;
    let features = (!features.is_empty()).then(|| quote!(.features(&[#(#features),*])));
    let (index, size) = (Literal::usize_unsuffixed(index), int(instruction.width / 8));
    let digits = instruction.width as usize / 4;
    let [mask, bits] = <[_; 2]>::from(instruction.fixed_bits())
        .map(|bits| format!("0x{bits:0digits$x}").parse::<Literal>().expect("it is a number"));
    let operands = (0..instruction.operands.len()).map(|it| operand_table(scope, instruction, it));
    let syntax = instruction.syntax.iter().map(|piece| match piece {
        Syntax::Text(text) => quote!(rt::Syntax::Text(#text)),
        Syntax::Operand(index) => {
            let index = Literal::usize_unsuffixed(*index);
            quote!(rt::Syntax::Operand(#index))
        }
    });
    let rules = instruction.verify.map(|function| {
        let function = private::function(scope, function);
        let positions = (0..instruction.operands.len()).map(Literal::usize_unsuffixed);
        let codes = ident(if instruction.operands.is_empty() { "_" } else { "codes" });
        quote!(.rules(|cx, #codes| #function(cx #(, #codes[#positions])*)))
    });
    quote! {
        rt::InstructionDef::new(#index, &[#(#mnemonics),*])
            .encoding(#size, #mask, #bits)
            .operands(&[#(#operands),*])
            .syntax(&[#(#syntax),*])
            #features
            #rules
    }
}

fn operand_table(scope: &Scope, instruction: &Instruction, index: usize) -> TokenStream {
    let operand = &instruction.operands[index];
    let (name, kind) = (&operand.name, kind::def(scope, operand.kind));
    let slices = instruction.fields_of(index).map(|(field, from)| {
        let [at, from, len] = [field.at, from, field.len].map(int);
        quote!(rt::Slice::new(#at, #from, #len))
    });
    let floats = operand.data_type.and_then(|id| scope.model[id].floats).map(|format| {
        let (float_kind, format) = (scope.api("FloatKind"), ident(&format!("{format:?}")));
        quote!(.floats(#float_kind::#format))
    });
    let signed = operand.is_signed.then(|| quote!(.signed()));
    let modifier = (operand.role == OperandRole::Modifier).then(|| quote!(.modifier()));
    let default = operand.default.map(|default| {
        let code = int(scope.model[operand.kind].forms[default.form].code(default.payload));
        let shown = default.is_shown.then(|| quote!(.shown()));
        quote!(.default(#code) #shown)
    });
    quote!(rt::OperandDef::new(#name, #kind, &[#(#slices),*]) #floats #signed #modifier #default)
}

fn operand_doc(scope: &Scope, operand: &Operand) -> Doc {
    let noun = match operand.role {
        OperandRole::Destination => "destination",
        OperandRole::Source => "source",
        OperandRole::Modifier => "modifier",
    };
    let doc = Doc::of(&operand.docs).text(&format!("The {noun} `{}`.", operand.name));
    operand.data_type.map(|id| &scope.model[id]).into_iter().fold(doc, |doc, data_type| {
        doc.text(&format!("Its data type is `{}`. {}", data_type.name, one_line(&data_type.docs)))
    })
}

fn doc(scope: &Scope, instruction: &Instruction) -> Doc {
    let (encoding, operands) = (&scope.model[instruction.encoding], &instruction.operands);
    let mut syntax = format!("{} ", instruction.mnemonics[0]);
    syntax.extend(instruction.syntax.iter().map(|piece| match piece {
        Syntax::Text(text) => text.as_str(),
        Syntax::Operand(index) => &operands[*index].name,
    }));
    for Operand { name, default, .. } in
        operands.iter().filter(|it| it.role == OperandRole::Modifier)
    {
        syntax += &if default.is_some() { format!(" [{name}]") } else { format!(" {name}") };
    }
    let rows = instruction.fields.iter().map(|field| {
        let content = match field.content {
            Content::Fixed(value) => format!("{value:#x}"),
            Content::Operand { index, from } => {
                format!("{}[{from}..{}]", operands[index].name, from + field.len)
            }
        };
        let (name, docs) = (&field.name, one_line(&field.docs).replace('|', "\\|"));
        format!("| {}..{} | `{name}` | `{content}` | {docs} |\n", field.at, field.at + field.len)
    });
    let table = format!(
        "| Bits | Field | Holds | Notes |\n|---|---|---|---|\n{}",
        rows.collect::<String>()
    );
    let doc = Doc::of(&instruction.docs)
        .text(&format!(
            "The instruction `{}`, encoded as {}.",
            instruction.mnemonics[0], encoding.name
        ))
        .source("Syntax", &syntax)
        .paragraph("# Encoding")
        .text(&one_line(&encoding.docs))
        .text(&table);
    let rules: Vec<_> = instruction.rules.iter().map(|&rule| scope.sources.text(rule)).collect();
    if rules.is_empty() { doc } else { doc.source("Rules", &rules.join("\n")) }
}

/// The first paragraph.
fn one_line(docs: &crate::model::Docs) -> String {
    let lines = docs.0.iter().map(|(line, _)| line.trim()).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}
