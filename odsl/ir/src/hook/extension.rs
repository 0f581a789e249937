//! Runs the code of extensions: the methods of types and attributes, what dialects add to the ops
//! of others, and the hooks of dialects.

use smallvec::SmallVec;

use super::{Call, Cx, Method};
use crate::base::bail;
use crate::base::key::{Key, KeyId};
use crate::context::dialect::extension::{Extended, Extension, UNKNOWN_OP, Upcalls};
use crate::{Attr, Context, Datum, Diagnostic, NamedAttr, Op, OpKind, Result, Type};

/// Runs a method of an extension. What it is called on is the first argument.
pub type ExtensionHook = fn(&Cx<'_>, Call<'_>) -> Result<Datum>;

/// The methods of one extension.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Methods(pub(crate) &'static [Method<ExtensionHook>]);

// The methods that the runtime itself calls. Those of definitions have no spaces in their names.
static APPLIES: Key = Key::new("is extended");
pub(crate) static RULES: Key = Key::new("verify fields");
pub(crate) static REGION_RULES: Key = Key::new("verify regions");
pub(crate) static SYMBOL_RULES: Key = Key::new("verify symbols");
pub(crate) static REWRITES: Key = Key::new("rewrite canonically");

pub(crate) const UPCALLS: Upcalls = Upcalls {
    verify_type: |ctx, ty| {
        check_new(ctx, ty.into())
            .map_err(|error| error.prefixed(&format!("'{}' ", ty.display(ctx))))
    },
    verify_attr: |ctx, attr| {
        check_new(ctx, attr.into())
            .map_err(|error| error.prefixed(&format!("'{}' ", attr.display(ctx))))
    },
    layout_map: |ctx, layout, shape| {
        static MAP_FOR: Key = Key::new("map_for");
        match ask_about_type(ctx, layout, &MAP_FOR, &[shape.into()])? {
            Datum::Map(map) => Ok(map),
            _ => bail!("the layout {} gives no map", layout.display(ctx)),
        }
    },
    verify_tensor: |ctx, encoding, shape, element| {
        static VERIFY_TENSOR: Key = Key::new("verify_tensor");
        ask_about_type(ctx, encoding, &VERIFY_TENSOR, &[shape.into(), element.into()]).map(drop)
    },
};

/// What the text of `attr` stands for: itself, unless it is a `Spelling`.
pub(crate) fn meant_by(ctx: &Context, attr: Attr) -> Result<Attr> {
    static SPELLING: Key = Key::new("Spelling");
    static MEANT: Key = Key::new("meant");
    if !attr.as_parametric(ctx).is_some_and(|it| it.lists(ctx, &SPELLING)) {
        return Ok(attr);
    }
    match ask_about_type(ctx, attr, &MEANT, &[])? {
        Datum::Attr(meant) => Ok(meant),
        _ => bail!("{} stands for no attribute", attr.display(ctx)),
    }
}

fn check_new(ctx: &Context, subject: Datum) -> Result<()> {
    check_rules(&Cx::new(ctx), &subject, &RULES)
}

fn ask_about_type(ctx: &Context, attr: Attr, method: &Key, arguments: &[Datum]) -> Result<Datum> {
    call(&Cx::new(ctx), &attr.into(), method, arguments)
        .map_err(|error| error.prefixed(&format!("'{}' ", attr.display(ctx))))
}

/// The extensions that name the definition of `subject`, and those that have a pattern.
fn candidates<'a>(cx: &Cx<'a>, subject: &Datum) -> Result<[&'a [Extension]; 2]> {
    let ctx = cx.context();
    let targets = match *subject {
        Datum::Op(op) => [op.info(cx.ir()?).map(|info| Extended::Op(info.key)), None],
        Datum::Type(ty) => {
            [ty.as_parametric(ctx).map(|it| it.as_extended(ctx)), Some(Extended::Types)]
        }
        Datum::Attr(attr) => {
            [attr.as_parametric(ctx).map(|it| it.as_extended(ctx)), Some(Extended::Attrs)]
        }
        _ => [None; 2],
    };
    Ok(targets.map(|target| target.map_or(&[][..], |target| ctx.extensions.of(target))))
}

/// The first extension of `subject` that is `wanted`.
fn find<'a>(
    cx: &Cx<'a>,
    subject: &Datum,
    wanted: impl Fn(&Extension) -> bool,
) -> Result<Option<&'a Extension>> {
    for extension in candidates(cx, subject)?.into_iter().flatten().filter(|it| wanted(it)) {
        if run(cx, extension, &APPLIES, subject, &[])? != Some(Datum::Bool(false)) {
            return Ok(Some(extension));
        }
    }
    Ok(None)
}

/// `None` if the extension has no such method.
pub(super) fn run(
    cx: &Cx<'_>,
    extension: &Extension,
    name: &Key,
    subject: &Datum,
    arguments: &[Datum],
) -> Result<Option<Datum>> {
    let all = || [subject].into_iter().chain(arguments).cloned().collect();
    run_with(cx, extension, name, all)
}

fn run_with(
    cx: &Cx<'_>,
    extension: &Extension,
    name: &Key,
    arguments: impl FnOnce() -> SmallVec<[Datum; 4]>,
) -> Result<Option<Datum>> {
    Bound::new(cx.context(), extension, name).map(|bound| bound.call(cx, &arguments())).transpose()
}

/// One method of one extension, for those who call it often.
#[derive(Clone, Copy)]
pub(crate) struct Bound<'c> {
    pub(crate) extension: &'c Extension,
    method: &'static Method<ExtensionHook>,
    position: usize,
}

