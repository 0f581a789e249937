//! An op, a type or an attribute, flattened with its classes.

use std::rc::Rc;

use super::format::{Format, Place, Slot};
use super::{Expr, Function, Kind, Let, Local, Pattern, Read, Site, Stmt, Test};
use crate::model::{self, Arity, DefinitionId, DefinitionKind, FieldKind, Model, Signature, Ty};
use crate::source::Span;
use crate::syntax::ast::{Ident, Phase};

pub(crate) struct Definition {
    pub(crate) id: DefinitionId,
    pub(crate) kind: DefinitionKind,
    pub(crate) fields: Vec<Field>,
    pub(crate) variables: Vec<Variable>,
    /// Every member, inherited ones first.
    pub(crate) descent: Vec<Descent>,
    /// The literal that its format starts with.
    pub(crate) opening: Option<String>,
    /// The places that its format adds to the fields.
    pub(crate) slots: Vec<Slot>,
    pub(crate) members: Members,
    /// A field or an `infer` had an error, so complaints about what is missing would be noise.
    pub(crate) is_damaged: bool,
}

pub(crate) struct Field {
    pub(crate) model: Rc<model::Field>,
    /// Of its types, its attribute's value, its regions or its successors, as a whole.
    pub(crate) pattern: Option<Rc<Pattern>>,
    /// The part of that which each of its values must match.
    pub(crate) item: Option<Rc<Pattern>>,
    /// Where the pattern is written, which for a class's parameter is not where it is given.
    pub(crate) written: Span,
    /// What the whole pattern of a region or a successor accepts, in words.
    pub(crate) words: String,
    pub(crate) default: Option<Expr>,
    /// The value of its `infer`.
    pub(crate) inferred: Option<Expr>,
}

pub(crate) struct Variable {
    pub(crate) name: Ident,
    pub(crate) kind: VariableKind,
    pub(crate) sites: Vec<Site>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VariableKind {
    Dim,
    Shape,
    Type,
}

/// The members that are no fields, with overrides applied.
#[derive(Default)]
pub(crate) struct Members {
    /// The pattern of an extension.
    pub(crate) applies: Option<Pattern>,
    pub(crate) rules: Vec<Stmt>,
    pub(crate) phases: Vec<(Phase, Vec<Stmt>)>,
    pub(crate) lets: Vec<Rc<Let>>,
    pub(crate) methods: Vec<Rc<Function>>,
    pub(crate) builders: Vec<Builder>,
    /// The functions of its compact forms, by the names that the runtime calls.
    pub(crate) bytecode: Vec<(&'static str, Rc<Function>)>,
    /// Results and regions, each with the name or the names of its values.
    pub(crate) names: Vec<(usize, Expr)>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) meaning: Option<Expr>,
    pub(crate) format: Option<Format>,
    /// The conditions of `generic if`.
    pub(crate) generic: Vec<Expr>,
    /// When a terminator is printed though the parser would add it, given its region.
    pub(crate) shown_terminator: Option<Given>,
    /// The operands of the terminator that the parser adds, given the ops before it.
    pub(crate) terminator_operands: Option<Given>,
    /// The codes of the warnings that it allows.
    pub(crate) allowed: Vec<String>,
}

pub(crate) struct Builder {
    pub(crate) signature: Signature,
    pub(crate) params: Vec<Local>,
    /// Positions among the fields, each with its value.
    pub(crate) values: Vec<(usize, Expr)>,
}

pub(crate) struct Effect {
    pub(crate) kind: String,
    pub(crate) target: Option<Expr>,
    pub(crate) resource: Option<String>,
    pub(crate) condition: Option<Expr>,
}

/// A value that depends on `it`.
pub(crate) struct Given {
    pub(crate) it: Local,
    pub(crate) value: Expr,
}

/// Where a member came from, so that functions can be named after that.
pub(crate) struct Descent {
    pub(crate) purpose: Purpose,
    /// The class that it is written in, unless it is the definition's own.
    pub(crate) class: Option<Rc<Ancestor>>,
}

/// What a member is for. One that has a name is known by the span of that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Field {
        name: Span,
        kind: FieldKind,
        has_default: bool,
    },
    Variable,
    Let,
    Rule,
    Phase(Phase),
    /// A method or a builder.
    Function(Span),
    Syntax,
    /// `hide`, `generic` or `terminator`.
    SyntaxOption,
    Infer,
    Name,
    Effect,
    Meaning,
    Other,
}

