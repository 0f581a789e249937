//! Attributes that pack many numbers: dense arrays, and dense and sparse elements.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::AttrData;
use crate::base::bail;
use crate::context::number::{IntFormat, read_u128};
use crate::{Attr, AttrKind, Context, DYNAMIC, Name, Result, Type, TypeKind};

/// The contents of `array<element: ...>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct DenseArray<'ctx> {
    pub(crate) element: Type,
    /// Each element fills whole words, low word first: an integer's value or a float's bits.
    pub(crate) words: &'ctx [i64],
}

impl<'ctx> DenseArray<'ctx> {
    /// The type of each element.
    pub fn element(self) -> Type {
        self.element
    }

    /// How many elements there are.
    pub fn len(self) -> usize {
        self.words.len() / Self::words_per_element(self.element)
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.words.is_empty()
    }

    /// The elements, if they are integers of up to 64 bits. `true` is 1, and a `ui64` past
    /// `i64::MAX` wraps.
    #[inline]
    pub fn ints(self) -> Option<&'ctx [i64]> {
        (self.element.is_int() && Self::words_per_element(self.element) == 1).then_some(self.words)
    }

    /// The elements rounded to `f64`, if they are floats.
    pub fn floats(self) -> Option<impl ExactSizeIterator<Item = f64> + 'ctx> {
        let kind = self.element.float_kind()?;
        Some(self.elements().map(move |words| kind.to_f64(Self::float_bits(words))))
    }

    pub(crate) fn elements(self) -> std::slice::ChunksExact<'ctx, i64> {
        self.words.chunks_exact(Self::words_per_element(self.element))
    }

    /// The elements as bytecode has them: little-endian, each in whole bytes.
    pub(crate) fn raw(self) -> Vec<u8> {
        let size = Self::raw_size(self.element);
        let bytes = |words: &'ctx [i64]| words.iter().flat_map(|it| it.to_le_bytes()).take(size);
        self.elements().flat_map(bytes).collect()
    }

    /// Undoes [`DenseArray::raw`].
    pub(crate) fn attr_from_raw(
        ctx: &Context,
        element: Type,
        count: u64,
        raw: &[u8],
    ) -> Result<Attr> {
        Self::check_element(ctx, element)?;
        let size = Self::raw_size(element);
        if count.checked_mul(size as u64) != Some(raw.len() as u64) {
            bail!("{} bytes are not {count} elements of '{}'", raw.len(), element.display(ctx));
        }
        let format = IntFormat::of(element).filter(|it| it.width <= 64);
        let word = |bytes| read_u128(bytes) as i64;
        let words = raw.chunks(size).flat_map(|it| it.chunks(8)).map(word);
        let words: Vec<_> = words.map(|it| format.map_or(it, |format| format.wrap(it))).collect();
        Ok(Attr::intern(ctx, AttrKind::DenseArray(DenseArray { element, words: &words })))
    }

    fn raw_size(element: Type) -> usize {
        element.width().unwrap_or(0).div_ceil(8).max(1) as usize
    }

    pub(crate) fn float_bits(words: &[i64]) -> u128 {
        words.iter().rev().fold(0, |bits, &word| bits << 64 | u128::from(word as u64))
    }

    #[inline]
    pub(crate) fn words_per_element(element: Type) -> usize {
        element.width().unwrap_or(0).div_ceil(64).max(1) as usize
    }

    pub(crate) fn check_element(ctx: &Context, element: Type) -> Result<()> {
        match element.width() {
            Some(width) if width == 1 || width % 8 == 0 => Ok(()),
            _ => bail!(
                "a dense array holds `i1`, or integers or floats of whole bytes, not '{}'",
                element.display(ctx)
            ),
        }
    }
}

/// How one element of dense data is stored: one number, or two if it is complex, each in the
/// fewest whole bytes, little-endian, with unused bits clear.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct ElementLayout {
    /// An integer or float type, or `index`.
    pub(crate) scalar: Type,
    pub(crate) is_complex: bool,
}

