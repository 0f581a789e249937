#![deny(deprecated)]

/// ```mlir
/// toy.checked
/// ```
#[odsl::op("toy.checked")]
#[verify(check)]
#[syntax(attr-dict)]
struct CheckedOp;

fn check(_: &odsl::Ir<'_>, _: CheckedOp) -> odsl::Result<()> {
    Ok(())
}

fn main() {}
