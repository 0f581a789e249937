//! Assembly formats. One tree of pieces gives the parser, the printer and the replay that checks one
//! against the other.

mod ambiguity;
mod complete;
mod graph;
mod loss;
mod parse;
mod parse_groups;
pub(super) mod place;
mod print;
mod print_groups;
mod replay;
mod spacing;
mod token;

use self::ambiguity::decide;
use self::loss::Judge;
use self::parse::lower_parser;
use self::print::lower_printer;
use self::replay::lower_replay;
use super::Lowering;
use super::hooks::lower_hook;
use super::origin::Hook;
use crate::model::plan::Role;
use crate::model::{DefinitionKind, Model};
use crate::typed::Definition;
use crate::typed::format::{Format, Item, Node, Place, descendants};

/// The smallest thing that a parser or a builder fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Field(usize),
    Types(usize),
    Slot(usize),
}

/// Makes the parser and the printer of a definition.
pub(super) fn lower_syntax(cx: &mut Lowering, owner: &Definition, format: &Format) -> Option<()> {
    let decisions = decide(cx, owner, format).ok()?;
    let is_op = owner.kind == DefinitionKind::Op;
    let roles =
        if is_op { (Role::ParseOp, Role::PrintOp) } else { (Role::ParseParams, Role::PrintParams) };
    let mut infers_exactly = true;
    let parse = lower_hook(cx, owner, Hook::Parse, roles.0, |cx| {
        infers_exactly = lower_parser(cx, owner, format, &decisions)?;
        Ok(())
    })?;
    let print = lower_hook(cx, owner, Hook::Print, roles.1, |cx| lower_printer(cx, owner, format))?;
    let judge = Judge { model: cx.model, owner, format };
    let may_lose = !(infers_exactly && judge.is_lossless());
    // A type is tried once however often it is used, so it needs no replay to be quick.
    let is_rehearsed = decisions.may_mislead || judge.has_unforeseen_text() || may_lose && !is_op;
    let bare_strings = if may_lose { 0 } else { judge.bare_strings() };
    let replay = (may_lose && is_op).then(|| lower_replay(cx, owner, format)).flatten();
    let has_bare_name = has_bare_name(cx.model, owner, format);
    let hooks = &mut cx.model[owner.id].hooks;
    hooks.has_bare_name = has_bare_name;
    (hooks.parse, hooks.print) = (Some(parse), Some(print));
    (hooks.replay, hooks.is_rehearsed, hooks.bare_strings) = (replay, is_rehearsed, bare_strings);
    Some(())
}

/// Whether a `Named` type writes its name as a keyword.
fn has_bare_name(model: &Model, owner: &Definition, format: &Format) -> bool {
    model[owner.id].traits.iter().any(|&it| model[it].full_name == "Named")
        && descendants(&format.pieces).iter().any(|piece| match piece.node {
            Node::Read { place: Place::Field(index), item: Item::Keyword, .. } => {
                owner.fields[index].model.name == "name"
            }
            _ => false,
        })
}
