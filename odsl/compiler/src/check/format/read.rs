//! Resolves the pieces of a format that stand for places: `$name` in each of its styles.
use super::resolve::Resolver;

use crate::check::declared::wait_for_kind;
use crate::check::layout::{Member, layout_of};
use crate::check::scope::{Closure, Meaning, Scope};
use crate::model::{DefinitionId, DefinitionKind, FieldKind, Known, Storage, Ty};
use crate::source::Span;
use crate::stage::{Checked, Stage, Stop, counted};
use crate::syntax::ast::{Element, ElementKind, ExprKind, FormatArg, Ident};
use crate::typed::Test;
use crate::typed::format::{AttrStart, Count, Item, Node, Place, RegionForm, Separator};

impl<'a> Resolver<'_, 'a> {
    pub(super) fn place(&mut self, element: &'a Element, scope: &Scope<'a>) -> Checked<Place> {
        let span = element.span;
        match &element.kind {
            ElementKind::Variable(name) => match scope.get(&name.text) {
                Some(Meaning::Place(_, place)) => Ok(*place),
                Some(Meaning::Poisoned) => Err(Stop::Reported),
                Some(Meaning::Argument(given, _)) if let Some(place) = self.named_place(given) => {
                    Ok(place)
                }
                Some(_) => Err(self.refuse(
                    span,
                    format!("`{}` is a plain value, so text cannot fill it in", name.text),
                )),
                _ => Ok(Place::Field(self.cx.field_named(self.layout, name)?)),
            },
            ElementKind::Word(word) if word.text == "operands" => {
                self.all_of(FieldKind::Operand, span)
            }
            ElementKind::Call(name, args) if matches!(name.text.as_str(), "type" | "ref") => {
                let [arg] = self.arguments(name, args, span)?;
                if name.text == "ref" {
                    self.place_arg(arg, scope)
                } else {
                    self.types_arg(arg, scope)
                }
            }
            _ => Err(self.refuse(span, "expected a place, such as `$name` or `type($name)`")),
        }
    }

    /// The field or place that an argument of a class or a fragment names.
    fn named_place(&self, given: &Closure) -> Option<Place> {
        let ExprKind::Name(name) = &given.expr.kind else { return None };
        match (given.scope.get(&name.text), self.layout.names.get(name.text.as_str())) {
            (Some(Meaning::Place(_, place)), _) => Some(*place),
            (Some(Meaning::Argument(outer, _)), _) => self.named_place(outer),
            (None, Some(Member::Field(index))) if given.scope.owner.is_some() => {
                Some(Place::Field(*index))
            }
            _ => None,
        }
    }

    pub(super) fn place_arg(&mut self, arg: &'a FormatArg, scope: &Scope<'a>) -> Checked<Place> {
        match arg {
            FormatArg::Element(element) => self.place(element, scope),
            FormatArg::Expr(expr) => {
                Err(self.refuse(expr.span, "expected a place, such as `$name` or `type($name)`"))
            }
        }
    }

    /// The place of an argument's types.
    pub(super) fn types_arg(&mut self, arg: &'a FormatArg, scope: &Scope<'a>) -> Checked<Place> {
        let span = arg_span(arg);
        let place = match arg {
            FormatArg::Element(Element { kind: ElementKind::Word(word), .. })
                if word.text == "results" =>
            {
                self.all_of(FieldKind::Result, span)?
            }
            // Operands that were read by name tell how many types each group takes.
            FormatArg::Element(Element { kind: ElementKind::Word(word), .. })
                if word.text == "operands"
                    && !self.owner().can_divide(FieldKind::Operand, &self.cx.model) =>
            {
                Place::AllOperands
            }
            _ => self.place_arg(arg, scope)?,
        };
        let ty = self.owner().place_ty(place);
        match place {
            Place::AllOperands => Ok(Place::AllTypes(FieldKind::Operand)),
            Place::Field(index)
                if matches!(
                    self.layout.fields[index].model.kind,
                    FieldKind::Operand | FieldKind::Result
                ) =>
            {
                Ok(Place::Types(index))
            }
            _ if *ty.item() == Ty::Type => Ok(place),
            _ => Err(self.refuse(span, "only an operand or a result has its types in a format")),
        }
    }

    /// All the operands, or all the results' types.
    fn all_of(&mut self, kind: FieldKind, span: Span) -> Checked<Place> {
        let fields: Vec<_> = self.layout.indices(kind).collect();
        match (fields.as_slice(), kind) {
            _ if self.layout.kind != DefinitionKind::Op => {
                Err(self.refuse(span, "only ops have operands and results"))
            }
            (&[only], _) => Ok(Place::Field(only)),
            _ if !self.owner().can_divide(kind, &self.cx.model) => {
                Err(self.refuse(span, "one list cannot be split among these groups; name each"))
            }
            (_, FieldKind::Operand) => Ok(Place::AllOperands),
            _ => Ok(Place::AllTypes(kind)),
        }
    }

    pub(super) fn arguments<const N: usize>(
        &mut self,
        name: &Ident,
        args: &'a [FormatArg],
        span: Span,
    ) -> Checked<&'a [FormatArg; N]> {
        args.try_into().map_err(|_| {
            self.cx.error(
                "arguments",
                span,
                format!("`{}` takes {}", name.text, counted(N, "argument")),
            )
        })
    }

    /// The fields that `params`, `regions` or `successors` stands for.
    pub(super) fn fields_of_word(&self, element: &Element) -> Option<Vec<Place>> {
        let ElementKind::Word(word) = &element.kind else { return None };
        let kind = match word.text.as_str() {
            "params" => FieldKind::Attr,
            "regions" => FieldKind::Region,
            "successors" => FieldKind::Successor,
            _ => return None,
        };
        Some(self.layout.indices(kind).map(Place::Field).collect())
    }

    pub(super) fn read_element(&mut self, element: &'a Element, scope: &Scope<'a>) -> Checked<()> {
        match self.fields_of_word(element) {
            Some(places) => self.comma_separated(&places, element.span),
            None => {
                let place = self.place(element, scope)?;
                self.read(place, "", element.span)
            }
        }
    }

    pub(super) fn comma_separated(&mut self, places: &[Place], span: Span) -> Checked<()> {
        for (position, &place) in places.iter().enumerate() {
            if position > 0 {
                self.literal(",", span);
            }
            self.read(place, "", span)?;
        }
        Ok(())
    }

    /// Adds the piece for a place, written in the way that the directive `style` says.
    pub(super) fn read(&mut self, place: Place, style: &str, span: Span) -> Checked<()> {
        let ty = self.owner().place_ty(place);
        let field = if let Place::Field(index) = place {
            Some(&self.layout.fields[index].model)
        } else {
            None
        };
        if field.is_some_and(|field| field.kind == FieldKind::Result) {
            return Err(
                self.refuse(span, "a result is named before the op; write `type(...)` around it")
            );
        }
        // A short form needs the syntax of its kind.
        if let (Place::Field(index), "", Ty::Attr | Ty::Optional(_), Some(FieldKind::Attr))
        | (Place::Types(index), "", Ty::Type | Ty::Optional(_), _) =
            (place, style, &ty, field.map(|it| it.kind))
            && self.layout.kind == DefinitionKind::Op
            && let Some(pattern) = self.layout.fields[index].item.clone()
        {
            wait_for_kind(self.cx, pattern)?;
        }
        let storage =
            field.filter(|field| field.kind == FieldKind::Attr).map(|field| &field.storage);
        if let ("bare", Some(Storage::DenseArray(_))) = (style, storage) {
            return self.read_list(place, false, "", span);
        }
        if let ("bare", Some(Storage::Array(item))) = (style, storage) {
            let item =
                if **item == Storage::Any { Item::Attr } else { Item::Bare((**item).clone()) };
            return self.list(
                &[("item", place, span)],
                Some(Separator::comma()),
                span,
                |this, slots| {
                    this.push(
                        Node::Read { place: Place::Slot(slots[0]), item, count: Count::One },
                        span,
                    );
                    Ok(())
                },
            );
        }
        let is_optional = matches!(ty, Ty::Optional(_)) || storage == Some(&Storage::Unit);
        let mut count = if is_optional { Count::Optional } else { Count::One };
        let mut one = if let Ty::Optional(content) = &ty { &**content } else { &ty };
        if let Ty::List(item) = one
            && (storage.is_none() || matches!(style, "in-dialect" | "dialect-first"))
        {
            if is_optional || !matches!((&**item, style), (Ty::Value | Ty::Type, "" | "qualified"))
            {
                return self.read_list(place, matches!(**item, Ty::List(_)), style, span);
            }
            (count, one) = (Count::Many, item);
        }
        let dialect = self.cx.model[self.layout.id].module;
        let item = match (style, one.plain(), storage) {
            ("", _, Some(Storage::Any)) => Item::Attr,
            ("qualified", _, Some(storage)) => self.qualified(storage)?,
            // Among an op's other text, flags are one token; in a type or an attribute, a list.
            ("", Ty::Enum(id), Some(Storage::Enum(_)))
                if self.layout.kind != DefinitionKind::Op =>
            {
                Item::Case(*id)
            }
            ("non-dictionary", Ty::Attr, _) => Item::NonDictionaryAttr,
            ("", _, Some(Storage::Bool)) if self.layout.kind != DefinitionKind::Op => Item::Bool,
            ("", _, Some(storage)) => Item::Stored(storage.clone()),
            ("", Ty::Type, _) if count != Count::Many => {
                self.short_type(place, one)?.map_or(Item::Type, Item::ShortType)
            }
            ("" | "qualified", Ty::Type, _) => Item::Type,
            ("in-dialect" | "dialect-first", Ty::Type, _) => {
                Item::TypeIn(self.cx.model[dialect].name.clone(), style == "dialect-first")
            }
            ("resource", Ty::Attr, _) => {
                self.cx.model[dialect].has_resources = true;
                Item::Resource(self.cx.model[dialect].name.clone())
            }
            ("string", Ty::Enum(id), _) => Item::QuotedCase(*id),
            // The attribute that is read is not the one that the field holds.
            ("quoted", Ty::Enum(id), Some(Storage::DialectEnum(..))) => {
                Item::Bare(Storage::Enum(*id))
            }
            ("quoted", Ty::Enum(id), _) => Item::Stored(Storage::Enum(*id)),
            ("prefixed", Ty::Type, _) => Item::PrefixedType,
            ("non-function", Ty::Type, _) => Item::NonFunctionType,
            ("keyword", Ty::Str, _) => Item::Keyword,
            ("keyword" | "", Ty::Enum(id), _) => Item::Case(*id),
            ("symbol", Ty::Str, _) => Item::Symbol,
            ("map", Ty::Map, _) => Item::Map,
            ("dictionary", Ty::Attr, _) => Item::Stored(Storage::Dictionary),
            ("argument-attributes", Ty::Attr, _) => Item::ArgumentAttrs,
            ("", Ty::Map, _) => Item::Stored(Storage::AffineMap),
            ("qualified", Ty::Attr, _) if let Ty::Known(_, Known::Definition(id)) = one => {
                self.qualified(&Storage::Dialect(*id))?
            }
            ("" | "qualified", Ty::Attr, _) => Item::Attr,
            ("" | "qualified", Ty::Value, _) => Item::Value,
            ("", Ty::Block, _) => Item::Block,
            ("", Ty::Int, _) => Item::Int,
            ("", Ty::BigInt, _) => Item::BigInt,
            ("", Ty::Float | Ty::ApFloat, _) => Item::Float,
            ("", Ty::Bool, _) => Item::Bool,
            ("", Ty::Str, _) => Item::Str,
            ("", Ty::Region, _) if !is_optional => {
                self.push(Node::Region(place, RegionForm::Labelled), span);
                return Ok(());
            }
            _ => {
                let way =
                    if style.is_empty() { "as text".to_owned() } else { format!("by `{style}`") };
                let message = format!("{} cannot be written {way}", self.cx.model.show(&ty));
                return Err(self.refuse(span, message));
            }
        };
        self.push(Node::Read { place, item, count }, span);
        Ok(())
    }

    /// An attribute that is stored so, as it stands in a dictionary.
    fn qualified(&mut self, storage: &Storage) -> Checked<Item> {
        Ok(match *storage {
            Storage::Dialect(id) | Storage::DialectEnum(id, _) => {
                let traits = &layout_of(self.cx, id)?.traits;
                match traits.iter().any(|&it| self.cx.model[it].full_name == "Typed") {
                    true => Item::Attr,
                    false => Item::ClosedAttr(AttrStart::Hash),
                }
            }
            Storage::Any | Storage::String => Item::Attr,
            _ => Item::ClosedAttr(AttrStart::Any),
        })
    }

    /// Items with commas; an item that is a list stands in parentheses.
    fn read_list(&mut self, place: Place, is_nested: bool, style: &str, span: Span) -> Checked<()> {
        self.list(&[("item", place, span)], Some(Separator::comma()), span, |this, slots| {
            let brackets = if is_nested { &["(", ")"][..] } else { &[] };
            brackets.first().inspect(|open| this.literal(open, span));
            this.read(Place::Slot(slots[0]), style, span)?;
            brackets.last().inspect(|close| this.literal(close, span));
            Ok(())
        })
    }

    /// The definition of a place's type, if it can only be of one and so needs no name.
    fn short_type(&mut self, place: Place, ty: &Ty) -> Checked<Option<DefinitionId>> {
        if let Ty::Known(_, Known::Definition(id)) = ty {
            return Ok(Some(*id));
        }
        let Place::Types(index) = place else { return Ok(None) };
        let parts = self.owner().fields[index].item.iter().flat_map(|item| item.conjuncts());
        Ok(parts.into_iter().find_map(|part| match part.test {
            Test::Defined { id, .. } => Some(id),
            _ => None,
        }))
    }
}

pub(super) fn arg_span(arg: &FormatArg) -> Span {
    match arg {
        FormatArg::Element(element) => element.span,
        FormatArg::Expr(expr) => expr.span,
    }
}
