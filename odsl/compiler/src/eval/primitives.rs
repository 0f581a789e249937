//! Calls into the runtime: one small function for each row of the table of primitives.

use odsl_ir::__private::{
    ApFloat, BigInt, Body, EnumDef, Key, Label, Operand, Storage, Term, affine, attrs, blocks,
    bodies, constants, conversions, exact, fields, ints, lists, locations, maps, meanings,
    neighbors, numbers, ops, replay, rewrites, show, strings, types,
};
use odsl_ir::{AffineExpr, AffineMap, Attr, Block, Op, Region, Result, Type, Value};

use super::machine::{Ambient, Frame, Program};
use super::value::{List, Native, Val, ill_typed, with_items};
use crate::model::FunctionId;
use crate::model::plan::Expr;
use crate::model::primitive::with_primitives;

/// Evaluates the arguments, each straight to the type that the primitive takes, and calls it.
type Call = for<'a> fn(&mut Frame<'a, '_, '_, '_, '_>, &'a [Expr]) -> Result<Val<'a>>;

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
    ($generic:ty, BigInt) => { BigInt<'_> };
    ($generic:ty, Str) => { &str };
    ($generic:ty, Map) => { AffineMap };
    ($generic:ty, Affine) => { AffineExpr };
    ($generic:ty, $handle:ident) => { $handle };
}

macro_rules! argument {
    ($frame:ident, $expr:expr, $generic:ty, Test) => {
        &$frame.program.test(test_of($expr))
    };
    ($frame:ident, $expr:expr, $generic:ty, Storage) => {
        storage($frame.program, $expr)
    };
    ($frame:ident, $expr:expr, $generic:ty, Enum) => {
        enum_def($frame.program, $expr)
    };
    ($frame:ident, $expr:expr, $generic:ty, Key) => {
        key($expr)
    };
    ($frame:ident, $expr:expr, $generic:ty, $sort:tt) => {
        $frame.eval_as::<native!($generic, $sort)>($expr)?
    };
}

/// A receiver or an ambient argument.
macro_rules! handed {
    ($frame:ident, cx) => {
        $frame.cx
    };
    ($frame:ident, ctx) => {
        $frame.cx.context()
    };
    ($frame:ident, $name:ident) => {
        $frame.ambient.$name()
    };
}

/// Calls a primitive with arguments that are evaluated already.
macro_rules! send {
    ($frame:ident, $topic:ident::$function:ident[$($first:ident)?]($($arg:ident)*)) => {
        $topic::$function($(handed!($frame, $first),)? $($arg),*)
    };
    // Both are borrowed from the one ambient state.
    ($frame:ident, op_parser.$method:ident[draft]($($arg:ident)*)) => {{
        let Ambient::ParseOp(parser, draft) = &mut $frame.ambient else { ill_typed() };
        parser.$method(draft, $($arg),*)
    }};
    // Most of them only read, and verifiers have nothing else.
    ($frame:ident, params.set[]($($arg:ident)*)) => {
        $frame.ambient.params_mut().set($($arg),*)
    };
    ($frame:ident, $receiver:ident.$method:ident[$($first:ident)?]($($arg:ident)*)) => {
        handed!($frame, $receiver).$method($(handed!($frame, $first),)? $($arg),*)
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

/// The body of the function for one row. It binds the arguments one by one, since evaluating
/// them needs the whole frame, and then borrows the receiver from it.
macro_rules! invoke {
    // A function of any list takes it as it is stored, so that `len` and indexing stay cheap.
    ($frame:ident, $cx:ident, $args:ident, lists::$method:ident[$($first:ident)?]() <- ([T] $($param:tt)*) -> $result:tt) => {
        with_items!($frame.eval_as::<Val>($args.next())?.list(), |items| {
            finish!($cx, lists::$method($(handed!($frame, $first),)? items $(, argument!($frame, $args.next(), _, $param))*), $result)
        })
    };
    ($frame:ident, $cx:ident, $args:ident, $owner:ident $joint:tt $method:ident $first:tt
        ($($bound:ident)*) <- ($param:tt $($rest:tt)*) -> $result:tt) => {{
        let arg = argument!($frame, $args.next(), Val, $param);
        invoke!($frame, $cx, $args, $owner $joint $method $first ($($bound)* arg) <- ($($rest)*) -> $result)
    }};
    ($frame:ident, $cx:ident, $args:ident, $owner:ident $joint:tt $method:ident $first:tt
        $bound:tt <- () -> $result:tt) => {
        finish!($cx, send!($frame, $owner $joint $method $first $bound), $result)
    };
}

macro_rules! calls {
    ($(
        $(#[doc = $docs:literal])?
        $variant:ident $($name:literal)? $owner:ident $joint:tt $method:ident $([$first:ident])?
        ($($param:tt),*) -> $result:tt $($second:ident)? $([$($list:tt)*])? $({$($optional:tt)*})? $(($($tuple:tt)*))?;
    )*) => {
        /// In the order of the primitives.
        #[allow(unused_variables, unused_mut, clippy::unit_arg, reason = "rows use what they need")]
        pub(super) static CALLS: &[Call] = &[$(|frame, args| {
            let (cx, mut args) = (frame.cx, Arguments(args.iter()));
            invoke!(frame, cx, args, $owner $joint $method[$($first)?]() <- ($($param)*) -> $result)
        },)*];
    };
}
with_primitives!(calls);

struct Arguments<'a>(std::slice::Iter<'a, Expr>);

impl<'a> Arguments<'a> {
    #[inline]
    fn next(&mut self) -> &'a Expr {
        self.0.next().unwrap_or_else(|| ill_typed())
    }
}

fn test_of(expr: &Expr) -> FunctionId {
    let &Expr::Test(test) = expr else { ill_typed() };
    test
}

fn key(expr: &Expr) -> &'static Key {
    let Expr::Key(key) = expr else { ill_typed() };
    key
}

fn storage(program: Program<'_>, expr: &Expr) -> Storage {
    let Expr::Storage(storage) = expr else { ill_typed() };
    program.storages.get(program.model, storage)
}

fn enum_def(program: Program<'_>, expr: &Expr) -> &'static EnumDef {
    let &Expr::Enum(id) = expr else { ill_typed() };
    program.storages.enum_def(program.model, id)
}
