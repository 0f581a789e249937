//! Numbers what was recorded, and puts the file together.

use super::entries::{Entry, record_entries};
use super::output::{Output, push_varint};
use super::record::{Mark, Numbers, Record};
use super::resources::write_resources;
use super::tables::{Encoder, Tables};
use crate::bytecode::format::{MAGIC, Section, version};
use crate::ir::resources::ExternalResources;
use crate::text::print::EmbeddedPrinter;
use crate::{Name, Result};

const PRODUCER: &str = concat!("odsl ", env!("CARGO_PKG_VERSION"), "\0");

/// The name of an op as the file has it.
struct OpName {
    dialect: u32,
    rest: usize,
    is_registered: bool,
}

pub(super) fn assemble<'a>(
    mut tables: Tables<'a>,
    ops: &Record<'a>,
    external: Option<&'a ExternalResources>,
) -> Result<Output<'a>> {
    let (mut recorded, mut text) = (Record::default(), EmbeddedPrinter::new(tables.ctx));
    let [attrs, types] =
        record_entries(&mut Encoder { out: &mut recorded, tables: &mut tables }, &mut text)?;
    [ops, &recorded, &tables.properties].into_iter().try_for_each(Record::check_size)?;
    let resources = write_resources(&mut tables, external, text.into_resources());
    let names = split_op_names(&mut tables);
    let orders = [
        tables.attrs.in_order(|id| attrs[id as usize].dialect),
        tables.types.in_order(|id| types[id as usize].dialect),
        tables.op_names.in_order(|id| names[id as usize].dialect),
    ];
    let numbers = orders.each_ref().map(|order| inverse(order));

    let mut file = Output::default();
    file.data(MAGIC);
    push_varint(&mut file.bytes, version::CURRENT);
    file.data(PRODUCER.as_bytes());
    file.section(Section::Dialects, write_dialects(&mut tables, &names, &orders[2]));
    let [sizes, entries] =
        write_entries([(&attrs, &orders[0]), (&types, &orders[1])], &recorded, &numbers);
    file.section(Section::EntrySizes, sizes);
    file.section(Section::Entries, entries);
    let mut filled = Output::default();
    ops.fill(Mark::default()..ops.mark(), &numbers, &mut filled);
    file.section(Section::Ops, filled);
    if let Some([index, data]) = resources {
        file.section(Section::ResourceSizes, index);
        file.section(Section::Resources, data);
    }
    file.section(Section::Strings, write_strings(&tables));
    file.section(Section::Properties, write_properties(&tables, &numbers));
    Ok(file)
}

fn inverse(permutation: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; permutation.len()];
    (0..).zip(permutation).for_each(|(position, &id)| inverse[id as usize] = position);
    inverse
}

fn split_op_names(tables: &mut Tables<'_>) -> Vec<OpName> {
    let ctx = tables.ctx;
    let kinds = tables.op_names.all.clone().into_iter();
    let names = kinds.map(|kind| {
        let name = kind.name_bytes(ctx);
        // An empty rest stands for a name without a dot, so a final dot stays with the dialect.
        let (dialect, rest) = match memchr::memchr(b'.', name) {
            Some(dot) if dot + 1 < name.len() => (&name[..dot], &name[dot + 1..]),
            _ => (name, &[][..]),
        };
        let rest = tables.string(Name::from_bytes(ctx, rest));
        OpName { dialect: tables.dialect(dialect), rest, is_registered: kind.is_registered() }
    });
    names.collect()
}

fn write_dialects<'a>(tables: &mut Tables<'a>, names: &[OpName], order: &[u32]) -> Output<'a> {
    let (ctx, mut out) = (tables.ctx, Output::default());
    out.varint(tables.dialects.all.len());
    for name in tables.dialects.all.clone() {
        let version = ctx.dialect(name.as_str(ctx)).map_or(&[][..], |it| it.version);
        out.flagged(tables.string(name), !version.is_empty());
        if !version.is_empty() {
            let mut numbers = Output::default();
            version.iter().for_each(|&number| push_varint(&mut numbers.bytes, number));
            out.section(Section::DialectVersion, numbers);
        }
    }
    out.varint(names.len());
    write_groups(
        &mut out,
        names,
        order,
        |name| name.dialect,
        |name| (name.rest, name.is_registered),
    );
    out
}

/// Gives the index and the data.
fn write_entries<'a>(
    tables: [(&[Entry], &[u32]); 2],
    recorded: &Record<'a>,
    numbers: &Numbers,
) -> [Output<'a>; 2] {
    let [mut sizes, mut data] = [(); 2].map(|()| Output::default());
    tables.iter().for_each(|(entries, _)| sizes.varint(entries.len()));
    for (entries, order) in tables {
        let write = |entry: &Entry| {
            let start = data.len();
            recorded.fill(entry.start..entry.end, numbers, &mut data);
            (data.len() - start, entry.is_compact)
        };
        write_groups(&mut sizes, entries, order, |entry| entry.dialect, write);
    }
    [sizes, data]
}

/// Writes each run of rows of one dialect: that, their count, and a flagged number for each.
fn write_groups<T>(
    out: &mut Output<'_>,
    rows: &[T],
    order: &[u32],
    dialect: impl Fn(&T) -> u32,
    mut number: impl FnMut(&T) -> (usize, bool),
) {
    let dialect = |&id: &u32| dialect(&rows[id as usize]);
    for group in order.chunk_by(|one, other| dialect(one) == dialect(other)) {
        out.varint(dialect(&group[0]) as usize);
        out.varint(group.len());
        for &id in group {
            let (number, flag) = number(&rows[id as usize]);
            out.flagged(number, flag);
        }
    }
}

/// The lengths come first, backwards, and count a null after each string.
fn write_strings<'a>(tables: &Tables<'a>) -> Output<'a> {
    let (strings, mut out) =
        (tables.strings.all.iter().map(|it| it.as_bytes(tables.ctx)), Output::default());
    out.varint(strings.len());
    strings.clone().rev().for_each(|string| out.varint(string.len() + 1));
    for string in strings {
        out.data(string);
        out.bytes.push(0);
    }
    out
}

fn write_properties<'a>(tables: &Tables<'a>, numbers: &Numbers) -> Output<'a> {
    let (mut out, mut list, mut start) = (Output::default(), Output::default(), Mark::default());
    out.varint(tables.property_ends.len());
    for &end in &tables.property_ends {
        tables.properties.fill(start..end, numbers, &mut list);
        out.varint(list.len());
        out.bytes.append(&mut list.bytes);
        start = end;
    }
    out
}
