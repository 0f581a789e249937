//! The two sections of resources.

use super::output::Output;
use super::tables::Tables;
use crate::bytecode::format::{BUILTIN, ResourceKind};
use crate::ir::resources::{ExternalResources, ExternalValue};
use crate::{Blob, Name, Resource};

/// Gives the index and the data, unless there are no resources.
pub(super) fn write_resources<'a>(
    tables: &mut Tables<'a>,
    external: Option<&'a ExternalResources>,
    mut of_dialects: Vec<(Name, Vec<(Name, Resource)>)>,
) -> Option<[Output<'a>; 2]> {
    let (ctx, groups) = (tables.ctx, external.map_or(&[][..], |it| &it.groups));
    if groups.is_empty() && of_dialects.is_empty() {
        return None;
    }
    let [mut index, mut data] = [(); 2].map(|()| Output::default());
    index.count(groups.len());
    for group in groups {
        index.count(tables.string(group.owner));
        index.count(group.entries.len());
        for (key, value) in &group.entries {
            let start = data.len();
            let kind = write_external(tables, &mut data, value);
            list(&mut index, tables.string(*key), data.len() - start, kind);
        }
    }
    // Compact forms count through all dialects, and refer only to these.
    of_dialects.sort_by_key(|(dialect, _)| dialect.as_str(ctx) != BUILTIN);
    for (dialect, resources) in of_dialects {
        index.count(tables.dialect(dialect.as_bytes(ctx)) as usize);
        index.count(resources.len());
        for (key, resource) in resources {
            let start = data.len();
            resource.blob(ctx).inspect(|&blob| write_blob(&mut data, blob));
            list(&mut index, tables.string(key), data.len() - start, ResourceKind::Blob);
        }
    }
    Some([index, data])
}

fn list(index: &mut Output<'_>, key: usize, len: usize, kind: ResourceKind) {
    index.count(key);
    index.count(len);
    index.bytes.push(kind as u8);
}

fn write_external<'a>(
    tables: &mut Tables<'a>,
    data: &mut Output<'a>,
    value: &'a ExternalValue,
) -> ResourceKind {
    match value {
        ExternalValue::Bool(truth) => {
            data.bytes.push((*truth).into());
            ResourceKind::Bool
        }
        ExternalValue::String(text) => {
            data.count(tables.string(*text));
            ResourceKind::String
        }
        ExternalValue::Blob(blob) => {
            write_blob(data, blob);
            ResourceKind::Blob
        }
    }
}

fn write_blob<'a>(data: &mut Output<'a>, blob: &'a Blob) {
    data.count(blob.alignment as usize);
    data.count(blob.bytes.len());
    data.align(blob.alignment);
    data.data(&blob.bytes[..]);
}
