//! Walks the statements and expressions of a plan.

use std::cmp::Ordering;

use odsl_ir::__private::{
    Cx, Draft, Effects, Key, Names, OpParser, OpPrinter, Params, Parser, Printer, Show,
    call_method, lists, rewrites, show,
};
use odsl_ir::{Datum, Diagnostic, Result};
use smallvec::SmallVec;

use super::describe::Storages;
use super::primitives::CALLS;
use super::steps;
use super::unit::LazyCode;
use super::value::{List, Native, Val, ill_typed};
use crate::model::plan::{Code, Comparison, Each, Expr, LocalId, Step, Stmt};
use crate::model::{ExternId, FunctionId, Model, Ty};

/// What plans refer to.
#[derive(Clone, Copy)]
pub(super) struct Program<'a> {
    pub(super) model: &'a Model,
    pub(super) storages: &'a Storages,
    pub(super) lazy_code: Option<&'a LazyCode>,
}

impl<'a> Program<'a> {
    #[inline]
    pub(super) fn code(self, id: FunctionId) -> &'a Code {
        self.lazy_code.map_or_else(|| &self.model[id].code, |lazy| lazy.get(id))
    }

    #[inline]
    pub(super) fn run(
        self,
        cx: &'a Cx<'a>,
        code: &'a Code,
        ambient: Ambient<'_, '_, '_>,
        args: &[Val<'a>],
    ) -> Result<Val<'a>> {
        with_locals(code, |locals| {
            locals.iter_mut().zip(args).for_each(|(local, &arg)| *local = arg);
            Frame { program: self, cx, ambient, locals, gathered: Vec::new() }.run(code)
        })
    }

    /// The test that a field's type or attribute must pass.
    #[inline]
    pub(super) fn test<T>(self, id: FunctionId) -> impl Fn(&Cx<'_>, T) -> Result<bool> + use<'a, T>
    where
        T: for<'any> Native<'any>,
    {
        let code = self.code(id);
        move |cx, subject| {
            let program: Program<'_> = self;
            Ok(bool::from_val(cx, program.run(cx, code, Ambient::None, &[subject.into_val(cx)])?))
        }
    }
}

/// Calls `body` with room for the locals of `code`, which is on the stack unless they are many.
#[inline]
fn with_locals<'a, T>(code: &Code, body: impl FnOnce(&mut [Val<'a>]) -> T) -> T {
    let (mut few, mut some, mut many);
    body(match code.locals.len() {
        0..=6 => {
            few = [Val::Unit; 6];
            &mut few
        }
        7..=20 => {
            some = [Val::Unit; 20];
            &mut some
        }
        count => {
            many = vec![Val::Unit; count];
            &mut many
        }
    })
}

