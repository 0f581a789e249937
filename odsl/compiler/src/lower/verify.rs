//! Lowers verifiers: each field's own constraint, the patterns that relate fields, then the rules.

use super::Lowering;
use super::attr::lower_attr;
use super::body::{OP, Subject};
use super::coerce::unwrapped;
use super::expr::{lower_expr, shown};
use super::field::read_field_type;
use super::origin::Source;
use super::pattern::{is_stored, subject_name, test, test_encoded, test_lazily};
use super::stmt::{insist, lower_stmts};
use super::variable::{read_pattern_subject, read_variable};
use crate::model::plan::{Code, Comparison, Expr, LocalId, Role, Typed};
use crate::model::primitive::Primitive;
use crate::model::{self, Arity, DefinitionKind, FieldKind, FunctionId, Ty};
use crate::stage::{Checked, Stage, recover};
use crate::typed::{self, Definition, Field, Pattern, Purpose, Test};

/// A field's constraint as far as it does not depend on the other fields.
struct OwnTest {
    /// From a type or an attribute to whether it fits; none if all do.
    function: Option<FunctionId>,
    is_whole: bool,
}

pub(super) fn lower_verifier(cx: &mut Lowering, owner: &Definition) -> Checked<()> {
    let mut related = Vec::new();
    let order = [
        FieldKind::Attr,
        FieldKind::Operand,
        FieldKind::Result,
        FieldKind::Region,
        FieldKind::Successor,
    ];
    for index in order.into_iter().flat_map(|kind| owner.indices(kind)) {
        if recover(check_own(cx, owner, index))? == Some(false) {
            related.push(index);
        }
    }
    for index in related {
        recover(check_related(cx, owner, index))?;
    }
    lower_stmts(cx, &owner.members.rules)
}

fn own_test(cx: &mut Lowering, owner: &Definition, field: &Field) -> Checked<OwnTest> {
    let Some(pattern) = &field.item else { return Ok(OwnTest { function: None, is_whole: true }) };
    let ty = match field.model.kind {
        FieldKind::Attr => Ty::Attr,
        FieldKind::Operand | FieldKind::Result => Ty::Type,
        FieldKind::Region | FieldKind::Successor => {
            return Ok(OwnTest { function: None, is_whole: false });
        }
    };
    let mut is_whole = true;
    let code = cx.code(Role::Plain, Subject::Detached, |cx| {
        cx.body.is_loose = true;
        let param = cx.body.param(subject_name(&ty), ty.clone());
        let holds = match ty {
            Ty::Attr => test_encoded(cx, pattern, &field.model.storage, Expr::Local(param))?,
            _ => test(cx, pattern, &cx.body.read(param))?,
        };
        is_whole = !cx.body.was_loosened;
        Ok(holds.of(Ty::Bool))
    })?;
    let function = match &code {
        Code { value: Expr::Bool(true), .. } => None,
        Code { value: Expr::Call(id, args), stmts, .. }
            if stmts.is_empty()
                && *args == [Expr::Local(LocalId(0))]
                && cx.model[*id].code.locals[0].ty == ty =>
        {
            Some(*id)
        }
        Code { value: Expr::Compare(Comparison::Equal, _, named), .. }
            if let (true, Expr::Scalar(scalar)) = (is_about_itself(&code), &**named) =>
        {
            let words = format!("is {}", scalar.display(cx.env.ctx));
            Some(cx.intern(Source::anywhere(words), code))
        }
        Code { value: Expr::Primitive(Primitive::TypeIs, args), .. }
            if let (true, [_, Expr::Key(name)]) = (is_about_itself(&code), &args[..]) =>
        {
            Some(cx.intern(Source::anywhere(format!("is {}", name.text())), code))
        }
        Code { value: Expr::Primitive(question, args), .. }
            if let (true, [_], Some(name)) =
                (is_about_itself(&code), &args[..], question.row().name) =>
        {
            Some(cx.intern(Source::anywhere(name.replace('_', " ")), code))
        }
        _ => {
            let declares =
                |member| matches!(member, Purpose::Field { name, .. } if name == field.model.span);
            let verb = format!("fits {}", field.model.name);
            Some(cx.intern(Source::of_members(cx.model, owner, &verb, declares), code))
        }
    };
    Ok(OwnTest { function, is_whole })
}

/// Checks a field by itself, and says whether that was all that its pattern asks.
fn check_own(cx: &mut Lowering, owner: &Definition, index: usize) -> Checked<bool> {
    let field = &owner.fields[index];
    let OwnTest { function, is_whole } = own_test(cx, owner, field)?;
    if let Some(function) = function {
        let fits = cx.model[owner.id].fields[index].constraint.clone();
        let primitive = match field.model.kind {
            _ if owner.kind != DefinitionKind::Op => {
                return check_param(cx, field, function, &fits).map(|()| is_whole);
            }
            FieldKind::Operand => Primitive::CheckOperand,
            FieldKind::Result => Primitive::CheckResult,
            _ => Primitive::CheckAttr,
        };
        cx.body.run(primitive.on([
            OP,
            Expr::field(&field.model),
            Expr::Test(function),
            Expr::Str(fits),
        ]));
    }
    let is_list = matches!(field.model.arity, Arity::Variadic | Arity::Nested(_));
    let asks_of_list =
        is_list && field.pattern.as_ref().is_some_and(|it| !matches!(it.test, Test::Items(_)));
    Ok(is_whole && !asks_of_list)
}

