//! Every Rust name that comes from a name in the definitions: case conversion and escaping.
//!
//! A keyword becomes a raw identifier. A name that cannot be raw, or that the framework uses in the
//! same place, gets a trailing underscore.

use std::fmt::Write;

use foldhash::{HashMap, HashSet};
use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

use crate::model::{Case, Definition, DefinitionKind, Enum, Module};

pub(super) const ROOT_FILE: &str = "mod.rs";

/// Of every edition, with those that are reserved for later.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];
const NEVER_RAW: &[&str] = &["crate", "self", "Self", "super"];

/// What generated structs have through their derives and the blanket impls of `core`.
const COMMON_METHODS: &[&str] =
    &["clone", "clone_from", "eq", "fmt", "hash", "into", "ne", "to_owned", "try_into"];
const OP_METHODS: &[&str] = &["as_op", "builder", "deref", "from_op", "op_name", "register"];
const PARAMETRIC_METHODS: &[&str] = &["as_attr", "as_type", "from_attr", "from_type", "new"];
const BUILDER_METHODS: &[&str] = &["attribute", "attributes", "build", "insert", "recipe"];

/// The generator's own functions and variables, beside which a private function may be called.
pub(super) const OWN_VALUES: &[&str] = &[
    "attr", "ctx", "cx", "draft", "effects", "ir", "names", "op", "params", "parser", "printer",
    "register",
];

/// The modules of the runtime's primitives.
pub(super) const TOPICS: &[&str] = &[
    "affine",
    "attrs",
    "blocks",
    "bodies",
    "constants",
    "conversions",
    "exact",
    "fields",
    "ints",
    "lists",
    "locations",
    "maps",
    "meanings",
    "neighbors",
    "numbers",
    "ops",
    "replay",
    "rewrites",
    "show",
    "strings",
    "types",
];

/// Ends the name of the module for a source file.
pub(super) const PART_SUFFIX: &str = "_odsl";

/// The identifier for a name from this module.
pub(super) fn ident(name: &str) -> Ident {
    if name.starts_with(char::is_lowercase) && KEYWORDS.contains(&name) {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

pub(super) fn module(module: &Module) -> String {
    value(&module.name)
}

/// What the Rust of another module imports this one as.
pub(super) fn alias(module: &Module) -> String {
    match value(&module.name) {
        name if name.ends_with(PART_SUFFIX) => name + "_",
        name => avoiding(avoiding(name, TOPICS), &["isa", "rt"]),
    }
}

pub(super) fn file(owner: &Module) -> String {
    format!("{}.rs", avoiding(module(owner), &["mod"]))
}

/// The struct of an op, a type or an attribute.
pub(super) fn definition(definition: &Definition) -> String {
    let suffix = match definition.kind {
        DefinitionKind::Op => "Op",
        DefinitionKind::Type => "Type",
        DefinitionKind::Attribute => "Attr",
    };
    match &definition.rust_name {
        Some(name) => item(name),
        None => legal(words(&definition.name).to_upper_camel_case() + suffix),
    }
}

/// An enum, an interface or a view, which keeps its name if that suits a Rust type.
pub(crate) fn item(name: &str) -> String {
    let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric());
    legal(if is_camel { name.to_owned() } else { words(name).to_upper_camel_case() })
}

/// The builder of the struct `built`.
pub(super) fn builder(built: &str) -> String {
    format!("{}Builder", built.strip_suffix("Op").unwrap_or(built).trim_end_matches('_'))
}

/// The private description of a definition or a dialect. Its underscore tells it from any struct.
pub(super) fn description(name: &str, kind: &str) -> String {
    legal(format!("{}_{kind}", words(name).to_shouty_snake_case()))
}

/// The constant for a field's position.
pub(super) fn position(field: &str, index: i64) -> String {
    let name = snake(field).to_ascii_uppercase();
    let prefix = if name.starts_with(|c: char| c.is_ascii_digit()) { "FIELD_" } else { "" };
    format!("{prefix}{name}_{index}")
}

/// The static of a target.
pub(super) fn target(name: &str) -> String {
    legal(words(name).to_shouty_snake_case())
}

/// A variant of an enum, or a constant of a set of flags.
pub(super) fn case(owner: &Enum, case: &Case) -> String {
    let words = words(case.rust_name.as_ref().unwrap_or(&case.keyword));
    let name = match (owner.separator.is_some(), &case.rust_name) {
        (true, _) => words.to_shouty_snake_case(),
        (false, Some(given)) => item(given),
        (false, None) => words.to_upper_camel_case(),
    };
    avoiding(legal(name), &["DEF"])
}

/// A getter, a method or a named builder of a struct of this kind.
pub(super) fn member(kind: DefinitionKind, name: &str) -> String {
    let own = if kind == DefinitionKind::Op { OP_METHODS } else { PARAMETRIC_METHODS };
    avoiding(avoiding(value(name), COMMON_METHODS), own)
}

/// A method that is named after a field, such as `set_x`.
pub(super) fn derived(prefix: &str, field: &str) -> String {
    format!("{prefix}_{}", snake(field))
}

/// The method of a builder that sets a field.
pub(super) fn option(field: &str) -> String {
    avoiding(avoiding(value(field), COMMON_METHODS), BUILDER_METHODS)
}

/// A parameter, a local or a private function.
pub(super) fn value(name: &str) -> String {
    legal(snake(name))
}

fn snake(name: &str) -> String {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    match name {
        // The one word that differs from another keyword only in case.
        "Self" => "self_type".to_owned(),
        _ if name.split('_').all(is_word) => name.to_owned(),
        _ => words(name).to_snake_case(),
    }
}

/// `name` in ASCII, with at least one letter or digit. What would be lost is spelt as a code point.
fn words(name: &str) -> String {
    let has_word = name.chars().any(|c| c.is_ascii_alphanumeric());
    let mut words = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_ascii() && has_word {
            words.push(c);
        } else {
            write!(words, " u{:x} ", u32::from(c)).expect("writing to a string succeeds");
        }
    }
    if words.is_empty() { "empty".to_owned() } else { words }
}

