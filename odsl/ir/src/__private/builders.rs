//! The macros for the builder of an op or a view, and for the parts that it is given.

/// A builder. An option is `method: Kind<position, type>`, with `Optional` last if it takes `None`,
/// or `Filled` if it takes a closure.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_builder {
    (
        #[builds($op:ident)]
        pub struct $builder:ident {$(
            $(#[doc = $doc:literal])*
            $option:ident: $kind:ident<$at:literal, $ty:ty $(, $optional:ident)? $(,)?>
        ),* $(,)?}
    ) => {
        #[doc = ::core::concat!("Builds a [`", ::core::stringify!($op), "`].")]
        /// End with [`insert`](odsl::Build::insert) or [`build`](odsl::Build::build).
        #[must_use]
        pub struct $builder<'a>($crate::__private::Recipe<'a>);

        impl<'a> $builder<'a> {
            $($crate::__odsl_builder!(@$($optional)? [$($doc)*] $option, $kind, $at, $ty);)*
        }

        impl ::core::fmt::Debug for $builder<'_> {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                $crate::__private::debug_wrapper(f, ::core::stringify!($builder), &self.0)
            }
        }

        impl<'a> $crate::Build<'a> for $builder<'a> {
            type Op = $op;

            #[inline]
            fn recipe(&mut self) -> &mut $crate::__private::Recipe<'a> {
                &mut self.0
            }
        }
    };
    (@[$($doc:tt)*] $option:ident, $kind:ident, $at:tt, $ty:ty) => {
        $(#[doc = $doc])*
        #[inline]
        pub fn $option(self, value: $ty) -> Self {
            Self(self.0.with($crate::__odsl_part!($kind($at, value))))
        }
    };
    (@Filled [$($doc:tt)*] $option:ident, $kind:ident, $at:tt, $ty:ty) => {
        $(#[doc = $doc])*
        pub fn $option<T>(
            self,
            fill: impl ::core::ops::FnOnce(&mut $crate::Builder<'_, '_>, &[$crate::Value]) -> $crate::Result<T> + 'a,
        ) -> Self {
            Self(self.0.filled($crate::__private::Fill::new($at, fill)))
        }
    };
    (@Optional [$($doc:tt)*] $option:ident, $kind:ident, $at:tt, $ty:ty) => {
        $(#[doc = $doc])*
        #[inline]
        pub fn $option(self, value: impl ::core::convert::Into<::core::option::Option<$ty>>) -> Self {
            Self(self.0.with($crate::__odsl_part!($kind($at, value.into()))))
        }
    };
}

/// The `Part` for a kind of field.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_part {
    (Operand($($arg:tt)*)) => { $crate::__private::Part::operand($($arg)*) };
    (Operands($($arg:tt)*)) => { $crate::__private::Part::operands($($arg)*) };
    (Rows($($arg:tt)*)) => { $crate::__private::Part::rows($($arg)*) };
    (Result($($arg:tt)*)) => { $crate::__private::Part::result($($arg)*) };
    (Results($($arg:tt)*)) => { $crate::__private::Part::results($($arg)*) };
    (Region($($arg:tt)*)) => { $crate::__private::Part::region($($arg)*) };
    (Regions($($arg:tt)*)) => { $crate::__private::Part::regions($($arg)*) };
    (Successor($($arg:tt)*)) => { $crate::__private::Part::successor($($arg)*) };
    (Successors($($arg:tt)*)) => { $crate::__private::Part::successors($($arg)*) };
    (Attr($($arg:tt)*)) => { $crate::__private::Part::attr($($arg)*) };
    (Text($($arg:tt)*)) => { $crate::__private::Part::text($($arg)*) };
    (Ints($($arg:tt)*)) => { $crate::__private::Part::ints($($arg)*) };
    (Fixed($($arg:tt)*)) => { $crate::__private::Part::fixed($($arg)*) };
    (Builder($name:literal $(, $arg:expr)*)) => {
        $crate::__private::Part::builder($name, [$($crate::__private::datum($arg)),*])
    };
}

/// An array of `Part`s.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_parts {
    ($($kind:ident $args:tt),*) => { [$($crate::__odsl_part!($kind $args)),*] };
}

/// A builder that has these parts.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_start {
    ($builder:ident $(, $kind:ident $args:tt)*) => {
        $builder($crate::__private::Recipe::new([$($crate::__odsl_part!($kind $args)),*]))
    };
}

/// The type that a builder takes for a kind of field.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_given {
    (Operand) => { $crate::Value };
    (Operands) => { &'a [$crate::Value] };
    (Rows) => { &'a [&'a [$crate::Value]] };
    (Result) => { $crate::Type };
    (Results) => { &'a [$crate::Type] };
    (Successor) => { $crate::Block };
    (Successors) => { &'a [$crate::Block] };
    ($attr:ident $ty:ty) => { $ty };
}
