//! Patterns as IRDL's constraints. What cannot be said is noted, and makes the constraint wider.
//!
//! An IRDL value is a variable: all its uses must see the same type. So each field gets values of
//! its own, and shares one only to say that types are equal.

use std::collections::HashMap;

use super::spell_scalar;
use crate::model::sketch::Sketch;
use crate::model::{Arity, Definition, DefinitionId, Field, FieldKind, Model, Storage};
use crate::syntax::ast::ShapedKind;

/// How many vector types are listed one by one, in place of a pattern.
const MAX_LISTED: usize = 64;

const FLOATS: [&str; 18] = [
    "f16",
    "bf16",
    "tf32",
    "f32",
    "f64",
    "f80",
    "f128",
    "f8E5M2",
    "f8E4M3",
    "f8E4M3FN",
    "f8E5M2FNUZ",
    "f8E4M3FNUZ",
    "f8E4M3B11FNUZ",
    "f8E3M4",
    "f8E8M0FNU",
    "f6E2M3FN",
    "f6E3M2FN",
    "f4E2M1FN",
];

/// The constraints of one definition.
pub(super) struct Constraints<'a> {
    model: &'a Model,
    symbols: &'a HashMap<DefinitionId, String>,
    definition: &'a Definition,
    lines: Vec<String>,
    losses: Vec<String>,
    /// The values of fields and of type variables. `None` while one is being worked out.
    shared: HashMap<String, Option<String>>,
}

impl<'a> Constraints<'a> {
    pub(super) fn new(
        model: &'a Model,
        symbols: &'a HashMap<DefinitionId, String>,
        definition: &'a Definition,
    ) -> Self {
        let (lines, losses, shared) = Default::default();
        Constraints { model, symbols, definition, lines, losses, shared }
    }

    /// The lines that define the values, and what they fail to say.
    pub(super) fn finish(self) -> (Vec<String>, Vec<String>) {
        (self.lines, self.losses)
    }

    pub(super) fn lose(&mut self, field: &Field, what: &str) {
        let loss = format!("`{}` {what}", field.name);
        if !self.losses.contains(&loss) {
            self.losses.push(loss);
        }
    }

    pub(super) fn is_required(&self, field: &Field) -> bool {
        field.arity == Arity::Single && field.default.is_none() && field.storage != Storage::Unit
    }

    /// The value for an operand or a result.
    pub(super) fn value(&mut self, field: &Field) -> String {
        let is_list = matches!(field.arity, Arity::Variadic | Arity::Nested(_));
        if is_list
            && !matches!(field.sketch, Sketch::Scalar(_) | Sketch::SameAs(_) | Sketch::Variable(..))
        {
            self.lose(
                field,
                "cannot mix types, since IRDL gives all values of a list the same one",
            );
        }
        self.shared(field, &field.name, &field.sketch)
    }

    fn shared(&mut self, field: &Field, name: &str, sketch: &Sketch) -> String {
        match self.shared.get(name) {
            Some(Some(value)) => return value.clone(),
            Some(None) => return self.any(),
            None => self.shared.insert(name.to_owned(), None),
        };
        let value = self.pattern(field, sketch);
        self.shared.insert(name.to_owned(), Some(value.clone()));
        value
    }

    fn pattern(&mut self, field: &Field, sketch: &Sketch) -> String {
        match sketch {
            Sketch::Any => self.any(),
            Sketch::Scalar(ty) => self.one_of(&[spell_scalar(*ty)]),
            Sketch::Family(name) => self.family(name),
            Sketch::Defined(id) => self.defined(field, *id),
            Sketch::Shaped { kind, source, .. } => match listed_types(sketch) {
                Some(types) => self.one_of(&types),
                None => {
                    self.lose(
                        field,
                        &format!("is not checked for the shape and elements of `{source}`"),
                    );
                    self.family(match kind {
                        ShapedKind::Vector => "vector",
                        ShapedKind::Tensor => "tensor",
                        ShapedKind::MemRef => "memref",
                    })
                }
            },
            Sketch::SameAs(name) => {
                let other = self.definition.fields.iter().find(|other| other.name == *name);
                match other.filter(|it| matches!(it.arity, Arity::Single | Arity::Optional)) {
                    Some(other) => self.shared(other, name, &other.sketch),
                    None => self.unchecked(field, &format!("type({name})")),
                }
            }
            Sketch::Variable(name, own) => self.shared(field, name, own),
            Sketch::AnyOf(parts) => {
                let values = parts.iter().map(|part| self.pattern(field, part)).collect();
                self.combine("any_of", values)
            }
            Sketch::AllOf(parts) => {
                let mut values = Vec::new();
                for part in parts {
                    match part {
                        Sketch::Other(source) => self.lose_pattern(field, source),
                        _ => values.push(self.pattern(field, part)),
                    }
                }
                self.combine("all_of", values)
            }
            Sketch::Other(source) => self.unchecked(field, source),
        }
    }

