//! The plan function under construction.

use std::collections::BTreeSet;
use std::mem;

use super::Lowering;
use super::expr::Want;
use super::format::Target;
use super::origin::Source;
use crate::diagnostic::Diagnostic;
use crate::model::plan::{Code, Each, Expr, Local, LocalId, Role, Stmt, Typed};
use crate::model::{DefinitionId, FunctionId, Signature, Ty};
use crate::stage::{Checked, LONGEST_CHAIN, Stage, Stop};
use crate::typed;

/// The finished op, type or attribute, in a function that is handed one.
pub(super) const OP: Expr = Expr::Local(LocalId(0));

/// Where the fields of a definition are read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Subject {
    /// Nowhere: the function stands alone.
    #[default]
    Detached,
    /// A finished op, type or attribute, which is the first local.
    Finished(DefinitionId),
    /// A draft that the parser is filling in.
    Parsed,
    /// A draft that a builder is filling in.
    Built,
    /// The parameters of a type or an attribute, in one of its hooks.
    Params,
}

/// What a local was made to hold, so that it is worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Field(usize),
    FieldType(usize),
    Let(usize),
    /// An optional outside a loop, which holds a `let` once a turn has needed it.
    LazyLet(usize),
    Variable(usize),
    Slot(usize),
    /// The list that a slot runs over.
    Items(usize),
    /// How far a slot has come in that list.
    Cursor(usize),
}

#[derive(Default)]
struct Block {
    stmts: Vec<Stmt>,
    /// A replay has a printer's locals beside a parser's, so each key says if it is the parser's.
    cache: Vec<((Key, bool), LocalId)>,
    /// Part of an expression. Fields are read before it, to keep the expression short.
    is_inline: bool,
}

#[derive(Default)]
pub(super) struct Body {
    pub(super) subject: Subject,
    pub(super) is_parser: bool,
    locals: Vec<Local>,
    params: usize,
    /// What the locals of the typed tree hold, by their ids.
    named: foldhash::HashMap<usize, Typed>,
    blocks: Vec<Block>,
    /// How many of the blocks lie outside every loop, while the body of one is lowered.
    outside_loops: Option<usize>,
    /// Whether a part of a pattern that is unavailable counts as matched, and whether one did.
    pub(super) is_loose: bool,
    pub(super) was_loosened: bool,
    /// What a draft is sure to hold by now, and what it may hold.
    pub(super) certain: BTreeSet<Target>,
    pub(super) possible: BTreeSet<Target>,
    /// While a computed default is lowered, the fields whose own are not worked out yet.
    pub(super) later_defaults: Vec<usize>,
    /// Whether a parser is fed by the printer, and has no text to ask.
    pub(super) is_replay: bool,
    /// It is a meaning or a rewrite rule, where a `require` is no rule of a verifier.
    pub(super) is_rewriting: bool,
}

impl Body {
    pub(super) fn is_draft(&self) -> bool {
        matches!(self.subject, Subject::Parsed | Subject::Built)
    }

    pub(super) fn knows(&self, target: Target) -> bool {
        !self.is_draft() || self.certain.contains(&target)
    }

    pub(super) fn learn(&mut self, target: Target) {
        self.certain.insert(target);
        self.possible.insert(target);
    }

    pub(super) fn local(&mut self, name: &str, ty: Ty) -> LocalId {
        self.locals.push(Local { name: name.to_owned(), ty });
        LocalId(self.locals.len() - 1)
    }

    pub(super) fn param(&mut self, name: &str, ty: Ty) -> LocalId {
        self.params += 1;
        self.local(name, ty)
    }

    pub(super) fn take_param(&mut self, param: &typed::Local, ty: Ty) {
        let local = self.param(&param.name, ty);
        self.name(param, self.read(local));
    }

    pub(super) fn take_params(&mut self, params: &[typed::Local], signature: &Signature) {
        for (param, (_, ty)) in params.iter().zip(&signature.params) {
            self.take_param(param, ty.clone());
        }
    }

    /// Lets `name` stand for `value`, which may be used many times.
    pub(super) fn name(&mut self, name: &typed::Local, value: Typed) {
        self.named.insert(name.id, value);
    }

    /// Lets `name` stand for a new local that holds `value`.
    pub(super) fn define(&mut self, name: &typed::Local, value: Typed) -> LocalId {
        let local = self.bind(&name.name, value);
        self.name(name, self.read(local));
        local
    }

    /// `None` for a name that belongs to another function.
    pub(super) fn named(&self, id: usize) -> Option<Typed> {
        self.named.get(&id).cloned()
    }

    /// The type of what this function has for an IR value.
    pub(super) fn stand_in(&self, want: Want) -> Ty {
        match (self.subject, want) {
            (Subject::Parsed | Subject::Built, Want::Types) => Ty::Type,
            (Subject::Parsed, Want::Values) => Ty::Operand,
            _ => Ty::Value,
        }
    }

    pub(super) fn read(&self, local: LocalId) -> Typed {
        Expr::Local(local).of(self.locals[local.0].ty.clone())
    }

