//! Asks a declared pass what its clauses say of ops and types.

use super::Cx;
use super::extension::{Bound, serving};
use crate::base::intern::FastMap;
use crate::base::key::Key;
use crate::context::dialect::extension::Extended;
use crate::context::dialect::pass::{Duty, PassDef};
use crate::context::dialect::{KindMap, dialect_of};
use crate::{Context, Datum, Diagnostic, Op, OpKind, Result, Type};

const REFUSAL: &str = "cannot convert the type";

/// A declared pass, with a value for each of its options.
#[derive(Clone, Debug)]
pub(crate) struct Chosen {
    pub(crate) def: &'static PassDef,
    pub(crate) options: Vec<Datum>,
}

/// What is known of a pass while it runs.
#[derive(Debug)]
pub(crate) struct Running {
    pub(crate) chosen: Chosen,
    /// Whether it has a `convert`.
    pub(crate) converts: bool,
    types: FastMap<Type, Type>,
    sources: KindMap<bool>,
}

/// The clauses with one duty that name one kind of op.
pub(crate) struct Clauses<'c>(pub(crate) Vec<Bound<'c>>);

impl PassDef {
    /// Whether it says what must go or how types change, and is no mere set of rules.
    pub(crate) fn is_lowering(&self, ctx: &Context) -> bool {
        [Duty::Convert, Duty::Illegal].iter().any(|it| ctx.extensions.has_any(it.method(self.name)))
    }

    /// Those for one kind of op. What joins a pass comes first, so that it can override.
    pub(crate) fn clauses<'c>(&self, ctx: &'c Context, kind: OpKind, duty: Duty) -> Clauses<'c> {
        let mut extensions =
            serving(ctx, kind, duty.method(self.name), |module| module != self.module());
        // No pass could do without modules and casts.
        if dialect_of(kind.name(ctx)) != "builtin" {
            extensions.extend(self.general(ctx, duty).0);
        }
        Clauses(extensions)
    }

    /// Those that name no op.
    fn general<'c>(&self, ctx: &'c Context, duty: Duty) -> Clauses<'c> {
        let method = duty.method(self.name);
        let all = ctx.extensions.of(Extended::Pass(Key::intern(self.name).id())).iter();
        let mut found: Vec<_> = all.filter_map(|it| Bound::new(ctx, it, method)).collect();
        found.sort_by_key(|Bound { extension: it, .. }| {
            (it.dialect == self.module(), it.dialect, it.row)
        });
        Clauses(found)
    }
}

impl Clauses<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any holds for `op`.
    pub(crate) fn hold(&self, cx: &Cx<'_>, op: Op) -> Result<bool> {
        Ok(self.first_answer(cx, op.into())?.is_some())
    }

    /// The first that is neither absent nor false.
    fn first_answer(&self, cx: &Cx<'_>, subject: Datum) -> Result<Option<Datum>> {
        for clause in &self.0 {
            match clause.call(cx, std::slice::from_ref(&subject))? {
                Datum::Absent | Datum::Bool(false) => {}
                answer => return Ok(Some(answer)),
            }
        }
        Ok(None)
    }
}

impl Running {
    pub(crate) fn new(ctx: &Context, chosen: Chosen) -> Self {
        let converts = !chosen.def.general(ctx, Duty::Convert).is_empty();
        Self { chosen, converts, types: FastMap::default(), sources: KindMap::default() }
    }

    /// Whether the pass is there to take such ops away, so that they are built on unconverted values.
    pub(crate) fn is_source(&mut self, ctx: &Context, kind: OpKind) -> bool {
        let is_named = |duty| !self.chosen.def.clauses(ctx, kind, duty).is_empty();
        *self.sources.get_or_insert_with(kind, || is_named(Duty::Illegal) && !is_named(Duty::Legal))
    }
}

impl Chosen {
    /// Runs the `require`s of the pass.
    pub(crate) fn check_options(&self, ctx: &Context) -> Result<()> {
        let cx = Cx::new(ctx);
        cx.search().pass = Some(Running::new(ctx, self.clone()));
        let checked = self.def.general(ctx, Duty::Require).first_answer(&cx, Type::NONE.into());
        checked.map(drop).map_err(|error| error.prefixed("its options are wrong: "))
    }
}

/// What the first `convert` that matches makes of a type. Any other type stays as it is.
pub(crate) fn convert_type(cx: &Cx<'_>, ty: Type) -> Result<Type> {
    let def = match cx.search().pass.as_ref().filter(|pass| pass.converts) {
        None => return Ok(ty),
        Some(pass) => match pass.types.get(&ty) {
            Some(&known) => return Ok(known),
            None => pass.chosen.def,
        },
    };
    let ctx = cx.context();
    let answer = def.general(ctx, Duty::Convert).first_answer(cx, ty.into());
    // Of types inside each other, the innermost is to blame.
    let blame = |error: Diagnostic| match error.message().starts_with(REFUSAL) {
        true => error,
        false => error.prefixed(&format!("{REFUSAL} {}: ", ty.display(ctx))),
    };
    let converted = match answer.map_err(blame)? {
        Some(Datum::Type(converted)) => converted,
        _ => ty,
    };
    cx.search().pass.as_mut().map(|pass| pass.types.insert(ty, converted));
    Ok(converted)
}
