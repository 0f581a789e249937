//! Definitions as their readers need them. Plans say what to run; an outline keeps the author's own
//! words, with the arguments of classes and the variables of loops filled in.

#![cfg_attr(not(feature = "doc"), allow(dead_code))]

use super::{Docs, HelperId, ModuleId};
pub(crate) use crate::syntax::ast::Phase;

/// Empty unless the module is given.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    pub(crate) syntax: Option<String>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) effects: Vec<Effect>,
    /// What follows `means`.
    pub(crate) meaning: Option<String>,
    /// The names of fields, each with its default or with the value that a view fixes.
    pub(crate) values: Vec<(String, String)>,
    /// The helpers that any of these mention.
    pub(crate) uses: Vec<HelperId>,
}

/// A statement that holds no others.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) docs: Docs,
    pub(crate) phase: Option<Phase>,
    /// The loops and branches around it, outermost first.
    pub(crate) guards: Vec<Guard>,
    pub(crate) kind: RuleKind,
}

#[derive(Clone, Debug)]
pub(crate) enum Guard {
    For { binding: String, list: String },
    If(String),
    Unless(String),
}

#[derive(Debug)]
pub(crate) enum RuleKind {
    /// A `var`, with its constraint in words if it is a type, and the fields that share it.
    Variable {
        name: String,
        constraint: Option<String>,
        fields: Vec<String>,
    },
    /// What the pattern of a field asks of its list as a whole.
    Matches {
        field: String,
        pattern: String,
    },
    Let {
        binding: String,
        value: String,
    },
    Require {
        condition: String,
        message: Option<String>,
    },
    Table {
        head: Row,
        rows: Vec<Row>,
    },
    /// Any other statement, and the function that it calls if it is a call.
    Run {
        code: String,
        callee: Option<HelperId>,
    },
}

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) keys: Vec<String>,
    pub(crate) values: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Effect {
    pub(crate) kind: String,
    pub(crate) target: Option<String>,
    pub(crate) resource: Option<String>,
    pub(crate) condition: Option<String>,
}

/// An item that outlines mention by name.
#[derive(Debug)]
pub(crate) struct Helper {
    pub(crate) kind: HelperKind,
    pub(crate) module: ModuleId,
    pub(crate) name: String,
    pub(crate) docs: Docs,
    /// The declaration; without the body if `outline` has its rules.
    pub(crate) source: String,
    pub(crate) outline: Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HelperKind {
    Constant,
    Constraint,
    Function,
    Fragment,
}
