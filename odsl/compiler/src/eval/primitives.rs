//! Calls into the runtime: one small function for each row of the table of primitives.

use odsl_ir::__private::v1::{Body, Cx, EnumDef, Operand, Storage, Term};
use odsl_ir::{AffineExpr, AffineMap, Attr, Block, Op, Region, Result, Type, Value};

use super::machine::{Ambient, Program};
use super::value::{List, Native, Val, ill_typed, with_items};
use crate::model::plan::Expr;
use crate::model::primitive::with_primitives;

type Call = for<'a> fn(Program<'a>, &'a Cx<'a>, &mut Ambient, &[Val<'a>]) -> Result<Val<'a>>;

/// The Rust type of a sort, where `$generic` stands for `T`.
macro_rules! native {
    ($generic:ty, [$item:tt]) => { &[native!($generic, $item)] };
    ($generic:ty, {$content:tt}) => { Option<native!($generic, $content)> };
    ($generic:ty, ($($member:tt),*)) => { ($(native!($generic, $member)),*) };
    ($generic:ty, T) => { $generic };
    ($generic:ty, U) => { Val<'_> };
    ($generic:ty, Bool) => { bool };
    ($generic:ty, Int) => { i64 };
    ($generic:ty, Float) => { f64 };
    ($generic:ty, Str) => { &str };
    ($generic:ty, Map) => { AffineMap };
    ($generic:ty, Affine) => { AffineExpr };
    ($generic:ty, $handle:ident) => { $handle };
}

macro_rules! argument {
    ($program:ident, $cx:ident, $val:expr, $generic:ty, Test) => {
        &test($program, $val)
    };
    ($program:ident, $cx:ident, $val:expr, $generic:ty, Storage) => {
        storage($program, $val)
    };
    ($program:ident, $cx:ident, $val:expr, $generic:ty, Enum) => {
        enum_def($program, $val)
    };
    ($program:ident, $cx:ident, $val:expr, $generic:ty, $sort:tt) => {
        <native!($generic, $sort) as Native>::from_val($cx, $val)
    };
}

/// A receiver or an ambient argument.
macro_rules! handed {
    ($cx:ident, $ambient:ident, cx) => {
        $cx
    };
    ($cx:ident, $ambient:ident, $name:ident) => {
        $ambient.$name()
    };
}

macro_rules! finish {
    ($cx:ident, $call:expr, try) => {
        Ok(Native::into_val($call?, $cx))
    };
    ($cx:ident, $call:expr, $result:tt) => {
        Ok(Native::into_val($call, $cx))
    };
}

/// The body of the function for one row.
macro_rules! invoke {
    // A function of any list takes it as it is stored, so that `len` and indexing stay cheap.
    ($program:ident, $cx:ident, $ambient:ident, $args:ident,
        cx.$method:ident[]([T] $(, $param:tt)*) -> $result:tt) => {
        with_items!($args.next().list(), |items| {
            finish!($cx, $cx.$method(items $(, argument!($program, $cx, $args.next(), _, $param))*), $result)
        })
    };
    // Both are borrowed from the one ambient state.
    ($program:ident, $cx:ident, $ambient:ident, $args:ident,
        op_parser.$method:ident[draft]($($param:tt),*) -> $result:tt) => {{
        let Ambient::ParseOp(parser, draft) = $ambient else { ill_typed() };
        finish!($cx, parser.$method(draft, $(argument!($program, $cx, $args.next(), Val, $param)),*), $result)
    }};
    // Most of them only read, and verifiers have nothing else.
    ($program:ident, $cx:ident, $ambient:ident, $args:ident,
        params.set[]($($param:tt),*) -> $result:tt) => {
        invoke!($program, $cx, $ambient, $args, params_mut.set[]($($param),*) -> $result)
    };
    ($program:ident, $cx:ident, $ambient:ident, $args:ident,
        $receiver:ident.$method:ident[$($first:ident)?]($($param:tt),*) -> $result:tt) => {
        finish!(
            $cx,
            handed!($cx, $ambient, $receiver).$method(
                $(handed!($cx, $ambient, $first),)?
                $(argument!($program, $cx, $args.next(), Val, $param)),*
            ),
            $result
        )
    };
}

macro_rules! calls {
    ($(
        $(#[doc = $docs:literal])?
        $variant:ident $($name:literal)? $receiver:ident.$method:ident $([$first:ident])?
        ($($param:tt),*) -> $result:tt $($second:ident)? $([$($list:tt)*])? $({$($optional:tt)*})?;
    )*) => {
        /// In the order of the primitives.
        #[allow(unused_variables, unused_mut, clippy::unit_arg, reason = "rows use what they need")]
        pub(super) static CALLS: &[Call] = &[$(|program, cx, ambient, args| {
            let mut args = Arguments(args.iter());
            invoke!(program, cx, ambient, args, $receiver.$method[$($first)?]($($param),*) -> $result)
        },)*];
    };
}
with_primitives!(calls);

struct Arguments<'s, 'a>(std::slice::Iter<'s, Val<'a>>);

impl<'a> Arguments<'_, 'a> {
    #[inline]
    fn next(&mut self) -> Val<'a> {
        *self.0.next().unwrap_or_else(|| ill_typed())
    }
}

fn description(val: Val<'_>) -> &Expr {
    let Val::Description(expr) = val else { ill_typed() };
    expr
}

/// The test that a field's type or attribute must pass.
fn test<'a, T>(program: Program<'a>, val: Val<'a>) -> impl Fn(&Cx<'_>, T) -> Result<bool>
where
    T: for<'any> Native<'any>,
{
    let &Expr::Test(test) = description(val) else { ill_typed() };
    let code = &program.model[test].code;
    move |cx, subject| {
        let passes = program.run(cx, code, Ambient::None, &[subject.into_val(cx)])?;
        Ok(bool::from_val(cx, passes))
    }
}

fn storage(program: Program<'_>, val: Val<'_>) -> Storage {
    let Expr::Storage(storage) = description(val) else { ill_typed() };
    program.storages.get(program.model, storage)
}

fn enum_def(program: Program<'_>, val: Val<'_>) -> &'static EnumDef {
    let &Expr::Enum(id) = description(val) else { ill_typed() };
    program.storages.enum_def(program.model, id)
}
