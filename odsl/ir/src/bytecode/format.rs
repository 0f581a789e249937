//! The numbers that the format fixes.

use crate::{FloatKind, Signedness};

pub(super) const MAGIC: &[u8] = b"ML\xefR";

/// What fills the gap before aligned data.
pub(super) const PADDING: u8 = 0xCB;

/// In the id of a section, says that an alignment follows its length.
pub(super) const IS_ALIGNED: u8 = 0x80;

/// The one dialect whose compact forms are not declared.
pub(super) const BUILTIN: &str = "builtin";

/// The version that brought each change.
pub(super) mod version {
    pub(crate) const DIALECT_VERSIONS: u64 = 1;
    pub(crate) const ISOLATED_SECTIONS: u64 = 2;
    pub(crate) const USE_ORDERS: u64 = 3;
    /// Also the count in front of the names of ops.
    pub(crate) const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub(crate) const PROPERTIES: u64 = 5;
    pub(crate) const NATIVE_SEGMENT_SIZES: u64 = 6;
    pub(crate) const CURRENT: u64 = 6;
}

/// The bits that say which parts an op has.
pub(super) mod has {
    pub(crate) const ATTRS: u8 = 1;
    pub(crate) const RESULTS: u8 = 1 << 1;
    pub(crate) const OPERANDS: u8 = 1 << 2;
    pub(crate) const SUCCESSORS: u8 = 1 << 3;
    pub(crate) const REGIONS: u8 = 1 << 4;
    pub(crate) const USE_ORDERS: u8 = 1 << 5;
    pub(crate) const PROPERTIES: u8 = 1 << 6;
    pub(crate) const UNKNOWN: u8 = 1 << 7;
}

/// Declares an enum whose variants have the codes from 0 on.
macro_rules! codes {
    ($(#[$doc:meta])* $name:ident: $($variant:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub(super) enum $name { $($variant),* }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(super) fn of(code: u64) -> Option<Self> {
                Self::ALL.get(usize::try_from(code).ok()?).copied()
            }
        }
    };
}

codes! {
    Section: Strings Dialects Entries EntrySizes Ops Resources ResourceSizes DialectVersion
        Properties
}

codes! {
    ResourceKind: Blob Bool String
}

codes! {
    /// The compact forms of builtin attributes.
    AttrCode: Array Dictionary String TypedString FlatSymbol Symbol Type Unit Int Float CallSite
        Place Fused FusedWithMetadata NamedLocation UnknownLocation DenseResource DenseArray Dense
        DenseStrings Sparse Distinct Range
}

codes! {
    /// The compact forms of builtin types.
    TypeCode: Int Index Function BF16 F16 F32 F64 F80 F128 Complex MemRef MemRefInSpace None Tensor
        EncodedTensor Tuple UnrankedMemRef UnrankedMemRefInSpace UnrankedTensor Vector ScalableVector
}

/// The float types that have a compact form.
pub(super) const FLOATS: [(TypeCode, FloatKind); 6] = [
    (TypeCode::BF16, FloatKind::BF16),
    (TypeCode::F16, FloatKind::F16),
    (TypeCode::F32, FloatKind::F32),
    (TypeCode::F64, FloatKind::F64),
    (TypeCode::F80, FloatKind::F80),
    (TypeCode::F128, FloatKind::F128),
];

/// By the two bits that an integer type has below its width.
pub(super) const SIGNEDNESS: [Signedness; 3] =
    [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

impl Section {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Strings => "the section of strings",
            Self::Dialects => "the section of dialects",
            Self::Entries => "the section of attributes and types",
            Self::EntrySizes => "the index of attributes and types",
            Self::Ops => "the section of ops",
            Self::Resources => "the section of resources",
            Self::ResourceSizes => "the index of resources",
            Self::DialectVersion => "the version of a dialect",
            Self::Properties => "the section of properties",
        }
    }
}
