//! Builtin types.

use super::Printer;
use super::alias::Aliased;
use crate::dialect::parametric::Sort;
use crate::{Attr, DYNAMIC, Signedness, Type, TypeKind};

impl Printer<'_> {
    /// Writes a type, or its alias.
    #[inline]
    pub(crate) fn ty(&mut self, ty: Type) {
        match ty {
            Type::F32 => self.write("f32"),
            Type::I32 => self.write("i32"),
            Type::INDEX => self.write("index"),
            _ if ty.interned_index().is_none() => self.type_in_full(ty),
            _ => self.memoized(Aliased::Type(ty), |printer| printer.type_in_full(ty)),
        }
    }

    /// Writes `a, b`.
    pub(crate) fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.comma_separated(types, Self::ty);
    }

    /// Writes `(inputs) -> results`.
    pub(crate) fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.write("(");
        self.types(inputs);
        self.write(") -> ");
        self.result_types(results);
    }

    /// Writes what follows `->`: one type alone if that is unambiguous, else `(types)`.
    pub(crate) fn result_types(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut rest = types.into_iter().fuse();
        match (rest.next(), rest.next()) {
            (Some(only), None) if !matches!(only.kind(self.ctx), TypeKind::Function { .. }) => {
                self.ty(only)
            }
            (first, second) => {
                self.write("(");
                self.types(first.into_iter().chain(second).chain(rest));
                self.write(")");
            }
        }
    }

    /// Writes a number, or `?` for [`DYNAMIC`].
    pub(crate) fn dimension(&mut self, size: i64) {
        if size == DYNAMIC { self.write("?") } else { self.int(size) }
    }

    /// Writes `2x?x3`.
    pub(crate) fn dimensions(&mut self, shape: &[i64]) {
        self.dimensions_with_x(shape);
        if !shape.is_empty() {
            self.out.pop();
        }
    }

    /// Writes `2x?x3x`.
    pub(crate) fn dimensions_with_x(&mut self, shape: &[i64]) {
        for &size in shape {
            self.dimension(size);
            self.write("x");
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        match ty.kind(self.ctx) {
            TypeKind::Int { width, signedness } => {
                self.write(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.decimal(width);
            }
            TypeKind::Float(kind) => self.write(kind.keyword()),
            TypeKind::Index => self.write("index"),
            TypeKind::None => self.write("none"),
            TypeKind::Complex(element) => self.container("complex<", &[], element, None, None),
            TypeKind::Tuple(types) => {
                self.write("tuple<");
                self.types(types.iter().copied());
                self.write(">");
            }
            TypeKind::Function { inputs, results } => {
                self.function_type(inputs.iter().copied(), results.iter().copied())
            }
            TypeKind::Vector { shape, scalable, element } => {
                self.write("vector<");
                for (&size, &is_scalable) in shape.iter().zip(scalable) {
                    self.write(if is_scalable { "[" } else { "" });
                    self.int(size);
                    self.write(if is_scalable { "]x" } else { "x" });
                }
                self.ty(element);
                self.write(">");
            }
            TypeKind::Tensor { shape, element, encoding } => {
                self.container("tensor<", shape, element, encoding, None)
            }
            TypeKind::UnrankedTensor { element } => {
                self.container("tensor<*x", &[], element, None, None)
            }
            TypeKind::MemRef { shape, element, layout, space } => {
                self.container("memref<", shape, element, layout, space)
            }
            TypeKind::UnrankedMemRef { element, space } => {
                self.container("memref<*x", &[], element, None, space)
            }
            TypeKind::Dialect(parametric) => self.parametric(Aliased::Type(ty), parametric),
            TypeKind::Opaque(opaque) => self.opaque(Sort::Type, opaque),
        }
    }

    fn container(
        &mut self,
        opening: &str,
        shape: &[i64],
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    ) {
        self.write(opening);
        self.dimensions_with_x(shape);
        self.ty(element);
        if let Some(layout) = layout {
            self.write(", ");
            self.attr(layout);
        }
        if let Some(space) = space {
            self.write(", ");
            self.attr_without_default_type(space);
        }
        self.write(">");
    }
}
