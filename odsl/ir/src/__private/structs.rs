//! The macros that turn a list of fields into the struct and the accessors of an op.
//!
//! Each takes items that are valid Rust as they stand, so they are formatted like any others.

/// An op, its builder and its description. A field is `getter: Kind<position, setter, read type, written type>`, as
/// far as its kind needs these.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_op {
    (
        $(#[doc = $doc:literal])*
        pub struct $op:ident {$(
            $(#[doc = $field_doc:literal])*
            $field:ident: $kind:ident<$at:literal $(, $setter:ident $(, $ty:ty)*)? $(,)?>
        ),* $(,)?}
        pub struct $builder:ident $options:tt
        fn builder($($param:ident: $how:ident<$slot:literal $(, $given:ty)? $(,)?>),* $(,)?);
        $vis:vis static $def:ident $($description:tt)*
    ) => {
        $(#[doc = $doc])*
        pub struct $op($crate::Op);

        // Not derived: rustc takes time quadratic in the macro calls among a module's items, and
        // each derived trait counts as one.
        impl ::core::marker::Copy for $op {}
        impl ::core::cmp::Eq for $op {}

        impl ::core::clone::Clone for $op {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::cmp::PartialEq for $op {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl ::core::hash::Hash for $op {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&self.0, state)
            }
        }

        impl ::core::fmt::Debug for $op {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                $crate::__private::debug_wrapper(f, ::core::stringify!($op), &self.0)
            }
        }

        impl $op {
            /// Starts a new op from its required fields. The builder takes the others by name.
            #[inline]
            pub fn builder<'a>($($param: $crate::__odsl_given!($how $($given)?)),*) -> $builder<'a> {
                $crate::__odsl_start!($builder $(, $how($slot, $param))*)
            }

            $(
                $crate::__odsl_getter!($kind, $field, $at, [$($field_doc)*] $($(, $ty)*)?);
                $($crate::__odsl_setter!($kind, $setter, $field, $at $(, $ty)*);)?
            )*
        }

        impl $crate::TypedOp for $op {
            const DEF: ::core::option::Option<&'static $crate::__private::OpShape> =
                ::core::option::Option::Some(&$def.shape);

            #[inline]
            fn from_op(ir: &$crate::Ir, op: $crate::Op) -> ::core::option::Option<Self> {
                $crate::__private::cast(ir, op, Self)
            }

            #[inline]
            fn as_op(self) -> $crate::Op {
                self.0
            }
        }

        $crate::__odsl_builder! { #[builds($op)] pub struct $builder $options }
        $crate::__odsl_describe! { $vis static $def $($description)* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_getter {
    (Operand, $($rest:tt)*) => { $crate::__odsl_getter!(@one operand Value, $($rest)*); };
    (Result, $($rest:tt)*) => { $crate::__odsl_getter!(@one result Value, $($rest)*); };
    (Region, $($rest:tt)*) => { $crate::__odsl_getter!(@one region Region, $($rest)*); };
    (Successor, $($rest:tt)*) => { $crate::__odsl_getter!(@one successor Block, $($rest)*); };
    (OptionalOperand, $($rest:tt)*) => { $crate::__odsl_getter!(@first operand_group, $($rest)*); };
    (OptionalResult, $($rest:tt)*) => { $crate::__odsl_getter!(@first result_group, $($rest)*); };
    (Operands, $($rest:tt)*) => {
        $crate::__odsl_getter!(@lent operand_group &'a [$crate::Value], $($rest)*);
    };
    (Results, $($rest:tt)*) => {
        $crate::__odsl_getter!(@lent result_group &'a [$crate::Value], $($rest)*);
    };
    (Regions, $($rest:tt)*) => {
        $crate::__odsl_getter!(@lent region_group &'a [$crate::Region], $($rest)*);
    };
    (Successors, $($rest:tt)*) => {
        $crate::__odsl_getter!(@lent successor_group &'a [$crate::Block], $($rest)*);
    };
    (Rows, $($rest:tt)*) => {
        $crate::__odsl_getter!(@lent operand_rows $crate::Rows<'a>, $($rest)*);
    };
    (@one $read:ident $ty:ident, $name:ident, $at:tt, [$($doc:tt)*]) => {
        $(#[doc = $doc])*
        #[inline]
        pub fn $name(self, ir: &$crate::Ir) -> $crate::$ty {
            $crate::__private::$read(ir, self.0, $at)
        }
    };
    (@first $read:ident, $name:ident, $at:tt, [$($doc:tt)*]) => {
        $(#[doc = $doc])*
        #[inline]
        pub fn $name(self, ir: &$crate::Ir) -> ::core::option::Option<$crate::Value> {
            self.0.$read(ir, $at).first().copied()
        }
    };
    (@lent $read:ident $ty:ty, $name:ident, $at:tt, [$($doc:tt)*]) => {
        $(#[doc = $doc])*
        #[inline]
        pub fn $name<'a>(self, ir: &'a $crate::Ir) -> $ty {
            self.0.$read(ir, $at)
        }
    };
    ($attr:ident, $name:ident, $at:tt, [$($doc:tt)*], $ty:ty) => {
        $(#[doc = $doc])*
        #[inline]
        pub fn $name(self, ir: &$crate::Ir) -> $ty {
            $crate::__private::attr(ir, self.0, $at)
        }
    };
    ($attr:ident, $name:ident, $at:tt, [$($doc:tt)*], $ty:ty, $written:ty) => {
        $(#[doc = $doc])*
        #[inline]
        pub fn $name<'ctx>(self, ir: &$crate::Ir<'ctx>) -> $ty {
            $crate::__private::attr(ir, self.0, $at)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_setter {
    (Operand, $($rest:tt)*) => { $crate::__odsl_setter!(@one set_operand Value, $($rest)*); };
    (Successor, $($rest:tt)*) => { $crate::__odsl_setter!(@one set_successor Block, $($rest)*); };
    (OptionalOperand, $($rest:tt)*) => {
        $crate::__odsl_setter!(@any Operand, $($rest)*, ::core::option::Option<$crate::Value>);
    };
    (Operands, $($rest:tt)*) => {
        $crate::__odsl_setter!(@any Operands, $($rest)*, &[$crate::Value]);
    };
    (Rows, $($rest:tt)*) => { $crate::__odsl_setter!(@any Rows, $($rest)*, &[&[$crate::Value]]); };
    // Nothing can go wrong where one handle takes the place of another.
    (@one $write:ident $ty:ident, $name:ident, $field:ident, $at:tt) => {
        #[doc = ::core::concat!("Replaces what `", ::core::stringify!($field), "` gives.")]
        #[inline]
        pub fn $name(self, ir: &mut $crate::Ir, value: $crate::$ty) {
            $crate::__private::$write(ir, self.0, $at, value)
        }
    };
    (@any $kind:ident, $name:ident, $field:ident, $at:tt, $ty:ty) => {
        #[doc = ::core::concat!("Replaces what `", ::core::stringify!($field), "` gives.")]
        #[inline]
        pub fn $name(self, ir: &mut $crate::Ir, value: $ty) -> $crate::Result<()> {
            $crate::__private::set(ir, self.0, $crate::__odsl_part!($kind($at, value)))
        }
    };
    ($attr:ident, $name:ident, $field:ident, $at:tt, $read:ty, $ty:ty) => {
        $crate::__odsl_setter!(@any $attr, $name, $field, $at, $ty);
    };
    ($attr:ident, $($rest:tt)*) => { $crate::__odsl_setter!(@any $attr, $($rest)*); };
}

/// Gives each signature a body that calls the op's method. `called` has the method's name, if the
/// function is not called the same.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_calls {
    (impl $op:ident {$(
        $(#[doc = $doc:literal])*
        $(#[called($name:literal)])?
        pub fn $function:ident(self, $within:ident: &$ir:ty $(, $param:ident: $ty:ty)* $(,)?) -> $result:ty;
    )*}) => {
        impl $op {$(
            $(#[doc = $doc])*
            #[inline]
            pub fn $function(self, $within: &$ir $(, $param: $ty)*) -> $result {
                let name = $crate::__odsl_key!([$($name,)? ::core::stringify!($function)][0]);
                $crate::__private::call($within, self.0, name, &[$($crate::__private::datum($param)),*])
            }
        )*}
    };
}