    /// The value for an attribute or a parameter. IRDL can say only of what class it is.
    pub(super) fn attribute(&mut self, field: &Field) -> String {
        let (class, is_exact) = match &field.storage {
            Storage::Flag => return self.one_of(&["unit", "true", "false"].map(str::to_owned)),
            Storage::Bool => return self.one_of(&["true".to_owned(), "false".to_owned()]),
            Storage::Enum(id) if self.model[*id].separator.is_none() => {
                let storage = spell_scalar(self.model[*id].storage);
                let cases =
                    self.model[*id].cases.iter().map(|it| format!("{} : {storage}", it.value));
                self.lose_conditions(field);
                return self.one_of(&cases.collect::<Vec<_>>());
            }
            Storage::Dialect(id) | Storage::DialectEnum(id, _) => {
                self.lose_conditions(field);
                return self.defined(field, *id);
            }
            Storage::Any => ("", matches!(field.sketch, Sketch::Any)),
            Storage::Unit => ("unit", true),
            Storage::String => ("string", true),
            Storage::SymbolRef => ("symbol_ref", true),
            Storage::Symbol => ("symbol_ref", false),
            Storage::AffineMap => ("affine_map", true),
            Storage::Dictionary => ("dictionary", true),
            Storage::Type => ("type", true),
            Storage::Int(_) | Storage::Enum(_) => ("integer", false),
            Storage::Float(_) => ("float", false),
            Storage::DenseArray(_) => ("dense_array", false),
            Storage::DenseInts(_) => ("dense_int_or_fp_elements", false),
            Storage::Array(_) => ("array", false),
        };
        match is_exact {
            true => self.lose_conditions(field),
            false => self.lose(field, &format!("is not fully checked to be {}", field.constraint)),
        }
        if class.is_empty() {
            self.any()
        } else {
            self.define(format!("base \"#builtin.{class}\""))
        }
    }

    pub(super) fn region(&mut self, field: &Field) -> String {
        self.lose_conditions(field);
        self.define("region".to_owned())
    }

    /// Notes whatever the pattern of an attribute or a region asks beyond a kind.
    fn lose_conditions(&mut self, field: &Field) {
        let is_kind =
            |source: &str| source.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '.'));
        match &field.sketch {
            Sketch::Any | Sketch::Defined(_) => {}
            Sketch::Other(source) if field.kind == FieldKind::Attr && is_kind(source) => {}
            _ => self.lose(field, &format!("is not fully checked to be {}", field.constraint)),
        }
    }

    fn lose_pattern(&mut self, field: &Field, source: &str) {
        self.lose(field, &format!("is not checked against `{}`", super::one_line(source)));
    }

    fn unchecked(&mut self, field: &Field, source: &str) -> String {
        self.lose_pattern(field, source);
        self.any()
    }

    fn defined(&mut self, field: &Field, id: DefinitionId) -> String {
        match self.symbols.get(&id) {
            Some(symbol) => self.define(format!("base {symbol}")),
            None => {
                let name = &self.model[id].full_name;
                self.lose(field, &format!("is not checked to be `{name}`, which is not exported"));
                self.any()
            }
        }
    }

    fn family(&mut self, name: &str) -> String {
        let mut classes = vec![name.to_owned()];
        match name {
            "float" => return self.one_of(&FLOATS.map(str::to_owned)),
            "tensor" | "memref" => classes.push(format!("unranked_{name}")),
            _ => {}
        }
        let values =
            classes.iter().map(|class| self.define(format!("base \"!builtin.{class}\""))).collect();
        self.combine("any_of", values)
    }

    fn one_of(&mut self, literals: &[String]) -> String {
        let values = literals.iter().map(|literal| self.define(format!("is {literal}"))).collect();
        self.combine("any_of", values)
    }

    fn any(&mut self) -> String {
        self.define("any".to_owned())
    }

    fn combine(&mut self, how: &str, mut values: Vec<String>) -> String {
        match values.len() {
            1 => values.remove(0),
            _ => self.define(format!("{how}({})", values.join(", "))),
        }
    }

    fn define(&mut self, op: String) -> String {
        let value = format!("%{}", self.lines.len());
        self.lines.push(format!("{value} = irdl.{op}"));
        value
    }
}

/// Every type that matches, if they are few. Tensors and memrefs never are, for their encodings
/// and layouts.
fn listed_types(sketch: &Sketch) -> Option<Vec<String>> {
    let types: Vec<_> = match sketch {
        Sketch::Scalar(ty) => vec![spell_scalar(*ty)],
        Sketch::AnyOf(parts) => {
            parts.iter().map(listed_types).collect::<Option<Vec<_>>>()?.concat()
        }
        Sketch::Shaped { kind: ShapedKind::Vector, sizes: Some(sizes), element, .. } => {
            let mut tails = listed_types(element)?;
            for choices in sizes.iter().rev() {
                let longer = choices
                    .iter()
                    .flat_map(|size| tails.iter().map(move |it| format!("{size}x{it}")));
                tails = longer.take(MAX_LISTED + 1).collect();
            }
            tails.iter().map(|tail| format!("vector<{tail}>")).collect()
        }
        _ => return None,
    };
    (types.len() <= MAX_LISTED).then_some(types)
}
