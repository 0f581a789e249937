//! Calls in a format: of fragments, which are expanded in place, and of extern directives.

use super::directive::directive;
use super::fragment_named;
use super::resolve::Resolver;
use crate::check::expr::check_expr;
use crate::check::function::{add_extern, check_public, check_signature};
use crate::check::overlay::{note_signature, note_use};
use crate::check::scope::{Entity, Meaning, Scope};
use crate::check::types::{check_tuple, resolve_param_ty};
use crate::model::{ExternKind, Signature, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, counted};
use crate::syntax::ast::{self, Element, ElementKind, FormatArg, FragmentBody, Ident};
use crate::typed::format::{Node, Place};

impl<'a> Resolver<'_, 'a> {
    pub(super) fn call(
        &mut self,
        element: &'a Element,
        name: &Ident,
        args: &'a [FormatArg],
        scope: &Scope<'a>,
    ) -> Checked<()> {
        if let Some(Entity::Open(module, position)) = self.cx.mentioned_item(name, scope) {
            let params = args.iter().map(|arg| self.open_param(arg, scope)).collect();
            return Err(note_signature(self.cx, (module, position), params, None, element.span));
        }
        // A fragment hides a directive, so that a later one can break no file.
        let is_fragment = matches!(self.cx.item(&name.text, scope), Some(Entity::Fragment(..)));
        if !is_fragment && directive(self, element, name, args, scope)? {
            return Ok(());
        }
        let (fragment, home) = fragment_named(self.cx, name, scope)?;
        note_use(self.cx, &fragment.name, element.span);
        let is_short = fragment.params.iter().skip(args.len()).any(|param| param.default.is_none());
        if is_short || args.len() > fragment.params.len() {
            let message =
                format!("`{}` takes {}", name.text, counted(fragment.params.len(), "argument"));
            return Err(self.cx.error("arguments", element.span, message));
        }
        let elements = match &fragment.body {
            FragmentBody::Format(elements) => elements,
            FragmentBody::Extern { parse, print } => {
                return self.call_extern(
                    fragment,
                    [parse, print],
                    &home,
                    args,
                    element.span,
                    scope,
                );
            }
        };
        let mut inner = home.inside(scope.owner);
        for (position, param) in fragment.params.iter().enumerate() {
            let ty = resolve_param_ty(self.cx, &param.ty, &home)?;
            let meaning = match (args.get(position), &param.default) {
                (Some(arg), _) => self.argument(arg, ty, scope)?,
                (None, Some(default)) => Meaning::Argument(home.close(default), ty),
                (None, None) => unreachable!("the arguments were counted"),
            };
            inner = inner.with(&param.name.text, meaning);
        }
        self.cx.enter(&fragment.name, element.span)?;
        let result = self.nested(element.span, |this| this.sequence(elements, &inner));
        self.cx.leave();
        result
    }

    /// A name and a type for the parameter that would take `arg`.
    fn open_param(
        &mut self,
        arg: &'a FormatArg,
        scope: &Scope<'a>,
    ) -> (Option<String>, Option<Ty>) {
        match self.argument(arg, None, scope) {
            Ok(Meaning::Place(_, place)) => {
                let name = match place {
                    Place::Field(it) | Place::Types(it) => {
                        Some(self.layout.fields[it].model.name.clone())
                    }
                    _ => None,
                };
                (name, Some(self.owner().place_ty(place)))
            }
            Ok(Meaning::Argument(given, _)) => {
                (None, check_expr(self.cx, given.expr, &given.scope, None).ok().map(|it| it.ty))
            }
            Ok(Meaning::Literal(_)) => (None, Some(Ty::Str)),
            _ => (None, None),
        }
    }

    fn argument(
        &mut self,
        arg: &'a FormatArg,
        ty: Option<Ty>,
        scope: &Scope<'a>,
    ) -> Checked<Meaning<'a>> {
        let element = match arg {
            FormatArg::Expr(expr) => return Ok(Meaning::Argument(scope.close(expr), ty)),
            FormatArg::Element(element) => element,
        };
        match &element.kind {
            ElementKind::Literal(text) => return Ok(Meaning::Literal(text)),
            ElementKind::Variable(name) => {
                if let Some(meaning @ (Meaning::Literal(_) | Meaning::Argument(..))) =
                    scope.get(&name.text)
                {
                    return Ok(meaning.clone());
                }
            }
            _ => {}
        }
        let place = self.place(element, scope)?;
        if let Some(ty) = ty {
            self.expect_place(place, &ty, element.span)?;
        }
        Ok(Meaning::Place(self.layout.id, place))
    }

    pub(super) fn expect_place(&mut self, place: Place, ty: &Ty, span: Span) -> Checked<()> {
        let found = self.owner().place_ty(place);
        match found == *ty
            || found.plain() == ty
            || found == ty.clone().optional()
            || found.narrowed().content() == ty.content() && found.narrowed() != found
        {
            true => Ok(()),
            false => Err(self.cx.mismatch(&found, ty, span)),
        }
    }

    fn call_extern(
        &mut self,
        fragment: &ast::Fragment,
        [parse, print]: [&Ident; 2],
        home: &Scope<'a>,
        args: &'a [FormatArg],
        span: Span,
        scope: &Scope<'a>,
    ) -> Checked<()> {
        let printer =
            check_signature(self.cx, &fragment.name, &Vec::new(), &fragment.params, None, home)?;
        check_public(self.cx, &printer)?;
        let is_ir = |ty: &Ty| matches!(ty.plain(), Ty::Value | Ty::Op | Ty::Block | Ty::Region);
        if args.len() != printer.params.len()
            || printer.params.iter().any(|(_, ty)| ty.has_part(&is_ir))
        {
            return Err(self.refuse(span, "an extern directive needs a place for each parameter, and none of them a part of the IR"));
        }
        check_tuple(self.cx, args.len(), span)?;
        let mut places = Vec::new();
        for (arg, (_, ty)) in args.iter().zip(&printer.params) {
            let place = self.place_arg(arg, scope)?;
            self.expect_place(place, ty, span)?;
            let is_ref = matches!(arg, FormatArg::Element(Element { kind: ElementKind::Call(name, _), .. }) if name.text == "ref");
            places.push((place, ty.clone(), is_ref));
        }
        let (given, read): (Vec<_>, Vec<_>) =
            printer.params.iter().zip(&places).partition(|(_, arg)| arg.2);
        let params = given.into_iter().map(|(param, _)| param.clone()).collect();
        let result = match read.is_empty() {
            true => Ty::Unit,
            false => Ty::Tuple(read.into_iter().map(|(param, _)| param.1.clone()).collect()),
        };
        let parse = add_extern(
            self.cx,
            ExternKind::Parser,
            parse,
            Signature { params, result, ..printer.clone() },
        );
        let print = add_extern(self.cx, ExternKind::Printer, print, printer);
        self.push(Node::Extern { parse, print, args: places }, span);
        Ok(())
    }
}
