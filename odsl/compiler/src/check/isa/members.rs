//! Flattens an instruction or a target and its classes into one list of members.

use std::collections::HashSet;

use super::DeclaredEntry;
use crate::check::report::{Checked, Stop};
use crate::check::scope::{Entity, Scope, application};
use crate::check::{Checker, Fact};
use crate::diagnostic::Diagnostic;
use crate::model::EncodingId;
use crate::source::Span;
use crate::syntax::ast::{self, Ident, IsaMember, MemberKind};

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

impl<'a> Checker<'a> {
    pub(super) fn flatten(&mut self, entry: &DeclaredEntry<'a>) -> Checked<Flat<'a>> {
        let mut flat = Flat::default();
        self.inherit(&mut flat, &entry.ast.parents, &entry.ast.members, &entry.scope)?;
        Ok(flat)
    }

    fn inherit(
        &mut self,
        flat: &mut Flat<'a>,
        parents: &'a [ast::Expr],
        members: &'a [ast::Member],
        scope: &Scope<'a>,
    ) -> Checked<()> {
        for written in parents {
            let parent = scope.follow(written);
            let ((name, args), span) = (application(parent.expr), parent.expr.span);
            let Some(Entity::Template(class, home, None)) = self.callee(name, &parent.scope) else {
                return Err(self.expected_item("a class or an encoding", name, &parent.scope));
            };
            self.trace.note(written.span, Fact::Inherits(class.name.span));
            let inner = self.bind_args(&class.params, &home, args, span, &parent.scope)?;
            if class.params.is_empty() && flat.included.contains(&class.name.span) {
                continue;
            }
            self.expand(&class.name, span, |this| {
                this.inherit(flat, &class.parents, &class.members, &inner)
            })?;
            flat.included.insert(class.name.span);
            let encoding = self.model.encodings.iter().position(|it| it.span == class.name.span);
            flat.encoding = encoding.map(EncodingId).or(flat.encoding);
        }
        let mut own = Vec::new();
        for member in members {
            self.nested(member.span, |_| Ok(()))?;
            let slot = slot(member);
            let taken = slot.as_ref().and_then(|slot| {
                flat.members.iter().position(|(other, _)| self::slot(other).as_ref() == Some(slot))
            });
            match (taken, slot) {
                (Some(index), Some(Slot::Operand(name) | Slot::Bits(name) | Slot::Only(name)))
                    if own.contains(&index) =>
                {
                    return Err(self.duplicate(name, member.span, flat.members[index].0.span));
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
        &mut self,
        member: &ast::Member,
        what: &str,
        entry: &DeclaredEntry,
    ) -> Stop {
        let message = format!("{what} cannot have such a member");
        let diagnostic = Diagnostic::error("misplaced", member.span, message);
        self.report(diagnostic.label(entry.ast.name.span, "defined here"))
    }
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
