//! The static tables that describe a dialect and its definitions to the runtime.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::docs::Doc;
use super::names::{self, ident};
use super::scope::{Private, Scope};
use super::snippet::{List, Snippet, snippet};
use super::types;
use super::writer::{Function, Writer};
use crate::model::plan::{Expr, Stmt};
use crate::model::primitive::Primitive;
use crate::model::{
    Arity, Definition, DefinitionId, DefinitionKind, Field, FieldKind, Hooks, Method, Model,
    ModuleId, Storage,
};

/// The description of the dialect, and its `register` function.
pub(super) fn dialect(scope: &Scope, out: &mut Writer) {
    let (model, name) = (scope.model, &scope.model[scope.module].name);
    let description = ident(&names::description(name, "DIALECT"));
    let imports = imported_dialects(model, scope.module).into_iter();
    let imports = imports.map(|(name, it)| snippet!("({name:?}, {})", scope.item(it, "register")));
    out.doc(
        &Doc::new("Registers the dialect, and those that it imports unless their names are taken.")
            .paragraph("# Errors\nIf another dialect has its name."),
    );
    out.function(Function {
        head: "pub fn register".into(),
        params: vec![snippet!("ctx: &mut {}", scope.api("Context"))],
        result: Some(scope.result_of("()")),
        body: List::new(
            snippet!("{}::register(ctx, &{description}, &[", scope.rt()),
            imports,
            "])",
        ),
    });

    let mut calls = Calls::default();
    let kinds = [
        ("ops", DefinitionKind::Op),
        ("types", DefinitionKind::Type),
        ("attributes", DefinitionKind::Attribute),
    ];
    for (method, kind) in kinds {
        let members = model.definitions_of(scope.module, kind);
        calls.list(method, members.map(|id| snippet!("&{}", scope.description(id))));
    }
    calls.list("unused_traits", model.unused_traits(scope.module).map(quoted));
    calls.one("partial", model[scope.module].is_partial.then_some(""));
    calls.one("extension", scope.options.is_extension.then_some(""));
    calls.finish(out, description, scope.hidden("DialectDef"), name);
}

/// The dialects that `module` imports, itself or through libraries, in the order of their names.
fn imported_dialects(model: &Model, module: ModuleId) -> BTreeSet<(&str, ModuleId)> {
    let dialects =
        model.in_sight(module).into_iter().filter(|&it| it != module && !model[it].is_library);
    dialects.map(|it| (model[it].name.as_str(), it)).collect()
}

pub(super) fn op(scope: &Scope, out: &mut Writer, id: DefinitionId) {
    let (op, mut calls) = (&scope.model[id], Calls::default());
    let kinds = [
        ("operands", FieldKind::Operand),
        ("results", FieldKind::Result),
        ("regions", FieldKind::Region),
        ("successors", FieldKind::Successor),
    ];
    for (method, kind) in kinds {
        calls.list(method, op.fields_of(kind).map(|it| group(scope, it)));
    }
    calls.list("attrs", op.fields_of(FieldKind::Attr).map(|it| attr(scope, it)));
    calls.traits(scope, op);
    calls.list("features", op.features.iter().map(quoted));
    calls.one("default_dialect", op.default_dialect.as_ref().map(quoted));
    calls.one("terminator", op.terminator.map(|it| quoted(&scope.model[it].full_name)));
    let model = result_like(scope.model, op);
    calls.one("result_like", model);
    let complete = op.hooks.complete.filter(|_| model.is_none());
    calls.hooks(scope, &op.name, Hooks { complete, ..op.hooks });
    let mut dispatcher = |hook: &str, table: Vec<&Method>, private: fn(_) -> Private| {
        let table = table.iter().map(|it| (it.signature.name.clone(), it.function));
        let name = || format!("{hook} {}", op.name);
        calls.one(hook, (table.len() > 0).then(|| scope.private(private(table.collect()), name)));
    };
    dispatcher("call", op.callable_methods().collect(), Private::Methods);
    dispatcher("build", op.callable_builders().collect(), Private::Builders);
    calls.finish(out, scope.description(id), scope.hidden("OpDef"), &op.full_name);
}

/// The operand whose type the op's one result gets, if its builders infer nothing else.
fn result_like(model: &Model, op: &Definition) -> Option<usize> {
    let is_single = |field: &Field| field.arity == Arity::Single;
    let stmts = &model[op.hooks.complete?].code.stmts;
    let copies_type_of = |operand: &Field| {
        let ty = Primitive::DraftOperandType.on([Expr::index(operand.index)]);
        let copy = Stmt::Do(Primitive::SetResultType.on([Expr::index(0), ty]));
        let is_missing = Expr::Not(Box::new(Primitive::HasResultTypes.on([Expr::index(0)])));
        *stmts == [Stmt::If(is_missing, vec![copy], Vec::new())]
    };
    let mut results = op.fields_of(FieldKind::Result);
    if !results.next().is_some_and(is_single) || results.next().is_some() {
        return None;
    }
    op.fields_of(FieldKind::Operand)
        .find(|it| is_single(it) && copies_type_of(it))
        .map(|it| it.index)
}

