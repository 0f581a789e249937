//! Says what each function was made from, and shares those that came alike from the same text.
//!
//! A function's origin depends only on its own text and on the use that it is made for. So editing
//! one op renames nothing in the Rust of another.

use std::hash::BuildHasher;
use std::ops::Range;

use super::layout::Layout;
use crate::model::plan::{Code, Function, Home, Origin};
use crate::model::{FunctionId, Model};
use crate::source::Span;
use crate::syntax::ast::{self, FieldKind, Ident, MemberKind, Phase, StmtKind};

/// The item that a function is written in, and which of that item's functions it is.
type Key = (Option<Span>, String);

/// Where a function comes from.
pub(super) struct Source {
    key: Key,
    origin: Origin,
}

impl Source {
    /// A function that `words` describe in full, wherever they are written.
    pub(super) fn anywhere(words: String) -> Self {
        let origin = Origin { name: words.clone(), home: Home::Anywhere, is_variant: false };
        Self { key: (None, words), origin }
    }

    /// The function `words` of an item that is no definition.
    pub(super) fn item(item: Span, words: String, is_variant: bool) -> Self {
        let origin = Origin { name: words.clone(), home: Home::File(item.file), is_variant };
        Self { key: (Some(item), words), origin }
    }
}

/// One of the functions that the runtime calls.
#[derive(Clone, Copy)]
pub(super) enum Hook {
    Parse,
    Print,
    Replay,
    Verify,
    VerifyIn(Phase),
    Names,
    Effects,
    Complete,
    Bodies,
    Defaults,
}

impl Hook {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Hook::Parse => "parse",
            Hook::Print => "print",
            Hook::Replay => "replay",
            Hook::Verify => "verify",
            Hook::VerifyIn(Phase::Regions) => "verify regions",
            Hook::VerifyIn(Phase::Symbols) => "verify symbols",
            Hook::Names => "names",
            Hook::Effects => "effects",
            Hook::Complete => "complete",
            Hook::Bodies => "bodies",
            Hook::Defaults => "defaults",
        }
    }

    pub(super) fn is_syntax(self) -> bool {
        matches!(self, Hook::Parse | Hook::Print | Hook::Replay)
    }

    /// Whether its code is made from such a member.
    pub(super) fn reads(self, member: &MemberKind) -> bool {
        match (self, member) {
            (_, MemberKind::Syntax(_)) => self.is_syntax(),
            (Hook::Verify | Hook::Complete, MemberKind::Field(_) | MemberKind::Var { .. }) => true,
            (Hook::Verify, MemberKind::Stmt(stmt)) => !matches!(stmt.kind, StmtKind::Let { .. }),
            (Hook::VerifyIn(own), MemberKind::Verify { phase, .. }) => own == *phase,
            (Hook::Defaults | Hook::Bodies, MemberKind::Field(field)) => {
                let is_body = field.kind == FieldKind::Region;
                field.default.is_some() && is_body == matches!(self, Hook::Bodies)
            }
            (Hook::Complete, MemberKind::Infer { .. }) => true,
            (Hook::Names, MemberKind::Name { .. }) => true,
            (Hook::Effects, MemberKind::Effect { .. }) => true,
            _ => false,
        }
    }
}

/// A member of a definition, and the class that it is written in unless it is the definition's own.
pub(super) struct Descent<'a> {
    pub(super) member: &'a ast::Member,
    pub(super) class: Option<Ancestor<'a>>,
}

#[derive(Clone)]
pub(super) struct Ancestor<'a> {
    pub(super) name: &'a Ident,
    pub(super) has_params: bool,
    /// The positions of its members, with those that it inherits, among the definition's.
    pub(super) members: Range<usize>,
}

/// The source of the function that does `verb` for a definition: the item that has the last of the
/// members that it is `made_from`.
pub(super) fn of_members(
    model: &Model,
    layout: &Layout<'_>,
    verb: &str,
    made_from: impl Fn(&ast::Member) -> bool,
) -> Source {
    let last = layout.descent.iter().rfind(|it| made_from(it.member));
    let Some(class) = last.and_then(|it| it.class.as_ref()) else {
        let own = &model[layout.id];
        let (name, home) = (format!("{verb} {}", own.name), Home::Definition(layout.id));
        let origin = Origin { name, home, is_variant: false };
        return Source { key: (Some(own.span), verb.to_owned()), origin };
    };
    let mut others = layout.descent.iter().enumerate().filter(|it| !class.members.contains(&it.0));
    let is_variant =
        class.has_params || others.any(|(_, it)| made_from(it.member) || shapes_others(it.member));
    Source::item(class.name.span, format!("{verb} {}", class.name.text), is_variant)
}

/// Whether the code that other members give may depend on this one.
fn shapes_others(member: &ast::Member) -> bool {
    match &member.kind {
        MemberKind::Stmt(stmt) => matches!(stmt.kind, StmtKind::Let { .. }),
        MemberKind::Field(_) | MemberKind::Var { .. } | MemberKind::Infer { .. } => true,
        MemberKind::Hide(_) | MemberKind::Generic(_) | MemberKind::Terminator { .. } => true,
        _ => false,
    }
}

/// The model's functions, by the hash of their source and their code.
#[derive(Default)]
pub(super) struct Functions(foldhash::HashMap<u64, Vec<(Key, FunctionId)>>);

impl Functions {
    pub(super) fn intern(
        &mut self,
        model: &mut Model,
        source: Source,
        mut code: Code,
    ) -> FunctionId {
        code.tabulate();
        let Source { key, origin } = source;
        let hash = self.0.hasher().hash_one((&key, &code));
        let alike = self.0.entry(hash).or_default();
        let is_same = |(other, id): &&(_, FunctionId)| {
            let known = &model[*id];
            *other == key && known.origin.is_variant == origin.is_variant && known.code == code
        };
        if let Some(&(_, id)) = alike.iter().find(is_same) {
            return id;
        }
        let id = FunctionId(model.functions.len());
        model.functions.push(Function { origin, code });
        alike.push((key, id));
        id
    }
}
