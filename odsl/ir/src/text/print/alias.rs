//! Finds, names and defines aliases such as `#map1`.
//!
//! Definitions come first in a file, so printing takes two passes. The first throws its text away
//! and records what it meets. Aliases are then ordered as MLIR orders them: by how deeply they nest
//! other aliases, types before attributes, by stem, and last by when they were met.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::Printer;
use super::attrs::{TypeSuffix, print_attr, print_attr_in_full};
use super::rehearsal::write_stand_in;
use super::types::{print_type, print_type_in_full};
use crate::base::intern::{FastMap, FastSet};
use crate::base::stack;
use crate::{Attr, Context, Diagnostic, Type};

/// By how much one type or attribute may outgrow the input when its aliases are written out.
const LONGEST_IN_FILE: usize = 64 << 20;
const LONGEST_IN_MESSAGE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Aliased<'a> {
    Type(Type),
    Attr(Attr),
    /// With the stem that it has in the text of an unknown type or attribute, and only there.
    MentionedType(Type, &'a str),
    MentionedAttr(Attr, &'a str),
}

impl<'a> Aliased<'a> {
    fn stem(self, ctx: &Context) -> Option<&'a str> {
        match self {
            Self::Type(ty) => ty.kind(ctx).alias(ctx),
            Self::Attr(attr) => attr.kind(ctx).alias(ctx),
            Self::MentionedType(_, stem) | Self::MentionedAttr(_, stem) => Some(stem),
        }
    }

    fn is_type(self) -> bool {
        matches!(self, Self::Type(_) | Self::MentionedType(..))
    }
}

#[derive(Default)]
pub(super) struct Aliases<'a> {
    collector: Option<Collector<'a>>,
    names: Option<Arc<FastMap<Aliased<'a>, AliasName<'a>>>>,
    /// What to define before the ops, and after them.
    leading: Vec<Aliased<'a>>,
    trailing: Vec<Aliased<'a>>,
    /// Where the outermost call of [`write_out`] began.
    written_out_from: Option<usize>,
}

impl Aliases<'_> {
    #[inline]
    pub(super) fn is_collecting(&self) -> bool {
        self.collector.is_some()
    }

    /// The names alone, for a printer that uses aliases but defines none.
    pub(super) fn share(&self) -> Self {
        Self { names: self.names.clone(), ..Self::default() }
    }
}

#[derive(Clone, Copy)]
struct AliasName<'a> {
    stem: &'a str,
    number: u32,
}

impl AliasName<'_> {
    fn write(self, aliased: Aliased<'_>, out: &mut Vec<u8>) {
        out.push(if aliased.is_type() { b'!' } else { b'#' });
        out.extend(self.stem.starts_with(|c: char| c.is_ascii_digit()).then_some(b'_'));
        out.extend_from_slice(self.stem.as_bytes());
        out.extend(ends_with_digit(self.stem).then_some(b'_'));
        if self.number > 0 {
            out.extend_from_slice(itoa::Buffer::new().format(self.number).as_bytes());
        }
    }
}

#[derive(Default)]
struct Collector<'a> {
    visits: FastMap<Aliased<'a>, Visit>,
    /// What has an alias, in the order that it was met.
    found: Vec<(Aliased<'a>, &'a str)>,
    /// The greatest depth among the parts of what is being visited.
    deepest_part: u32,
    is_deferring: bool,
    /// What looks like an alias in the text of an unknown type or attribute, but was none.
    reserved: FastSet<&'a [u8]>,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The length of the longest path from here to an alias, counting both ends; 0 if there is none.
    depth: u32,
    /// Whether only the locations of ops lead here.
    is_deferrable: bool,
}

impl<'a> Printer<'a> {
    /// Whether this is the pass whose text is thrown away.
    #[inline]
    pub(crate) fn is_collecting(&self) -> bool {
        self.aliases.is_collecting()
    }
}

/// Whether any type or attribute could have an alias. If not, and no locations are to be printed,
/// there is no need to collect.
pub(crate) fn may_need_aliases(printer: &Printer<'_>) -> bool {
    printer.ctx.has_aliases.load(Ordering::Relaxed)
}

/// Starts the pass that only looks for aliases. Nothing may have been written yet.
pub(crate) fn start_collecting(printer: &mut Printer<'_>) {
    printer.aliases = Aliases { collector: Some(Collector::default()), ..Aliases::default() };
}

/// Whether the first pass has met every alias in what `print` writes.
pub(super) fn has_met_all<'a>(printer: &Printer<'a>, print: impl FnOnce(&mut Printer<'a>)) -> bool {
    let mut probe = Printer::new(printer.ctx);
    start_collecting(&mut probe);
    print(&mut probe);
    probe.aliases.collector.zip(printer.aliases.collector.as_ref()).is_some_and(|(probe, own)| {
        probe.found.iter().all(|(aliased, _)| own.visits.contains_key(aliased))
            && probe.reserved.is_subset(&own.reserved)
    })
}

/// Ends the first pass, and names what it found.
pub(crate) fn finish_collecting(printer: &mut Printer<'_>) {
    let Some(Collector { visits, mut found, reserved, .. }) = printer.aliases.collector.take()
    else {
        return;
    };
    printer.out.clear();
    found.sort_by_cached_key(|&(aliased, stem)| (visits[&aliased].depth, !aliased.is_type(), stem));
    let (mut names, mut counts) = (FastMap::default(), FastMap::<&str, u32>::default());
    for (aliased, stem) in found {
        let count = counts.entry(counter_of(stem)).or_default();
        let name = |number| AliasName { stem, number };
        let is_reserved = |number| {
            let mut spelling = Vec::new();
            name(number).write(aliased, &mut spelling);
            reserved.contains(&*spelling)
        };
        while !reserved.is_empty() && is_reserved(*count) {
            *count += 1;
        }
        names.insert(aliased, name(*count));
        *count += 1;
        let Aliases { leading, trailing, .. } = &mut printer.aliases;
        if visits[&aliased].is_deferrable { trailing } else { leading }.push(aliased);
    }
    printer.aliases.names = Some(Arc::new(names));
}