impl ElementLayout {
    /// The layout of the elements of `ty`, if they are numbers.
    pub(crate) fn of(ctx: &Context, ty: Type) -> Option<Self> {
        let element = ty.element(ctx)?;
        match element.kind(ctx) {
            TypeKind::Complex(scalar) => Some(Self { scalar, is_complex: true }),
            TypeKind::Int { .. } | TypeKind::Float(_) | TypeKind::Index => {
                Some(Self { scalar: element, is_complex: false })
            }
            _ => None,
        }
    }

    pub(crate) fn scalar_width(self) -> u32 {
        self.scalar.width().unwrap_or(IntFormat::INDEX_WIDTH)
    }

    pub(crate) fn scalar_size(self) -> usize {
        self.scalar_width().div_ceil(8).max(1) as usize
    }

    pub(crate) fn size(self) -> usize {
        self.scalar_size() << usize::from(self.is_complex)
    }

    /// Whether raw data holds eight elements in a byte.
    fn is_packed(self) -> bool {
        self.scalar_width() == 1 && !self.is_complex
    }

    fn clear_unused_bits(self, bytes: &mut [u8]) {
        let size = self.scalar_size();
        let unused = size as u32 * 8 - self.scalar_width();
        if unused > 0 {
            let mask = u8::MAX.checked_shr(unused).unwrap_or(0);
            bytes.chunks_exact_mut(size).for_each(|scalar| scalar[size - 1] &= mask);
        }
    }
}

/// The contents of `dense<...>` whose elements are numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct DenseElements<'ctx> {
    ty: Type,
    pub(crate) layout: ElementLayout,
    len: usize,
    bytes: &'ctx [u8],
}

impl<'ctx> DenseElements<'ctx> {
    /// The shaped type.
    pub fn ty(self) -> Type {
        self.ty
    }

    /// How many elements the type has.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether the type has no elements.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Whether one value stands for every element.
    pub fn is_splat(self) -> bool {
        self.bytes.len() == self.layout.size()
    }

    /// The elements in row-major order, or just one for a splat. Each number is little-endian in
    /// the fewest whole bytes, so an `i1` takes one.
    pub fn bytes(self) -> &'ctx [u8] {
        self.bytes
    }

    /// Every element, if they are integers of up to 64 bits. `true` is 1, and a `ui64` past
    /// `i64::MAX` wraps.
    pub fn ints(self) -> Option<impl ExactSizeIterator<Item = i64> + Clone + 'ctx> {
        let format = IntFormat::of(self.layout.scalar).filter(|format| format.width <= 64)?;
        (!self.layout.is_complex)
            .then(|| self.elements().map(move |bytes| format.wrap(read_u128(bytes) as i64)))
    }

    /// Every element rounded to `f64`, if they are floats.
    pub fn floats(self) -> Option<impl ExactSizeIterator<Item = f64> + Clone + 'ctx> {
        let kind = self.layout.scalar.float_kind()?;
        (!self.layout.is_complex)
            .then(|| self.elements().map(move |bytes| kind.to_f64(read_u128(bytes))))
    }

    /// The data as hexadecimal text and bytecode have it.
    pub(crate) fn raw(self) -> Cow<'ctx, [u8]> {
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | bit);
        match self.bytes {
            _ if !self.layout.is_packed() => self.bytes.into(),
            [1] => Cow::Borrowed(&[u8::MAX]),
            bits => bits.chunks(8).map(pack).collect(),
        }
    }

    fn elements(self) -> impl ExactSizeIterator<Item = &'ctx [u8]> + Clone {
        (0..self.len).map(move |index| self.element(index))
    }

    pub(crate) fn element(self, index: usize) -> &'ctx [u8] {
        let size = self.layout.size();
        if self.is_splat() { self.bytes } else { &self.bytes[index * size..][..size] }
    }

    pub(super) fn with_bytes(self, bytes: &[u8]) -> DenseElements<'_> {
        DenseElements { ty: self.ty, layout: self.layout, len: self.len, bytes }
    }
}