    fn block(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("statements are only made inside a function")
    }

    pub(super) fn emit(&mut self, stmt: Stmt) {
        self.block().stmts.push(stmt);
    }

    pub(super) fn run(&mut self, expr: Expr) {
        match expr {
            Expr::Unit => {}
            Expr::Block(stmts, value) if *value == Expr::Unit => self.block().stmts.extend(stmts),
            expr => self.emit(Stmt::Do(expr)),
        }
    }

    pub(super) fn branch(&mut self, condition: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt>) {
        match condition {
            Expr::Bool(true) => self.block().stmts.extend(then),
            Expr::Bool(false) => self.block().stmts.extend(otherwise),
            _ if then.is_empty() && otherwise.is_empty() => {}
            _ if then.is_empty() => self.emit(Stmt::If(condition.negated(), otherwise, then)),
            _ => self.emit(Stmt::If(condition, then, otherwise)),
        }
    }

    /// Runs the first block whose guard holds. The last has none.
    pub(super) fn choose(&mut self, guards: Vec<Expr>, mut blocks: Vec<Vec<Stmt>>) {
        let mut rest = blocks.pop().unwrap_or_default();
        for (guard, block) in guards.into_iter().zip(blocks).rev() {
            self.blocks.push(Block::default());
            self.branch(guard, block, rest);
            rest = self.blocks.pop().expect("it was just pushed").stmts;
        }
        self.block().stmts.extend(rest);
    }

    /// Runs the first arm whose test holds, or else `rest`.
    pub(super) fn first_of(&mut self, mut arms: Vec<(Expr, Vec<Stmt>)>, rest: Vec<Stmt>) {
        if arms.len() <= LONGEST_CHAIN {
            let (guards, mut blocks): (_, Vec<_>) = arms.into_iter().unzip();
            blocks.push(rest);
            return self.choose(guards, blocks);
        }
        // One after another, they nest no deeper than one does.
        let is_open = self.bind("is_unmatched", Expr::Bool(true).of(Ty::Bool));
        for (test, mut block) in arms.drain(..) {
            block.insert(0, Stmt::Assign(is_open, Expr::Bool(false)));
            self.branch(Expr::Local(is_open).and(test), block, Vec::new());
        }
        self.branch(Expr::Local(is_open), rest, Vec::new());
    }

    pub(super) fn bind(&mut self, name: &str, value: Typed) -> LocalId {
        let local = self.local(name, value.ty);
        self.emit(Stmt::Let(local, value.expr));
        local
    }

    /// The same value in a form that may be used many times.
    pub(super) fn keep(&mut self, name: &str, value: Typed) -> Typed {
        if value.expr.is_cheap() {
            return value;
        }
        let local = self.bind(name, value);
        self.read(local)
    }

    pub(super) fn cached(&self, key: Key) -> Option<LocalId> {
        let mut entries = self.blocks.iter().flat_map(|block| &block.cache);
        entries.rfind(|entry| entry.0 == (key, self.is_parser)).map(|entry| entry.1)
    }

    pub(super) fn cache(&mut self, key: Key, local: LocalId) {
        let key = (key, self.is_parser);
        self.block().cache.push((key, local));
    }

    /// Names a value for the rest of the block. A draft changes, so nothing is kept of one.
    pub(super) fn remember(&mut self, key: Key, name: &str, value: Typed) -> Typed {
        if self.is_draft() || self.is_parser {
            return value;
        }
        let is_field = matches!(key, Key::Field(_) | Key::FieldType(_));
        let local = self.local(name, value.ty);
        let reach = self.outside_loops.filter(|_| is_field).unwrap_or(self.blocks.len());
        let block = self.blocks[..reach].iter_mut().rfind(|block| !(is_field && block.is_inline));
        let block = block.expect("a function's own block is not inline");
        block.stmts.push(Stmt::Let(local, value.expr));
        block.cache.push(((key, false), local));
        self.read(local)
    }

    pub(super) fn is_in_loop(&self) -> bool {
        self.outside_loops.is_some() && !self.is_draft()
    }

    /// The same value, which only the first turn to need it works out.
    pub(super) fn once_for_all_turns(&mut self, key: Key, name: &str, value: Typed) -> Typed {
        let Some(outside) = self.outside_loops.filter(|_| !value.expr.is_cheap()) else {
            return value;
        };
        let cell = self.cached(key).unwrap_or_else(|| {
            let cell = self.local(&format!("known_{name}"), value.ty.clone().optional());
            let block = &mut self.blocks[outside - 1];
            block.stmts.push(Stmt::Let(cell, Expr::Absent(value.ty.clone())));
            block.cache.push(((key, self.is_parser), cell));
            cell
        });
        let fill = vec![Stmt::Assign(cell, value.expr.present())];
        self.branch(Expr::Local(cell).into_presence().negated(), fill, Vec::new());
        Expr::Local(cell).required(name).of(value.ty)
    }
}

