//! The runtime's functions that plans call, as data.

mod generics;
mod table;

pub(crate) use self::generics::Generics;
pub(crate) use self::table::with_primitives;

/// The type of a primitive's parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Unit,
    Bool,
    Int,
    Float,
    BigInt,
    ApFloat,
    Str,
    Type,
    Attr,
    Map,
    Affine,
    Value,
    Op,
    Block,
    Region,
    Operand,
    Term,
    Body,
    Label,
    /// Any type, the same throughout one call.
    T,
    U,
    Test,
    Storage,
    Enum,
    Key,
    List(&'static Sort),
    Optional(&'static Sort),
    Tuple(&'static [Sort]),
}

/// Where the runtime has a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// It is a function in this module.
    Topic(&'static str),
    /// It is a method of this, which the function is handed.
    Receiver(&'static str),
}

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) primitive: Primitive,
    pub(crate) name: Option<&'static str>,
    #[cfg(any(test, feature = "__analysis"))]
    pub(crate) docs: &'static str,
    pub(crate) owner: Owner,
    pub(crate) method: &'static str,
    pub(crate) ambient: Option<&'static str>,
    pub(crate) params: &'static [Sort],
    pub(crate) result: Sort,
    pub(crate) is_fallible: bool,
}

macro_rules! sort {
    ([$item:tt]) => { Sort::List(&sort!($item)) };
    ({$item:tt}) => { Sort::Optional(&sort!($item)) };
    (($($item:tt),*)) => { Sort::Tuple(&[$(sort!($item)),*]) };
    ($name:ident) => { Sort::$name };
}

macro_rules! owner {
    ($topic:ident ::) => {
        Owner::Topic(stringify!($topic))
    };
    ($receiver:ident .) => {
        Owner::Receiver(stringify!($receiver))
    };
}

macro_rules! outcome {
    (try $result:tt) => {
        (sort!($result), true)
    };
    ($result:tt) => {
        (sort!($result), false)
    };
}

macro_rules! declare {
    ($(
        $(#[doc = $docs:literal])?
        $variant:ident $($name:literal)? $owner:ident $joint:tt $method:ident $([$ambient:ident])?
        ($($param:tt),*) -> $first:tt $($second:ident)? $([$($list:tt)*])? $({$($optional:tt)*})? $(($($tuple:tt)*))?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Primitive {
            $($variant,)*
        }

        /// In the order of the variants.
        pub(crate) static PRIMITIVES: &[Row] = &[$({
            let outcome = outcome!($first $($second)? $([$($list)*])? $({$($optional)*})? $(($($tuple)*))?);
            Row {
                primitive: Primitive::$variant,
                name: [$(Some($name),)? None][0],
                #[cfg(any(test, feature = "__analysis"))]
                docs: concat!($($docs)?),
                owner: owner!($owner $joint),
                method: stringify!($method),
                ambient: [$(Some(stringify!($ambient)),)? None][0],
                params: &[$(sort!($param)),*],
                result: outcome.0,
                is_fallible: outcome.1,
            }
        },)*];
    };
}
with_primitives!(declare);

impl Primitive {
    pub(crate) fn row(self) -> &'static Row {
        &PRIMITIVES[self as usize]
    }
}
