//! Sketches the structure of a pattern, for exports.

use odsl_ir::DYNAMIC;

use crate::model::Storage;
use crate::model::sketch::Sketch;
use crate::source::{Sources, Span};
use crate::syntax::one_line;
use crate::typed::{Definition, Expr, Kind, Literal, Local, Pattern, Read, Size, Test};

/// How many nodes are looked at before the rest are left as source.
const MAX_NODES: usize = 256;
const FAMILIES: [&str; 8] =
    ["integer", "float", "vector", "tensor", "memref", "complex", "tuple", "function"];

struct Sketcher<'s> {
    sources: &'s Sources,
    owner: &'s Definition,
    budget: usize,
}

pub(super) fn sketch_of(sources: &Sources, owner: &Definition, pattern: &Pattern) -> Sketch {
    Sketcher { sources, owner, budget: MAX_NODES }.sketch(pattern)
}

impl Sketcher<'_> {
    fn source(&self, span: Span) -> String {
        one_line(self.sources.text(span))
    }

    fn sketch(&mut self, pattern: &Pattern) -> Sketch {
        let sketch = self.budget.checked_sub(1).and_then(|left| {
            self.budget = left;
            self.sketch_known(pattern)
        });
        sketch.unwrap_or_else(|| Sketch::Other(self.source(pattern.span)))
    }

    fn sketch_known(&mut self, pattern: &Pattern) -> Option<Sketch> {
        Some(match &pattern.test {
            Test::Any | Test::Settled(Some(Storage::Any)) => Sketch::Any,
            Test::Either(left, right) => {
                let choices =
                    [self.sketch(left), self.sketch(right)].into_iter().flat_map(|it| match it {
                        Sketch::AnyOf(choices) => choices,
                        choice => vec![choice],
                    });
                Sketch::AnyOf(choices.collect())
            }
            Test::Both(left, right) => both(self.sketch(left), self.sketch(right)),
            Test::Where(first, it, condition) => {
                let other = Sketch::Other(format!("_ where {}", self.source(condition.span)));
                let question = question_about(it, condition);
                let condition = match FAMILIES.iter().find(|&&family| question == Some(family)) {
                    Some(family) => Sketch::Family(family),
                    None if matches!(question, Some("signless" | "signed" | "unsigned")) => {
                        both(Sketch::Family("integer"), other)
                    }
                    None => other,
                };
                both(self.sketch(first), condition)
            }
            Test::Shaped { kind, sizes, element } => Sketch::Shaped {
                kind: *kind,
                sizes: sizes.as_ref().and_then(|sizes| sizes.iter().map(listed_sizes).collect()),
                element: Box::new(self.sketch(element)),
                source: self.source(pattern.span),
            },
            Test::Defined { id, params, .. } if params.is_empty() => Sketch::Defined(*id),
            Test::Defined { id, .. } => {
                both(Sketch::Defined(*id), Sketch::Other(self.source(pattern.span)))
            }
            Test::Settled(Some(Storage::Int(ty) | Storage::Float(ty)))
            | Test::Equal(Expr { kind: Kind::Literal(Literal::Scalar(ty)), .. }) => {
                Sketch::Scalar(*ty)
            }
            Test::Equal(value) => {
                Sketch::SameAs(self.owner.fields[value.as_types_of_field()?].model.name.clone())
            }
            Test::Variable(name, Some(own)) => {
                Sketch::Variable(self.source(name.span), Box::new(self.sketch(own)))
            }
            Test::Constraint(constraint) => self.sketch(&constraint.pattern),
            Test::Stored(_, value) => self.sketch(value),
            _ => return None,
        })
    }
}

/// `vector`, if `condition` is the built-in `is_vector(it)`.
fn question_about(it: &Local, condition: &Expr) -> Option<&'static str> {
    let Kind::Primitive(primitive, args) = &condition.kind else { return None };
    let is_about_it =
        matches!(args[..], [Expr { kind: Kind::Read(Read::Local(id), _), .. }] if id == it.id);
    primitive.row().name?.strip_prefix("is_").filter(|_| is_about_it)
}

fn both(left: Sketch, right: Sketch) -> Sketch {
    match (left, right) {
        (Sketch::Any, only) | (only, Sketch::Any) => only,
        (Sketch::AllOf(mut parts), last) => {
            parts.push(last);
            Sketch::AllOf(parts)
        }
        (left, right) => Sketch::AllOf(vec![left, right]),
    }
}

/// The numbers in a pattern such as `4 | 8`.
fn listed_sizes(size: &Size) -> Option<Vec<i64>> {
    let Size::One { pattern, is_scalable: false } = size else { return None };
    let (mut sizes, mut pending) = (Vec::new(), vec![pattern]);
    for _ in 0..MAX_NODES {
        let Some(pattern) = pending.pop() else { return Some(sizes) };
        match &pattern.test {
            Test::Equal(Expr { kind: Kind::Literal(Literal::Int(size)), .. })
                if *size != DYNAMIC =>
            {
                sizes.push(*size)
            }
            Test::Either(left, right) => pending.extend([&**right, left]),
            _ => return None,
        }
    }
    None
}
