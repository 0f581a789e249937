//! Pipelines: their text, the order of their passes, their errors, and their result on threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use odsl_ir::{
    Attr, Builder, Context, Cse, Diagnostic, InsertPoint, Ir, Name, Op, Pass, PassEntry,
    PassManager, PassOptions, PassRegistry, PrintOptions, Result, RunOptions, SymbolTables,
    Transform, Type,
};

use crate::random_ir::random_module;
use crate::toy::{context, parse, print};

const NESTED: &str = "toy.func @f() { return }
    module @m { toy.func @g() { return } }
    toy.func @h() { toy.scope { } return }";

fn symbol<'ctx>(ir: &Ir<'ctx>, op: Op) -> &'ctx str {
    op.symbol_name(ir).map_or("top", |name| name.as_str(ir.context()))
}

/// Remarks on its op, with its option `text`. Threads could not share it.
struct Say(Rc<String>);

impl Pass for Say {
    const NAME: &str = "say";
    const SUMMARY: &str = "Remark on the op";

    fn new(options: &mut PassOptions<'_>) -> Result<Self> {
        Ok(Self(Rc::new(options.take("text")?.unwrap_or_default())))
    }

    fn run(&self, ir: &mut Ir<'_>, op: Op) -> Result<()> {
        ir.report(op.remark(ir, format!("{}@{}", self.0, symbol(ir, op))));
        Ok(())
    }
}

fn registry(ctx: &Context) -> PassRegistry {
    let mut registry = PassRegistry::for_context(ctx);
    registry.extend([
        PassEntry::of::<Say>(),
        PassEntry::from_fn("fail", |_, _| Err(Diagnostic::error("no luck"))),
        PassEntry::from_fn("object", |ir, op| {
            ir.report(op.error(ir, "is unwelcome"));
            Ok(())
        }),
        PassEntry::from_fn("behead", |ir, op| ir.erase(op.walk(ir).last().unwrap())),
        PassEntry::from_fn("vanish", |ir, op| ir.erase(op)),
        PassEntry::from_fn("rename", |ir, op| {
            ir.set_attr(op, "sym_name", Attr::string(ir.context(), "same"))
        }),
    ]);
    registry
}

/// What the pipeline reports on [`NESTED`], followed by its errors.
fn messages(pipeline: &str) -> Vec<String> {
    let ctx = context();
    let (mut ir, module) = parse(&ctx, NESTED);
    let passes = PassManager::parse(pipeline, &registry(&ctx)).unwrap();
    let errors = passes.run(&mut ir, module).err().into_iter().flatten();
    ir.take_reports().into_iter().chain(errors).map(|it| it.to_string()).collect()
}

#[test]
fn a_nested_pipeline_runs_whole_on_each_op_directly_inside() {
    assert_eq!(
        messages("builtin.module(say, toy.func(say{text=a}, say{text=b}), say{text=c})"),
        ["@top", "a@f", "b@f", "a@h", "b@h", "c@top"]
    );
    assert_eq!(messages(" any ( any ( say ) ) "), ["@f", "@m", "@h"]);
    assert_eq!(messages("any(builtin.module(toy.func(say)), other.func(say))"), ["@g"]);
}

