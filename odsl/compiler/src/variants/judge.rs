//! What must hold of any case, whatever other tools make of it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use odsl_ir::{Builder, Context, Datum, InsertPoint, Ir, Op, PrintOptions, Source};

use super::edits::copy_of;
use super::parts::Case;
use crate::ir_text::print;
use crate::model::{Arity, Definition, Field, FieldKind};
use crate::source::Span;
use crate::trace::unmark_rules;

pub(super) struct Judgement {
    pub(super) status: Status,
    pub(super) fault: Option<Fault>,
    /// The rules that the case tripped.
    pub(super) rules: Vec<Span>,
    pub(super) is_beyond_reference: bool,
}

impl Judgement {
    /// Whether it is valid, and nothing went wrong.
    pub(super) fn is_sound(&self) -> bool {
        self.fault.is_none() && matches!(self.status, Status::Valid { .. })
    }
}

#[derive(PartialEq)]
pub(super) enum Status {
    /// With its custom form, and its [`meaning`].
    Valid {
        printed: String,
        meaning: String,
    },
    Invalid {
        message: String,
    },
    NeedsExtern,
    /// A fault kept it from being either.
    Unknown,
}

pub(super) struct Fault {
    /// Equal for faults that likely have one cause.
    pub(super) kind: String,
    /// What follows the name of the op.
    pub(super) message: String,
    pub(super) notes: Vec<String>,
    /// It only says that the interpreter met Rust code.
    needs_rust: bool,
}

impl Fault {
    /// A fault whose `detail` may quote numbers, types and values, which do not change its kind.
    pub(super) fn new(what: &str, detail: &str) -> Self {
        let is_plain = |word: &&str| word.bytes().all(|it| it.is_ascii_alphabetic() || it == b',');
        let words: Vec<_> = detail.split(' ').filter(is_plain).take(5).collect();
        let message = if detail.is_empty() { what.to_owned() } else { format!("{what}: {detail}") };
        Self {
            kind: format!("{what} {}", words.join(" ")),
            message,
            notes: Vec::new(),
            needs_rust: false,
        }
    }

    fn because_of(what: &str, error: &odsl_ir::Diagnostic) -> Self {
        let fault = Self::new(what, &unmark_rules(error.message(), &mut Vec::new()));
        Self { needs_rust: error.needs_rust(), ..fault }
    }

    pub(super) fn showing(mut self, heading: &str, text: &str) -> Self {
        self.notes.push(format!("{heading}\n{}", text.trim_end()));
        self
    }
}

/// Why some text is invalid.
pub(super) struct Refusal {
    pub(super) message: String,
    pub(super) rules: Vec<Span>,
    needs_rust: bool,
}

pub(super) fn judge(ctx: &Context, definition: &Definition, case: &Case) -> Judgement {
    let mut rules = Vec::new();
    let judged = catch_unwind(AssertUnwindSafe(|| {
        if let Some(error) = &case.print_error {
            return Err(Fault::because_of("cannot be printed", error));
        }
        match verdict(ctx, &case.text) {
            Ok(_) => check_valid(ctx, definition, case),
            Err(refusal) if refusal.needs_rust => Ok(Status::NeedsExtern),
            Err(refusal) => {
                rules = refusal.rules;
                Ok(Status::Invalid { message: refusal.message })
            }
        }
    }));
    let judged =
        judged.unwrap_or_else(|panic| Err(Fault::new("makes odsl panic", panic_text(&*panic))));
    let (status, fault) = match judged {
        Err(fault) if fault.needs_rust => (Status::NeedsExtern, None),
        Ok(status) => (status, None),
        Err(fault) => (Status::Unknown, Some(fault)),
    };
    Judgement { status, fault, rules, is_beyond_reference: false }
}

/// The module in `text`, if it is valid.
pub(super) fn verdict<'c>(ctx: &'c Context, text: &str) -> Result<(Ir<'c>, Op), Refusal> {
    let mut ir = Ir::new(ctx);
    let errors = match ir.parse_snippet(Source::new("variant", text)) {
        Ok(module) => match module.verify(&ir) {
            Ok(()) => return Ok((ir, module)),
            Err(errors) => errors.to_vec(),
        },
        Err(error) => vec![error],
    };
    let mut rules = Vec::new();
    let messages: Vec<_> = errors.iter().map(|it| unmark_rules(it.message(), &mut rules)).collect();
    Err(Refusal { message: messages[0].clone(), rules, needs_rust: errors[0].needs_rust() })
}