/// Writes the definitions that come before the ops, a line each.
pub(crate) fn print_leading_aliases(printer: &mut Printer<'_>) {
    std::mem::take(&mut printer.aliases.leading)
        .into_iter()
        .for_each(|aliased| define_alias(printer, aliased));
}

/// Writes the definitions that come after the ops, a line each.
pub(crate) fn print_trailing_aliases(printer: &mut Printer<'_>) {
    std::mem::take(&mut printer.aliases.trailing)
        .into_iter()
        .for_each(|aliased| define_alias(printer, aliased));
}

fn define_alias<'a>(printer: &mut Printer<'a>, aliased: Aliased<'a>) {
    write_alias(printer, aliased);
    printer.write(" = ");
    match aliased {
        Aliased::Type(ty) => print_type_in_full(printer, ty),
        Aliased::Attr(attr) => print_attr_in_full(printer, attr, TypeSuffix::Always),
        Aliased::MentionedType(ty, _) => print_type(printer, ty),
        Aliased::MentionedAttr(attr, _) => print_attr(printer, attr),
    }
    printer.write("\n");
    printer.spill();
}

/// Writes the alias of `aliased` if it has one, and otherwise calls `in_full`.
#[inline]
pub(super) fn alias_or<'a>(
    printer: &mut Printer<'a>,
    aliased: Aliased<'a>,
    in_full: impl FnOnce(&mut Printer<'a>),
) {
    if printer.is_collecting() {
        visit(printer, aliased, in_full);
    } else if !write_alias(printer, aliased) && !write_stand_in(printer, aliased) {
        match aliased.stem(printer.ctx) {
            Some(_) => write_out(printer, in_full),
            None => stack::ensure(|| in_full(printer)),
        }
    }
}

/// Writes in full what could have had an alias. With the parts that it shares, that may be endless.
fn write_out<'a>(printer: &mut Printer<'a>, in_full: impl FnOnce(&mut Printer<'a>)) {
    let limit = if printer.checks_syntax { LONGEST_IN_FILE } else { LONGEST_IN_MESSAGE };
    let outer = printer.aliases.written_out_from;
    let start = outer.unwrap_or(printer.written());
    if printer.hook_error.is_some()
        || printer.written().saturating_sub(start) > limit + printer.ctx.input_size()
    {
        let message = format!(
            "without aliases, an attribute would be over {} MiB longer than the input",
            limit >> 20
        );
        printer.note(Err(Diagnostic::error(message)));
        return printer.write("...");
    }
    printer.aliases.written_out_from = Some(start);
    stack::ensure(|| in_full(printer));
    printer.aliases.written_out_from = outer;
}

/// Runs `print`, whose aliases can be defined late unless something else uses them too.
pub(super) fn deferring<'a>(printer: &mut Printer<'a>, print: impl FnOnce(&mut Printer<'a>)) {
    printer.aliases.collector.iter_mut().for_each(|collector| collector.is_deferring = true);
    print(printer);
    printer.aliases.collector.iter_mut().for_each(|collector| collector.is_deferring = false);
}

fn write_alias<'a>(printer: &mut Printer<'a>, aliased: Aliased<'a>) -> bool {
    let name = printer.aliases.names.as_ref().and_then(|names| names.get(&aliased));
    let Some(name) = name else { return false };
    name.write(aliased, &mut printer.out);
    true
}

/// Keeps any alias from being spelt so.
pub(super) fn reserve_alias<'a>(printer: &mut Printer<'a>, spelling: &'a str) {
    printer.aliases.collector.iter_mut().for_each(|it| _ = it.reserved.insert(spelling.as_bytes()));
}

fn visit<'a>(
    printer: &mut Printer<'a>,
    aliased: Aliased<'a>,
    visit_parts: impl FnOnce(&mut Printer<'a>),
) {
    let Some(collector) = &mut printer.aliases.collector else { return };
    let is_deferrable = collector.is_deferring;
    let stem = match collector.visits.get(&aliased) {
        Some(earlier) if is_deferrable || !earlier.is_deferrable => {
            collector.deepest_part = collector.deepest_part.max(earlier.depth);
            return;
        }
        // It is now needed early, and a second visit tells its parts so.
        Some(_) => aliased.stem(printer.ctx),
        None => aliased.stem(printer.ctx).inspect(|&stem| collector.found.push((aliased, stem))),
    };
    let deepest_sibling = std::mem::take(&mut collector.deepest_part);
    stack::ensure(|| visit_parts(printer));

    let Some(collector) = &mut printer.aliases.collector else { return };
    let depth =
        if collector.deepest_part > 0 { collector.deepest_part + 1 } else { stem.is_some().into() };
    collector.visits.insert(aliased, Visit { depth, is_deferrable });
    collector.deepest_part = deepest_sibling.max(depth);
}

/// Such a stem is written with a `_` before its number.
fn ends_with_digit(stem: &str) -> bool {
    stem.ends_with(|c: char| c.is_ascii_digit())
}

/// The stems `v2` and `v2_` are written alike, as are `2v` and `_2v`, so they share their numbers.
fn counter_of(stem: &str) -> &str {
    let starts_with_digit = |it: &&str| it.starts_with(|c: char| c.is_ascii_digit());
    let stem = stem.strip_prefix('_').filter(starts_with_digit).unwrap_or(stem);
    stem.strip_suffix('_').filter(|it| ends_with_digit(it)).unwrap_or(stem)
}
