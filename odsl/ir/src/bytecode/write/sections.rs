//! Puts the file together.

use std::mem;

use super::entries::Entries;
use super::output::{Output, Runs};
use super::resources::write_resources;
use super::tables::Tables;
use crate::Name;
use crate::bytecode::format::{MAGIC, Section, version};
use crate::ir::resources::ExternalResources;

const PRODUCER: &str = concat!("odsl ", env!("CARGO_PKG_VERSION"), "\0");

pub(super) fn assemble<'a>(
    mut tables: Tables<'a>,
    Entries { text, attrs, types, .. }: Entries<'a>,
    ops: Output<'a>,
    external: Option<&'a ExternalResources>,
) -> Output<'a> {
    let resources = write_resources(&mut tables, external, text.into_resources());
    let [mut file, mut sizes, mut data, mut properties] = [(); 4].map(|()| Output::default());
    [tables.attrs.count, tables.types.count].into_iter().for_each(|it| sizes.varint(it.into()));
    for table in [attrs, types] {
        sizes.append(table.sizes.finish());
        data.append(table.data);
    }
    properties.count(tables.property_count);
    properties.append(mem::take(&mut tables.properties));

    file.data(MAGIC);
    file.varint(version::CURRENT);
    file.data(PRODUCER.as_bytes());
    file.section(Section::Dialects, write_dialects(&mut tables));
    file.section(Section::EntrySizes, sizes);
    file.section(Section::Entries, data);
    file.section(Section::Ops, ops);
    if let Some([index, data]) = resources {
        file.section(Section::ResourceSizes, index);
        file.section(Section::Resources, data);
    }
    file.section(Section::Strings, write_strings(&tables));
    file.section(Section::Properties, properties);
    file
}

fn write_op_names<'a>(tables: &mut Tables<'a>) -> Output<'a> {
    let (ctx, mut names) = (tables.ctx, Runs::default());
    for kind in mem::take(&mut tables.op_names.unwritten) {
        let name = kind.name_bytes(ctx);
        // An empty rest stands for a name without a dot, so a final dot stays with the dialect.
        let (dialect, rest) = match memchr::memchr(b'.', name) {
            Some(dot) if dot + 1 < name.len() => (&name[..dot], &name[dot + 1..]),
            _ => (name, &[][..]),
        };
        let rest = tables.string(Name::from_bytes(ctx, rest));
        names.push(tables.dialect(dialect), rest, kind.is_registered());
    }
    names.finish()
}

fn write_dialects<'a>(tables: &mut Tables<'a>) -> Output<'a> {
    let (ctx, op_names, mut out) = (tables.ctx, write_op_names(tables), Output::default());
    out.varint(tables.dialects.count.into());
    for name in mem::take(&mut tables.dialects.unwritten) {
        let version = ctx.dialect(name.as_str(ctx)).map_or(&[][..], |it| it.version);
        out.flagged(tables.string(name) as u64, !version.is_empty());
        if !version.is_empty() {
            let mut numbers = Output::default();
            version.iter().for_each(|&number| numbers.varint(number));
            out.section(Section::DialectVersion, numbers);
        }
    }
    out.varint(tables.op_names.count.into());
    out.append(op_names);
    out
}

/// The lengths come first, backwards, and count a null after each string.
fn write_strings<'a>(tables: &Tables<'a>) -> Output<'a> {
    let (strings, mut out) =
        (tables.strings.unwritten.iter().map(|it| it.as_bytes(tables.ctx)), Output::default());
    out.count(strings.len());
    strings.clone().rev().for_each(|string| out.count(string.len() + 1));
    for string in strings {
        out.data(string);
        out.bytes.push(0);
    }
    out
}
