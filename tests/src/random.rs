//! The random dialects of the build script. That all are accepted and compile without a warning
//! is half the test.

use odsl::{Builder, Context, Datum, Ir};

#[deny(warnings)]
mod dialects {
    include!(concat!(env!("OUT_DIR"), "/random/rust/mod.rs"));
}

const FOLDER: &str = concat!(env!("OUT_DIR"), "/random");

#[test]
fn both_back_ends_compute_the_same() {
    let (mut generated, mut interpreted) = (Context::new(), Context::new());
    dialects::register_all(&mut generated).unwrap();
    odsl_interp::load(&mut interpreted, FOLDER).unwrap();
    for (dialect, _) in dialects::DIALECTS {
        assert_eq!(outcomes(&generated, dialect), outcomes(&interpreted, dialect), "in {dialect}");
    }
}

/// What the verifier and each method of the op `subject` give.
fn outcomes(ctx: &Context, dialect: &str) -> Vec<Result<String, String>> {
    let mut ir = Ir::new(ctx);
    let op = Builder::new(&mut ir).create(&format!("{dialect}.subject"), &[]).unwrap();
    let verified = op.verify(&ir).map_err(|errors| errors.into_iter().next().unwrap());
    let results = (0..8).map(|index| op.call(&ir, &format!("m{index}"), &[]));
    let outcomes = results.chain([verified.map(|()| Datum::Absent)]);
    outcomes
        .map(|it| it.map(|datum| show(ctx, &datum)).map_err(|it| it.message().to_owned()))
        .collect()
}

/// Handles mean nothing across contexts, so types are compared as text.
fn show(ctx: &Context, datum: &Datum) -> String {
    match datum {
        Datum::Type(ty) => ty.display(ctx).to_string(),
        Datum::List(items) => {
            format!("{:?}", items.iter().map(|it| show(ctx, it)).collect::<Vec<_>>())
        }
        other => format!("{other:?}"),
    }
}
