//! The expressions of a plan.

use odsl_ir::__private::Key;
use odsl_ir::DYNAMIC;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{Body, call};
use crate::emit::names::ident;
use crate::emit::scope::Scope;
use crate::emit::{private, types};
use crate::model::Ty;
use crate::model::plan::{Comparison, Each, Expr, LocalId};

/// What the surroundings of an expression tell rustc, which decides how literals are spelt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    /// Nothing: the expression must show its own type.
    Free,
    /// Its type.
    Typed,
    /// Its type, and that the value is dropped with the statement, so a list can be a temporary.
    Lent,
}

/// How tightly an expression binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Binding {
    /// A block, an `if` or a `match`, which would end a statement that started with it.
    Braces,
    Or,
    And,
    Comparison,
    Prefix,
    Postfix,
}

/// A Rust expression.
pub(super) struct Rust {
    tokens: TokenStream,
    binding: Binding,
    /// Whether `tokens` is a `Result` that still needs its `?`.
    is_fallible: bool,
    /// Statements that must come first.
    setup: TokenStream,
}

impl Rust {
    pub(super) fn new(binding: Binding, tokens: TokenStream) -> Self {
        Self { tokens, binding, is_fallible: false, setup: TokenStream::new() }
    }

    pub(super) fn atom(tokens: impl ToTokens) -> Self {
        Self::new(Binding::Postfix, tokens.into_token_stream())
    }

    pub(super) fn call(tokens: TokenStream, is_fallible: bool) -> Self {
        Self { is_fallible, ..Self::atom(tokens) }
    }

    pub(super) fn after(self, setup: TokenStream) -> Self {
        Self { setup, ..self }
    }

