//! The macros for the tables and the calls that generated functions and descriptions are full of.

/// Accepts only the code of this release, whose number is [`RELEASE`](super::RELEASE).
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_release {
    (4) => {};
    ($other:tt) => {
        ::core::compile_error!("another release of odsl generated this: run `odslc gen` again");
    };
}

/// The `&'static Key` for some text.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_key {
    ($text:expr) => {{
        static KEY: $crate::__private::Key = $crate::__private::Key::new($text);
        &KEY
    }};
}

/// A static description. Each call in its chain may take an array of rows, in a short form.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_describe {
    ($vis:vis static $def:ident: $ty:ident = new($name:literal $(,)?) $(.$setter:ident $args:tt)*;) => {
        $vis static $def: $crate::__private::$ty =
            $crate::__private::$ty::new($name) $(.$setter($crate::__odsl_rows!($setter $args)))*;
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_rows {
    (attrs([$($presence:ident $args:tt),* $(,)?])) => {
        &[$($crate::__private::AttrDef::$presence $args),*]
    };
    (extensions([$($extension:expr),* $(,)?])) => { &[$($extension),*] };
    (passes([$($pass:expr),* $(,)?])) => { &[$($pass),*] };
    (encodings([$(($code:literal, $items:tt, $restored:tt $(,)?)),* $(,)?])) => {
        &[$($crate::__private::Encoding {
            code: $code,
            items: $crate::__odsl_rows!(properties($items)),
            restored: &$restored,
        }),*]
    };
    (properties([$($source:ident($wire:ident $(, $slot:literal)? $(,)?) $(.$more:ident())*),* $(,)?])) => {
        &[$($crate::__private::Item::$source($($slot,)? $crate::__private::Wire::$wire) $(.$more())*),*]
    };
    (params $rows:tt) => { $crate::__odsl_rows!(attrs $rows) };
    // A function takes the positions of its arguments.
    (methods([$(($name:literal, $function:ident($($at:literal),* $(,)?) $(,)?)),* $(,)?])) => {
        &[$($crate::__private::Method::new($name, <[usize]>::len(&[$($at),*]), |cx, op, _call| {
            $function(cx, op $(, $crate::__private::argument(cx, _call, $at)?)*)
                .map($crate::__private::datum)
        })),*]
    };
    (builders([$(($name:literal, $function:ident($($at:literal),* $(,)?) $(,)?)),* $(,)?])) => {
        &[$($crate::__private::Method::new($name, <[usize]>::len(&[$($at),*]), |cx, draft, _call| {
            $function(cx, draft $(, $crate::__private::argument(cx, _call, $at)?)*)
        })),*]
    };
    ($names:ident([$($name:literal),* $(,)?])) => { &[$($name),*] };
    ($groups:ident([$($arity:ident $args:tt),* $(,)?])) => {
        &[$($crate::__private::FieldDef::$arity $args),*]
    };
    ($setter:ident($value:expr $(,)?)) => { $value };
}

/// An extension: its target, its traits, and its functions with the positions of their arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_extension {
    (
        $target:ident $(($name:literal))?, [$($traits:literal),*],
        [$(($method:literal, $function:ident($($at:literal),*))),*]
    ) => {
        $crate::__private::ExtensionDef::new(
            $crate::__private::Extended::$target $(($name))?,
            &[$($traits),*],
            &[$($crate::__private::Method::new($method, <[usize]>::len(&[$($at),*]), |cx, call| {
                $function(cx $(, $crate::__private::argument(cx, call, $at)?)*)
                    .map($crate::__private::datum)
            })),*],
        )
    };
}

/// A slice of `&'static` descriptions.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_defs {
    ($($def:ident),*) => { &[$(&$def),*] };
}

/// Takes the steps of a parser.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_read {
    ($cx:ident, $parser:ident, $draft:ident; $($step:ident $(($($arg:expr),*))?),*) => {
        $crate::__private::steps::read($cx, $parser, $draft, const {
            &[$($crate::__private::Read::$step $(($($arg),*))?),*]
        })
    };
}

/// Takes the steps of a printer.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_write {
    ($cx:ident, $printer:ident, $op:ident; $($step:ident $(($($arg:expr),*))? $([$($name:literal),*])?),*) => {
        $crate::__private::steps::write($cx, $printer, $op, const {
            &[$($crate::__private::Write::$step $(($($arg),*))? $((&[$($name),*]))?),*]
        })
    };
}

/// Returns an error, in which each `{}` stands for the next value. After `at`, it is about that op.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_fail {
    ($cx:ident, $template:literal $(, $value:expr)*) => {
        $crate::__private::show::fail($cx, $template, &[$(&$value),*])?
    };
    ($cx:ident, $template:literal $(, $value:expr)*; at $op:expr) => {
        $crate::__private::show::fail_at($cx, $template, &[$(&$value),*], $op)?
    };
}

/// Tries a rule, and leaves the decision tree if it fires.
#[doc(hidden)]
#[macro_export]
macro_rules! __odsl_attempt {
    ($cx:ident, $label:literal, $rule:ident($op:expr $(, $value:expr)*)) => {
        if $crate::__private::rewrites::attempt($cx, $label, $op, || $rule($cx, $op $(, $value)*))? {
            return ::core::result::Result::Ok(());
        }
    };
}