/// How many elements `ty` has, or why it cannot be the type of dense or sparse elements.
pub(crate) fn static_count(ctx: &Context, ty: Type) -> Result<usize> {
    if ty.shape(ctx).is_none_or(|shape| shape.contains(&DYNAMIC)) {
        bail!("elements need a type with a static shape, not '{}'", ty.display(ctx));
    }
    match ty.element_count(ctx).and_then(|count| usize::try_from(count).ok()) {
        Some(count) => Ok(count),
        None => bail!("'{}' has too many elements to count", ty.display(ctx)),
    }
}

fn check_count(ctx: &Context, ty: Type, given: usize) -> Result<usize> {
    let count = static_count(ctx, ty)?;
    if given != count && given != 1 {
        bail!("'{}' has {count} elements, but {given} are given", ty.display(ctx));
    }
    Ok(count)
}

impl Attr {
    /// `array<element: values>`, with each value wrapped to the width of `element`.
    ///
    /// # Panics
    /// If `element` is not `i1` or an integer type of one to eight whole bytes.
    pub fn int_array(ctx: &Context, element: Type, values: &[i64]) -> Self {
        let format = IntFormat::of(element)
            .filter(|format| format.width <= 64 && DenseArray::check_element(ctx, element).is_ok())
            .expect("a dense array of `i64` values needs `i1` or an integer type of 1 to 8 bytes");
        let words: SmallVec<[i64; 8]> = values.iter().map(|&value| format.wrap(value)).collect();
        Self::intern(ctx, AttrKind::DenseArray(DenseArray { element, words: &words }))
    }

    /// `array<element: values>`, with each value rounded to a float type of whole bytes.
    pub fn float_array(ctx: &Context, element: Type, values: &[f64]) -> Result<Self> {
        let Some(kind) = element.float_kind() else {
            bail!("'{}' is not a float type", element.display(ctx))
        };
        DenseArray::check_element(ctx, element)?;
        let count = DenseArray::words_per_element(element);
        let split = |bits: u128| [bits as i64, (bits >> 64) as i64].into_iter().take(count);
        let words: Vec<i64> =
            values.iter().flat_map(|&value| split(kind.from_f64(value))).collect();
        Ok(Self::intern(ctx, AttrKind::DenseArray(DenseArray { element, words: &words })))
    }

    /// `dense<...> : ty` from bytes laid out as in [`DenseElements::bytes`].
    pub fn dense(ctx: &Context, ty: Type, mut bytes: Vec<u8>) -> Result<Self> {
        let Some(layout) = ElementLayout::of(ctx, ty) else {
            bail!("'{}' is not a shaped type of numbers", ty.display(ctx));
        };
        let size = layout.size();
        if !bytes.len().is_multiple_of(size) {
            bail!("{} bytes are not a whole number of {size}-byte elements", bytes.len());
        }
        let len = check_count(ctx, ty, bytes.len() / size)?;
        layout.clear_unused_bits(&mut bytes);
        // Data that equals itself shifted by one element is a splat.
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        let header = DenseElements { ty, layout, len, bytes: &[] };
        Ok(Self::intern_owned(ctx, AttrData::Dense { header, bytes: bytes.into() }))
    }

    /// Undoes [`DenseElements::raw`].
    pub(crate) fn dense_from_raw(ctx: &Context, ty: Type, mut bytes: Vec<u8>) -> Result<Self> {
        let is_packed = ElementLayout::of(ctx, ty).is_some_and(ElementLayout::is_packed);
        if is_packed && !matches!(bytes[..], [0 | u8::MAX]) {
            let count = static_count(ctx, ty)?;
            let (needed, given) = (count.div_ceil(8), bytes.len());
            if given != needed {
                bail!("'{}' takes {needed} bytes, but {given} are given", ty.display(ctx));
            }
            bytes = (0..count).map(|index| bytes[index / 8] >> (index % 8)).collect();
        }
        Self::dense(ctx, ty, bytes)
    }

