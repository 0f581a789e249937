//! Items, parameters and types.

use super::{Lowerer, Result};
use crate::syntax::ast::{
    Case, Constraint, Definition, DefinitionKind, Enum, Expr, Fragment, FragmentBody, Function,
    FunctionBody, Ident, Item, ItemKind, Member, Param, Piece, Template, TemplateKind, Text, Ty,
    TyKind,
};
use crate::syntax::grammar::{Pair, Parts, Rule, first_child, only_groups};

impl<'a> Lowerer<'a> {
    pub(super) fn items(&mut self, pairs: impl Iterator<Item = Pair<'a>>) -> Vec<Item> {
        self.recovering(Rule::item, pairs, Self::item)
    }

    fn item(&mut self, pair: Pair<'a>) -> Result<Item> {
        let (docs, span) = (self.docs(&pair), self.span(&pair));
        let pair = first_child(pair);
        let mut parts = Parts::of(pair.clone());
        let kind = match pair.as_rule() {
            Rule::import => ItemKind::Import(self.ident(parts.expect())),
            Rule::feature => ItemKind::Feature(self.ident(parts.expect())),
            Rule::constant => ItemKind::Const {
                name: self.ident(parts.expect()),
                ty: self.maybe(parts.take_if(Rule::ty), Self::ty)?,
                value: self.expr(parts.expect())?,
            },
            Rule::constraint => ItemKind::Constraint(Constraint {
                name: self.ident(parts.expect()),
                params: self.params(&mut parts)?,
                subject: self.maybe(parts.take_if(Rule::ty), Self::ty)?,
                pattern: self.expr(parts.expect())?,
                called: self.maybe(parts.next(), Self::text)?,
            }),
            Rule::function | Rule::extern_function => ItemKind::Function(self.function(parts)?),
            Rule::fragment | Rule::extern_fragment => ItemKind::Fragment(self.fragment(parts)?),
            Rule::enumeration => ItemKind::Enum(self.enumeration(parts)?),
            Rule::template => ItemKind::Template(self.template(pair)?),
            Rule::definition => ItemKind::Definition(self.definition(pair)?),
            Rule::isa_item => ItemKind::Isa(self.isa_item(pair)?),
            Rule::view => ItemKind::View {
                name: self.ident(parts.expect()),
                base: self.expr(parts.expect())?,
                fixed: self.assignments(parts.expect())?,
            },
            Rule::item_loop => ItemKind::For {
                binding: self.binding(parts.expect()),
                list: self.expr(parts.expect())?,
                items: self.items(parts),
            },
            rule => unreachable!("{rule:?} is no item"),
        };
        Ok(Item { docs, kind, span })
    }

    pub(super) fn function(&mut self, mut parts: Parts<'a>) -> Result<Function> {
        Ok(Function {
            name: self.ident(parts.expect()),
            params: self.params(&mut parts)?,
            result: self.maybe(parts.take_if(Rule::ty), Self::ty)?,
            body: match parts.next() {
                Some(path) if path.as_rule() == Rule::rust_path => {
                    FunctionBody::Extern(self.rust_path(path))
                }
                Some(body) => FunctionBody::Expr(self.expr(body)?),
                None => FunctionBody::Missing,
            },
        })
    }

    fn fragment(&mut self, mut parts: Parts<'a>) -> Result<Fragment> {
        Ok(Fragment {
            name: self.ident(parts.expect()),
            params: self.params(&mut parts)?,
            body: match parts.take_if(Rule::format) {
                Some(format) => FragmentBody::Format(self.format(format)?),
                None => FragmentBody::Extern {
                    parse: self.rust_path(parts.expect()),
                    print: self.rust_path(parts.expect()),
                },
            },
        })
    }

    /// Keeps raw prefixes, which rustc needs.
    fn rust_path(&self, pair: Pair<'a>) -> Ident {
        Ident { text: pair.as_str().replace(' ', ""), span: self.span(&pair) }
    }

    fn enumeration(&mut self, mut parts: Parts<'a>) -> Result<Enum> {
        Ok(Enum {
            is_flags: parts.eat(Rule::kw_flags),
            name: self.ident(parts.expect()),
            storage: parts.after(Rule::colon).map(|word| self.ident(word)),
            separator: self.maybe(parts.after(Rule::kw_sep), Self::string)?,
            cases: self.each(parts, Self::case)?,
        })
    }