pub(super) fn parametric(scope: &Scope, out: &mut Writer, id: DefinitionId) {
    let (defined, mut calls) = (&scope.model[id], Calls::default());
    calls.list("params", defined.fields.iter().map(|it| attr(scope, it)));
    calls.traits(scope, defined);
    calls.one("alias", defined.alias.as_ref().map(quoted));
    calls.hooks(scope, &defined.name, defined.hooks);
    calls.finish(out, scope.description(id), scope.hidden("ParametricDef"), &defined.full_name);
}

/// The calls that fill in a description. Unlike a literal, they let its struct gain fields.
#[derive(Default)]
struct Calls(Vec<List>);

impl Calls {
    /// `.method(argument)`, if there is one.
    fn one(&mut self, method: &str, argument: Option<impl Display>) {
        self.0.extend(argument.map(|argument| snippet!(".{method}({argument})").into()));
    }

    /// `.method(&[items])`, if there are any.
    fn list(&mut self, method: &str, items: impl Iterator<Item = Snippet>) {
        let items: Vec<_> = items.collect();
        if !items.is_empty() {
            self.0.push(List::new(snippet!(".{method}(&["), items, "])"));
        }
    }

    fn traits(&mut self, scope: &Scope, definition: &Definition) {
        self.list("traits", definition.traits.iter().map(|&id| quoted(&scope.model[id].full_name)));
    }

    fn hooks(&mut self, scope: &Scope, name: &str, hooks: Hooks) {
        let all = [
            ("parse", hooks.parse),
            ("print", hooks.print),
            ("replay", hooks.replay),
            ("verify", hooks.verify),
            ("verify_regions", hooks.verify_regions),
            ("verify_symbols", hooks.verify_symbols),
            ("defaults", hooks.defaults),
            ("complete", hooks.complete),
            ("names", hooks.names),
            ("effects", hooks.effects),
        ];
        for (hook, function) in all {
            // A shared function is named after its first user here, not in some other dialect.
            let named = |id| scope.private(Private::Function(id), || format!("{hook} {name}"));
            self.one(hook, function.map(named));
        }
        self.one("rehearsed", hooks.is_rehearsed.then_some(""));
    }

    /// Writes the static `item`, of type `ty`, that describes what is called `name`.
    fn finish(self, out: &mut Writer, item: impl Display, ty: Snippet, name: &str) {
        out.chain(format_args!("static {item}: {ty} = {ty}::new({name:?})"), self.0);
    }
}

fn quoted(text: impl AsRef<str>) -> Snippet {
    snippet!("{:?}", text.as_ref())
}

fn group(scope: &Scope, field: &Field) -> Snippet {
    let (owner, name) = (scope.hidden("FieldDef"), &field.name);
    match &field.arity {
        Arity::Single => snippet!("{owner}::single({name:?})"),
        Arity::Optional => snippet!("{owner}::optional({name:?})"),
        Arity::Variadic => snippet!("{owner}::variadic({name:?})"),
        Arity::Nested(sizes) => snippet!("{owner}::nested({name:?}, {sizes:?})"),
    }
}

fn attr(scope: &Scope, field: &Field) -> Snippet {
    let presence = match (field.arity == Arity::Optional, field.default.is_some()) {
        (false, false) => "required",
        (false, true) => "defaulted",
        (true, false) => "optional",
        (true, true) => "optional_defaulted",
    };
    let (name, storage) = (&field.name, storage(scope, &field.storage));
    snippet!("{}::{presence}({name:?}, {storage})", scope.hidden("AttrDef"))
}

/// The runtime's `Storage`, inside a function.
pub(super) fn storage_value(scope: &Scope, stored: &Storage) -> Snippet {
    let value = storage(scope, stored);
    // The storage of an array's items is a `&'static`.
    if matches!(stored, Storage::Array(_)) { snippet!("const {{ {value} }}") } else { value }
}

/// The runtime's `Storage`, inside a constant.
fn storage(scope: &Scope, stored: &Storage) -> Snippet {
    let typed = |variant, &ty| snippet!("{variant}({})", types::scalar(scope, ty));
    let variant = match stored {
        Storage::Any => "Any".into(),
        Storage::Unit => "Unit".into(),
        Storage::Bool => "Bool".into(),
        Storage::Int(ty) => typed("Int", ty),
        Storage::Float(ty) => typed("Float", ty),
        Storage::String => "String".into(),
        Storage::Symbol => "Symbol".into(),
        Storage::SymbolRef => "SymbolRef".into(),
        Storage::Type => "Type".into(),
        Storage::AffineMap => "AffineMap".into(),
        Storage::Dictionary => "Dictionary".into(),
        Storage::DenseArray(ty) => typed("DenseArray", ty),
        Storage::DenseInts(ty) => typed("DenseInts", ty),
        Storage::Array(item) => snippet!("Array(&{})", storage(scope, item)),
        Storage::Enum(id) => snippet!("Enum({})", scope.enum_def(*id)),
        Storage::Dialect(id) => snippet!("Dialect({:?})", scope.model[*id].full_name),
        Storage::DialectEnum(id, cases) => {
            snippet!("DialectEnum({:?}, {})", scope.model[*id].full_name, scope.enum_def(*cases))
        }
    };
    snippet!("{}::{variant}", scope.hidden("Storage"))
}
