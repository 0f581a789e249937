//! Calls of an op's methods and named builders, through their tables.

use std::any::Any;

use super::{Behavior, Cx, extension};
use crate::base::bail;
use crate::base::key::{Key, KeyId};
use crate::base::wording::counted;
use crate::ir::Draft;
use crate::{Datum, Ir, Op, Result};

/// A row in an op's table of methods, or of named builders.
#[derive(Clone, Copy, Debug)]
pub struct Method<Hook> {
    name: &'static str,
    params: usize,
    pub(super) run: Hook,
}

/// One call of a [`Method`].
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// Where the method stands in its table, for a hook that serves several.
    pub position: usize,
    /// As many as the method takes.
    pub arguments: &'a [Datum],
    /// For an extension, what its dialect was registered with, and its position in that dialect.
    pub payload: Option<(&'a (dyn Any + Send + Sync), usize)>,
}

impl<Hook> Method<Hook> {
    /// A method that takes `params` arguments.
    pub const fn new(name: &'static str, params: usize, run: Hook) -> Self {
        Self { name, params, run }
    }

    pub(crate) fn id(&self) -> KeyId {
        Key::intern(self.name).id()
    }

    #[inline]
    pub(super) fn call<'a>(&self, position: usize, arguments: &'a [Datum]) -> Result<Call<'a>> {
        if arguments.len() != self.params {
            let expected = counted(self.params, "argument");
            bail!("expects {expected}, but is given {}", arguments.len());
        }
        Ok(Call { position, arguments, payload: None })
    }
}

impl Op {
    /// Calls a method that the op, or one of its interfaces, defines.
    ///
    /// # Errors
    /// If there is no such method, the arguments do not fit it, or it fails.
    pub fn call(self, ir: &Ir<'_>, method: &str, arguments: &[Datum]) -> Result<Datum> {
        call_method(&Cx::with_ir(ir), self.into(), Key::intern(method), arguments)
    }
}

/// Calls the method `name` of an op, a type or an attribute.
pub fn call_method(cx: &Cx<'_>, subject: Datum, name: &Key, arguments: &[Datum]) -> Result<Datum> {
    let Datum::Op(op) = subject else { return extension::call(cx, &subject, name, arguments) };
    let ir = cx.ir()?;
    cx.spend(1)?;
    let result = match op
        .info(ir)
        .and_then(|info| info.methods.iter().position(|&it| it == name.id()))
    {
        None => extension::call(cx, &subject, name, arguments),
        Some(position) => {
            let method = &Behavior::of(cx.context(), op.kind(ir)).methods[position];
            cx.in_method(name.text(), || (method.run)(cx, op, method.call(position, arguments)?))
        }
    };
    result.map_err(|error| op.blame(ir, error))
}

/// Fills in `draft` through the builder that its op calls `name`.
pub(crate) fn run_builder(
    cx: &Cx<'_>,
    draft: &mut Draft,
    name: &str,
    arguments: &[Datum],
) -> Result<()> {
    let builders = Behavior::of(cx.context(), draft.kind()).builders;
    match builders.iter().enumerate().find(|(_, builder)| builder.name == name) {
        Some((position, builder)) => (builder.run)(cx, draft, builder.call(position, arguments)?),
        None => bail!("has no builder '{name}'"),
    }
}
