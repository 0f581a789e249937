//! Calls between definitions, and between definitions and Rust.

use std::convert::Infallible;
use std::iter::Copied;
use std::slice::Iter;

use super::convert::FromDatum;
use crate::diagnostic::bail;
use crate::support::cx::Cx;
use crate::support::show::Show;
use crate::wording::counted;
use crate::{Datum, Diagnostic, Ir, Op, Result, stack};

/// How deep methods may call each other through ops of unknown kind. The checker rules out every
/// other recursion, but this one depends on the IR.
const MAX_METHOD_DEPTH: u32 = 64;

/// A list that a hook builds an item at a time.
pub type Gather<T> = smallvec::SmallVec<[T; 4]>;

/// Calls a method from Rust.
pub fn call<T>(ir: &Ir<'_>, op: Op, method: &str, arguments: &[Datum]) -> Result<T>
where
    T: for<'a> FromDatum<'a>,
{
    let cx = Cx::with_ir(ir);
    let result = cx.call_method(op, method, arguments)?;
    T::from_datum(&cx, &result).map_err(|error| op.blame(ir, error))
}

impl Cx<'_> {
    /// The items of a list, charged to the budget.
    #[inline]
    pub fn each<'a, T: Copy>(&self, items: &'a [T]) -> Result<Copied<Iter<'a, T>>> {
        self.spend(items.len())?;
        Ok(items.iter().copied())
    }

    /// The failure of a rule that is about another op.
    #[cold]
    pub fn error_at(&self, message: &str, op: Op) -> Diagnostic {
        let error = self.error(message);
        if let Some(ir) = self.ir { op.blame(ir, error) } else { error }
    }

    /// Fails with `template`, in which each `{}` stands for the next of `values`.
    #[cold]
    pub fn fail(&self, template: &str, values: &[&dyn Show]) -> Result<Infallible> {
        Err(self.error(&self.fill(template, values)))
    }

    /// Like [`Cx::fail`], about another op.
    #[cold]
    pub fn fail_at(&self, template: &str, values: &[&dyn Show], op: Op) -> Result<Infallible> {
        Err(self.error_at(&self.fill(template, values), op))
    }

    fn fill(&self, template: &str, values: &[&dyn Show]) -> String {
        let (mut message, mut values) = (String::new(), values.iter());
        for text in template.split("{}") {
            message.push_str(text);
            values.next().inspect(|value| value.show(self, &mut message));
        }
        message
    }

    /// Calls a method through the hook of `op`.
    pub fn call_method(&self, op: Op, method: &str, arguments: &[Datum]) -> Result<Datum> {
        let (ir, depth) = (self.ir()?, self.method_depth.get());
        self.spend(1)?;
        let result = match op.info(ir).and_then(|info| info.def.call) {
            None => Err(self.no_method(method)),
            Some(_) if depth == MAX_METHOD_DEPTH => Err(Diagnostic::error(format!(
                "calls methods more than {MAX_METHOD_DEPTH} deep, the last being '{method}'"
            ))),
            Some(hook) => {
                self.method_depth.set(depth + 1);
                let result = stack::ensure(|| hook(self, op, method, arguments));
                self.method_depth.set(depth);
                result
            }
        };
        result.map_err(|error| op.blame(ir, error))
    }

    /// Like [`Cx::call_method`], with a typed result.
    pub fn call<'a, T: FromDatum<'a>>(&'a self, op: Op, method: &str, args: &[Datum]) -> Result<T> {
        T::from_datum(self, &self.call_method(op, method, args)?)
    }

    /// The arguments of a method or a named builder, which must be `N`.
    pub(super) fn unpack<'a, const N: usize>(
        &self,
        arguments: &'a [Datum],
    ) -> Result<&'a [Datum; N]> {
        arguments.try_into().map_err(|_| self.wrong_count(arguments, N))
    }

    /// Fails unless there are `count` arguments.
    pub fn count_arguments(&self, arguments: &[Datum], count: usize) -> Result<()> {
        if arguments.len() == count { Ok(()) } else { Err(self.wrong_count(arguments, count)) }
    }

    /// What a hook says of arguments that are not `count` in number.
    #[cold]
    pub fn wrong_count(&self, arguments: &[Datum], count: usize) -> Diagnostic {
        let expected = counted(count, "argument");
        Diagnostic::error(format!("expects {expected}, but is given {}", arguments.len()))
    }

    /// One argument, as the type that its parameter has.
    pub fn argument<'a, T: FromDatum<'a>>(&'a self, argument: &Datum) -> Result<T> {
        T::from_datum(self, argument)
    }

    /// The items of a list.
    pub fn datum_items<'d>(&self, datum: &'d Datum) -> Result<&'d [Datum]> {
        let Datum::List(items) = datum else { return Err(unexpected("a list", datum)) };
        Ok(items)
    }

    /// The members of a tuple, which travels as a list.
    pub fn datum_members<'d>(&self, datum: &'d Datum, count: usize) -> Result<&'d [Datum]> {
        let members = self.datum_items(datum)?;
        if members.len() != count {
            bail!("expects a list of {}, but is given {}", counted(count, "item"), members.len());
        }
        Ok(members)
    }

    /// What a `call` hook says of a name that it does not know.
    #[cold]
    pub fn no_method(&self, name: &str) -> Diagnostic {
        Diagnostic::error(format!("has no method '{name}'"))
    }

    /// What a `build` hook says of a name that it does not know.
    #[cold]
    pub fn no_builder(&self, name: &str) -> Diagnostic {
        Diagnostic::error(format!("has no builder '{name}'"))
    }
}

#[cold]
pub(super) fn unexpected(expected: &str, found: &Datum) -> Diagnostic {
    let found = match found {
        Datum::Absent => "nothing",
        Datum::Bool(_) => "a truth value",
        Datum::Int(_) => "an integer",
        Datum::Float(_) => "a float",
        Datum::Str(_) => "a string",
        Datum::Type(_) => "a type",
        Datum::Attr(_) => "an attribute",
        Datum::Map(_) => "an affine map",
        Datum::Affine(_) => "an affine expression",
        Datum::Value(_) => "a value",
        Datum::Op(_) => "an op",
        Datum::Block(_) => "a block",
        Datum::Region(_) => "a region",
        Datum::List(_) => "a list",
    };
    Diagnostic::error(format!("expects {expected}, but is given {found}"))
}