impl<'c> Bound<'c> {
    /// `None` if the extension has no such method.
    #[inline]
    pub(crate) fn new(ctx: &Context, extension: &'c Extension, name: &Key) -> Option<Self> {
        let position = extension.methods.iter().position(|&it| it == name.id())?;
        Some(Self {
            extension,
            method: &ctx.table::<Methods>()[extension.row].0[position],
            position,
        })
    }

    pub(super) fn call(self, cx: &Cx<'_>, arguments: &[Datum]) -> Result<Datum> {
        cx.recurse(|| self.call_outermost(cx, arguments))
    }

    /// The same from outside any hook, where no recursion can be under way.
    #[inline]
    pub(crate) fn call_outermost(self, cx: &Cx<'_>, arguments: &[Datum]) -> Result<Datum> {
        let payload = self.extension.payload.as_ref().map(|(payload, index)| (&**payload, *index));
        (self.method.run)(cx, Call { payload, ..self.method.call(self.position, arguments)? })
    }
}

/// Calls the method that some extension gives to `subject`.
pub(super) fn call(cx: &Cx<'_>, subject: &Datum, name: &Key, arguments: &[Datum]) -> Result<Datum> {
    let found = find(cx, subject, |it| it.methods.contains(&name.id()))?;
    let result = found.map(|extension| run(cx, extension, name, subject, arguments)).transpose()?;
    result.flatten().ok_or_else(|| Diagnostic::error(format!("has no method '{}'", name.text())))
}

/// Calls a method of a definition, with just these arguments.
pub(crate) fn call_static(
    cx: &Cx<'_>,
    target: Extended<KeyId>,
    name: &Key,
    arguments: &[Datum],
) -> Result<Datum> {
    for extension in cx.context().extensions.of(target) {
        if let Some(result) = run_with(cx, extension, name, || arguments.into())? {
            return Ok(result);
        }
    }
    bail!("has no method '{}'", name.text())
}

/// Whether some extension gives a trait to `subject`.
fn gives(cx: &Cx<'_>, subject: Datum, name: KeyId) -> Result<bool> {
    Ok(find(cx, &subject, |it| it.traits.contains(&name))?.is_some())
}

pub(crate) fn type_has_trait(cx: &Cx<'_>, ty: Type, name: &Key) -> Result<bool> {
    let ctx = cx.context();
    Ok(ty.as_parametric(ctx).is_some_and(|it| it.lists(ctx, name))
        || gives(cx, ty.into(), name.id())?)
}

pub(crate) fn attr_has_trait(cx: &Cx<'_>, attr: Attr, name: &Key) -> Result<bool> {
    let ctx = cx.context();
    Ok(attr.as_parametric(ctx).is_some_and(|it| it.lists(ctx, name))
        || gives(cx, attr.into(), name.id())?)
}

/// Checks the `rules` that extensions add to the definition of `subject`.
pub(crate) fn check_rules(cx: &Cx<'_>, subject: &Datum, rules: &Key) -> Result<()> {
    let [named, _] = candidates(cx, subject)?;
    named.iter().try_for_each(|extension| run(cx, extension, rules, subject, &[]).map(drop))
}

/// Hands each entry of `dictionary` to the `hook` of the dialect that its name starts with, after
/// the op that holds it and any `position`.
pub(crate) fn check_entries(
    cx: &Cx<'_>,
    hook: &Key,
    holder: Op,
    position: Option<i64>,
    dictionary: Attr,
) -> Result<()> {
    let ctx = cx.context();
    for &NamedAttr { name, value } in dictionary.as_dictionary(ctx).unwrap_or_default() {
        let name = name.as_hook_text(ctx);
        let Some((dialect, _)) = name.split_once('.') else { continue };
        let extensions = ctx.extensions.of_dialect(dialect);
        if extensions.is_empty() {
            continue;
        }
        let arguments: SmallVec<[Datum; 3]> =
            position.map(Datum::Int).into_iter().chain([name.into(), value.into()]).collect();
        for extension in extensions {
            run(cx, extension, hook, &holder.into(), &arguments)?;
        }
    }
    Ok(())
}

/// Hands an unregistered op to the dialect that its name starts with.
pub(crate) fn check_unknown(cx: &Cx<'_>, op: Op) -> Result<()> {
    let dialect = op.name(cx.ir()?).split('.').next().unwrap_or_default();
    let mut extensions = cx.context().extensions.of_dialect(dialect).iter();
    extensions.try_for_each(|extension| run(cx, extension, &UNKNOWN_OP, &op.into(), &[]).map(drop))
}

/// The extensions that have `method` for one kind of op. Those that name it come first, and among
/// equals those of the modules that are `preferred`.
pub(crate) fn serving<'c>(
    ctx: &'c Context,
    kind: OpKind,
    method: &Key,
    preferred: impl Fn(&str) -> bool,
) -> Vec<Bound<'c>> {
    let Some(info) = kind.info(ctx) else { return Vec::new() };
    let named = ctx.extensions.of(Extended::Op(info.key)).iter().map(|it| (0, it));
    let of_traits =
        ctx.extensions.of_traits().filter(|it| info.lists(ctx, it.0)).map(|it| (1, it.1));
    let of_dialect = ctx.extensions.of_dialect(kind.dialect(ctx)).iter().map(|it| (2, it));
    let all = named.chain(of_traits).chain(of_dialect);
    let bind = |(breadth, it)| Some((breadth, Bound::new(ctx, it, method)?));
    let mut found: Vec<_> = all.filter_map(bind).collect();
    // The order in which dialects were registered must not matter.
    found.sort_by_key(|&(breadth, Bound { extension: it, .. })| {
        (breadth, !preferred(it.dialect), it.dialect, it.row)
    });
    found.into_iter().map(|it| it.1).collect()
}