fn legal(name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else {
        avoiding(name, NEVER_RAW)
    }
}

fn avoiding(name: String, reserved: &[&str]) -> String {
    if reserved.contains(&name.as_str()) { name + "_" } else { name }
}

/// Hands out private names, numbering those that are taken.
#[derive(Default)]
pub(super) struct Namer {
    taken: HashSet<String>,
    /// For a stem, a number below which all are taken. Thousands of functions may want one name.
    next: HashMap<String, usize>,
}

impl Namer {
    pub(super) fn reserving<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: names.into_iter().map(str::to_owned).collect(), ..Self::default() }
    }

    pub(super) fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    pub(super) fn fresh(&mut self, wanted: &str) -> Ident {
        ident(&self.fresh_name(wanted))
    }

    pub(super) fn fresh_name(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains(&name) {
            let stem = wanted.trim_end_matches('_');
            let number = self.next.entry(stem.to_owned()).or_insert(2);
            name = format!("{stem}_{number}");
            *number += 1;
        }
        self.taken.insert(name.clone());
        name
    }

    pub(super) fn reserve(&mut self, name: &Ident) {
        self.taken.insert(unescaped(name));
    }

    /// Frees a name that has gone out of scope.
    pub(super) fn release(&mut self, name: &Ident) {
        self.taken.remove(&unescaped(name));
        self.next.clear();
    }
}

fn unescaped(name: &Ident) -> String {
    syn::ext::IdentExt::unraw(name).to_string()
}

/// The Rust path that `text` spells, in which keywords need no escaping. One that starts with a name
/// can only start with a crate's, which the generator's own modules must not hide.
pub(super) fn path(text: &str) -> Option<syn::Path> {
    let escape = |segment: &str| match segment.trim() {
        keyword if KEYWORDS.contains(&keyword) => format!("r#{keyword}"),
        other => other.to_owned(),
    };
    let escaped: Vec<_> = text.split("::").map(escape).collect();
    let root = if escaped[0].is_empty() || NEVER_RAW.contains(&&*escaped[0]) { "" } else { "::" };
    let whole = format!("{root}{}", escaped.join("::"));
    syn::parse::Parser::parse_str(syn::Path::parse_mod_style, &whole).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_an_identifier() {
        let cases = [
            ("sourceA", "source_a", "SourceA"),
            ("tile-size", "tile_size", "TileSize"),
            ("type", "r#type", "Type"),
            ("self", "self_", "Self_"),
            ("Self", "self_type", "Self_"),
            ("2d", "_2d", "_2d"),
            ("<=", "u3c_u3d", "U3cU3d"),
            ("café", "caf_ue9", "CafUe9"),
            ("", "empty", "Empty"),
        ];
        for (name, as_value, as_item) in cases {
            assert_eq!(ident(&value(name)), as_value);
            assert_eq!(ident(&item(name)), as_item);
        }
    }

    #[test]
    fn a_released_name_is_handed_out_again() {
        let mut namer = Namer::reserving(["cx"]);
        assert_eq!(namer.fresh("cx"), "cx_2");
        let first = namer.fresh("type");
        assert_eq!(namer.fresh("type"), "type_2");
        namer.release(&first);
        assert_eq!(namer.fresh("type"), "r#type");
    }
}
