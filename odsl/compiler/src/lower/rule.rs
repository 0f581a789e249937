//! Lowers rules: each to a function, and all those of a dialect to a decision tree that calls them.
//! The clauses of a pass are functions too.

use odsl_ir::__private::Key;

use super::Lowering;
use super::body::{OP, Subject};
use super::expr::lower_expr;
use super::field::field_of;
use super::origin::Source;
use super::pattern::{subject_name, test_known};
use crate::model::plan::{Expr, Role, Stmt, Typed};
use crate::model::primitive::Primitive;
use crate::model::rule::{Literal, Part, Reading, Tree};
use crate::model::{DefinitionKind, FunctionId, Known, Ty};
use crate::stage::{Checked, Stage};
use crate::typed::Clause;
use crate::typed::rule::{Ask, Hop, Path, Question, Row, Rule};

/// A row that is not yet in the tree.
struct Branch<'p> {
    rule: &'p Rule,
    function: FunctionId,
    /// With the questions that are still open.
    row: Row,
}

/// The places that have a local, in the blocks that are open.
type Places = Vec<(Path, Typed)>;

pub(super) fn lower_rules(cx: &mut Lowering) {
    let mut groups: Vec<(_, Vec<Branch>)> = Vec::new();
    for rule in &cx.program.rules {
        let Ok(function) = cx.metered(|cx| lower_rule(cx, rule)).0 else { continue };
        let key = (cx.model[rule.id].module, cx.model[rule.id].pass, cx.model[rule.id].left.known);
        let group = groups.iter().position(|it| it.0 == key).unwrap_or_else(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[group].1.extend(rule.rows.iter().map(|row| Branch {
            rule,
            function,
            row: row.clone(),
        }));
    }
    for ((module, pass, root), branches) in groups {
        let tree = cx.metered(|cx| lower_tree(cx, root, branches)).0;
        cx.model[module].trees.extend(tree.map(|function| Tree { pass, root, function }));
    }
}

fn lower_rule(cx: &mut Lowering, rule: &Rule) -> Checked<FunctionId> {
    let mut code = cx.final_code(Role::Plain, Subject::Detached, |cx| {
        cx.body.is_rewriting = true;
        rule.params.iter().for_each(|(param, ty)| cx.body.take_param(param, ty.clone()));
        lower_expr(cx, &rule.body)
    })?;
    // So the ops that a class or a loop gives a rule to can share its function.
    code.locals.iter_mut().for_each(|local| local.ty = local.ty.plain().clone());
    code.locals[0].name = "op".to_owned();
    let declared = &cx.model[rule.id];
    Ok(cx.intern(Source::item(declared.span, format!("rule {}", declared.name), false), code))
}

pub(super) fn lower_clause(
    cx: &mut Lowering,
    Clause { id, subject, answer }: &Clause,
) -> Checked<FunctionId> {
    let mut code = cx.final_code(Role::Plain, Subject::Detached, |cx| {
        cx.body.is_rewriting = true;
        cx.body.take_param(&subject.0, subject.1.clone());
        lower_expr(cx, answer)
    })?;
    code.locals[0].ty = subject.1.plain().clone();
    code.locals[0].name = subject_name(&code.locals[0].ty).to_owned();
    let declared = &cx.model[*id];
    let name = declared.duty.method(&cx.model[declared.pass].name).text();
    Ok(cx.intern(Source::item(declared.span, name.to_owned(), false), code))
}

fn lower_tree(cx: &mut Lowering, root: Known, branches: Vec<Branch>) -> Checked<FunctionId> {
    let span = cx.model[branches[0].rule.id].span;
    let code = cx.final_code(Role::Plain, Subject::Detached, |cx| {
        cx.body.param("op", Ty::Op);
        let mut places = vec![(Path::new(), OP.of(Ty::Op))];
        decide(cx, branches, &mut places).map(|()| Expr::Unit.of(Ty::Unit))
    })?;
    let name = match root {
        Known::Definition(id) => &cx.model[id].full_name,
        Known::Trait(id) => &cx.model[id].name,
    };
    Ok(cx.intern(Source::item(span, format!("rewrite {name}"), false), code))
}

/// Asks the first open question of the first row, once for all the rows that can share it.
fn decide(cx: &mut Lowering, mut branches: Vec<Branch>, places: &mut Places) -> Checked<()> {
    while let Some(first) = branches.first() {
        let Some(question) = first.row.questions.first().cloned() else {
            attempt(cx, &branches.remove(0), places)?;
            continue;
        };
        let (span, mut sharing, mut others) =
            (cx.model[first.rule.id].span, Vec::new(), Vec::<Branch>::new());
        for mut branch in branches {
            // A row may overtake only those that cannot match along with it.
            if branch.row.questions.contains(&question)
                && others.iter().all(|it| it.row.excludes(&branch.row))
            {
                branch.row.questions.retain(|it| *it != question);
                sharing.push(branch);
            } else {
                others.push(branch);
            }
        }
        cx.nested(span, |cx| ask(cx, &question, sharing, places))?;
        branches = others;
    }
    Ok(())
}

fn attempt(
    cx: &mut Lowering,
    Branch { rule, function, row }: &Branch,
    places: &mut Places,
) -> Checked<()> {
    let args = row
        .places
        .iter()
        .flatten()
        .map(|path| Ok(place(cx, path, places)?.expr))
        .collect::<Checked<_>>()?;
    cx.body.emit(Stmt::Attempt {
        label: Key::intern(&cx.model[rule.id].label),
        rule: *function,
        args,
    });
    Ok(())
}

/// Emits the question, and the tree of the rows that it holds for.
fn ask(
    cx: &mut Lowering,
    Question { path, ask }: &Question,
    branches: Vec<Branch>,
    places: &mut Places,
) -> Checked<()> {
    let subject = place(cx, path, places)?;
    let holds = match ask {
        Ask::IsPresent(true) => {
            let content = subject.ty.item().clone();
            let local = cx.body.local(if content == Ty::Op { "inner" } else { "known" }, content);
            let mut inside = places.clone();
            inside.push(([&path[..], &[Hop::Content]].concat(), cx.body.read(local)));
            let then = cx.block(|cx| decide(cx, branches, &mut inside))?;
            cx.body.emit(Stmt::IfPresent(local, subject.expr, then));
            return Ok(());
        }
        Ask::IsPresent(false) => subject.expr.into_presence().negated(),
        Ask::Is(known) => test_known(cx, &subject, *known),
        Ask::Length(length) => Primitive::Len.on([subject.expr]).equals(Expr::index(*length)),
        Ask::Literal(Literal::Int(value)) => Primitive::IsInt.on([subject.expr, Expr::Int(*value)]),
        Ask::Literal(Literal::Bool(value)) => {
            Primitive::IsInt.on([subject.expr, Expr::Int((*value).into())])
        }
        Ask::Literal(Literal::Float(bits)) => {
            Primitive::IsFloatConstant.on([subject.expr, Expr::Float(*bits)])
        }
        Ask::Same(other) => subject.expr.equals(place(cx, other, places)?.expr),
    };
    let then = cx.block(|cx| decide(cx, branches, &mut places.clone()))?;
    cx.body.branch(holds, then, Vec::new());
    Ok(())
}

/// The local that holds what a path leads to.
fn place(cx: &mut Lowering, path: &[Hop], places: &mut Places) -> Checked<Typed> {
    if let Some((_, known)) = places.iter().find(|it| it.0 == path) {
        return Ok(known.clone());
    }
    let (hop, before) = path.split_last().expect("the op itself is known");
    let from = place(cx, before, places)?;
    let (name, value) = match *hop {
        Hop::Part(Part::Field(id, index)) => {
            let field = &cx.program[id].fields[index].model;
            (&*field.name, field_of(cx, DefinitionKind::Op, from.expr, field)?)
        }
        Hop::Part(Part::Operands) => {
            ("operands", Primitive::AllOperands.on([from.expr]).of(Ty::Value.list()))
        }
        Hop::Item(index) => (
            "item",
            Primitive::Item
                .on([from.expr, Expr::index(index), Expr::text("the list")])
                .of(from.ty.item().clone()),
        ),
        Hop::Source => ("source", Primitive::DefiningOp.on([from.expr]).of(Ty::Op.optional())),
        Hop::Constant(reading) => {
            let (read, ty) = match reading {
                Reading::BigInt => (Primitive::ConstantBigInt, Ty::BigInt),
                Reading::Int => (Primitive::ConstantInt, Ty::Int),
                Reading::Bool => (Primitive::ConstantBool, Ty::Bool),
                Reading::Float => (Primitive::ConstantFloat, Ty::ApFloat),
                Reading::Attr => (Primitive::Constant, Ty::Attr),
            };
            ("constant", read.on([from.expr]).of(ty.optional()))
        }
        Hop::Content => unreachable!("asking whether it is present has given it a local"),
    };
    let local = cx.body.bind(name, value);
    places.push((path.to_vec(), cx.body.read(local)));
    Ok(cx.body.read(local))
}
