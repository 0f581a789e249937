//! The types and attributes that edits choose from.

use std::collections::{BTreeMap, HashSet};

use odsl_ir::__private::Params;
use odsl_ir::{Attr, AttrKind, Context, DYNAMIC, Ir, Source, Type};

use crate::model::sketch::Sketch;
use crate::model::{EnumId, Model, Storage};
use crate::syntax::ast::ShapedKind;

const SCALARS: &str = "i1 i8 i16 i32 i64 si32 ui8 index f16 bf16 f32 f64 f8E5M2";
const CONTAINERS: &str = "tensor<4xf32> tensor<4x4xf32> tensor<?xi32> tensor<*xf32> tensor<f32> \
    vector<4xi32> vector<4xf32> vector<[4]xf32> vector<f32> memref<4xf32> memref<?x4xf32> \
    memref<*xf32> complex<f32> tuple<> none";
const ATTRS: [&str; 16] = [
    "unit",
    "true",
    "0",
    "-1 : i8",
    "1.5 : f32",
    r#""""#,
    r#""a\0A\E9""#,
    r#""typed" : i32"#,
    "@name",
    "@outer::@inner",
    "[]",
    "{}",
    "{test.key = 1}",
    "array<i64>",
    "dense<1> : tensor<2xi32>",
    "affine_map<(d0) -> (d0 + 1)>",
];
const SIZES: [i64; 6] = [0, 1, 2, 3, 7, DYNAMIC];

pub(super) struct Samples {
    pub(super) scalars: Vec<Type>,
    pub(super) types: Vec<Type>,
    /// Of every kind.
    pub(super) attrs: Vec<Attr>,
    /// The types and attributes of dialects that examples show, by the names of their definitions.
    shown_types: BTreeMap<&'static str, Vec<Type>>,
    shown_attrs: BTreeMap<&'static str, Vec<Attr>>,
}