    /// As an operand that must bind at least so tightly.
    pub(super) fn within(self, binding: Binding) -> TokenStream {
        let own = if self.setup.is_empty() { self.binding } else { Binding::Braces };
        if own < binding { quote!((#self)) } else { self.into_token_stream() }
    }

    pub(super) fn statement(self) -> TokenStream {
        let (setup, value) = (&self.setup, self.value());
        quote!(#setup #value;)
    }

    /// As the end of a function.
    pub(super) fn outcome(self, scope: &Scope) -> TokenStream {
        let Self { tokens, setup, .. } = &self;
        if self.is_fallible {
            return quote!(#setup #tokens);
        }
        let ok = scope.std("Ok");
        quote!(#setup #ok(#tokens))
    }

    fn value(&self) -> TokenStream {
        let (tokens, question) = (&self.tokens, self.is_fallible.then(|| quote!(?)));
        quote!(#tokens #question)
    }
}

impl ToTokens for Rust {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (setup, value) = (&self.setup, self.value());
        tokens.extend(if setup.is_empty() { value } else { quote!({ #setup #value }) });
    }
}

impl Body<'_> {
    pub(super) fn expr(&mut self, expr: &Expr, site: Site) -> Rust {
        let scope = self.scope;
        match expr {
            Expr::Unit => Rust::atom(quote!(())),
            Expr::Bool(value) => Rust::atom(value),
            Expr::Int(value) => int(scope, *value, site),
            Expr::Field(at) => Rust::atom(private::position(scope, at)),
            Expr::Key(text) => Rust::atom(key(text)),
            Expr::Float(bits) => float(*bits, site),
            Expr::Str(text) => Rust::atom(text),
            Expr::Scalar(ty) => Rust::atom(types::scalar(scope, *ty)),
            Expr::Absent(content) => {
                let (none, ty) =
                    (scope.std("None"), (site == Site::Free).then(|| self.plain_type(content)));
                let ty = ty.into_iter();
                Rust::atom(quote!(#none #(::<#ty>)*))
            }
            Expr::Present(content) => {
                let (some, content) = (scope.std("Some"), self.expr(content, site));
                Rust::atom(quote!(#some(#content)))
            }
            Expr::IsPresent(optional) => self.postfix(optional, quote!(.is_some())),
            Expr::OrElse(optional, fallback) => self.or_else(optional, fallback),
            Expr::Local(local) => match self.locals[local.0].inlined.clone() {
                Some(value) => self.expr(&value, Site::Free),
                None => Rust::atom(self.local(*local)),
            },
            Expr::Gathered(local) => {
                let local = self.local(*local);
                match site {
                    Site::Lent => Rust::atom(quote!(#local.as_slice())),
                    _ => Rust::atom(quote!(cx.list(&#local))),
                }
            }
            Expr::List(item, items) => self.list(item, items, site),
            Expr::Tuple(members) => {
                let members = members.iter().map(|it| self.expr(it, site).into_token_stream());
                Rust::atom(types::tuple(members.collect()))
            }
            Expr::Project(tuple, index) => {
                let index = syn::Index::from(*index);
                self.postfix(tuple, quote!(.#index))
            }
            Expr::Format(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.shown(part)).collect();
                Rust::call(quote!(show::join(cx, &[#(#parts),*])), true)
            }
            Expr::Not(operand) => self.negation(operand),
            Expr::And(left, right) => self.logic(Binding::And, quote!(&&), left, right),
            Expr::Or(left, right) => self.logic(Binding::Or, quote!(||), left, right),
            Expr::Compare(how, left, right) => self.comparison(*how, left, right),
            Expr::If(condition, then, otherwise) => self.choice(condition, then, otherwise, site),
            Expr::Block(..) => self.block(expr, site),
            Expr::Each { how, item, list, body } => self.each(*how, *item, list, body),
            Expr::Primitive(primitive, args) => call::primitive(self, primitive.row(), args),
            Expr::Call(function, args) => call::call(self, *function, args),
            Expr::Recurse(function, args) => call::recurse(self, *function, args),
            Expr::Extern(function, args) => call::call_extern(self, *function, args),
            Expr::Method { op, name, args, result } => {
                call::call_method(self, op, name, args, result)
            }
            Expr::Test(function) => {
                let function = private::function(scope, *function);
                Rust::new(Binding::Prefix, quote!(&#function))
            }
            Expr::Storage(stored) => Rust::atom(private::storage(scope, stored)),
            Expr::Enum(id) => Rust::atom(scope.enum_def(*id)),
        }
    }

    fn operand(&mut self, expr: &Expr, binding: Binding) -> TokenStream {
        self.expr(expr, Site::Free).within(binding)
    }

    fn postfix(&mut self, receiver: &Expr, suffix: TokenStream) -> Rust {
        let receiver = self.operand(receiver, Binding::Postfix);
        Rust::atom(quote!(#receiver #suffix))
    }

    /// A value in a message.
    fn shown(&mut self, value: &Expr) -> TokenStream {
        let value = self.operand(value, Binding::Prefix);
        quote!(&#value)
    }

    /// `expr` in a scope of its own, where temporaries end.
    fn block(&mut self, expr: &Expr, site: Site) -> Rust {
        let site = if site == Site::Lent { Site::Typed } else { site };
        self.scoped(|this| {
            let (mut stmts, value) = this.flattened(&[], expr);
            let value = this.expr(value, site);
            stmts.extend(value.setup.clone());
            value.after(stmts)
        })
    }

    fn braced_value(&mut self, expr: &Expr, site: Site) -> TokenStream {
        let block = self.block(expr, site);
        let (stmts, value) = (&block.setup, block.value());
        quote!({ #stmts #value })
    }

    fn choice(&mut self, condition: &Expr, then: &Expr, otherwise: &Expr, site: Site) -> Rust {
        let (condition, then) = (self.expr(condition, Site::Typed), self.braced_value(then, site));
        let site = if site == Site::Free { beside_typed(otherwise) } else { site };
        let otherwise = match otherwise {
            Expr::If(..) => self.expr(otherwise, site).into_token_stream(),
            _ => self.braced_value(otherwise, site),
        };
        Rust::new(Binding::Braces, quote!(if #condition #then else #otherwise))
    }

    fn or_else(&mut self, optional: &Expr, fallback: &Expr) -> Rust {
        if is_constant(fallback) || matches!(fallback, Expr::Local(_)) {
            let fallback = self.expr(fallback, Site::Typed);
            return self.postfix(optional, quote!(.unwrap_or(#fallback)));
        }
        let (optional, fallback) =
            (self.expr(optional, Site::Free), self.expr(fallback, Site::Free));
        let (some, none) = (self.scope.std("Some"), self.scope.std("None"));
        Rust::new(
            Binding::Braces,
            quote!(match #optional { #some(given) => given, #none => #fallback }),
        )
    }

    fn list(&mut self, item: &Ty, items: &[Expr], site: Site) -> Rust {
        if site == Site::Lent || (site == Site::Typed && items.iter().all(is_constant)) {
            let items = items.iter().map(|it| self.expr(it, site));
            return Rust::new(Binding::Prefix, quote!(&[#(#items),*]));
        }
        let ty = items.is_empty().then(|| self.plain_type(item));
        let (array, ty) = (self.array(items), ty.into_iter());
        Rust::atom(quote!(cx.list #(::<#ty>)*(&#array)))
    }

    /// An array whose first item shows its type.
    pub(super) fn array(&mut self, items: &[Expr]) -> TokenStream {
        let site = |(position, item)| if position == 0 { Site::Free } else { beside_typed(item) };
        let items = items.iter().zip(items.iter().enumerate().map(site));
        let items = items.map(|(item, site)| self.expr(item, site));
        quote!([#(#items),*])
    }

    pub(super) fn negation(&mut self, operand: &Expr) -> Rust {
        match operand {
            Expr::Not(operand) => self.expr(operand, Site::Typed),
            Expr::IsPresent(optional) => self.postfix(optional, quote!(.is_none())),
            // This is how `implies` is lowered.
            Expr::Or(left, right) if matches!(**left, Expr::Not(_)) => {
                let [left, right] = [left, right].map(|it| self.negation(it).within(Binding::And));
                Rust::new(Binding::And, quote!(#left && #right))
            }
            Expr::Compare(Comparison::Equal, left, right) => {
                self.comparison(Comparison::NotEqual, left, right)
            }
            Expr::Compare(Comparison::NotEqual, left, right) => {
                self.comparison(Comparison::Equal, left, right)
            }
            _ => {
                let operand = self.operand(operand, Binding::Prefix);
                Rust::new(Binding::Prefix, quote!(!#operand))
            }
        }
    }

    /// Both operators are associative, so a chain needs no parentheses on either side.
    fn logic(
        &mut self,
        binding: Binding,
        operator: TokenStream,
        left: &Expr,
        right: &Expr,
    ) -> Rust {
        let (left, right) = (self.operand(left, binding), self.operand(right, binding));
        Rust::new(binding, quote!(#left #operator #right))
    }

    fn comparison(&mut self, how: Comparison, left: &Expr, right: &Expr) -> Rust {
        let operator = match how {
            Comparison::Equal => quote!(==),
            Comparison::NotEqual => quote!(!=),
            Comparison::Less => quote!(<),
            Comparison::LessEqual => quote!(<=),
            Comparison::Greater => quote!(>),
            Comparison::GreaterEqual => quote!(>=),
        };
        let sites = match (beside_typed(left), beside_typed(right)) {
            (Site::Typed, Site::Free) => [Site::Typed, Site::Free],
            (_, right) => [Site::Free, right],
        };
        let left = self.expr(left, sites[0]).within(Binding::Prefix);
        let right = self.expr(right, sites[1]).within(Binding::Prefix);
        Rust::new(Binding::Comparison, quote!(#left #operator #right))
    }

    fn each(&mut self, how: Each, item: LocalId, list: &Expr, body: &Expr) -> Rust {
        let method = ident(match how {
            Each::Map => "map",
            Each::Content => "map_content",
            Each::Filter => "filter",
            Each::All => "all",
            Each::Any => "any",
        });
        let list = self.expr(list, Site::Free);
        let closure = self.scoped(|this| {
            let item = this.declare(item);
            let (stmts, value) = this.flattened(&[], body);
            let value = this.expr(value, Site::Free);
            let is_short = stmts.is_empty() && value.setup.is_empty();
            let value = value.outcome(this.scope);
            if is_short { quote!(|#item| #value) } else { quote!(|#item| { #stmts #value }) }
        });
        let cx = (how != Each::Content).then(|| quote!(cx,));
        Rust::call(quote!(lists::#method(#cx #list, #closure)), true)
    }
}

pub(super) fn key(key: &Key) -> TokenStream {
    let text = key.text();
    quote!(rt::key!(#text))
}

fn int(scope: &Scope, value: i64, site: Site) -> Rust {
    if value == DYNAMIC {
        return Rust::atom(scope.api("DYNAMIC"));
    }
    let magnitude = value.abs();
    let literal = match site {
        Site::Free => Literal::i64_suffixed(magnitude),
        _ => Literal::i64_unsuffixed(magnitude),
    };
    signed(literal, value < 0)
}

fn float(bits: u64, site: Site) -> Rust {
    let value = f64::from_bits(bits);
    if !value.is_finite() {
        return Rust::atom(quote!(f64::from_bits(#bits)));
    }
    let suffix = if site == Site::Free { "f64" } else { "" };
    let literal = format!("{:?}{suffix}", value.abs()).parse();
    signed(literal.expect("a finite float is a literal"), value.is_sign_negative())
}

fn signed(magnitude: Literal, is_negative: bool) -> Rust {
    if is_negative {
        Rust::new(Binding::Prefix, quote!(-#magnitude))
    } else {
        Rust::atom(magnitude)
    }
}

/// The site of an expression whose neighbour has its type. That settles a literal, but it does not
/// turn an array into a slice.
pub(super) fn beside_typed(expr: &Expr) -> Site {
    if matches!(expr, Expr::Int(_) | Expr::Float(_) | Expr::Absent(_)) {
        Site::Typed
    } else {
        Site::Free
    }
}

/// Whether a `let` reads better with a type than with the value spelt so as to show it.
pub(super) fn needs_type(value: &Expr) -> bool {
    match value {
        Expr::Int(_) | Expr::Float(_) | Expr::Absent(_) | Expr::List(..) => true,
        Expr::Present(inner) | Expr::Block(_, inner) | Expr::If(_, inner, _) => needs_type(inner),
        Expr::Tuple(members) => members.iter().any(needs_type),
        _ => false,
    }
}

/// Whether evaluating it does nothing, and rustc puts a list of it in static memory.
pub(super) fn is_constant(expr: &Expr) -> bool {
    match expr {
        Expr::Unit | Expr::Bool(_) | Expr::Int(_) | Expr::Str(_) | Expr::Absent(_) => true,
        Expr::Field(_) => true,
        Expr::Float(bits) => f64::from_bits(*bits).is_finite(),
        Expr::Scalar(ty) => types::scalar_name(*ty).is_some(),
        Expr::List(_, items) | Expr::Tuple(items) => items.iter().all(is_constant),
        _ => false,
    }
}
