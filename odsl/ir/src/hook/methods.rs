//! Calls of an op's methods and named builders, through their tables.

use super::{Behavior, Cx};
use crate::base::bail;
use crate::base::key::{Key, KeyId};
use crate::base::wording::counted;
use crate::ir::Draft;
use crate::{Datum, Diagnostic, Ir, Op, Result};

/// A row in an op's table of methods, or of named builders.
#[derive(Clone, Copy, Debug)]
pub struct Method<Hook> {
    name: &'static str,
    params: usize,
    run: Hook,
}

/// One call of a [`Method`].
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// Where the method stands in its table, for a hook that serves several.
    pub position: usize,
    /// As many as the method takes.
    pub arguments: &'a [Datum],
}

impl<Hook> Method<Hook> {
    /// A method that takes `params` arguments.
    pub const fn new(name: &'static str, params: usize, run: Hook) -> Self {
        Self { name, params, run }
    }

    pub(crate) fn id(&self) -> KeyId {
        Key::intern(self.name).id()
    }

    fn call<'a>(&self, position: usize, arguments: &'a [Datum]) -> Result<Call<'a>> {
        if arguments.len() != self.params {
            let expected = counted(self.params, "argument");
            bail!("expects {expected}, but is given {}", arguments.len());
        }
        Ok(Call { position, arguments })
    }
}

impl Op {
    /// Calls a method that the op, or one of its interfaces, defines.
    ///
    /// # Errors
    /// If there is no such method, the arguments do not fit it, or it fails.
    pub fn call(self, ir: &Ir<'_>, method: &str, arguments: &[Datum]) -> Result<Datum> {
        let methods = Behavior::of(ir.context(), self.kind(ir)).methods;
        let position = methods.iter().position(|it| it.name == method);
        run_method(&Cx::with_ir(ir), self, method, position, arguments)
    }
}

/// Calls the method `name` of `op`.
pub fn call_method(cx: &Cx<'_>, op: Op, name: &Key, arguments: &[Datum]) -> Result<Datum> {
    let (info, id) = (op.info(cx.ir()?), name.id());
    let position = info.and_then(|info| info.methods.iter().position(|&it| it == id));
    run_method(cx, op, name.text(), position, arguments)
}

fn run_method(
    cx: &Cx<'_>,
    op: Op,
    name: &str,
    position: Option<usize>,
    arguments: &[Datum],
) -> Result<Datum> {
    let ir = cx.ir()?;
    cx.spend(1)?;
    let result = match position {
        None => Err(Diagnostic::error(format!("has no method '{name}'"))),
        Some(position) => {
            let method = &Behavior::of(cx.context(), op.kind(ir)).methods[position];
            cx.in_method(name, || (method.run)(cx, op, method.call(position, arguments)?))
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