    /// `dense<values> : ty` for integer elements, each wrapped to their width. One value makes a
    /// splat.
    pub fn dense_ints(ctx: &Context, ty: Type, values: &[i64]) -> Result<Self> {
        let Some(layout) =
            ElementLayout::of(ctx, ty).filter(|layout| layout.scalar.is_int_or_index())
        else {
            bail!("'{}' is not a shaped type of integers", ty.display(ctx));
        };
        let extend = |value: i64| {
            value.to_le_bytes().into_iter().chain(std::iter::repeat((value >> 63) as u8))
        };
        Self::dense(
            ctx,
            ty,
            values.iter().flat_map(|&value| extend(value).take(layout.scalar_size())).collect(),
        )
    }

    /// `dense<values> : ty` for float elements, each rounded to their type. One value makes a splat.
    pub fn dense_floats(ctx: &Context, ty: Type, values: &[f64]) -> Result<Self> {
        let Some(kind) = ElementLayout::of(ctx, ty).and_then(|layout| layout.scalar.float_kind())
        else {
            bail!("'{}' is not a shaped type of floats", ty.display(ctx));
        };
        let size = kind.width().div_ceil(8) as usize;
        let encode = |&value| kind.from_f64(value).to_le_bytes().into_iter().take(size);
        Self::dense(ctx, ty, values.iter().flat_map(encode).collect())
    }

    /// `dense<values> : ty` for elements that are not numbers. One value makes a splat.
    pub fn dense_strings(ctx: &Context, ty: Type, values: &[Name]) -> Result<Self> {
        if ElementLayout::of(ctx, ty).is_some() {
            bail!("the elements of '{}' are numbers, not strings", ty.display(ctx));
        }
        check_count(ctx, ty, values.len())?;
        let is_splat = values.len() > 1 && values.iter().all(|&value| value == values[0]);
        let values = if is_splat { &values[..1] } else { values };
        Ok(Self::intern(ctx, AttrKind::DenseStrings { ty, values }))
    }

    /// `sparse<indices, values> : ty`. `values` is dense and of rank 1; `indices` is dense `i64`
    /// data with a row of coordinates for each value.
    pub fn sparse(ctx: &Context, ty: Type, indices: Attr, values: Attr) -> Result<Self> {
        static_count(ctx, ty)?;
        let shape = ty.shape(ctx).unwrap_or_default();
        let value_count = match values.kind(ctx) {
            AttrKind::Dense(DenseElements { ty: list, .. })
            | AttrKind::DenseStrings { ty: list, .. }
                if list.element(ctx) == ty.element(ctx)
                    && let Some(&[count]) = list.shape(ctx) =>
            {
                count
            }
            _ => bail!("sparse values must be a flat list of elements of '{}'", ty.display(ctx)),
        };
        let (indices_data, coordinates) = match indices.kind(ctx) {
            AttrKind::Dense(data)
                if data.layout.scalar == Type::I64
                    && let Some(ints) = data.ints() =>
            {
                (data, ints)
            }
            _ => bail!("sparse indices must be dense `i64` data"),
        };
        let rank = shape.len() as i64;
        let indices_shape = indices_data.ty.shape(ctx).unwrap_or_default();
        if indices_shape != [value_count, rank] && (rank != 1 || indices_shape != [value_count]) {
            bail!(
                "{value_count} sparse values of rank {rank} need indices of shape [{value_count}, {rank}], not {indices_shape:?}"
            );
        }
        let distinct = if indices_data.is_splat() { shape.len() } else { indices_data.len };
        for (position, (coordinate, &size)) in
            coordinates.take(distinct).zip(shape.iter().cycle()).enumerate()
        {
            if !(0..size).contains(&coordinate) {
                bail!("sparse index #{} is outside '{}'", position / shape.len(), ty.display(ctx));
            }
        }
        Ok(Self::intern(ctx, AttrKind::Sparse { ty, indices, values }))
    }
}
