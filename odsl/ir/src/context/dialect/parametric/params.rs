//! The parameters of one type or attribute, as hooks see them.

use std::any::Any;

use smallvec::{SmallVec, smallvec};

use super::{Parametric, ParametricId, ParametricShape, Sort};
use crate::base::bail;
use crate::base::key::{Key, KeyId};
use crate::context::dialect::encoding::Encoding;
use crate::context::dialect::extension::Extended;
use crate::context::dialect::field::Presence;
use crate::{Attr, AttrKind, Context, Result, Type, TypeKind};

/// The parameters of a dialect's type or attribute while it is built, checked or printed.
#[derive(Clone, Debug)]
pub struct Params {
    pub(crate) id: ParametricId,
    pub(super) slots: SmallVec<[Option<Attr>; 8]>,
    /// These only name a type, whose other parameters are given elsewhere.
    is_reference: bool,
}

impl From<Parametric<'_>> for Params {
    fn from(parametric: Parametric<'_>) -> Self {
        Self { id: parametric.id, slots: parametric.params.into(), is_reference: false }
    }
}

impl Params {
    /// Empty slots for the registered type with this full name.
    pub fn for_type(ctx: &Context, name: &str) -> Result<Self> {
        Self::require(ctx, Sort::Type, name)
    }

    /// Empty slots for the registered attribute with this full name.
    pub fn for_attr(ctx: &Context, name: &str) -> Result<Self> {
        Self::require(ctx, Sort::Attr, name)
    }

    /// Empty slots for the registered type or attribute with this full name.
    pub(crate) fn by_key(ctx: &Context, sort: Sort, name: &Key) -> Result<Self> {
        match ctx.parametrics.by_key.get(&(name.id(), sort)) {
            Some(&id) => Ok(Self::empty(ctx, id)),
            None => Self::require(ctx, sort, name.text()),
        }
    }

    fn require(ctx: &Context, sort: Sort, name: &str) -> Result<Self> {
        match Self::find(ctx, sort, name) {
            Some(params) => Ok(params),
            None => bail!("the {} '{}{name}' is not registered", sort.noun(), sort.sigil()),
        }
    }

    pub(crate) fn find(ctx: &Context, sort: Sort, name: &str) -> Option<Self> {
        Some(Self::empty(ctx, ctx.parametrics.by_name.get(name)?[sort as usize]?))
    }

    /// Empty slots for what has the compact form `code` in `dialect`, and that form.
    pub(crate) fn by_code(
        ctx: &Context,
        dialect: &str,
        sort: Sort,
        code: u64,
    ) -> Option<(Self, &'static Encoding)> {
        let &(id, encoding) =
            ctx.parametrics.by_code.get(&(ctx.dialect(dialect)?.name, sort, code))?;
        Some((Self::empty(ctx, id), encoding))
    }

    pub(super) fn empty(ctx: &Context, id: ParametricId) -> Self {
        Self { id, slots: smallvec![None; id.entry(ctx).def.params.len()], is_reference: false }
    }

    /// Fails if the default of some parameter cannot be worked out.
    pub fn check_defaults(&self, ctx: &Context) -> Result<()> {
        (0..self.slots.len()).try_for_each(|slot| self.id.default(ctx, slot).map(drop))
    }

    /// Sets the first slots to `values`.
    pub fn filled(mut self, values: &[Option<Attr>]) -> Result<Self> {
        let Some(slots) = self.slots.get_mut(..values.len()) else {
            bail!("{} parameters are given where there are {}", values.len(), self.slots.len());
        };
        slots.copy_from_slice(values);
        Ok(self)
    }

