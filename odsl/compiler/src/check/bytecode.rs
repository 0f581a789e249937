//! The version of a dialect, the compact forms of types and attributes, and the properties of ops.

use std::rc::Rc;

use odsl_ir::__private::{Encoding, Item, Wire};
use odsl_ir::Type;

use super::Checker;
use super::expr::check_as;
use super::layout::Layout;
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::model::bytecode::{self, Version};
use crate::model::{DefinitionKind, Docs, FieldKind, Signature, Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage};
use crate::syntax::ast::{self, Ident, TyKind};
use crate::typed::{Function, Members};

/// `attr?` is the one other.
const WIRES: [(&str, Wire); 8] = [
    ("varint", Wire::Varint),
    ("signed", Wire::Signed),
    ("flagged", Wire::Flagged),
    ("bool", Wire::Bool),
    ("double", Wire::Double),
    ("str", Wire::String),
    ("type", Wire::Type),
    ("attr", Wire::Attr),
];

pub(super) fn check_version(cx: &mut Checker, written: &Ident, scope: &Scope) -> Checked<()> {
    let (module, span) = (&cx.model[scope.module], written.span);
    if module.is_library {
        return Err(cx.error("header", span, "only a dialect has a version".into()));
    }
    if let Some(first) = module.version.as_ref().map(|it| it.span) {
        return Err(cx.reporter.duplicate("version", span, first));
    }
    let Ok(numbers) = written.text.split('.').map(str::parse).collect() else {
        let message = "a version is whole numbers with dots between them, such as `2.1`";
        return Err(cx.error("bytecode", span, message.into()));
    };
    cx.model[scope.module].version = Some(Version { numbers, span });
    Ok(())
}

pub(super) fn check_bytecode<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    written: &'a ast::Bytecode,
    span: Span,
    scope: &Scope<'a>,
    members: &mut Members,
) -> Checked<()> {
    let (source, head) =
        (cx.spell(span), Span { end: span.start + "bytecode".len() as u32, ..span });
    let names = written.items.iter().flat_map(|it| &it.names);
    cx.reporter.check_distinct(names.chain(written.restored.iter().map(|it| &it.0)));
    match (layout.kind, &written.code) {
        (DefinitionKind::Op, None) => {
            let properties = check_properties(cx, layout, written)?;
            let own = &mut cx.model[layout.id].bytecode;
            (own.properties, own.sources) = (properties, vec![source]);
        }
        (DefinitionKind::Op, Some(code)) => {
            return Err(cx.error(
                "bytecode",
                code.span,
                "an op is stored by its name, so it takes no code".into(),
            ));
        }
        (_, None) => {
            let error = Diagnostic::error("bytecode", head, "a compact form needs a code");
            return Err(cx.report(
                error.help("write a number that is not taken, as in `bytecode 0 { ... }`"),
            ));
        }
        (_, Some(code)) => {
            let encoding = check_encoding(cx, layout, written, code, scope, members)?;
            let own = &mut cx.model[layout.id].bytecode;
            own.encodings.push(encoding);
            own.sources.push(source);
        }
    }
    Ok(())
}

fn check_properties(
    cx: &mut Checker,
    layout: &Layout,
    written: &ast::Bytecode,
) -> Checked<Vec<Item>> {
    let mut values = written
        .items
        .iter()
        .flat_map(|it| &it.value)
        .chain(written.restored.iter().map(|it| &it.1));
    if let Some(value) = values.next() {
        let message =
            "the attributes of an op are stored as they are, so nothing can be worked out here";
        return Err(cx.error("bytecode", value.span, message.into()));
    }
    let items =
        written.items.iter().flat_map(|it| it.names.iter().map(move |name| (name, &it.form)));
    items.map(|(name, form)| check_held(cx, layout, name, form)).collect()
}

