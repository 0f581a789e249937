//! Says what each function was made from.
//!
//! A function's origin depends only on its own text and on the use that it is made for. So editing
//! one op renames nothing in the Rust of another.

use crate::model::plan::{Home, Origin};
use crate::model::{FieldKind, Model};
use crate::source::Span;
use crate::syntax::ast::Phase;
use crate::typed::{Definition, Purpose};

/// Where a function comes from.
pub(super) struct Source {
    /// The item that it is written in, and which of that item's functions it is.
    pub(super) key: (Option<Span>, String),
    pub(super) origin: Origin,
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

    /// The function that does `verb` for a definition. It belongs to the item that has the last of
    /// the members that it is `made_from`.
    pub(super) fn of_members(
        model: &Model,
        owner: &Definition,
        verb: &str,
        made_from: impl Fn(Purpose) -> bool,
    ) -> Self {
        let last = owner.descent.iter().rfind(|it| made_from(it.purpose));
        let Some(class) = last.and_then(|it| it.class.as_ref()) else {
            let own = &model[owner.id];
            let (name, home) = (format!("{verb} {}", own.name), Home::Definition(owner.id));
            let origin = Origin { name, home, is_variant: false };
            return Self { key: (Some(own.span), verb.to_owned()), origin };
        };
        let mut others =
            owner.descent.iter().enumerate().filter(|it| !class.members.contains(&it.0));
        let is_variant = class.has_params
            || others.any(|(_, it)| made_from(it.purpose) || shapes_others(it.purpose));
        Self::item(class.name.span, format!("{verb} {}", class.name.text), is_variant)
    }

    pub(super) fn of_hook(model: &Model, owner: &Definition, hook: Hook) -> Self {
        let fragment = owner.members.format.as_ref().and_then(|format| format.fragment.as_ref());
        match fragment.filter(|_| hook.reads(Purpose::Syntax)) {
            Some(name) => Self::item(name.span, format!("{} {}", hook.verb(), name.text), true),
            None => Self::of_members(model, owner, hook.verb(), |it| hook.reads(it)),
        }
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
    Means,
    Complete,
    Bodies,
    Defaults,
    TerminatorOperands,
    Applies,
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
            Hook::Means => "meaning",
            Hook::Complete => "complete",
            Hook::Bodies => "bodies",
            Hook::Defaults => "defaults",
            Hook::Applies => "is",
            Hook::TerminatorOperands => "terminator operands",
        }
    }

    /// Whether its code is made from such a member.
    fn reads(self, member: Purpose) -> bool {
        match (self, member) {
            (Hook::VerifyIn(own), Purpose::Phase(phase)) => own == phase,
            (Hook::Defaults | Hook::Bodies, Purpose::Field { kind, has_default, .. }) => {
                has_default && (kind == FieldKind::Region) == matches!(self, Hook::Bodies)
            }
            (Hook::Parse | Hook::Print | Hook::Replay, Purpose::Syntax)
            | (Hook::Verify | Hook::Complete, Purpose::Field { .. } | Purpose::Variable)
            | (Hook::Verify, Purpose::Rule)
            | (Hook::Complete, Purpose::Infer)
            | (Hook::TerminatorOperands, Purpose::SyntaxOption)
            | (Hook::Names, Purpose::Name)
            | (Hook::Means, Purpose::Meaning)
            | (Hook::Effects, Purpose::Effect) => true,
            _ => false,
        }
    }
}

/// Whether the code that other members give may depend on this one.
fn shapes_others(member: Purpose) -> bool {
    matches!(
        member,
        Purpose::Let
            | Purpose::Field { .. }
            | Purpose::Variable
            | Purpose::Infer
            | Purpose::SyntaxOption
    )
}
