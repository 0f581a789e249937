//! How an image holds the parts of a model that are the runtime's, or too many to derive for.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::primitive::{PRIMITIVES, Primitive};

impl Serialize for Primitive {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (*self as usize).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Primitive {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let row = PRIMITIVES.get(usize::deserialize(from)?);
        row.map(|row| row.primitive).ok_or_else(|| D::Error::custom("no such primitive"))
    }
}

/// A type that needs no context, by its name.
pub(super) mod scalar {
    use std::sync::LazyLock;

    use odsl_ir::{Context, Type};

    use super::*;

    pub(crate) fn serialize<S: Serializer>(ty: &Type, out: S) -> Result<S::Ok, S::Error> {
        static CONTEXT: LazyLock<Context> = LazyLock::new(Context::new);
        out.collect_str(&ty.display(&CONTEXT))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Type, D::Error> {
        let ty = crate::model::scalar_type(Deserialize::deserialize(from)?);
        ty.ok_or_else(|| D::Error::custom("no such type"))
    }
}

/// A key, by its text.
pub(super) mod key {
    use odsl_ir::__private::Key;

    use super::*;

    pub(crate) fn serialize<S: Serializer>(key: &Key, out: S) -> Result<S::Ok, S::Error> {
        key.text().serialize(out)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<&'static Key, D::Error> {
        Deserialize::deserialize(from).map(Key::intern)
    }
}

/// The items of a layout in bytecode.
pub(super) mod items {
    use odsl_ir::__private::{Item, Wire};

    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Wire")]
    #[rustfmt::skip]
    enum StoredWire { Varint, Signed, Flagged, Bool, Double, String, Type, Attr, OptionalAttr }

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Item")]
    struct StoredItem {
        slot: Option<usize>,
        #[serde(with = "StoredWire")]
        wire: Wire,
        is_list: bool,
        is_optional: bool,
    }

    #[derive(Serialize, Deserialize)]
    struct Stored(#[serde(with = "StoredItem")] Item);

    pub(crate) fn serialize<S: Serializer>(items: &[Item], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(items.iter().copied().map(Stored))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Item>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().map(|Stored(item)| item).collect())
    }
}