fn check_encoding<'a>(
    cx: &mut Checker<'a>,
    layout: &Layout<'a>,
    written: &'a ast::Bytecode,
    number: &Ident,
    scope: &Scope<'a>,
    members: &mut Members,
) -> Checked<bytecode::Encoding> {
    let code = check_code(cx, layout, number)?;
    let (mut items, mut computed, mut restored) = (Vec::new(), Vec::new(), Vec::new());
    for stored in &written.items {
        for name in &stored.names {
            let Some(value) = &stored.value else {
                items.push(check_held(cx, layout, name, &stored.form)?);
                continue;
            };
            let item = check_form(cx, &stored.form)?;
            let function = check_function(cx, ("store", name), &[], value_ty(item), value, scope)?;
            members.bytecode.push((Encoding::store_method(code, items.len()).text(), function));
            computed.push((&*name.text, value_ty(item)));
            items.push(item);
        }
    }
    for (name, value) in &written.restored {
        let field = &layout.fields[cx.field_named(layout, name)?].model;
        let (ty, outside) = (field.ty.narrowed(), scope.inside(None));
        let function = check_function(cx, ("restore", name), &computed, ty, value, &outside)?;
        members.bytecode.push((Encoding::restore_method(code, field.index).text(), function));
        restored.push(field.index);
    }
    let is_given = |slot| restored.contains(&slot) || items.iter().any(|it| it.slot == Some(slot));
    let mut fields = layout.fields.iter().map(|it| &it.model);
    if let Some(field) = fields.find(|it| !it.may_be_left_out() && !is_given(it.index)) {
        let error = Diagnostic::error(
            "bytecode",
            number.span,
            format!("this form has no place for `{}`", field.name),
        );
        return Err(
            cx.report(error.label(field.span, "declared here").help("list it, or `set` it"))
        );
    }
    Ok(bytecode::Encoding { code, span: number.span, items, restored })
}

fn check_code(cx: &mut Checker, layout: &Layout, number: &Ident) -> Checked<u64> {
    let Ok(code) = number.text.parse() else {
        return Err(cx.error(
            "bytecode",
            number.span,
            "a code is a whole number of up to 64 bits, in decimal".into(),
        ));
    };
    let home = (cx.model[layout.id].module, layout.kind);
    let others = cx.model.definitions.iter().filter(|it| (it.module, it.kind) == home);
    let mut encodings =
        others.flat_map(|it| it.bytecode.encodings.iter().map(move |encoding| (it, encoding)));
    let Some((other, taken)) = encodings.find(|it| it.1.code == code) else { return Ok(code) };
    let error = Diagnostic::error(
        "bytecode",
        number.span,
        format!("the code {code} is taken by `{}`", other.full_name),
    );
    Err(cx.report(error.label(taken.span, "taken here")))
}