    /// The description.
    pub fn def(&self, ctx: &Context) -> &'static ParametricShape {
        self.id.entry(ctx).def
    }

    /// Whether these belong to a type rather than an attribute.
    pub fn is_type(&self, ctx: &Context) -> bool {
        self.id.entry(ctx).sort == Sort::Type
    }

    /// What the dialect was registered with, and the position of the description among its types
    /// or attributes.
    pub fn payload<'ctx>(
        &self,
        ctx: &'ctx Context,
    ) -> Option<(&'ctx (dyn Any + Send + Sync), usize)> {
        let entry = self.id.entry(ctx);
        Some((entry.payload.as_deref()?, entry.index))
    }

    /// Fills or empties `slot`.
    #[inline]
    pub fn set(&mut self, slot: i64, value: Option<Attr>) {
        self.slots[slot as usize] = value;
    }

    /// What `slot` holds, whatever its default.
    #[inline]
    pub fn optional(&self, slot: i64) -> Option<Attr> {
        self.slots[slot as usize]
    }

    /// What `slot` holds, or else its default.
    #[inline]
    pub fn get(&self, ctx: &Context, slot: i64) -> Result<Attr> {
        let slot = slot as usize;
        match self.slots[slot].map_or_else(|| self.id.default(ctx, slot), |it| Ok(Some(it)))? {
            Some(value) => Ok(value),
            None => bail!("needs `{}`, which is absent", self.def(ctx).params[slot].name),
        }
    }

    /// Whether `slot` holds something other than its default.
    pub fn is_set(&self, ctx: &Context, slot: i64) -> Result<bool> {
        let value = self.optional(slot);
        Ok(value.is_some() && value != self.id.default(ctx, slot as usize)?)
    }

    /// Fills in defaults, verifies and interns. Panics if these are an attribute's parameters.
    pub(crate) fn into_type(self, ctx: &Context) -> Result<Type> {
        if self.is_reference {
            return Ok(self.declare(ctx));
        }
        let ty = self.intern_type(ctx)?;
        if ctx.extensions.has_rules {
            (ctx.upcalls.verify_type)(ctx, ty)?;
        }
        Ok(ty)
    }

    fn intern_type(mut self, ctx: &Context) -> Result<Type> {
        let finished = self.finish(ctx, Sort::Type)?;
        let Some((id, name)) = finished.identity(ctx) else {
            return Ok(Type::intern(ctx, TypeKind::Dialect(finished)));
        };
        let ty = Self::empty(ctx, id).referring_to(ctx, name).declare(ctx);
        if !ty.define(ctx, finished.params) {
            bail!("the name {} already belongs to '{}'", name.display(ctx), ty.display(ctx));
        }
        Ok(ty)
    }

    /// Makes these, which are empty, stand for the named type that is called `name`.
    pub(crate) fn referring_to(mut self, ctx: &Context, name: Attr) -> Self {
        self.slots[self.id.entry(ctx).name_slot.expect("only a named type is referred to")] =
            Some(name);
        Self { is_reference: true, ..self }
    }

    /// Whether the named type that these refer to has its other parameters.
    pub(crate) fn is_defined(&self, ctx: &Context) -> bool {
        Type::is_defined(ctx, self.id, &self.slots)
    }

    fn declare(&self, ctx: &Context) -> Type {
        Type::declare(ctx, Parametric { id: self.id, params: &self.slots })
    }

    /// Fills in defaults, verifies and interns. Panics if these are a type's parameters.
    pub fn into_attr(mut self, ctx: &Context) -> Result<Attr> {
        // One that is interned has been through all that already.
        let as_given = AttrKind::Dialect(Parametric { id: self.id, params: &self.slots });
        let attr = match Attr::find(ctx, as_given) {
            Some(known) => known,
            None => Attr::intern(ctx, AttrKind::Dialect(self.finish(ctx, Sort::Attr)?)),
        };
        if ctx.extensions.has_rules {
            (ctx.upcalls.verify_attr)(ctx, attr)?;
        }
        Ok(attr)
    }

    /// What extensions know their definition by.
    pub(crate) fn as_extended(&self, ctx: &Context) -> Extended<KeyId> {
        Parametric { id: self.id, params: &self.slots }.as_extended(ctx)
    }

    /// The slot that a trailing `: type` fills.
    pub(crate) fn type_slot(&mut self, ctx: &Context) -> Option<&mut Option<Attr>> {
        Some(&mut self.slots[self.id.entry(ctx).type_slot?])
    }

    /// The same definition, with no parameter set.
    pub(crate) fn emptied(mut self) -> Self {
        self.slots.fill(None);
        self
    }

    /// Takes what is printed after `other` as `: type`.
    pub(crate) fn take_type_from(&mut self, ctx: &Context, other: &Self) {
        let Some(slot) = self.id.entry(ctx).type_slot else { return };
        if other.slots[slot].is_some_and(|ty| ty.as_type(ctx) != Some(Type::NONE)) {
            self.slots[slot] = other.slots[slot];
        }
    }

    /// Fails unless these, once they are finished, are `original`.
    pub(crate) fn require_same(mut self, ctx: &Context, original: &Self) -> Result<()> {
        let def = self.def(ctx);
        self.complete(ctx, def)?;
        let show = |it: Option<Attr>| it.map_or("absent".into(), |it| it.display(ctx).to_string());
        for ((&read, &own), param) in self.slots.iter().zip(&original.slots).zip(def.params) {
            if read != own {
                bail!("`{}` is {}, and would be read as {}", param.name, show(own), show(read));
            }
        }
        Ok(())
    }

    /// `!dialect.mnemonic` or `#dialect.mnemonic`
    pub(crate) fn full_name(&self, ctx: &Context) -> String {
        format!("{}{}", self.id.entry(ctx).sort.sigil(), self.def(ctx).name)
    }

    fn finish(&mut self, ctx: &Context, sort: Sort) -> Result<Parametric<'_>> {
        let entry = self.id.entry(ctx);
        assert_eq!(entry.sort, sort, "'{}' was built as the wrong sort of thing", entry.def.name);
        self.complete(ctx, entry.def)
            .map_err(|error| error.prefixed(&format!("'{}' ", self.full_name(ctx))))?;
        Ok(Parametric { id: self.id, params: &self.slots })
    }

    fn complete(&mut self, ctx: &Context, def: &ParametricShape) -> Result<()> {
        if let Some(complete) = &self.id.entry(ctx).complete {
            complete(ctx, self)?;
        }
        for (slot, (value, param)) in self.slots.iter_mut().zip(def.params).enumerate() {
            match (*value, param.presence) {
                (Some(given), _) if !param.storage.accepts(ctx, given) => {
                    let wanted = param.storage.describe(ctx);
                    bail!(
                        "parameter '{}' must be {wanted}, but is {}",
                        param.name,
                        given.display(ctx)
                    );
                }
                (None, Presence::Required) => bail!("needs the parameter '{}'", param.name),
                (None, Presence::Defaulted) => *value = self.id.default(ctx, slot)?,
                // One meaning has one form, or the two would print alike and yet be unequal.
                (Some(_), Presence::OptionalDefaulted)
                    if *value == self.id.default(ctx, slot)? =>
                {
                    *value = None
                }
                _ => {}
            }
        }
        self.id.entry(ctx).verify.as_ref().map_or(Ok(()), |verify| verify(ctx, self))
    }
}
