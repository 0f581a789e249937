//! The private items of a module, each of which is emitted when something first mentions it.
//!
//! Neither the name nor the place of one depends on what mentions it, so an edit to one op leaves the
//! Rust of the others as it was.

use std::collections::BTreeMap;
use std::hash::Hasher;

use foldhash::HashMap;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::items::Items;
use super::names::{self, Namer, ident};
use super::scope::Scope;
use super::{description, externs, plan};
use crate::model::plan::{Home, Origin, Position};
use crate::model::{DefinitionId, ExternId, FunctionId, Storage};
use crate::source::FileId;

#[derive(Default)]
pub(super) struct Private {
    pub(super) namer: Namer,
    functions: HashMap<FunctionId, Ident>,
    shims: HashMap<ExternId, Ident>,
    /// By the names that they would like.
    positions: HashMap<String, Ident>,
    storages: HashMap<Storage, Ident>,
    /// The functions that are written in each of the module's definitions.
    pub(super) own: HashMap<DefinitionId, Items>,
    /// The others by name, each with the file that it is written in.
    pub(super) shared: BTreeMap<String, (Option<FileId>, Items)>,
    pub(super) constants: BTreeMap<String, TokenStream>,
}

/// The name of a function that other code calls.
pub(super) fn function(scope: &Scope, id: FunctionId) -> Ident {
    emit_once(scope, id, false)
}

/// The name of a function that only descriptions mention.
pub(super) fn hook(scope: &Scope, id: FunctionId) -> Ident {
    emit_once(scope, id, true)
}

fn emit_once(scope: &Scope, id: FunctionId, is_hook: bool) -> Ident {
    if let Some(name) = scope.private.borrow().functions.get(&id) {
        return name.clone();
    }
    let (model, Origin { name, home, is_variant }) = (scope.model, &scope.model[id].origin);
    let (wanted, code) = (names::value(name), &model[id].code);
    let (name, rest) = if model[id].is_recursive {
        // Its own code mentions it, so the name cannot depend on that.
        let name = scope.private.borrow_mut().name_function(id, &wanted);
        (name, plan::function(scope, code))
    } else {
        let rest = plan::function(scope, code);
        let private = &mut *scope.private.borrow_mut();
        // In a cycle, one of the functions that it calls has had it emitted.
        if let Some(name) = private.functions.get(&id) {
            return name.clone();
        }
        let marked = (*is_variant || private.namer.is_taken(&wanted))
            .then(|| format!("{}_{:04x}", wanted.trim_end_matches('_'), fingerprint(&rest)));
        (private.name_function(id, &marked.unwrap_or(wanted)), rest)
    };
    let private = &mut *scope.private.borrow_mut();
    let (function, mut items) = (ident(&name), scope.no_items());
    let (owner, file) = match *home {
        Home::Definition(id) => (
            Some(id).filter(|&id| model[id].module == scope.module && model[id].extends.is_none()),
            Some(model[id].span.file),
        ),
        Home::File(file) => (None, Some(file)),
        Home::Anywhere => (None, None),
    };
    let is_in_part = file.is_some_and(|file| model[scope.module].files.contains(&file));
    let visibility = (is_in_part && !(is_hook && owner.is_some())).then(|| scope.visibility());
    items.push(quote!(#visibility fn #function #rest));
    match owner {
        Some(owner) => private.own.entry(owner).or_insert_with(|| items.empty()).append(items),
        None => _ = private.shared.insert(name, (file, items)),
    }
    function
}

/// The same on every machine and in every release.
fn fingerprint(code: &TokenStream) -> u16 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(code.to_string().as_bytes());
    (hasher.finish() >> 32) as u16
}

/// The name of the function that calls the user's. It stands where the user's paths start from.
pub(super) fn shim(scope: &Scope, id: ExternId) -> Ident {
    if let Some(name) = scope.private.borrow().shims.get(&id) {
        return name.clone();
    }
    let last = scope.model[id].path.rsplit("::").next().unwrap_or_default();
    let name = scope.private.borrow_mut().namer.fresh(&names::value(&format!("extern {last}")));
    let mut items = scope.no_items();
    items.push(externs::shim(scope, &name, &scope.model[id]));
    let private = &mut *scope.private.borrow_mut();
    private.shared.insert(name.to_string(), (None, items));
    private.shims.insert(id, name.clone());
    name
}

/// The constant for a field. It ends in its value, since ops have fields of one name in many places.
pub(super) fn position(scope: &Scope, Position { index, name }: &Position) -> Ident {
    let (wanted, private) = (names::position(name, *index), &mut *scope.private.borrow_mut());
    private.positions.get(&wanted).cloned().unwrap_or_else(|| {
        let index = Literal::i64_unsuffixed(*index);
        let name = private.constant(&wanted, quote!(i64 = #index));
        private.positions.insert(wanted, name.clone());
        name
    })
}

/// The runtime's `Storage`, as a constant if it takes many words or refers to another.
pub(super) fn storage(scope: &Scope, storage: &Storage) -> TokenStream {
    if !matches!(storage, Storage::DialectEnum(..) | Storage::Array(_)) {
        return description::storage(scope, storage);
    }
    let known = scope.private.borrow().storages.get(storage).cloned();
    let name = known.unwrap_or_else(|| {
        let (ty, value) = (scope.hidden("Storage"), description::storage(scope, storage));
        let wanted = names::description(&storage_words(scope, storage), "STORAGE");
        let private = &mut *scope.private.borrow_mut();
        let name = private.constant(&wanted, quote!(#ty = #value));
        private.storages.insert(storage.clone(), name.clone());
        name
    });
    quote!(#name)
}

fn storage_words(scope: &Scope, storage: &Storage) -> String {
    match storage {
        Storage::Dialect(id) | Storage::DialectEnum(id, _) => scope.model[*id].full_name.clone(),
        Storage::Enum(id) => scope.model[*id].name.clone(),
        Storage::Array(item) => storage_words(scope, item) + " array",
        _ => description::storage(scope, storage)
            .to_string()
            .replace("Storage", "")
            .replace("Type ::", ""),
    }
}

impl Private {
    fn name_function(&mut self, id: FunctionId, wanted: &str) -> String {
        let name = self.namer.fresh_name(wanted);
        self.functions.insert(id, ident(&name));
        name
    }

    /// `declared` is the type, `=` and the value.
    fn constant(&mut self, wanted: &str, declared: TokenStream) -> Ident {
        let name = self.namer.fresh(wanted);
        self.constants.insert(name.to_string(), quote!(const #name: #declared;));
        name
    }
}
