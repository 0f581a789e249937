//! The macros of odsl. The compiler does their work, so they accept and generate just what
//! `odslc` does. Use them through the crate `odsl`, with its feature `macros`.

use odsl_build::__macros as expand;
use proc_macro::TokenStream;

/// Declares an op as a struct, and replaces that with the op's generated Rust.
///
/// The arguments are the op's full name and then its classes and traits. Each field is marked as an
/// `#[operand]`, `#[result]`, `#[attr]`, `#[region]` or `#[successor]`; its type starts its pattern,
/// and the mark's arguments go on with it. The attributes that follow `#[op]` hold its other members.
///
/// ```
/// /// Multiplies an integer by a small constant.
/// #[odsl::op("toy.scale", Pure)]
/// #[require(width(input) >= 8)]
/// #[syntax($input "by" $factor attr-dict ":" type($input))]
/// pub struct ScaleOp {
///     #[attr(in 1..=8)]
///     factor: i32,
///     #[operand]
///     input: Integer,
///     #[result(type(input))]
///     output: Value,
/// }
///
/// let mut ctx = odsl::Context::new();
/// ScaleOp::register(&mut ctx)?;
/// # Ok::<(), odsl::Diagnostic>(())
/// ```
#[proc_macro_attribute]
pub fn op(args: TokenStream, item: TokenStream) -> TokenStream {
    expand::op(args.into(), item.into()).into()
}

/// Makes a dialect of an inline module, whose definitions then see each other.
///
/// Structs are marked `#[op]`, `#[ty]` or `#[attribute]`, enums `#[enumeration]` or `#[flags]`, and
/// functions that rules may call `#[hook]`. `items! { ... }` holds anything else, in the odsl
/// language. Other items stay as they are, and the module gains a function `register`.
///
/// ```
/// #[odsl::dialect]
/// mod toy {
///     #[ty]
///     #[syntax("<" $size ">")]
///     struct BoxType {
///         #[param(in 1..=8)]
///         size: i64,
///     }
///
///     #[op]
///     #[syntax(attr-dict ":" qualified(type($output)))]
///     struct AllocOp {
///         #[result(!toy.box)]
///         output: Value,
///     }
/// }
///
/// let mut ctx = odsl::Context::new();
/// toy::register(&mut ctx)?;
/// ctx.parse_type("!toy.box<4>")?;
/// # Ok::<(), odsl::Diagnostic>(())
/// ```
#[proc_macro_attribute]
pub fn dialect(args: TokenStream, item: TokenStream) -> TokenStream {
    expand::dialect(args.into(), item.into()).into()
}

/// Generates a module for each dialect in the given `.odsl` files and folders, with `DIALECTS` and
/// `register_all` beside them.
///
/// Paths start at the root of the crate. `include = "folder"` adds a place to look for imports, and
/// `extern name = rust::path` says where the Rust of an imported dialect lives. The crate is rebuilt
/// when a file that was read changes, but not when one is added to a folder.
///
/// ```
/// odsl::include_dialects!("tests/fixtures/shapes.odsl", include = "tests/fixtures");
///
/// fn main() -> odsl::Result<()> {
///     shapes::register(&mut odsl::Context::new())
/// }
/// ```
#[proc_macro]
pub fn include_dialects(args: TokenStream) -> TokenStream {
    expand::include(args.into()).into()
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/macros.md")]
struct Manual;
