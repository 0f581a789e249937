//! Rewrite rules: those that stand alone, and those that are members of ops.

mod left;
mod overlap;

use std::collections::HashMap;

use self::left::{Left, check_left};
use self::overlap::{is_sure, lint_forestalled};
use super::Checker;
use super::constant::{constant_text, docs_of};
use super::construct::result_type;
use super::declare::{Pending, is_word};
use super::expr::{check_as, check_expr, convert, expected_sort};
use super::layout::layout_of;
use super::overlay::unless_open;
use super::quote::quote_expr;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::model::primitive::Primitive;
use crate::model::{self, DefinitionId, Extends, ModuleId, PassId, RuleId, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, ExprKind, ItemKind, MemberKind};
use crate::typed::rule::{Row, Rule};
use crate::typed::{Expr, Kind, Literal, Local, Stmt};

/// The columns that the quoted sides of a rule may take together.
const LINE: usize = 90;

/// A rule, and where it is used.
struct Use<'a> {
    rule: &'a ast::Rewrite,
    docs: &'a ast::Docs,
    scope: Scope<'a>,
    module: ModuleId,
    /// The op that it is a member of.
    owner: Option<DefinitionId>,
}

/// Where the name of a rule must be the only one.
type Home = (ModuleId, Option<PassId>, Option<DefinitionId>);

pub(super) fn check_rules<'a>(cx: &mut Checker<'a>, items: &Pending<'a>) {
    let mut names = HashMap::new();
    for each in uses(cx, items) {
        let _ = cx.metered(|cx| check_rule(cx, &each, &mut names));
    }
    lint_forestalled(&cx.program.rules, &cx.model, &mut cx.reporter);
}

/// In the order in which they are tried: members first.
fn uses<'a>(cx: &mut Checker<'a>, items: &Pending<'a>) -> Vec<Use<'a>> {
    let mut members = Vec::new();
    for id in (0..cx.model.definitions.len()).map(DefinitionId) {
        let owner = Some(if let Some(Extends::Definition(target)) = cx.model[id].extends {
            target
        } else {
            id
        });
        for (member, scope) in layout_of(cx, id).iter().flat_map(|layout| &layout.members) {
            if let MemberKind::Rewrite(rule) = &member.kind {
                members.push(Use {
                    rule,
                    docs: &member.docs,
                    scope: scope.inside(None),
                    module: cx.model[id].module,
                    owner,
                });
            }
        }
    }
    let alone = items.iter().filter_map(|(item, scope)| match &item.kind {
        ItemKind::Rewrite(rule) => Some(Use {
            rule,
            docs: &item.docs,
            scope: scope.clone(),
            module: scope.module,
            owner: None,
        }),
        _ => None,
    });
    let mut alone: Vec<_> = alone.collect();
    // Loops were expanded late, and files are loaded in the order in which they were asked for.
    alone.sort_by_key(|it| {
        (cx.env.sources.path(it.rule.name.span.file).file_name(), it.rule.name.span)
    });
    members.into_iter().chain(alone).collect()
}

fn check_rule<'a>(
    cx: &mut Checker<'a>,
    each: &Use<'a>,
    taken: &mut HashMap<(Home, String), Span>,
) -> Checked<()> {
    let Use { rule, docs, ref scope, module, owner } = *each;
    let (name, span) = (constant_text(cx, &rule.name, scope)?, rule.name.span);
    if cx.model[module].is_library && scope.pass.is_none() {
        let message = "a library gives `--canonicalize` no rules";
        return Err(cx.report(
            Diagnostic::error("header", span, message)
                .help("put the rule in a dialect, a class or a pass"),
        ));
    }
    if !name.split('.').all(is_word) {
        return Err(cx.error("bad-name", span, format!("{name:?} cannot be the name of a rule")));
    }
    match *taken.entry(((module, scope.pass, owner), name.clone())).or_insert(span) {
        first if first != span => return Err(cx.reporter.duplicate(&name, span, first)),
        _ => {}
    }

    let Some((Left { shape, params, named, conditions, scope: inner }, right)) =
        unless_open(cx, |cx| check_sides(cx, rule, owner, scope))?
    else {
        return Ok(());
    };
    if let Some(never) = conditions.iter().find(|it| it.as_bool() == Some(false)) {
        cx.report(
            Diagnostic::warning("never-fires", span, format!("rule `{name}` can never fire"))
                .label(never.span, "this never holds"),
        );
    }

    let is_sure = conditions.is_empty() && is_sure(cx, &shape, &rule.right, &inner);
    let fires =
        Kind::Block(vec![Stmt::Run(right)], Some(Box::new(Literal::Bool(true).at(Ty::Bool, span))))
            .at(Ty::Bool, span);
    let all = conditions
        .into_iter()
        .reduce(|all, next| all.wrapped(|all| Kind::And(all, Box::new(next)), Ty::Bool));
    let body = all.into_iter().fold(fires, |then, all| {
        let otherwise = Some(Box::new(Literal::Bool(false).at(Ty::Bool, span)));
        Kind::If { condition: Box::new(all), then: Box::new(then), otherwise }.at(Ty::Bool, span)
    });
    let (label, docs) = (
        format!("{}.{name} ({})", cx.model[module].name, cx.env.sources.short_place(span)),
        docs_of(cx, docs, scope),
    );
    let name_of =
        |(index, (param, _)): (usize, &(Local, Ty))| match named.iter().find(|it| it.1 == index) {
            Some((name, _)) => (name.text.clone(), Some(name.span)),
            None => (param.name.clone(), None),
        };
    let (names, source) =
        (params.iter().enumerate().map(name_of).collect(), quote_rule(cx, rule, owner, scope));
    cx.program.rules.push(Rule {
        id: RuleId(cx.model.rules.len()),
        rows: Row::all_of(&shape, params.len()),
        params,
        body,
        is_sure,
    });
    cx.model.rules.push(model::rule::Rule {
        module,
        pass: scope.pass,
        name,
        label,
        docs,
        span,
        source,
        left: shape,
        names,
    });
    Ok(())
}