/// A function that gives `value`. It is a method if `scope` is inside a definition.
fn check_function<'a>(
    cx: &mut Checker<'a>,
    (verb, name): (&str, &Ident),
    named: &[(&'a str, Ty)],
    result: Ty,
    value: &'a ast::Expr,
    scope: &Scope<'a>,
) -> Checked<Rc<Function>> {
    let (mut params, mut scope) = (Vec::new(), scope.clone());
    for (name, ty) in named {
        let local;
        (local, scope) = cx.local(name, ty.clone(), &scope);
        params.push(local);
    }
    let (body, cost) = cx.metered(|cx| check_as(cx, value, &scope, &result));
    let signature = Signature {
        name: format!("{verb} {}", name.text),
        docs: Docs::default(),
        span: name.span,
        params: named.iter().map(|(name, ty)| (name.to_string(), ty.clone())).collect(),
        result,
    };
    Ok(Rc::new(Function {
        is_rewriting: false,
        signature,
        owner: scope.owner,
        params,
        body: body?,
        cost,
    }))
}

/// An item that holds the field `name`.
fn check_held(cx: &mut Checker, layout: &Layout, name: &Ident, form: &ast::Ty) -> Checked<Item> {
    let field = &layout.fields[cx.field_named(layout, name)?].model;
    if field.kind != FieldKind::Attr || field.is_loose {
        let message = format!(
            "only an attribute that is not `loose` is a property, and `{}` is none",
            name.text
        );
        return Err(cx.error("bytecode", name.span, message));
    }
    let item = Item { slot: Some(field.index), ..check_form(cx, form)? };
    if !holds(item, &field.storage) {
        let message = format!(
            "`{}` cannot hold `{}`, which is {}",
            cx.spell(form.span),
            name.text,
            cx.model.show(&field.ty)
        );
        let error = Diagnostic::error("bytecode", form.span, message);
        return Err(
            cx.report(error.label(field.span, "declared here").help("`attr` holds anything"))
        );
    }
    Ok(item)
}

fn check_form(cx: &mut Checker, whole: &ast::Ty) -> Checked<Item> {
    let is_attr = |ty: &ast::Ty| matches!(&ty.kind, TyKind::Named(it) if it.text == "attr");
    let (is_optional, form) = match &whole.kind {
        TyKind::Optional(inner) if !is_attr(inner) => (true, &**inner),
        _ => (false, whole),
    };
    let (is_list, form) = match &form.kind {
        TyKind::List(inner) => (true, &**inner),
        _ => (false, form),
    };
    let wire = match &form.kind {
        TyKind::Optional(inner) if is_attr(inner) => Wire::OptionalAttr,
        TyKind::Named(name) => match WIRES.iter().find(|it| it.0 == name.text) {
            Some(&(_, wire)) => wire,
            None => return Err(cx.reporter.unknown("form of storage", name, WIRES.map(|it| it.0))),
        },
        _ => {
            let error = Diagnostic::error("bytecode", whole.span, "nothing is stored in this form");
            return Err(cx
                .report(error.help(
                    "write `T`, `T?`, `[T]` or `[T]?`, or else `attr`, which holds anything",
                )));
        }
    };
    Ok(Item { slot: None, wire, is_list, is_optional })
}

/// What an item is in an expression.
fn value_ty(item: Item) -> Ty {
    let one = match item.wire {
        Wire::Varint | Wire::Signed => Ty::Int,
        Wire::Flagged => Ty::Int.optional(),
        Wire::Bool => Ty::Bool,
        Wire::Double => Ty::Float,
        Wire::String => Ty::Str,
        Wire::Type => Ty::Type,
        Wire::Attr => Ty::Attr,
        Wire::OptionalAttr => Ty::Attr.optional(),
    };
    let whole = if item.is_list { one.list() } else { one };
    if item.is_optional { whole.content().clone().optional() } else { whole }
}

/// An item that is no list holds a list of one, or of none if it can be absent.
fn holds(item: Item, storage: &Storage) -> bool {
    match *storage {
        _ if item.is_attr() => true,
        Storage::Array(ref element) => holds_one(item.wire, element),
        Storage::DenseArray(_) if matches!(item.wire, Wire::Attr | Wire::OptionalAttr) => false,
        Storage::DenseArray(ty) if ty.is_float() => holds_one(item.wire, &Storage::Float(ty)),
        Storage::DenseArray(ty) => holds_one(item.wire, &Storage::Int(ty)),
        _ => !item.is_list && holds_one(item.wire, storage),
    }
}

fn holds_one(wire: Wire, storage: &Storage) -> bool {
    let is_number = matches!(wire, Wire::Varint | Wire::Signed | Wire::Flagged);
    match *storage {
        _ if matches!(wire, Wire::Attr | Wire::OptionalAttr) => true,
        Storage::Unit | Storage::Bool | Storage::Flag | Storage::Int(Type::I1) => {
            is_number || wire == Wire::Bool
        }
        Storage::Int(ty) => is_number && ty.width() <= Some(64),
        Storage::Enum(_) => is_number,
        Storage::Float(ty) => wire == Wire::Double && ty.width() <= Some(64),
        Storage::String => wire == Wire::String,
        Storage::Type => wire == Wire::Type,
        _ => false,
    }
}