/// The generic form, without the optional attributes that are at their defaults. Those mean what
/// absent ones do, and custom forms leave them out.
pub(super) fn meaning(ir: &mut Ir<'_>, module: Op) -> String {
    for op in module.walk(ir).collect::<Vec<_>>() {
        let attrs = op.kind(ir).def(ir.context()).map_or(&[][..], |def| def.attrs);
        for (slot, attr) in attrs.iter().enumerate() {
            if op.slot(ir, slot).is_some_and(|it| Some(it) == op.slot_default(ir, slot)) {
                _ = ir.set_attr(op, attr.name, None);
            }
        }
    }
    print(ir, module, PrintOptions::new().generic(true)).unwrap_or_default()
}

fn check_valid(ctx: &Context, definition: &Definition, case: &Case) -> Result<Status, Fault> {
    let mut ir = Ir::new(ctx);
    let unreadable = || Fault::new("is lost when its generic form is read", "");
    let (module, op) = case.parse(&mut ir, definition).ok_or_else(unreadable)?;
    let printed = |generic| {
        let text = print(&ir, module, PrintOptions::new().generic(generic));
        text.map_err(|error| Fault::because_of("cannot be printed", &error))
    };
    let (generic, custom) = (printed(true)?, printed(false)?);
    let own = meaning(&mut ir, module);
    for (form, text) in [("generic", &generic), ("custom", &custom)] {
        let shown = |fault: Fault| fault.showing("it prints as", text);
        let (mut again, module) = verdict(ctx, text).map_err(|refusal| {
            let fault = Fault::new(&format!("has a {form} form that is refused"), &refusal.message);
            shown(Fault { needs_rust: refusal.needs_rust, ..fault })
        })?;
        let read = meaning(&mut again, module);
        if read != own {
            let fault = Fault::new(&format!("is changed by its {form} form"), "");
            return Err(shown(fault).showing("which is read as", &read));
        }
    }
    check_builder(&mut ir, definition, module, op, &own)?;
    Ok(Status::Valid { printed: custom, meaning: own })
}

fn check_builder(
    ir: &mut Ir<'_>,
    definition: &Definition,
    module: Op,
    op: Op,
    own: &str,
) -> Result<(), Fault> {
    let failed = |error| Fault::because_of("cannot be built from its fields", &error);
    // Inference may fail or choose other types, but must run.
    if let Ok(inferred) = rebuild(ir, definition, op, |field| !field.is_inferred) {
        ir.erase(inferred).map_err(failed)?;
    }
    let new = rebuild(ir, definition, op, |_| true).map_err(failed)?;
    for field in definition.fields_of(FieldKind::Attr).filter(|field| field.is_inferred) {
        ir.set_attr(new, &field.name, op.slot(ir, field.index)).map_err(failed)?;
    }
    let results = new.results(ir).to_vec();
    ir.replace_op(op, &results).map_err(failed)?;
    let built = meaning(ir, module);
    if built != own {
        return Err(
            Fault::new("is another op when it is built", "").showing("a builder makes", &built)
        );
    }
    Ok(())
}

/// Builds `op` again in front of itself, from the fields that `is_given` picks.
pub(crate) fn rebuild(
    ir: &mut Ir<'_>,
    definition: &Definition,
    op: Op,
    is_given: impl Fn(&Field) -> bool,
) -> odsl_ir::Result<Op> {
    let given = definition.fields.iter().filter(|field| is_given(field));
    let fields: Vec<_> = given.map(|field| (&*field.name, contents(ir, op, field))).collect();
    let new = Builder::at(ir, InsertPoint::Before(op)).create(&definition.full_name, &fields)?;
    let ctx = ir.context();
    for entry in op.discardable_attrs(ir).as_dictionary(ctx).unwrap_or_default() {
        ir.set_attr(new, entry.name.as_str(ctx), entry.value)?;
    }
    Ok(new)
}

/// What `op` has in `field`. Regions are copied.
fn contents(ir: &mut Ir<'_>, op: Op, field: &Field) -> Datum {
    match (field.kind, &field.arity) {
        (FieldKind::Operand, Arity::Nested(_)) => op.operand_rows(ir, field.index).collect(),
        (FieldKind::Operand, _) => op.operand_group(ir, field.index).into(),
        (FieldKind::Result, _) => {
            op.result_group(ir, field.index).iter().map(|it| it.ty(ir)).collect()
        }
        (FieldKind::Successor, _) => op.successor_group(ir, field.index).into(),
        (FieldKind::Attr, _) => op.slot(ir, field.index).into(),
        (FieldKind::Region, _) => {
            let regions = op.region_group(ir, field.index).to_vec();
            regions.into_iter().map(|region| copy_of(ir, region)).collect()
        }
    }
}

pub(super) fn panic_text(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref().copied()).unwrap_or("")
}
