//! Calls of an op's methods and named builders, through their tables.

use super::{Behavior, Cx};
use crate::base::key::{Key, KeyId};
use crate::base::wording::counted;
use crate::base::{bail, stack};
use crate::ir::Draft;
use crate::{Datum, Diagnostic, Ir, Op, Result};

/// How deep methods may call each other through ops of unknown kind. The checker rules out every
/// other recursion, but this one depends on the IR.
const MAX_METHOD_DEPTH: u32 = 64;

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
    let (ir, depth) = (cx.ir()?, cx.method_depth.get());
    cx.spend(1)?;
    let result = match position {
        None => Err(Diagnostic::error(format!("has no method '{name}'"))),
        Some(_) if depth == MAX_METHOD_DEPTH => Err(Diagnostic::error(format!(
            "calls methods more than {MAX_METHOD_DEPTH} deep, the last being '{name}'"
        ))),
        Some(position) => {
            let method = &Behavior::of(cx.context(), op.kind(ir)).methods[position];
            cx.method_depth.set(depth + 1);
            let result = stack::ensure(|| (method.run)(cx, op, method.call(position, arguments)?));
            cx.method_depth.set(depth);
            result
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
