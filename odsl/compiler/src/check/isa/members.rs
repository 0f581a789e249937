//! Flattens an instruction or a target and its classes into one list of members.

use std::collections::HashSet;

use super::DeclaredEntry;
use crate::check::Checker;
use crate::check::call::bind_args;
use crate::check::scope::{Entity, Scope, application};
use crate::diagnostic::Diagnostic;
use crate::model::EncodingId;
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop};
use crate::syntax::ast::{self, Ident, IsaMember, MemberKind};
use crate::trace::Fact;

#[derive(Default)]
pub(super) struct Flat<'a> {
    /// Inherited ones first. A member that replaces another takes its place.
    pub(super) members: Vec<(&'a ast::Member, Scope<'a>)>,
    /// The last class that is an encoding.
    pub(super) encoding: Option<EncodingId>,
    /// The classes without parameters, which count once however they are reached.
    included: HashSet<Span>,
}

/// What a member replaces, and is replaced by.
#[derive(PartialEq, Eq)]
enum Slot<'a> {
    Operand(&'a str),
    Bits(&'a str),
    Only(&'static str),
}

pub(super) fn flatten_entry<'a>(
    cx: &mut Checker<'a>,
    entry: &DeclaredEntry<'a>,
) -> Checked<Flat<'a>> {
    let mut flat = Flat::default();
    inherit(cx, &mut flat, &entry.ast.parents, &entry.ast.members, &entry.scope)?;
    Ok(flat)
}

fn inherit<'a>(
    cx: &mut Checker<'a>,
    flat: &mut Flat<'a>,
    parents: &'a [ast::Expr],
    members: &'a [ast::Member],
    scope: &Scope<'a>,
) -> Checked<()> {
    for written in parents {
        let parent = scope.follow(written);
        let ((name, args), span) = (application(parent.expr), parent.expr.span);
        let Some(Entity::Template(class, home, None)) = cx.callee(name, &parent.scope) else {
            return Err(cx.expected_item("a class or an encoding", name, &parent.scope));
        };
        cx.env.trace.note(written.span, Fact::Inherits(class.name.span));
        let inner = bind_args(cx, &class.params, &home, args, span, &parent.scope)?;
        if class.params.is_empty() && flat.included.contains(&class.name.span) {
            continue;
        }
        cx.expand(&class.name, span, |cx| {
            inherit(cx, flat, &class.parents, &class.members, &inner)
        })?;
        flat.included.insert(class.name.span);
        let encoding = cx.model.encodings.iter().position(|it| it.span == class.name.span);
        flat.encoding = encoding.map(EncodingId).or(flat.encoding);
    }
    let mut own = Vec::new();
    for member in members {
        cx.nested(member.span, |_| Ok(()))?;
        let slot = slot(member);
        let taken = slot.as_ref().and_then(|slot| {
            flat.members.iter().position(|(other, _)| self::slot(other).as_ref() == Some(slot))
        });
        match (taken, slot) {
            (Some(index), Some(Slot::Operand(name) | Slot::Bits(name) | Slot::Only(name)))
                if own.contains(&index) =>
            {
                return Err(cx.reporter.duplicate(name, member.span, flat.members[index].0.span));
            }
            (Some(index), _) => flat.members[index] = (member, scope.clone()),
            (None, _) => flat.members.push((member, scope.clone())),
        }
        own.push(taken.unwrap_or(flat.members.len() - 1));
    }
    Ok(())
}

/// `what` is the entry's noun, with its article.
pub(super) fn misplaced(
    cx: &mut Checker,
    member: &ast::Member,
    what: &str,
    entry: &DeclaredEntry,
) -> Stop {
    let message = format!("{what} cannot have such a member");
    let diagnostic = Diagnostic::error("misplaced", member.span, message);
    cx.report(diagnostic.label(entry.ast.name.span, "defined here"))
}

/// The name of the operand or the modifier that a member declares.
pub(super) fn operand_name(member: &ast::Member) -> Option<&Ident> {
    match &member.kind {
        MemberKind::Field(ast::Field { name, .. })
        | MemberKind::Isa(IsaMember::Modifier { name, .. }) => Some(name),
        _ => None,
    }
}

fn slot(member: &ast::Member) -> Option<Slot<'_>> {
    Some(match &member.kind {
        MemberKind::Isa(IsaMember::Bits { name, .. }) => Slot::Bits(&name.text),
        MemberKind::Isa(IsaMember::Width(_)) => Slot::Only("width"),
        MemberKind::Isa(IsaMember::Mnemonics(_)) => Slot::Only("mnemonic"),
        MemberKind::Isa(IsaMember::Comment(_)) => Slot::Only("comment"),
        MemberKind::Syntax(_) => Slot::Only("syntax"),
        _ => Slot::Operand(&operand_name(member)?.text),
    })
}