impl Lowering<'_> {
    /// Lowers the body of a loop, in a block that `fill` opens.
    pub(super) fn in_loop<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.body.outside_loops;
        self.body.outside_loops.get_or_insert(self.body.blocks.len());
        let lowered = fill(self);
        self.body.outside_loops = outer;
        lowered
    }

    /// Makes a function whose statements and value come from `fill`.
    pub(super) fn code(
        &mut self,
        role: Role,
        subject: Subject,
        fill: impl FnOnce(&mut Self) -> Checked<Typed>,
    ) -> Checked<Code> {
        let is_parser = matches!(role, Role::ParseOp | Role::ParseParams);
        let mut body =
            Body { subject, is_parser, blocks: vec![Block::default()], ..Body::default() };
        if let Subject::Finished(id) = subject {
            body.param(self.model[id].kind.noun(), self.model.ty_of(id).plain().clone());
        }
        let outer = mem::replace(&mut self.body, body);
        let value = fill(self);
        let mut body = mem::replace(&mut self.body, outer);
        let Typed { expr: value, ty: result } = value?;
        let stmts = mem::take(&mut body.block().stmts);
        Ok(Code { role, params: body.params, locals: body.locals, result, stmts, value })
    }

    /// Like `code`, for text that has no other way to reach what is unavailable.
    pub(super) fn final_code(
        &mut self,
        role: Role,
        subject: Subject,
        fill: impl FnOnce(&mut Self) -> Checked<Typed>,
    ) -> Checked<Code> {
        let span = match self.code(role, subject, fill) {
            Err(Stop::Unavailable(span)) => span,
            other => return other,
        };
        let reason = match (role, subject) {
            (Role::ParseOp | Role::ParseParams, _) => {
                "the parser knows only the names, types and attributes that it has read by now"
            }
            (_, Subject::Built) => "a builder knows only what it was given or has inferred by now",
            (_, Subject::Params) => "a type or an attribute has only its parameters",
            _ => "this must be the same for every op",
        };
        let message = format!("`{}` is not known here", self.spell(span));
        Err(self.report(Diagnostic::error("unavailable", span, message).note(reason)))
    }

    pub(super) fn intern(&mut self, source: Source, code: Code) -> FunctionId {
        self.functions.intern(self.model, source, code)
    }

    fn open<T>(
        &mut self,
        is_inline: bool,
        fill: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(Vec<Stmt>, T)> {
        self.body.blocks.push(Block { is_inline, ..Block::default() });
        let value = fill(self);
        let block = self.body.blocks.pop().expect("it was just pushed");
        Ok((block.stmts, value?))
    }

    /// The statements that `fill` makes.
    pub(super) fn block(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<Vec<Stmt>> {
        Ok(self.open(false, fill)?.0)
    }

    /// An expression that keeps its statements to itself, so that they run only when it does.
    pub(super) fn lazily(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Checked<Typed>,
    ) -> Checked<Typed> {
        let (stmts, value) = self.open(true, fill)?;
        if stmts.is_empty() {
            return Ok(value);
        }
        Ok(Expr::Block(stmts, Box::new(value.expr)).of(value.ty))
    }

    pub(super) fn lazy_test(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Checked<Expr>,
    ) -> Checked<Expr> {
        Ok(self.lazily(|this| Ok(fill(this)?.of(Ty::Bool)))?.expr)
    }

    /// Runs `body` over the items of `list`, which has a list type.
    pub(super) fn each(
        &mut self,
        how: Each,
        name: &str,
        list: Typed,
        body: impl FnOnce(&mut Self, Typed) -> Checked<Typed>,
    ) -> Checked<Typed> {
        let item = self.body.local(name, list.ty.item().clone());
        let body = self.in_loop(|this| this.lazily(|this| body(this, this.body.read(item))))?;
        let ty = match how {
            Each::Map if body.expr == Expr::Local(item) => return Ok(list.expr.of(body.ty.list())),
            Each::All if body.expr == Expr::Bool(true) => return Ok(body),
            Each::Map => body.ty.list(),
            Each::Content => body.ty.optional(),
            Each::Filter => list.ty,
            Each::All | Each::Any => Ty::Bool,
        };
        Ok(Expr::Each { how, item, list: Box::new(list.expr), body: Box::new(body.expr) }.of(ty))
    }

    /// `None`, with nothing emitted, if `fill` needs something unavailable.
    pub(super) fn attempt<T>(
        &mut self,
        fill: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<Option<T>> {
        let locals = self.body.locals.len();
        let sizes: Vec<_> =
            self.body.blocks.iter().map(|block| (block.stmts.len(), block.cache.len())).collect();
        match fill(self) {
            Err(Stop::Unavailable(_)) => {}
            other => return other.map(Some),
        }
        self.body.locals.truncate(locals);
        for (block, (stmts, cache)) in self.body.blocks.iter_mut().zip(sizes) {
            block.stmts.truncate(stmts);
            block.cache.truncate(cache);
        }
        Ok(None)
    }
}