impl Samples {
    pub(super) fn gather<'t>(ctx: &Context, examples: impl Iterator<Item = &'t str>) -> Self {
        let types = |list: &str| -> Vec<_> {
            list.split(' ').filter_map(|text| ctx.parse_type(text).ok()).collect()
        };
        let mut samples = Samples {
            scalars: types(SCALARS),
            types: [types(SCALARS), types(CONTAINERS)].concat(),
            attrs: ATTRS.iter().filter_map(|text| ctx.parse_attr(text).ok()).collect(),
            shown_types: BTreeMap::new(),
            shown_attrs: BTreeMap::new(),
        };
        let (mut ir, mut seen) = (Ir::new(ctx), HashSet::new());
        for example in examples {
            let Ok(module) = ir.parse_snippet(Source::new("example", example)) else { continue };
            for op in module.walk(&ir) {
                let types = op.results(&ir).iter().map(|it| Attr::from_type(ctx, it.ty(&ir)));
                let discardable = op.discardable_attrs(&ir).as_dictionary(ctx).unwrap_or_default();
                let attrs = op.inherent_attrs(&ir).chain(discardable.iter().copied());
                for attr in attrs.map(|it| it.value).chain(types).filter(|&it| seen.insert(it)) {
                    samples.note(ctx, attr);
                }
            }
        }
        samples
    }

    fn note(&mut self, ctx: &Context, attr: Attr) {
        if let Some(defined) = attr.as_parametric(ctx) {
            self.shown_attrs.entry(defined.name(ctx)).or_default().push(attr);
        } else if let Some(ty) = attr.as_type(ctx)
            && let Some(defined) = ty.as_parametric(ctx)
        {
            self.shown_types.entry(defined.name(ctx)).or_default().push(ty);
        }
    }

    /// Types that may fit a pattern. `open` stands for what the sketch does not tell.
    pub(super) fn fitting(
        &self,
        ctx: &Context,
        model: &Model,
        sketch: &Sketch,
        open: Type,
    ) -> Vec<Type> {
        let fitting = |sketch| self.fitting(ctx, model, sketch, open);
        let element = open.element(ctx).unwrap_or(open);
        let parsed = |text: String| ctx.parse_type(&text).ok();
        match sketch {
            Sketch::Scalar(ty) => vec![*ty],
            Sketch::Family("integer") => vec![Type::I32, Type::I8],
            Sketch::Family("float") => vec![Type::F32, Type::F16],
            Sketch::Family("function") => vec![Type::function(ctx, &[open], &[open])],
            Sketch::Family(kind @ ("complex" | "tuple")) => {
                parsed(format!("{kind}<{}>", element.display(ctx))).into_iter().collect()
            }
            Sketch::Family(kind) => {
                parsed(format!("{kind}<4x{}>", element.display(ctx))).into_iter().collect()
            }
            Sketch::Defined(id) => match self.shown_types.get(model[*id].full_name.as_str()) {
                Some(shown) => shown.clone(),
                None => parsed(format!("!{}", model[*id].full_name)).into_iter().collect(),
            },
            Sketch::Shaped { kind, sizes, element: inner, .. } => {
                let listed = sizes.iter().map(|it| it.iter().map(|sizes| sizes[0]).collect());
                let shapes: Vec<Vec<i64>> = match sizes {
                    Some(_) => listed.collect(),
                    None => (1..5).map(|rank| vec![4; rank]).collect(),
                };
                let elements = self.fitting(ctx, model, inner, element);
                let all =
                    shapes.iter().flat_map(|shape| elements.iter().map(move |&it| (shape, it)));
                all.filter_map(|(shape, element)| container(ctx, *kind, shape, element)).collect()
            }
            Sketch::Variable(_, inner) => fitting(inner),
            Sketch::AnyOf(all) => all.iter().flat_map(fitting).collect(),
            Sketch::AllOf(all) => {
                all.iter().map(fitting).find(|it| *it != [open]).unwrap_or(vec![open])
            }
            Sketch::Any | Sketch::SameAs(_) | Sketch::Other(_) => vec![open],
        }
    }

    /// Types that differ from `ty` in one respect.
    pub(super) fn near(&self, ctx: &Context, ty: Type) -> Vec<Type> {
        let Some(element) = ty.element(ctx) else {
            let kinds = [ShapedKind::Vector, ShapedKind::Tensor].into_iter();
            return kinds
                .filter_map(|kind| container(ctx, kind, &[4], ty))
                .chain(self.scalars.clone())
                .collect();
        };
        let shape = ty.shape(ctx).unwrap_or(&[4]);
        let shapes =
            lists_near(shape, &SIZES).into_iter().filter_map(|it| ty.with_shape(ctx, &it).ok());
        let elements = self.scalars.iter().filter_map(|&it| ty.with_element(ctx, it).ok());
        let kinds = [ShapedKind::Vector, ShapedKind::Tensor, ShapedKind::MemRef];
        let kinds = kinds.into_iter().filter_map(|kind| container(ctx, kind, shape, element));
        let unranked = Type::unranked_tensor(ctx, element).ok();
        shapes.chain(elements).chain(kinds).chain(unranked).chain([element]).collect()
    }

    /// Usual and extreme attributes that are stored so, and some that are near `old`.
    pub(super) fn stored(
        &self,
        ctx: &Context,
        model: &Model,
        storage: &Storage,
        old: Option<Attr>,
    ) -> Vec<Attr> {
        let parsed =
            |texts: &[&str]| texts.iter().filter_map(|it| ctx.parse_attr(it).ok()).collect();
        let mut attrs: Vec<Attr> = match storage {
            Storage::Unit => vec![Attr::UNIT],
            Storage::Flag => vec![Attr::bool(false), Attr::UNIT],
            Storage::Bool => vec![Attr::bool(false), Attr::bool(true)],
            Storage::Int(ty) => edge_ints(*ty).map(|it| Attr::int(ctx, *ty, it)).collect(),
            Storage::Float(ty) => edge_floats().map(|it| Attr::float(ctx, *ty, it)).collect(),
            Storage::String => parsed(&[r#""name""#, r#""private""#, ATTRS[5], ATTRS[6], ATTRS[7]]),
            Storage::Symbol | Storage::SymbolRef => parsed(&["@name", r#"@"a b\E9""#]),
            Storage::Type => self.types.iter().map(|&ty| Attr::from_type(ctx, ty)).collect(),
            Storage::AffineMap => parsed(&["affine_map<(d0) -> (d0)>", "affine_map<() -> ()>"]),
            Storage::Dictionary => parsed(&["{}", "{test.key = 1}", "{key}"]),
            Storage::DenseArray(ty) => {
                let ty = ty.display(ctx);
                parsed(&[
                    &format!("array<{ty}: 1>"),
                    &format!("array<{ty}: 1.0>"),
                    &format!("array<{ty}>"),
                ])
            }
            Storage::DenseInts(ty) => {
                parsed(&[&format!("dense<1> : tensor<1x{}>", ty.display(ctx))])
            }
            Storage::Array(item) => {
                let first = old.and_then(|it| it.as_array(ctx)?.first().copied());
                let items = self.stored(ctx, model, item, first).into_iter().take(4);
                items.map(|it| Attr::array(ctx, &[it])).chain([Attr::array(ctx, &[])]).collect()
            }
            Storage::Enum(id) => {
                enum_values(model, *id).map(|it| Attr::int(ctx, model[*id].storage, it)).collect()
            }
            Storage::DialectEnum(id, cases) => {
                let wrap = |value| {
                    let case = Attr::int(ctx, model[*cases].storage, value);
                    let params = Params::for_attr(ctx, &model[*id].full_name).ok()?;
                    params.filled(&[Some(case)]).ok()?.into_attr(ctx).ok()
                };
                enum_values(model, *cases).filter_map(wrap).collect()
            }
            Storage::Dialect(id) => {
                self.shown_attrs.get(&*model[*id].full_name).cloned().unwrap_or_default()
            }
            Storage::Any => self.attrs.clone(),
        };
        attrs.extend(old.into_iter().flat_map(|old| self.attrs_near(ctx, old)));
        attrs
    }

    fn attrs_near(&self, ctx: &Context, attr: Attr) -> Vec<Attr> {
        const ITEMS: [i64; 6] = [0, 1, 2, 5, -1, DYNAMIC];
        match attr.kind(ctx) {
            AttrKind::Int { ty, value } => {
                let near = [value.wrapping_sub(1), value.wrapping_add(1), value.wrapping_mul(2)];
                near.into_iter().chain(edge_ints(ty)).map(|it| Attr::int(ctx, ty, it)).collect()
            }
            AttrKind::Float { kind, .. } => {
                edge_floats().map(|it| Attr::float(ctx, Type::float(kind), it)).collect()
            }
            AttrKind::Type(ty) => {
                self.near(ctx, ty).into_iter().map(|it| Attr::from_type(ctx, it)).collect()
            }
            AttrKind::Array(items) => {
                let others = items.first().map(|&it| self.attrs_near(ctx, it)).unwrap_or_default();
                let lists = lists_near(items, &others[..others.len().min(3)]);
                lists.iter().map(|it| Attr::array(ctx, it)).collect()
            }
            AttrKind::DenseArray(array) if let Some(ints) = array.ints() => {
                let lists = lists_near(ints, &ITEMS);
                lists.iter().map(|it| Attr::int_array(ctx, array.element(), it)).collect()
            }
            AttrKind::Dense(dense) => {
                let types = self.near(ctx, dense.ty()).into_iter().chain([dense.ty()]);
                let splats = types.flat_map(|ty| {
                    ["0", "1.0"].map(|it| format!("dense<{it}> : {}", ty.display(ctx)))
                });
                splats.filter_map(|text| ctx.parse_attr(&text).ok()).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn container(ctx: &Context, kind: ShapedKind, shape: &[i64], element: Type) -> Option<Type> {
    match kind {
        ShapedKind::Vector => Type::vector(ctx, shape, element).ok(),
        ShapedKind::Tensor => Type::tensor(ctx, shape, element, None).ok(),
        ShapedKind::MemRef => Type::memref(ctx, shape, element, None, None).ok(),
    }
}

/// `items` reversed, shorter, longer, and with one of the first few replaced by each of `others`.
fn lists_near<T: Copy>(items: &[T], others: &[T]) -> Vec<Vec<T>> {
    let mut lists = vec![items.iter().rev().copied().collect()];
    lists.extend(items.split_last().map(|(_, rest)| rest.to_vec()));
    lists.extend(items.last().or(others.get(1)).map(|&last| [items, &[last]].concat()));
    for position in 0..items.len().min(6) {
        lists.extend(
            others.iter().map(|&it| [&items[..position], &[it], &items[position + 1..]].concat()),
        );
    }
    lists
}

fn edge_ints(ty: Type) -> impl Iterator<Item = i64> {
    let greatest = i64::MAX >> (64 - ty.width().unwrap_or(64).clamp(1, 64));
    [1, 0, 2, 3, 4, 16, -1, greatest, -greatest - 1].into_iter()
}

fn edge_floats() -> impl Iterator<Item = f64> {
    [1.0, 0.0, -0.0, 0.1, 1e-40, f64::INFINITY, f64::NAN].into_iter()
}

/// Each case, some unions of flags, and a number that is no value.
fn enum_values(model: &Model, id: EnumId) -> impl Iterator<Item = i64> {
    let values: Vec<_> = model[id].cases.iter().map(|case| case.value).collect();
    let pairs = values.windows(2).map(|pair| pair[0] | pair[1]);
    let unions: Vec<_> = pairs.chain([0]).filter(|_| model[id].separator.is_some()).collect();
    let beyond = values.iter().max().map(|last| last.wrapping_mul(2).wrapping_add(2));
    values.into_iter().chain(unions).chain(beyond)
}