#[test]
fn values_of_options_may_stand_in_quotes_or_braces() {
    for (options, text) in [
        (r#"text="a } b""#, "a } b"),
        ("text='x, \"y\"'", "x, \"y\""),
        ("text={p(q{r=1 s}),t}", "p(q{r=1 s}),t"),
        ("text=a text={b},{c}", "{b},{c}"),
        (" text ", "true"),
        ("text=1", "1"),
    ] {
        assert_eq!(messages(&format!("any(say{{{options}}})")), [format!("{text}@top")]);
    }
    assert_eq!(messages("any(canonicalize{top-down=0 trace=False})"), [""; 0]);
}

#[test]
fn a_fault_in_the_text_is_located() {
    let ctx = context();
    let deep = "any(".repeat(100_000);
    for (text, column, message) in [
        ("", 1, "a pipeline starts with the op that it runs on, as in 'builtin.module(cse)'"),
        ("module(cse)", 1, "'module' is neither the full name of an op nor 'any'"),
        ("any(cse", 8, "expected ',' or ')'"),
        ("any(,cse)", 5, "expected the name of a pass or an op, or ')'"),
        ("any(cse))", 9, "expected the end"),
        ("any(é.é(), sya)", 12, "there is no pass 'sya'; did you mean 'say'?"),
        ("any(say{text='})", 8, "this '{' has no '}'"),
        ("any(say{txt})", 5, "say: there is no option 'txt'; it takes text"),
        (&deep, 517, "pipelines nest more than 128 deep"),
    ] {
        let error = PassManager::parse(text, &registry(&ctx)).unwrap_err();
        assert_eq!(error.message(), format!("column {column} of the pipeline: {message}"));
    }
}

#[test]
fn a_pipeline_must_suit_its_op() {
    let error = |pipeline| messages(pipeline).join("\n");
    assert_eq!(error("toy.func(say)"), "'builtin.module' op cannot take a pipeline for 'toy.func'");
    assert!(
        error("any(toy.func(toy.scope(say)))").starts_with("'toy.scope' op is not known to be")
    );
    assert!(error("any(say, toy.fnuc(say))").ends_with("did you mean 'toy.func'?"));
}

#[test]
fn errors_name_the_pass_and_the_op_and_end_the_pipeline() {
    assert_eq!(
        messages("any(toy.func(say, fail, say), say)"),
        [
            "@f",
            "@h",
            "no luck (in pass 'fail' on 'toy.func' @f)",
            "no luck (in pass 'fail' on 'toy.func' @h)"
        ]
    );
    assert_eq!(
        messages("any(object, say)"),
        ["'builtin.module' op is unwelcome (in pass 'object' on 'builtin.module')"]
    );
    let erased = messages("any(builtin.module(vanish, say))");
    assert!(erased[0].ends_with("was erased (after pass 'vanish' on 'builtin.module' @m)"));
    let clash = messages("any(toy.func(rename))");
    assert!(clash[0].ends_with("time (after the passes on 'toy.func' in 'builtin.module')"));
}

#[test]
fn what_a_pass_leaves_is_verified_unless_that_is_turned_off() {
    let errors = messages("any(behead)");
    assert!(errors[0].ends_with("not a terminator (after pass 'behead' on 'builtin.module')"));
    let ctx = context();
    let (mut ir, module) = parse(&ctx, NESTED);
    let passes = PassManager::parse("any(behead)", &registry(&ctx)).unwrap();
    passes.run_with(&mut ir, module, RunOptions::new().verify_each(false)).unwrap();
    assert!(module.verify(&ir).is_err());
}

#[test]
fn a_later_pass_takes_the_place_of_one_with_its_name() {
    let ctx = context();
    let mut registry = registry(&ctx);
    registry.add(PassEntry::from_fn("cse", |_, _| Err(Diagnostic::error("mine"))));
    let (mut ir, module) = parse(&ctx, NESTED);
    let outcome = PassManager::parse("any(cse)", &registry).unwrap().run(&mut ir, module);
    assert!(outcome.unwrap_err().to_string().starts_with("mine"));
}

/// Enough for many jobs on two threads.
const FUNCTIONS: usize = 3600;

fn threaded(threads: usize) -> Context {
    let mut ctx = context();
    ctx.set_threads(NonZeroUsize::new(threads).unwrap());
    ctx
}

fn functions() -> String {
    let sums: String = (0..8).map(|n| format!("%{n} = toy.add %x, %x : i32 ")).collect();
    let function = |n| format!("toy.func @f{n}() {{ %x = constant \"x\" {sums} return }}\n");
    (0..FUNCTIONS).map(function).collect()
}

thread_local!(static ORIGINAL: Cell<usize> = const { Cell::new(0) });

/// Notes the `Ir` that a test runs its passes on. Workers have others, on whatever thread.
fn mark_original(ir: &Ir<'_>) {
    ORIGINAL.set(std::ptr::from_ref(ir).addr());
}

fn is_original(ir: &Ir<'_>) -> bool {
    ORIGINAL.get() == std::ptr::from_ref(ir).addr()
}

/// Of two threads, the first does its share in place, and the rest is done on copies.
#[track_caller]
fn assert_half(part: usize, whole: usize) {
    assert!(part.abs_diff(whole / 2) < whole / 10, "{part} of {whole}");
}

fn number(ir: &Ir<'_>, function: Op) -> usize {
    symbol(ir, function)[1..].parse().unwrap()
}

/// Runs `pass` and CSE on each function, on one thread and on two. Gives the text, the messages,
/// and how often `pass` came to its end on a copy.
#[track_caller]
fn run_alike(pass: fn(&mut Ir<'_>, Op) -> Result<()>) -> (String, Vec<String>, usize) {
    let elsewhere = Arc::new(AtomicUsize::new(0));
    let mut passes = PassManager::new("builtin.module");
    let count = Arc::clone(&elsewhere);
    let counted = move |ir: &mut Ir<'_>, op| {
        pass(ir, op)?;
        count.fetch_add(usize::from(!is_original(ir)), Ordering::Relaxed);
        Ok(())
    };
    passes.nest("toy.func").add_fn("test", counted).add(Cse);
    let [alone, shared] = [1, 2].map(|threads| {
        let ctx = threaded(threads);
        let (mut ir, module) = parse(&ctx, &functions());
        mark_original(&ir);
        let errors = passes.run(&mut ir, module).err().into_iter().flatten();
        let all = ir.take_reports().into_iter().chain(errors);
        let messages: Vec<_> = all.map(|it| it.display(&ctx).to_string()).collect();
        (print(&ir, module, PrintOptions::new().locations(true)), messages)
    });
    assert!(alone == shared, "the result depends on the number of threads");
    (alone.0, alone.1, elsewhere.load(Ordering::Relaxed))
}

fn set_count(ir: &mut Ir<'_>, op: Op, count: usize) -> Result<()> {
    ir.set_attr(op, "t.count", Attr::int(ir.context(), Type::I64, count as i64))
}

#[test]
fn two_threads_share_the_ops_of_a_pass_that_stays_inside() {
    let (text, messages, on_workers) = run_alike(|ir, op| {
        ir.report(op.warning(ir, op.parent_op(ir).unwrap().name(ir)));
        set_count(ir, op, op.walk(ir).count())
    });
    assert_half(on_workers, FUNCTIONS);
    assert_eq!(messages.len(), FUNCTIONS);
    assert!(messages[7].starts_with("in:8:1: warning: builtin.module"), "{}", messages[7]);
    assert!(!text.contains("toy.add"));
}

#[test]
#[should_panic = "on any thread"]
fn a_panic_in_a_pass_reaches_the_caller() {
    let mut passes = PassManager::new("any");
    passes.nest("any").add_fn("test", |ir, op| {
        assert!(number(ir, op) < 1000, "on any thread");
        Ok(())
    });
    let ctx = threaded(3);
    let (mut ir, module) = parse(&ctx, &functions());
    _ = passes.run(&mut ir, module);
}

#[test]
fn errors_on_threads_come_in_order() {
    let (_, messages, _) = run_alike(|ir, op| match number(ir, op) % 1000 {
        3 => Err(Diagnostic::error("no luck")),
        4 => ir.erase(op.walk(ir).last().unwrap()),
        _ => Ok(()),
    });
    assert_eq!(messages.len(), 8);
    assert_eq!(messages[2], "in:1004:1: error: no luck (in pass 'test' on 'toy.func' @f1003)");
}

#[test]
fn a_pass_that_looks_at_other_ops_sees_them_as_one_thread_would() {
    let (_, messages, on_workers) = run_alike(|ir, op| {
        let module = op.parent_op(ir).unwrap();
        let others = match number(ir, op) % 900 {
            5 => vec![op.prev(ir).unwrap(), op.next(ir).unwrap()],
            6 => {
                let name = Name::new(ir.context(), "f900");
                vec![SymbolTables::new().lookup(ir, module, name).unwrap()]
            }
            7 => vec![module],
            _ => return Ok(()),
        };
        let sizes: Vec<_> = others.iter().map(|other| other.walk(ir).count()).collect();
        ir.report(op.remark(ir, format!("{sizes:?}")));
        Ok(())
    });
    assert_half(on_workers, FUNCTIONS);
    assert_eq!(messages[..2], ["in:6:1: remark: [3, 11]", "in:7:1: remark: [11]"]);
    assert_eq!(messages[4], "in:907:1: remark: [3]");
}

#[test]
fn a_pass_that_edits_outside_its_op_does_so_as_one_thread_would() {
    let (_, messages, _) = run_alike(|ir, op| {
        let module = op.parent_op(ir).unwrap();
        if module.attr(ir, "t.count").is_some() {
            ir.report(op.remark(ir, "marked"));
        }
        if number(ir, op) == 100 { set_count(ir, module, 1) } else { Ok(()) }
    });
    assert_eq!(messages.len(), FUNCTIONS - 101);
    let (text, ..) = run_alike(|ir, op| match number(ir, op) {
        0 => Builder::at(ir, InsertPoint::Before(op)).op("t.first")?.build().map(drop),
        9 => ir.erase(op.next(ir).unwrap()),
        _ => Ok(()),
    });
    assert!(text.contains("t.first") && !text.contains("@f10("));
}

#[test]
fn canonicalizing_a_module_settles_its_functions_as_one_thread_would() {
    let text = functions()
        .replace("return", r#"%y = constant "x" "t.use"(%7, %y) : (i32, i32) -> () return"#);
    let [alone, shared] = [1, 2].map(|threads| {
        let ctx = threaded(threads);
        let (mut ir, module) =
            parse(&ctx, &format!("{text} module {{ {text} }} %x = toy.constant \"\""));
        ir.canonicalize(module).unwrap();
        print(&ir, module, PrintOptions::new().locations(true))
    });
    assert!(alone == shared, "the result depends on the number of threads");
    assert_eq!(
        [" constant ", "toy.constant", " add "].map(|it| alone.matches(it).count()),
        [2 * FUNCTIONS, 0, 2 * FUNCTIONS]
    );
}

#[test]
fn a_sequential_pass_runs_once_on_each_op_in_order() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let transform = Transform::new(move |ir, op| {
        log.lock().unwrap().push((number(ir, op), thread::current().id()));
        Ok(())
    });
    let entry = PassEntry::new("log", move |_| Ok(transform.clone().sequential(true)));
    let mut passes = PassManager::new("any");
    passes.nest("any").add_entry(&entry, "").unwrap();
    let ctx = threaded(2);
    let (mut ir, module) = parse(&ctx, &functions());
    passes.run(&mut ir, module).unwrap();
    let expected = (0..FUNCTIONS).map(|n| (n, thread::current().id()));
    assert!(seen.lock().unwrap().iter().copied().eq(expected));
}

/// Each use and branch in `root`, in the order of their lists, by the position of the user.
fn use_lists(ir: &Ir<'_>, root: Op) -> Vec<(usize, usize)> {
    let ops: Vec<_> = root.walk(ir).collect();
    let position = |user| ops.iter().position(|&op| op == user).unwrap();
    let blocks = ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
    let arguments = blocks.clone().flat_map(|block| block.arguments(ir));
    let values = ops.iter().flat_map(|op| op.results(ir)).chain(arguments);
    let uses = values.flat_map(|value| value.uses(ir)).map(|it| (position(it.user), it.index));
    uses.chain(blocks.flat_map(|block| block.users(ir)).map(|user| (position(user), 0))).collect()
}

#[test]
fn random_ops_go_to_a_worker_and_back_with_their_uses_in_order() {
    thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });
    let mut passes = PassManager::new("any");
    passes.nest("any").add_fn("show", |ir, op| {
        CALLS.set(CALLS.get() + usize::from(is_original(ir)));
        ir.report(op.remark(ir, format!("{:?}", use_lists(ir, op))));
        set_count(ir, op, 0)
    });
    let [alone, shared] = [1, 2].map(|threads| {
        let ctx = threaded(threads);
        let (mut ir, module) = parse(&ctx, "");
        let body = module.regions(&ir)[0].entry(&ir).unwrap();
        for seed in 0..300 {
            let inner = random_module(&mut fastrand::Rng::with_seed(seed), &mut ir);
            ir.move_op(inner, InsertPoint::End(body));
        }
        mark_original(&ir);
        passes.run(&mut ir, module).unwrap();
        match threads {
            1 => assert_eq!(CALLS.take(), 300),
            _ => assert_half(CALLS.take(), 300),
        }
        let lists: Vec<_> = body.ops(&ir).map(|op| use_lists(&ir, op)).collect();
        (print(&ir, module, PrintOptions::new()), lists, ir.take_reports())
    });
    assert!(alone == shared, "the result depends on the number of threads");
}