    fn case(&mut self, pair: Pair<'a>) -> Result<Case> {
        let docs = self.docs(&pair);
        let mut parts = Parts::of(pair);
        let keyword = match parts.take_if(Rule::string) {
            Some(string) => self.string(string)?,
            None => self.ident(parts.expect()),
        };
        let rust_name = parts.after(Rule::kw_as).map(|word| self.ident(word));
        Ok(Case { docs, keyword, rust_name, value: self.maybe(parts.next(), Self::expr)? })
    }

    pub(super) fn template(&mut self, pair: Pair<'a>) -> Result<Template> {
        let kind = match first_child(pair.clone()).as_rule() {
            Rule::kw_class | Rule::kw_encoding => TemplateKind::Class,
            Rule::kw_trait => TemplateKind::Trait,
            Rule::kw_intrinsic => TemplateKind::IntrinsicTrait,
            _ => TemplateKind::Interface,
        };
        let mut parts = Parts::of(pair);
        let name = self.ident(parts.expect());
        let params = self.params(&mut parts)?;
        let (parents, members) = self.body(parts)?;
        Ok(Template { kind, name, params, parents, members })
    }

    fn definition(&mut self, pair: Pair<'a>) -> Result<Definition> {
        let kind = match first_child(pair.clone()).as_rule() {
            Rule::kw_op => DefinitionKind::Op,
            Rule::kw_type => DefinitionKind::Type,
            _ => DefinitionKind::Attribute,
        };
        let mut parts = Parts::of(pair);
        let name = self.name_or_text(parts.expect())?;
        let rust_name = self.maybe(parts.after(Rule::kw_as), Self::name_or_text)?;
        let (parents, members) = self.body(parts)?;
        Ok(Definition { kind, name, rust_name, parents, members })
    }

    pub(super) fn name_or_text(&mut self, pair: Pair<'a>) -> Result<Text> {
        if pair.as_rule() == Rule::string {
            return self.text(pair);
        }
        let Ident { text, span } = self.ident(pair);
        Ok(Text { pieces: vec![Piece::Text(text)], span })
    }

    pub(super) fn body(&mut self, mut parts: Parts<'a>) -> Result<(Vec<Expr>, Vec<Member>)> {
        let parents = self.maybe(parts.take_if(Rule::exprs), Self::exprs)?.unwrap_or_default();
        Ok((parents, self.recovering(Rule::member, parts, Self::member)))
    }

    pub(super) fn assignments(&mut self, pair: Pair<'a>) -> Result<Vec<(Ident, Expr)>> {
        let mut parts = Parts::of(pair);
        let mut assignments = Vec::new();
        while let Some(name) = parts.next() {
            assignments.push((self.ident(name), self.expr(parts.expect())?));
        }
        Ok(assignments)
    }

    /// The parameters that come next, if any do.
    pub(super) fn params(&mut self, parts: &mut Parts<'a>) -> Result<Vec<Param>> {
        self.each(parts.take_if(Rule::params).into_iter().flat_map(Parts::of), Self::param)
    }

    fn param(&mut self, pair: Pair<'a>) -> Result<Param> {
        let mut parts = Parts::of(pair);
        Ok(Param {
            name: self.ident(parts.expect()),
            ty: self.ty(parts.expect())?,
            default: self.maybe(parts.next(), Self::expr)?,
        })
    }

    pub(super) fn ty(&mut self, pair: Pair<'a>) -> Result<Ty> {
        let whole = self.span(&pair);
        let mut parts = Parts::of(pair);
        let ty = self.plain_ty(parts.expect())?;
        Ok(match parts.take_if(Rule::optional) {
            Some(_) => Ty { kind: TyKind::Optional(Box::new(ty)), span: whole },
            None => ty,
        })
    }

    fn plain_ty(&mut self, pair: Pair<'a>) -> Result<Ty> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::dotted_name => TyKind::Named(self.ident(pair)),
            Rule::defined => {
                let (kind, name) = self.defined(pair);
                TyKind::Defined(kind, name)
            }
            Rule::list_ty => TyKind::List(Box::new(self.ty(Parts::of(pair).expect())?)),
            _ if only_groups(&pair) => self.ty(Parts::of(pair).expect())?.kind,
            _ => TyKind::Tuple(self.each(Parts::of(pair), Self::ty)?),
        };
        Ok(Ty { kind, span })
    }

    /// `!name` or `#name`
    pub(super) fn defined(&self, pair: Pair<'a>) -> (DefinitionKind, Ident) {
        let mut parts = Parts::of(pair);
        let kind = match parts.expect().as_str() {
            "!" => DefinitionKind::Type,
            _ => DefinitionKind::Attribute,
        };
        (kind, self.ident(parts.expect()))
    }
}
