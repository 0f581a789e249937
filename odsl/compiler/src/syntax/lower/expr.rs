//! Operands: atoms with their signs and suffixes.

use super::{Depth, Lowerer, Result};
use crate::source::Span;
use crate::syntax::ast::{Applied, Arg, BinaryOp, Clause, Dim, Expr, ExprKind, ShapedKind};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child, only_groups};

impl<'a> Lowerer<'a> {
    pub(super) fn exprs(&mut self, pair: Pair<'a>) -> Result<Vec<Expr>> {
        self.each(Parts::of(pair), Self::expr)
    }

    /// Lowers an `expr`, an `operand` or any atom.
    pub(super) fn expr(&mut self, pair: Pair<'a>) -> Result<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::expr | Rule::inner => return self.operators(pair, span),
            Rule::operand => return self.operand(pair, span),
            Rule::name | Rule::lone_name => match pair.as_str() {
                "true" => ExprKind::Bool(true),
                "false" => ExprKind::Bool(false),
                "absent" => ExprKind::Absent,
                "_" => ExprKind::Wildcard,
                _ => ExprKind::Name(self.ident(pair)),
            },
            Rule::number | Rule::size => self.number(pair)?,
            Rule::string => ExprKind::Text(self.text(pair)?),
            Rule::question => ExprKind::Unknown,
            Rule::affine_map => ExprKind::AffineMap(pair.as_str().to_owned()),
            Rule::defined => {
                let (kind, name) = self.defined(pair);
                ExprKind::Defined(kind, name)
            }
            Rule::shaped => self.shaped(Parts::of(pair))?,
            Rule::applied => self.applied(Parts::of(pair))?,
            Rule::list => self.list(Parts::of(pair))?,
            Rule::parens if only_groups(&pair) => self.expr(Parts::of(pair).expect())?.kind,
            Rule::parens => ExprKind::Tuple(self.exprs(pair)?),
            Rule::block => self.block(pair)?,
            Rule::if_expr => self.if_chain(&mut Parts::of(pair), span)?,
            Rule::match_expr => self.match_expr(Parts::of(pair))?,
            Rule::fold => self.fold(Parts::of(pair))?,
            Rule::build => self.build(Parts::of(pair))?,
            rule => unreachable!("{rule:?} is no expression"),
        };
        Ok(Expr { kind, span })
    }

    fn boxed(&mut self, pair: Pair<'a>) -> Result<Box<Expr>> {
        self.expr(pair).map(Box::new)
    }

    fn operand(&mut self, pair: Pair<'a>, span: Span) -> Result<Expr> {
        let mut parts = pair.into_inner().peekable();
        self.descend(span, Depth { nesting: 0, links: parts.len() - 1 }, |this| {
            let signs: Vec<_> =
                std::iter::from_fn(|| parts.next_if(|part| part.as_rule() == Rule::minus))
                    .collect();
            let mut operand = this.expr(parts.next().expect("an operand has an atom"))?;
            for suffix in parts {
                let span = operand.span.to(this.span(&suffix));
                operand = Expr { kind: this.suffix(Box::new(operand), suffix)?, span };
            }
            Ok(signs.iter().rev().fold(operand, |operand, sign| Expr {
                span: this.span(sign).to(operand.span),
                kind: ExprKind::Negate(Box::new(operand)),
            }))
        })
    }

    fn suffix(&mut self, base: Box<Expr>, pair: Pair<'a>) -> Result<ExprKind> {
        let mut parts = Parts::of(pair.clone());
        Ok(match first_child(pair).as_rule() {
            Rule::dot => ExprKind::Member(base, self.ident(parts.expect())),
            Rule::kw_as => ExprKind::Cast(base, self.ty(parts.expect())?),
            Rule::open_paren => ExprKind::Call(base, self.args(parts)?),
            _ => self.index(base, parts)?,
        })
    }

    fn args(&mut self, parts: Parts<'a>) -> Result<Vec<Arg>> {
        let mut args: Vec<Arg> = Vec::new();
        for pair in parts {
            let arg = match args.pop_if(|_| pair.as_rule() == Rule::clauses) {
                Some(Arg { name, value }) => {
                    let span = value.span.to(self.span(&pair));
                    Arg { name, value: Expr { kind: self.comprehension(value, pair)?, span } }
                }
                None => {
                    let mut parts = Parts::of(pair);
                    let name = parts.take_if(Rule::label).map(|label| self.ident(label));
                    Arg { name, value: self.expr(parts.expect())? }
                }
            };
            args.push(arg);
        }
        Ok(args)
    }

    fn index(&mut self, list: Box<Expr>, mut parts: Parts<'a>) -> Result<ExprKind> {
        if parts.eat(Rule::dots) {
            return Ok(ExprKind::Slice {
                list,
                from: None,
                to: self.maybe(parts.next(), Self::boxed)?,
            });
        }
        let index = self.expr(parts.expect())?;
        if parts.eat(Rule::dots) {
            return Ok(ExprKind::Slice { list, from: Some(Box::new(index)), to: None });
        }
        Ok(match index.kind {
            ExprKind::Binary(BinaryOp::Range, from, to) => {
                ExprKind::Slice { list, from: Some(from), to: Some(to) }
            }
            _ => ExprKind::Index(list, Box::new(index)),
        })
    }

    fn list(&mut self, parts: Parts<'a>) -> Result<ExprKind> {
        let mut items = Vec::new();
        for pair in parts {
            match items.pop_if(|_| pair.as_rule() == Rule::clauses) {
                Some(value) => return self.comprehension(value, pair),
                None => items.push(self.expr(pair)?),
            }
        }
        Ok(ExprKind::List(items))
    }

    fn comprehension(&mut self, value: Expr, clauses: Pair<'a>) -> Result<ExprKind> {
        let span = self.span(&clauses);
        let clauses = clauses.into_inner();
        // Each clause is a loop or a test around those after it.
        let depth = Depth { nesting: clauses.len() - 1, links: 0 };
        let clauses = self.descend(span, depth, |this| this.each(clauses, Self::clause))?;
        Ok(ExprKind::Comprehension { value: Box::new(value), clauses })
    }

    fn clause(&mut self, pair: Pair<'a>) -> Result<Clause> {
        let mut parts = Parts::of(pair);
        Ok(match parts.take_if(Rule::binding) {
            Some(binding) => Clause::For(self.binding(binding), self.expr(parts.expect())?),
            None => Clause::If(self.expr(parts.expect())?),
        })
    }

    fn if_chain(&mut self, parts: &mut Parts<'a>, span: Span) -> Result<ExprKind> {
        let condition = self.boxed(parts.expect())?;
        let then = self.boxed(parts.expect())?;
        let otherwise = match parts.take_if(Rule::kw_if) {
            Some(keyword) => {
                let span = self.span(&keyword).to(span);
                let link = Depth { nesting: 0, links: 1 };
                let kind = self.descend(span, link, |this| this.if_chain(parts, span))?;
                Some(Box::new(Expr { kind, span }))
            }
            None => self.maybe(parts.next(), Self::boxed)?,
        };
        Ok(ExprKind::If { condition, then, otherwise })
    }

    fn match_expr(&mut self, mut parts: Parts<'a>) -> Result<ExprKind> {
        let subject = self.boxed(parts.expect())?;
        let mut arms = Vec::new();
        while let Some(pattern) = parts.next() {
            arms.push((self.expr(pattern)?, self.expr(parts.expect())?));
        }
        Ok(ExprKind::Match { subject, arms })
    }

    fn fold(&mut self, mut parts: Parts<'a>) -> Result<ExprKind> {
        Ok(ExprKind::Fold {
            name: self.ident(parts.expect()),
            start: self.boxed(parts.expect())?,
            binding: self.binding(parts.expect()),
            list: self.boxed(parts.expect())?,
            step: self.boxed(parts.expect())?,
        })
    }

    fn build(&mut self, mut parts: Parts<'a>) -> Result<ExprKind> {
        Ok(ExprKind::Build {
            arguments: self.ident(parts.expect()),
            types: self.boxed(parts.expect())?,
            stmts: self.stmts(parts.expect())?,
        })
    }

    fn applied(&mut self, mut parts: Parts<'a>) -> Result<ExprKind> {
        let kind = match parts.expect().as_str() {
            "complex" => Applied::Complex,
            "array" => Applied::Array,
            "dense" => Applied::Dense,
            _ => Applied::Type,
        };
        Ok(ExprKind::Applied(kind, self.boxed(parts.expect())?))
    }

    fn shaped(&mut self, mut parts: Parts<'a>) -> Result<ExprKind> {
        let kind = match parts.expect().as_str() {
            "vector" => ShapedKind::Vector,
            "tensor" => ShapedKind::Tensor,
            _ => ShapedKind::MemRef,
        };
        if let Some(element) = parts.after(Rule::star) {
            return Ok(ExprKind::Shaped { kind, dims: None, element: self.boxed(element)? });
        }
        let mut extents: Vec<_> = parts.map(first_child).collect();
        let element = extents.pop().expect("a shape has an extent");
        if element.as_rule() == Rule::rest {
            let message = "a shape ends with its element type";
            return Err(self.error(self.span(&element), message, "for any type, add `x _`"));
        }
        let dims = Some(self.each(extents.into_iter(), Self::dim)?);
        Ok(ExprKind::Shaped { kind, dims, element: self.boxed(element)? })
    }

    fn dim(&mut self, pair: Pair<'a>) -> Result<Dim> {
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::rest => {
                let (level, shape) = (Depth { nesting: 1, links: 0 }, Parts::of(pair).next());
                let shape = self.descend(span, level, |this| this.maybe(shape, Self::expr))?;
                Ok(Dim::Rest(shape, span))
            }
            Rule::inner if pair.clone().into_inner().len() > 1 => {
                let message = "a size with an operator needs parentheses";
                Err(self.error(span, message, "write it as in `vector<(4 | 8) x f32>`"))
            }
            _ => self.expr(pair).map(Dim::One),
        }
    }
}
