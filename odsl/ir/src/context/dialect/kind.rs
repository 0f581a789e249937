//! The ids of ops' names.

use super::extension::UNKNOWN_OP;
use std::any::Any;
use std::num::NonZeroU32;

use super::field::{EnumDef, Storage};
use super::{OpInfo, OpShape, dialect_of};
use crate::base::bail;
use crate::base::key::Key;
use crate::base::wording::did_you_mean;
use crate::{Context, Diagnostic, Location, Name, Result};

/// The name of an op, registered or not, as an id that is cheap to compare.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct OpKind(pub(crate) NonZeroU32);

/// Marks the index of a [`Name`]. Other kinds count the registered ops from 1.
const UNREGISTERED: NonZeroU32 = NonZeroU32::new(1 << 31).unwrap();

impl OpKind {
    /// The kind with this full name.
    ///
    /// # Errors
    /// If it is not registered, and neither the context nor its dialect allows that.
    #[inline]
    pub fn new(ctx: &Context, name: &str) -> Result<Self> {
        Self::find(ctx, name).map_or_else(|| Self::unregistered(ctx, Name::new(ctx, name)), Ok)
    }

    /// The registered kind with this full name.
    #[inline]
    pub fn find(ctx: &Context, name: &str) -> Option<Self> {
        ctx.registry.kinds.get(name).copied()
    }

    /// Like [`OpKind::find`], without a look at the text.
    #[inline]
    pub(crate) fn by_key(ctx: &Context, name: &Key) -> Option<Self> {
        ctx.registry.by_key.get(&name.id()).copied()
    }

    /// The kind that was registered with this very description.
    #[inline]
    pub(crate) fn of_shape(ctx: &Context, shape: &OpShape) -> Option<Self> {
        ctx.registry.by_address.get(&std::ptr::from_ref(shape).addr()).copied()
    }

    /// Its row in a [table](Context::table). That of an unregistered op lies past the end.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// Fails if the default of some attribute cannot be worked out.
    #[doc(hidden)]
    pub fn check_defaults(self, ctx: &Context) -> Result<()> {
        self.info(ctx).map_or(Ok(()), |info| info.defaults(ctx).map(drop))
    }

    pub(super) fn registered(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The kind for a name that no dialect defines.
    pub(crate) fn unregistered(ctx: &Context, name: Name) -> Result<Self> {
        let text = name.as_str(ctx);
        if text.is_empty() || text.contains('\0') {
            bail!("the name of an op cannot be empty or hold a null character");
        }
        match ctx.dialect(dialect_of(text)) {
            Some(dialect)
                if !dialect.is_partial && !ctx.extensions.has_hook(dialect.name, &UNKNOWN_OP) =>
            {
                let hint = did_you_mean(text, ctx.op_names(dialect.name));
                bail!("the dialect '{}' has no op '{text}'{hint}", dialect.name)
            }
            None if !ctx.allows_unregistered() => bail!(
                "the dialect of '{text}' is not registered; \
                 to accept it anyway, pass --allow-unregistered-dialect"
            ),
            _ => Ok(Self(UNREGISTERED | name.index())),
        }
    }

    /// The full name, such as `builtin.module`.
    #[inline]
    pub fn name(self, ctx: &Context) -> &str {
        self.info(ctx).map_or_else(|| self.unregistered_name().as_str(ctx), |info| info.def.name)
    }

    /// The exact name, which for an unregistered op need not be UTF-8.
    #[inline]
    pub(crate) fn name_bytes(self, ctx: &Context) -> &[u8] {
        match self.info(ctx) {
            Some(info) => info.def.name.as_bytes(),
            None => self.unregistered_name().as_bytes(ctx),
        }
    }

    /// The part of the name before its first dot.
    pub fn dialect(self, ctx: &Context) -> &str {
        dialect_of(self.name(ctx))
    }

    /// Whether a dialect defines it.
    #[inline]
    pub fn is_registered(self) -> bool {
        self.0 < UNREGISTERED
    }

    /// The description, if it is registered.
    #[inline]
    #[doc(hidden)]
    pub fn def(self, ctx: &Context) -> Option<&'static OpShape> {
        self.info(ctx).map(|info| info.def)
    }

    /// Whether its description lists the trait or interface `name`.
    ///
    /// # Panics
    /// Unless the context [declares](Context::declares_trait) such a trait.
    #[track_caller]
    pub fn has_trait(self, ctx: &Context, name: &str) -> bool {
        let id = ctx.trait_id(name);
        self.info(ctx).is_some_and(|info| info.lists(ctx, id))
    }

    /// What the dialect was registered with, and the position of the description among its ops.
    #[doc(hidden)]
    #[inline]
    pub fn payload(self, ctx: &Context) -> Option<(&(dyn Any + Send + Sync), usize)> {
        let dialect = &ctx.registry.dialects[self.info(ctx)?.dialect];
        Some((dialect.payload.as_deref()?, self.index() - dialect.first_op))
    }

    /// The slot called `name`, with its attribute and the enum in that, if it holds such.
    pub(crate) fn slot_enum(
        self,
        ctx: &Context,
        name: Name,
    ) -> Option<(usize, &'static str, &'static EnumDef)> {
        let (name, slots) = (name.as_bytes(ctx), self.def(ctx)?.attrs);
        let slot = slots.iter().position(|slot| slot.name.as_bytes() == name)?;
        match slots[slot].storage {
            Storage::DialectEnum(wrapper, def) => Some((slot, wrapper, def)),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn info(self, ctx: &Context) -> Option<&OpInfo> {
        ctx.registry.ops.get(self.index())
    }

    #[inline]
    pub(crate) fn registered_info(self, ctx: &Context) -> Result<&OpInfo> {
        match self.info(ctx) {
            Some(info) => Ok(info),
            None => bail!("the op '{}' is not registered, so it has no fields", self.name(ctx)),
        }
    }

    /// An unregistered op has one slot, for its properties.
    #[inline]
    pub(crate) fn slot_count(self, ctx: &Context) -> usize {
        self.info(ctx).map_or(1, |info| info.slots.len())
    }

    /// Makes `error` read `'dialect.name' op ...` at `location`, unless it has a location.
    #[cold]
    pub(crate) fn blame(self, ctx: &Context, error: Diagnostic, location: Location) -> Diagnostic {
        match error.location() {
            Some(_) => error,
            None => error.prefixed(&format!("'{}' op ", self.name(ctx))).at(location),
        }
    }

    fn unregistered_name(self) -> Name {
        assert!(!self.is_registered(), "{self:?} belongs to another context");
        Name::from_index(self.0.get() - UNREGISTERED.get())
    }
}
