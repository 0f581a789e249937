//! A dialect of query plans, which leans on its own types, symbols and an interface.

use odsl::prelude::*;
use odsl::{Ir, Location, Type};

use crate::dialects::query::{
    Direction, Estimated, JoinKind, JoinOp, LimitOp, RowsType, ScanOp, SortOp,
};
use crate::support::{generated, interpreted, parse, reprint};

const PLAN: &str = r#"module {
  query.schema @db {
    table @people : !query.rows<id : i64, city : i32> count 5000 key #query.column<id : i64>
    table @cities : !query.rows<code : i32> count 40
  }
  %0 = query.scan @db::@people #query.hints<ordered | unique> : <id : i64, city : i32>
  %1 = query.scan @db::@cities #query.hints<none> : <code : i32>
  %2 = query.join left %0, %1 : <id : i64, city : i32>, <code : i32> {
  ^bb0(%id: i64, %city: i32, %code: i32):
    %4 = "test.equal"(%city, %code) : (i32, i32) -> i1
    query.yield %4
  }
  %3 = query.sort stable %2 by code asc, id desc : <id : i64, city : i32, code : i32>
}
"#;

#[test]
fn a_plan_reads_back_and_its_mistakes_are_named() {
    for ctx in [generated(), interpreted()] {
        assert_eq!(reprint(&ctx, PLAN).unwrap().trim_end(), PLAN.trim_end());
        for (right, wrong, message) in [
            ("by code", "by name", "has no column `name`"),
            ("@db::@cities", "@db::@towns", "refers to @db::@towns, which is no table"),
            ("code : i32>", "id : i32>", "has two columns of one name"),
        ] {
            let error = reprint(&ctx, &PLAN.replace(right, wrong)).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
    }
}

#[test]
fn builders_infer_columns_and_estimates_follow_the_plan() -> odsl::Result<()> {
    let ctx = generated();
    let mut ir = Ir::new(&ctx);
    let module = parse(&mut ir, PLAN);
    let scans = module.walk(&ir).filter_map(|op| op.cast::<ScanOp>(&ir));
    let [people, cities] = scans.map(|scan| scan.rows(&ir)).collect::<Vec<_>>()[..] else {
        panic!("the plan has two scans");
    };

    let here = Location::UNKNOWN;
    let inner = JoinOp::builder(cities, people).build(&mut ir, here)?;
    let columns = RowsType::new(&ctx, &["code", "id", "city"], &[Type::I32, Type::I64, Type::I32])?;
    assert_eq!(inner.output(&ir).ty(&ir), Type::from(columns));
    let semi = JoinOp::builder(cities, people).kind(JoinKind::Semi).build(&mut ir, here)?;
    assert_eq!(semi.output(&ir).ty(&ir), cities.ty(&ir));

    let sort =
        SortOp::builder(inner.output(&ir), &["id"], &[Direction::Desc]).build(&mut ir, here)?;
    let limit = LimitOp::builder(sort.output(&ir), 10).build(&mut ir, here)?;
    let estimated = odsl::Op::from(limit).cast::<Estimated>(&ir).unwrap();
    assert_eq!((sort.estimate(&ir)?, sort.is_small(&ir)?), (5000, false));
    assert_eq!((estimated.estimate(&ir)?, estimated.is_small(&ir)?), (10, true));
    Ok(())
}