/// What the [role](crate::model::plan::Role) of a function hands it.
pub(super) enum Ambient<'h, 'p, 'q> {
    None,
    ParseOp(&'h mut OpParser<'p, 'q>, &'h mut Draft),
    PrintOp(&'h mut OpPrinter<'p, 'q>),
    Draft(&'h mut Draft),
    Names(&'h mut Names),
    Effects(&'h mut Effects),
    ParseParams(&'h mut Parser<'p>, &'h mut Params),
    PrintParams(&'h mut Printer<'p>, &'h Params),
    ReadParams(&'h Params),
    WriteParams(&'h mut Params),
}

macro_rules! receivers {
    ($($name:ident -> $ty:ty { $($pattern:pat => $receiver:expr,)* })*) => {
        impl<'p, 'q> Ambient<'_, 'p, 'q> {$(
            #[inline]
            pub(super) fn $name(&mut self) -> $ty {
                match self {
                    $($pattern => $receiver,)*
                    _ => ill_typed(),
                }
            }
        )*}
    };
}

receivers! {
    op_parser -> &mut OpParser<'p, 'q> { Self::ParseOp(parser, _) => parser, }
    op_printer -> &mut OpPrinter<'p, 'q> { Self::PrintOp(printer) => printer, }
    parser -> &mut Parser<'p> {
        Self::ParseOp(parser, _) => parser,
        Self::ParseParams(parser, _) => parser,
    }
    printer -> &mut Printer<'p> {
        Self::PrintOp(printer) => printer,
        Self::PrintParams(printer, _) => printer,
    }
    draft -> &mut Draft { Self::ParseOp(_, draft) | Self::Draft(draft) => draft, }
    names -> &mut Names { Self::Names(names) => names, }
    effects -> &mut Effects { Self::Effects(effects) => effects, }
    params -> &Params {
        Self::ParseParams(_, params) | Self::WriteParams(params) => params,
        Self::PrintParams(_, params) | Self::ReadParams(params) => params,
    }
    params_mut -> &mut Params { Self::ParseParams(_, params) | Self::WriteParams(params) => params, }
}

/// One call of a function.
pub(super) struct Frame<'a, 'f, 'h, 'p, 'q> {
    pub(super) program: Program<'a>,
    pub(super) cx: &'a Cx<'a>,
    pub(super) ambient: Ambient<'h, 'p, 'q>,
    locals: &'f mut [Val<'a>],
    /// The lists that are being gathered, by the locals that name them.
    gathered: Vec<(LocalId, Vec<Val<'a>>)>,
}

/// How a list of statements ended.
#[derive(PartialEq)]
enum Flow {
    Next,
    Break,
}

impl<'a> Frame<'a, '_, '_, '_, '_> {
    #[inline]
    fn run(&mut self, code: &'a Code) -> Result<Val<'a>> {
        if !code.stmts.is_empty() {
            self.execute(&code.stmts)?;
        }
        match code.value {
            Expr::Unit => Ok(Val::Unit),
            ref value => self.eval_nested(value),
        }
    }

    /// Most statements call a primitive or choose, and take this short way.
    fn execute(&mut self, stmts: &'a [Stmt]) -> Result<Flow> {
        for stmt in stmts {
            match stmt {
                Stmt::Do(Expr::Primitive(primitive, args)) => {
                    CALLS[*primitive as usize](self, args)?;
                }
                Stmt::Let(local, Expr::Primitive(primitive, args)) => {
                    self.locals[local.0] = CALLS[*primitive as usize](self, args)?;
                }
                Stmt::If(condition, then, otherwise) => {
                    let taken = if self.holds(condition)? { then } else { otherwise };
                    if !taken.is_empty() && self.execute(taken)? == Flow::Break {
                        return Ok(Flow::Break);
                    }
                }
                Stmt::IfPresent(local, optional, then) => {
                    let Some(content) = self.eval_nested(optional)?.content() else { continue };
                    self.locals[local.0] = content;
                    if self.execute(then)? == Flow::Break {
                        return Ok(Flow::Break);
                    }
                }
                _ if self.execute_compound(stmt)? == Flow::Break => return Ok(Flow::Break),
                _ => {}
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn take_steps(&mut self, table: &[Step]) -> Result<()> {
        let op = if let Some(&Val::Op(op)) = self.locals.first() { Some(op) } else { None };
        steps::take(self.program, self.cx, &mut self.ambient, op, table)
    }

    #[inline(never)]
    fn execute_compound(&mut self, stmt: &'a Stmt) -> Result<Flow> {
        match stmt {
            Stmt::Let(local, value) | Stmt::Assign(local, value) => {
                self.locals[local.0] = self.eval(value)?;
            }
            Stmt::Gather(local) => self.gathered(*local).clear(),
            Stmt::Push(local, item) => {
                let item = self.eval(item)?;
                self.gathered(*local).push(item);
            }
            Stmt::Do(expr) => _ = self.eval(expr)?,
            Stmt::If(..) | Stmt::IfPresent(..) => ill_typed(),
            Stmt::For(local, list, body) => self.execute_for(*local, list, body)?,
            Stmt::Loop(body) => while self.execute(body)? == Flow::Next {},
            Stmt::Steps(table) => self.take_steps(table)?,
            Stmt::Break => return Ok(Flow::Break),
            Stmt::Attempt { label, rule, args } => {
                let (cx, op) = (self.cx, self.eval_as(&args[0])?);
                if rewrites::attempt(cx, label.text(), op, || {
                    Ok(bool::from_val(cx, self.eval_call(*rule, args)?))
                })? {
                    return Ok(Flow::Break);
                }
            }
            Stmt::Fail(message, at) => return Err(self.failure(message, at.as_ref())?),
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn execute_for(&mut self, local: LocalId, list: &'a Expr, body: &'a [Stmt]) -> Result<()> {
        let items = self.eval(list)?.list().iter();
        self.cx.spend(items.len())?;
        for item in items {
            self.locals[local.0] = item;
            self.execute(body)?;
        }
        Ok(())
    }

    fn gathered(&mut self, local: LocalId) -> &mut Vec<Val<'a>> {
        let index = self.gathered.iter().position(|list| list.0 == local).unwrap_or_else(|| {
            self.gathered.push((local, Vec::new()));
            self.gathered.len() - 1
        });
        &mut self.gathered[index].1
    }

    #[cold]
    fn failure(&mut self, message: &'a Expr, at: Option<&'a Expr>) -> Result<Diagnostic> {
        let message = self.eval_as(message)?;
        Ok(match at {
            Some(op) => show::error_at(self.cx, message, self.eval_as(op)?),
            None => self.cx.error(message),
        })
    }

    /// Most operands are leaves, which this reads without a call.
    #[inline(always)]
    fn eval(&mut self, expr: &'a Expr) -> Result<Val<'a>> {
        match expr {
            Expr::Local(local) => Ok(self.locals[local.0]),
            Expr::Primitive(primitive, args) => CALLS[*primitive as usize](self, args),
            _ => self.eval_compound(expr),
        }
    }

    /// Like `eval`. Knowing the type spares building a `Val` for a leaf.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn eval_as<T: Native<'a>>(&mut self, expr: &'a Expr) -> Result<T> {
        if let Some(literal) = T::from_literal(expr) {
            return Ok(literal);
        }
        if let Expr::Local(local) = expr {
            return Ok(T::from_val(self.cx, self.locals[local.0]));
        }
        self.compute_as(expr)
    }

    #[inline(never)]
    fn compute_as<T: Native<'a>>(&mut self, expr: &'a Expr) -> Result<T> {
        Ok(T::from_val(self.cx, self.eval(expr)?))
    }

    #[inline]
    fn holds(&mut self, condition: &'a Expr) -> Result<bool> {
        match condition {
            Expr::Primitive(primitive, args) => {
                Ok(bool::from_val(self.cx, CALLS[*primitive as usize](self, args)?))
            }
            _ => self.compound_holds(condition),
        }
    }

    fn compound_holds(&mut self, condition: &'a Expr) -> Result<bool> {
        Ok(match condition {
            Expr::Not(operand) => !self.holds(operand)?,
            Expr::And(left, right) => self.holds(left)? && self.holds(right)?,
            Expr::Or(left, right) => self.holds(left)? || self.holds(right)?,
            Expr::Compare(how, left, right) => compare(*how, self.eval(left)?, self.eval(right)?),
            Expr::IsPresent(optional) => self.eval(optional)?.content().is_some(),
            _ => self.eval_as(condition)?,
        })
    }

    fn eval_compound(&mut self, expr: &'a Expr) -> Result<Val<'a>> {
        Ok(match expr {
            Expr::Local(_) | Expr::Primitive(..) => ill_typed(),
            Expr::Test(_) | Expr::Storage(_) | Expr::Enum(_) | Expr::Key(_) => ill_typed(),
            Expr::Int(value) => Val::Int(*value),
            Expr::Field(at) => Val::Int(at.index),
            Expr::Str(text) => Val::Str(text),
            Expr::Unit => Val::Unit,
            Expr::Bool(value) => Val::Bool(*value),
            Expr::Float(bits) => Val::Float(f64::from_bits(*bits)),
            Expr::Scalar(ty) => Val::Type(*ty),
            Expr::Absent(_) => Val::Absent(0),
            Expr::Present(content) => self.eval_nested(content)?.present(),
            Expr::OrElse(optional, fallback) => match self.eval_nested(optional)?.content() {
                Some(content) => content,
                None => return self.eval_nested(fallback),
            },
            Expr::Gathered(local) => Val::List(List::Any(self.cx.list(self.gathered(*local)))),
            Expr::List(_, items) => Val::List(List::Any(self.eval_all(items)?)),
            Expr::Tuple(members) => Val::Tuple(self.eval_all(members)?),
            Expr::Project(tuple, index) => self.eval_nested(tuple)?.members()[*index],
            Expr::Format(parts) => return self.eval_format(parts),
            Expr::Not(_)
            | Expr::And(..)
            | Expr::Or(..)
            | Expr::Compare(..)
            | Expr::IsPresent(_) => Val::Bool(self.compound_holds(expr)?),
            Expr::If(condition, then, otherwise) => {
                let taken = if self.holds(condition)? { then } else { otherwise };
                return self.eval_nested(taken);
            }
            Expr::Block(stmts, value) => {
                self.execute(stmts)?;
                return self.eval_nested(value);
            }
            Expr::Each { how: Each::Content, item, list, body } => {
                let Some(content) = self.eval_nested(list)?.content() else {
                    return Ok(Val::Absent(0));
                };
                self.locals[item.0] = content;
                self.eval_nested(body)?.present()
            }
            Expr::Each { how, item, list, body } => return self.eval_each(*how, *item, list, body),
            Expr::Call(function, args) => return self.eval_call(*function, args),
            Expr::Recurse(function, args) => return self.eval_recursion(*function, args),
            Expr::Extern(id, _) => return Err(self.needs_extern(*id)),
            Expr::Method { op, name, args, result } => {
                return self.eval_method(op, name, args, result);
            }
        })
    }

    /// Like `eval`, but not always inlined, which keeps stack frames small in a debug build.
    #[inline]
    fn eval_nested(&mut self, expr: &'a Expr) -> Result<Val<'a>> {
        self.eval(expr)
    }

    fn eval_all(&mut self, exprs: &'a [Expr]) -> Result<&'a [Val<'a>]> {
        Ok(self.cx.bump().alloc_slice_try_fill_iter(exprs.iter().map(|expr| self.eval(expr)))?)
    }

    #[inline(never)]
    fn eval_format(&mut self, parts: &'a [Expr]) -> Result<Val<'a>> {
        let parts = self.eval_all(parts)?.iter().map(|part| part as &dyn Show);
        Ok(Val::Str(show::join(self.cx, &parts.collect::<SmallVec<[_; 8]>>())?))
    }

    #[inline(never)]
    fn eval_each(
        &mut self,
        how: Each,
        item: LocalId,
        list: &'a Expr,
        body: &'a Expr,
    ) -> Result<Val<'a>> {
        let (cx, items) = (self.cx, self.eval_as::<&[Val<'a>]>(list)?);
        let mut value = |val| {
            self.locals[item.0] = val;
            self.eval(body)
        };
        let test = |val| Ok(bool::from_val(cx, value(val)?));
        Ok(match how {
            Each::Filter => lists::filter(cx, items, test)?.into_val(cx),
            Each::All => Val::Bool(lists::all(cx, items, test)?),
            Each::Any => Val::Bool(lists::any(cx, items, test)?),
            Each::Content => ill_typed(),
            Each::Map => lists::map(cx, items, value)?.into_val(cx),
        })
    }

    #[inline(never)]
    fn eval_call(&mut self, function: FunctionId, args: &'a [Expr]) -> Result<Val<'a>> {
        let code = self.program.code(function);
        with_locals(code, |locals| {
            for (local, arg) in locals.iter_mut().zip(args) {
                *local = self.eval(arg)?;
            }
            let Self { program, cx, .. } = *self;
            Frame { program, cx, ambient: Ambient::None, locals, gathered: Vec::new() }.run(code)
        })
    }

    #[inline(never)]
    fn eval_recursion(&mut self, function: FunctionId, args: &'a [Expr]) -> Result<Val<'a>> {
        let (cx, code) = (self.cx, self.program.code(function));
        if !code.is_recalled() {
            return cx.recurse(|| self.eval_call(function, args));
        }
        let (address, data) = (std::ptr::from_ref(code).addr(), self.eval_data(args)?);
        let answer = cx.recall(address, &data, || self.eval_call(function, args)?.to_datum())?;
        Val::from_datum(cx, &answer, &code.result)
    }

    fn eval_data(&mut self, args: &'a [Expr]) -> Result<SmallVec<[Datum; 2]>> {
        args.iter().map(|arg| self.eval(arg)?.to_datum()).collect()
    }

    #[inline(never)]
    fn eval_method(
        &mut self,
        op: &'a Expr,
        name: &Key,
        args: &'a [Expr],
        result: &Ty,
    ) -> Result<Val<'a>> {
        let subject = self.eval(op)?.to_datum()?;
        let args = self.eval_data(args)?;
        Val::from_datum(self.cx, &call_method(self.cx, subject, name, &args)?, result)
    }

    #[cold]
    fn needs_extern(&self, id: ExternId) -> Diagnostic {
        let function = &self.program.model[id];
        Diagnostic::needing_rust(format!(
            "needs the extern `{}`, which is the Rust function `{}` and cannot be interpreted",
            function.signature.name, function.path
        ))
    }
}

#[inline]
fn compare<'a>(how: Comparison, left: Val<'a>, right: Val<'a>) -> bool {
    let order = || match (left, right) {
        (Val::Int(left), Val::Int(right)) => left.partial_cmp(&right),
        (Val::Float(left), Val::Float(right)) => left.partial_cmp(&right),
        (Val::BigInt(left), Val::BigInt(right)) => left.partial_cmp(&right),
        (Val::ApFloat(left), Val::ApFloat(right)) => left.partial_cmp(right),
        _ => ill_typed(),
    };
    let is_equal = || match (left, right) {
        (Val::Type(left), Val::Type(right)) => left == right,
        (Val::Int(left), Val::Int(right)) => left == right,
        (Val::Value(left), Val::Value(right)) => left == right,
        _ => left == right,
    };
    match how {
        Comparison::Equal => is_equal(),
        Comparison::NotEqual => !is_equal(),
        Comparison::Less => order().is_some_and(Ordering::is_lt),
        Comparison::LessEqual => order().is_some_and(Ordering::is_le),
        Comparison::Greater => order().is_some_and(Ordering::is_gt),
        Comparison::GreaterEqual => order().is_some_and(Ordering::is_ge),
    }
}