fn check_param(cx: &mut Lowering, field: &Field, test: FunctionId, fits: &str) -> Checked<()> {
    let stored = Primitive::OptionalParam.on([Expr::field(&field.model)]);
    let stored = Expr::Local(cx.body.bind(&field.model.name, stored.of(Ty::Attr.optional())));
    let attr = stored.clone().required(&field.model.name);
    let holds = stored.into_presence().negated().or(Expr::Call(test, vec![attr.clone()]));
    let message = Expr::text(format!("parameter `{}` must be {fits}, but is ", field.model.name));
    insist(cx, holds, |_| Ok(Expr::joined([message, attr])))
}

/// The attribute for `value`, after a check that it meets the field's own constraint.
pub(super) fn checked_constant(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    value: &typed::Expr,
) -> Checked<Typed> {
    let (field, model) = (&owner.fields[index], &owner.fields[index].model);
    let attr = lower_attr(cx, model, value)?.required(&model.name);
    let attr = cx.body.keep(&model.name, attr.of(Ty::Attr));
    let mut holds = is_stored(attr.expr.clone(), &model.storage);
    if let Some(test) = own_test(cx, owner, field)?.function {
        holds = holds.and(Expr::Call(test, vec![attr.expr.clone()]));
    }
    let fits = &cx.model[owner.id].fields[index].constraint;
    let message = Expr::text(format!("`{}` must be {fits}, but is ", model.name));
    insist(cx, holds, |_| Ok(Expr::joined([message, attr.expr.clone()])))?;
    Ok(attr)
}

fn check_related(cx: &mut Lowering, owner: &Definition, index: usize) -> Checked<()> {
    let field = &owner.fields[index];
    let Some(pattern) = &field.pattern else { return Ok(()) };
    if check_same_type(cx, owner, &field.model, pattern)? {
        return Ok(());
    }
    let subject = read_pattern_subject(cx, owner, index, field.written)?;
    let content = unwrapped(cx, subject.clone(), field.model.span);
    let holds = match subject.ty {
        Ty::Optional(_) => {
            subject.expr.into_presence().negated().or(test_lazily(cx, pattern, &content)?)
        }
        _ => test(cx, pattern, &content)?,
    };
    insist(cx, holds, |cx| relation_message(cx, owner, index, pattern, content))
}

/// Lowers the commonest relation, a whole pattern `type(other)` between two single values, to one
/// call. Says whether `pattern` is that.
fn check_same_type(
    cx: &mut Lowering,
    owner: &Definition,
    field: &model::Field,
    pattern: &Pattern,
) -> Checked<bool> {
    let primitive = match (field.kind, &field.arity) {
        (FieldKind::Operand, Arity::Single) => Primitive::CheckOperandType,
        (FieldKind::Result, Arity::Single) => Primitive::CheckResultType,
        _ => return Ok(false),
    };
    let is_single = |&other: &usize| owner.fields[other].model.arity == Arity::Single;
    let Some(other) = pattern.as_types_of_field().filter(is_single) else { return Ok(false) };
    let ty = read_field_type(cx, owner, other, pattern.span)?.expr;
    let spelt = Expr::text(cx.spell(pattern.span));
    cx.body.run(primitive.on([OP, Expr::field(field), ty, spelt]));
    Ok(true)
}

fn relation_message(
    cx: &mut Lowering,
    owner: &Definition,
    index: usize,
    pattern: &Pattern,
    found: Typed,
) -> Checked<Expr> {
    let Field { model: field, written, words, .. } = &owner.fields[index];
    let name = format!("{} `{}`", field.kind.noun(owner.kind), field.name);
    if let FieldKind::Region | FieldKind::Successor = field.kind {
        return Ok(Expr::text(format!("{name} must be {words}")));
    }
    let mut pieces = vec![Expr::text(format!("{name} must be `{}`", cx.spell(*written)))];
    let mut joint = " with";
    for (position, variable) in owner.variables.iter().enumerate() {
        if variable.sites.iter().any(|site| site.field == index) {
            pieces.push(Expr::text(format!("{joint} `{}` being ", variable.name.text)));
            pieces.push(read_variable(cx, owner, position, *written)?.expr);
            joint = " and";
        }
    }
    if pieces.len() == 1
        && field.kind != FieldKind::Attr
        && let Some(value) = pattern.conjuncts().into_iter().find_map(Pattern::pinned)
    {
        let text = format!("{name} must be `{}`, which is ", cx.spell(value.span));
        pieces = vec![Expr::text(text), lower_expr(cx, &value)?.expr];
    }
    let verb = if field.kind == FieldKind::Attr { "is" } else { "has type" };
    pieces.extend([Expr::text(format!(", but {verb} ")), shown(cx, found)?]);
    Ok(Expr::joined(pieces))
}

/// Whether a test is one question about its parameter, and not about a part of that.
fn is_about_itself(test: &Code) -> bool {
    let subject = match &test.value {
        Expr::Compare(_, subject, _) => Some(&**subject),
        Expr::Primitive(_, args) => args.first(),
        _ => None,
    };
    test.stmts.is_empty() && subject == Some(&Expr::Local(LocalId(0)))
}
