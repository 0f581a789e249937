//! The macros for the traits of enums, types and attributes.

/// What an enum or a set of flags has besides `Enum`.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_enum_traits {
    ($name:ident) => {
        impl $crate::__private::Leaf for $name {
            type Plain = i64;

            #[inline]
            fn from_plain(
                _: &$crate::Context,
                _: ::core::option::Option<&$crate::Ir>,
                value: i64,
            ) -> ::core::option::Option<Self> {
                $crate::__private::case(value)
            }

            #[inline]
            fn plain(self) -> i64 {
                $crate::Enum::value(self)
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                $crate::__private::show_case(*self, f)
            }
        }
    };
}

/// The traits of the struct around a `Type` or an `Attr` that has a description or an interface.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_typed {
    ($name:ident(Type), $def:ident) => {
        $crate::__odsl_typed!(@$name, Type, TypedType, from_type, as_type, is_type(&$def.shape));
    };
    ($name:ident(Attr), $def:ident) => {
        $crate::__odsl_typed!(@$name, Attr, TypedAttr, from_attr, as_attr, is_attr(&$def.shape));
    };
    ($name:ident(Type), $interface:literal) => {
        $crate::__odsl_typed!(
            @$name, Type, TypedType, from_type, as_type,
            type_has_trait($crate::__odsl_key!($interface))
        );
    };
    ($name:ident(Attr), $interface:literal) => {
        $crate::__odsl_typed!(
            @$name, Attr, TypedAttr, from_attr, as_attr,
            attr_has_trait($crate::__odsl_key!($interface))
        );
    };
    (@$name:ident, $handle:ident, $typed:ident, $from:ident, $into:ident, $is:ident($what:expr)) => {
        impl $crate::$typed for $name {
            fn $from(ctx: &$crate::Context, it: $crate::$handle) -> ::core::option::Option<Self> {
                $crate::__private::$is(ctx, it, $what).then_some(Self(it))
            }

            fn $into(self) -> $crate::$handle {
                self.0
            }
        }

        impl $crate::__private::Leaf for $name {
            type Plain = $crate::$handle;

            fn from_plain(
                ctx: &$crate::Context,
                _: ::core::option::Option<&$crate::Ir>,
                it: $crate::$handle,
            ) -> ::core::option::Option<Self> {
                it.cast(ctx)
            }

            fn plain(self) -> $crate::$handle {
                self.0
            }
        }
    };
}
