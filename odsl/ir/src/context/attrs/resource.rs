//! Large data that is written at the end of a file and referred to by key.

use std::sync::OnceLock;

use crate::base::bail;
use crate::{Attr, AttrKind, Context, Name, Result, Type};

/// The data behind `dense_resource<key>`, which may be declared long before it is known.
///
/// Each resource is distinct. If two in one file have the same key, the printer renames one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Resource(u32);

/// The bytes of a [`Resource`].
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Blob {
    /// The alignment, a power of two, that a program which loads the bytes must give them.
    pub alignment: u32,
    /// The bytes.
    pub bytes: Vec<u8>,
}

pub(crate) struct ResourceData {
    key: Name,
    blob: OnceLock<Blob>,
}

impl Resource {
    /// A new resource that has no data yet.
    pub fn new(ctx: &Context, key: Name) -> Self {
        let index = ctx.resources.push(ResourceData { key, blob: OnceLock::new() });
        Self(index.try_into().expect("a context holds at most 2^32 resources"))
    }

    /// The key that it was declared with.
    pub fn key(self, ctx: &Context) -> Name {
        self.data(ctx).key
    }

    /// The data, if it has been given.
    pub fn blob(self, ctx: &Context) -> Option<&Blob> {
        self.data(ctx).blob.get()
    }

    /// Gives the data, which can be done once.
    pub fn set_blob(self, ctx: &Context, blob: Blob) -> Result<()> {
        let key = self.key(ctx).as_str(ctx);
        if !blob.alignment.is_power_of_two() {
            bail!(
                "the alignment of resource '{key}' must be a power of two, not {}",
                blob.alignment
            );
        }
        if self.data(ctx).blob.set(blob).is_err() {
            bail!("resource '{key}' already has its data");
        }
        Ok(())
    }

    fn data(self, ctx: &Context) -> &ResourceData {
        ctx.resources.get(self.0 as usize).expect("the resource belongs to another context")
    }
}

impl Attr {
    /// `dense_resource<resource> : ty`, for a shaped type.
    pub fn dense_resource(ctx: &Context, ty: Type, resource: Resource) -> Result<Self> {
        if ty.element(ctx).is_none() {
            bail!("`dense_resource` needs a shaped type, not '{}'", ty.display(ctx));
        }
        Ok(Self::intern(ctx, AttrKind::DenseResource { ty, resource }))
    }
}
