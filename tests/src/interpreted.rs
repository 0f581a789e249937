//! Generated and interpreted dialects in one context.

use odsl::{Context, Datum, Ir};

use crate::dialects::{client, toy};
use crate::support::{generated, interpreted, parse, repository, start, text};

const GUEST: &str = r#"
dialect guest;
import toy;

op meter: toy.Costed {
    attr place: #toy.place;
    operand input: Integer;
    region body = build args: [type(input)] { guest.stop([toy.addi(args[0], args[0])]); };
    fn cost() -> int = place.line * (defining_op(input) as toy.Costed).cost();
    syntax $input $place attr-dict ":" type($input);
}

op stop: Terminator {
    operand values: [Any];
}
"#;

fn with_guest() -> Context {
    let mut ctx = generated();
    let compiler = odsl_interp::Compiler::new().include_dir(repository("tests/dialects"));
    odsl_interp::load_with(&mut ctx, &compiler.source("guest.odsl", GUEST)).unwrap();
    ctx
}

#[test]
fn each_kind_reads_calls_and_builds_the_other() -> odsl::Result<()> {
    let ctx = with_guest();
    let mut ir = Ir::new(&ctx);
    let module = parse(
        &mut ir,
        r#"%0 = toy.constant(1 : i8)
           %1 = toy.divi %0, %0 : i8
           guest.meter %1 <file = "a", line = 3> : i8"#,
    );
    let meter = module.walk(&ir).find(|op| op.name(&ir) == "guest.meter").unwrap();
    assert_eq!(meter.cast::<toy::Costed>(&ir).unwrap().cost(&ir)?, 60);
    let place: toy::PlaceAttr = meter.attr(&ir, "place").unwrap().cast(&ctx).unwrap();
    assert_eq!(place.line(&ctx), 3);
    assert!(meter.walk(&ir).any(|op| op.cast::<toy::AddiOp>(&ir).is_some()));
    Ok(())
}

#[test]
fn a_generated_dialect_accepts_an_interpreted_import() -> odsl::Result<()> {
    let mut ctx = Context::new();
    odsl_interp::load(&mut ctx, repository("tests/dialects/toy.odsl")).unwrap();
    client::register(&mut ctx)?;
    assert!(toy::register(&mut ctx).is_err());

    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, "toy.settings 1\nclient.request <global> idle");
    assert!(module.walk(&ir).any(|op| op.cast::<client::RequestOp>(&ir).is_some()));
    assert!(module.walk(&ir).all(|op| op.cast::<toy::SettingsOp>(&ir).is_none()));
    Ok(())
}

#[test]
fn calls_by_name_give_the_same_from_both() {
    let outcomes = [generated(), interpreted()].map(|ctx| {
        let mut ir = Ir::new(&ctx);
        let (mut builder, [size]) = start(&mut ir, ["index"]);
        let fill = builder.build("toy.fill", "zeros", &[size.into()]).unwrap();
        let one =
            builder.build("toy.constant", "of", &[1.into()]).unwrap().results(builder.ir())[0];
        let add = builder.create("toy.addi", &[("lhs", one.into()), ("rhs", one.into())]).unwrap();
        let unknown = builder.build("toy.fill", "ones", &[]).unwrap_err();
        let calls: [(_, &[Datum]); 4] = [
            ("describe", &["".into(), 4.into()]),
            ("describe", &["".into()]),
            ("describe", &[1.into(), 4.into()]),
            ("price", &[]),
        ];
        let calls = calls
            .map(|(name, args)| add.call(&ir, name, args).map_err(|it| it.message().to_owned()));
        (text(&ir, fill), unknown.message().to_owned(), calls)
    });
    assert_eq!(outcomes[0], outcomes[1]);
    let (_, unknown, [described, too_few, wrong, missing]) = outcomes[0].clone();
    assert_eq!(unknown, "'toy.fill' op has no builder 'ones'");
    assert_eq!(described, Ok(Datum::List(vec!["up".into(), [1, 0].into_iter().collect()])));
    assert_eq!(too_few.unwrap_err(), "'toy.addi' op expects 2 arguments, but is given 1");
    assert_eq!(wrong.unwrap_err(), "'toy.addi' op expects a string, but is given an integer");
    assert_eq!(missing.unwrap_err(), "'toy.addi' op has no method 'price'");
}

#[test]
fn loading_again_reuses_the_descriptions() {
    let description =
        |ctx: Context| odsl::OpKind::find(&ctx, "guest.meter").unwrap().def(&ctx).unwrap();
    assert!(std::ptr::eq(description(with_guest()), description(with_guest())));
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let error = odsl_interp::load_source(&mut generated(), "toy.odsl", "dialect toy;").unwrap_err();
    assert_eq!(error.to_string(), "error: another dialect is already registered as 'toy'");
}