/// The left side, with the condition among its own, and the right side.
fn check_sides<'a>(
    cx: &mut Checker<'a>,
    rule: &'a ast::Rewrite,
    owner: Option<DefinitionId>,
    scope: &Scope<'a>,
) -> Checked<(Left<'a>, Expr)> {
    let mut left = check_left(cx, &rule.left, owner, scope)?;
    let condition =
        rule.condition.as_ref().map(|it| check_as(cx, it, &left.scope, &Ty::Bool)).transpose();
    let right = check_right(cx, &rule.right, &left.scope)?;
    left.conditions.extend(condition?);
    Ok((left, right))
}

/// The right side, with the replacement of the op if it gives one.
fn check_right<'a>(cx: &mut Checker<'a>, right: &'a ast::Expr, scope: &Scope<'a>) -> Checked<Expr> {
    let terms = match &right.kind {
        ExprKind::List(items) => {
            let check = |(position, item): (_, &'a ast::Expr)| {
                check_as(
                    cx,
                    item,
                    &scope.demanding(Some(result_type(position, item.span))),
                    &Ty::Term,
                )
            };
            Kind::List(items.iter().enumerate().map(check).collect::<Checked<_>>()?)
                .at(Ty::Term.list(), right.span)
        }
        _ => check_expr(cx, right, scope, None)?.unwrapped(),
    };
    let terms = match &terms.ty {
        Ty::Unit => return Ok(terms),
        Ty::List(_) => terms,
        Ty::Value | Ty::Term => {
            Kind::List(vec![terms.converted(&Ty::Term)]).at(Ty::Term.list(), right.span)
        }
        Ty::Int | Ty::BigInt | Ty::Float | Ty::ApFloat | Ty::Bool | Ty::Attr => {
            let message = format!(
                "expected the value that replaces the op, found {}",
                cx.model.show(&terms.ty)
            );
            return Err(cx.report(
                Diagnostic::error("type-mismatch", right.span, message)
                    .help("make one with `constant(...)`"),
            ));
        }
        other => {
            return Err(expected_sort(cx, "the values that replace the op", other, right.span));
        }
    };
    Ok(Kind::Primitive(Primitive::ReplaceRoot, vec![convert(cx, terms, &Ty::Term.list())?])
        .at(Ty::Unit, right.span))
}

/// From the left side on.
fn quote_rule<'a>(
    cx: &mut Checker<'a>,
    rule: &'a ast::Rewrite,
    owner: Option<DefinitionId>,
    scope: &Scope<'a>,
) -> String {
    let mut left = quote_expr(cx, &rule.left, scope);
    if let Some(owner) = owner {
        let name = &cx.model[owner].full_name;
        left =
            if left == "self" { name.clone() } else { left.replace("self(", &format!("{name}(")) };
    }
    let condition = rule.condition.as_ref().map(|it| format!(" if {}", quote_expr(cx, it, scope)));
    let (head, right) = (left + &condition.unwrap_or_default(), quote_expr(cx, &rule.right, scope));
    let fits = head.lines().last().unwrap_or_default().len()
        + right.lines().next().unwrap_or_default().len()
        < LINE;
    format!("{head}{}=> {right}", if fits { " " } else { "\n    " })
}