pub(crate) struct Ancestor {
    pub(crate) name: Ident,
    pub(crate) has_params: bool,
    /// The positions of its members, with those that it inherits, among the definition's.
    pub(crate) members: std::ops::Range<usize>,
}

impl VariableKind {
    pub(crate) fn ty(self) -> Ty {
        match self {
            VariableKind::Dim => Ty::Int,
            VariableKind::Shape => Ty::Int.list(),
            VariableKind::Type => Ty::Type,
        }
    }
}

impl Definition {
    /// The positions of the fields of one kind.
    pub(crate) fn indices(&self, kind: FieldKind) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |&index| self.fields[index].model.kind == kind)
    }

    /// Whether its length alone says how a list is divided among the operands or the results.
    pub(crate) fn can_divide(&self, kind: FieldKind, model: &Model) -> bool {
        let arities = || self.indices(kind).map(|index| &self.fields[index].model.arity);
        let same_sizes = match kind {
            FieldKind::Operand => "SameVariadicOperandSize",
            _ => "SameVariadicResultSize",
        };
        !arities().any(|arity| matches!(arity, Arity::Nested(_)))
            && (arities().filter(|&arity| *arity != Arity::Single).count() < 2
                || model[self.id].traits.iter().any(|&it| model[it].full_name == same_sizes))
    }

    /// The positions of the regions that have a default.
    pub(crate) fn default_bodies(&self) -> impl Iterator<Item = usize> {
        self.indices(FieldKind::Region).filter(|&index| self.fields[index].model.default.is_some())
    }

    /// The type of a place in a finished op.
    pub(crate) fn place_ty(&self, place: Place) -> Ty {
        match place {
            Place::Field(index) => self.fields[index].model.ty.clone(),
            Place::Types(index) => self.fields[index].model.ty.with_values_as(&Ty::Type),
            Place::Slot(index) => self.slots[index].ty.clone(),
            Place::AllOperands => Ty::Value.list(),
            Place::AllTypes(_) => Ty::Type.list(),
        }
    }

    /// The type of what a parser gives a place.
    pub(crate) fn parsed_ty(&self, place: Place) -> Ty {
        self.place_ty(place).with_values_as(&Ty::Operand)
    }

    pub(crate) fn can_be_absent(&self, place: Place) -> bool {
        match place {
            Place::Field(index) if self.fields[index].model.kind == FieldKind::Attr => {
                self.fields[index].model.may_be_left_out()
            }
            _ => matches!(
                self.place_ty(place),
                Ty::List(_) | Ty::Optional(_) | Ty::Region | Ty::Bool
            ),
        }
    }

    /// Whether the patterns of two operands or results say that they have one type.
    pub(crate) fn share_a_type(&self, one: usize, other: usize) -> bool {
        let pattern = |index: usize| self.fields[index].pattern.as_deref();
        let links = |start| {
            std::iter::successors(Some(start), |&index| pattern(index)?.as_types_of_field())
        };
        let source = |start| links(start).take(self.fields.len()).last().unwrap_or(start);
        let variable = |index| match pattern(source(index)).map(|it| &it.test) {
            Some(Test::Variable(
                Expr { kind: Kind::Read(Read::Variable(_, variable), _), .. },
                _,
            )) => Some(*variable),
            _ => None,
        };
        source(one) == source(other) || variable(one).is_some_and(|it| variable(other) == Some(it))
    }
}
