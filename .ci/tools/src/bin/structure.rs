//! `structure ROOT...`: checks the crates whose root files are given. The modules at a crate's top
//! level form no circle of imports, no type has too many methods, and none outside the public API
//! has them in many files. Tests are not looked at.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{ImplItem, Item, UseTree};

const MAX_METHODS: usize = 100;
const MAX_FILES: usize = 3;

/// What the crate's root file is called among the modules.
const ROOT: &str = "crate";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut problems = Vec::new();
    for root in std::env::args_os().skip(1).map(PathBuf::from) {
        let mut found = Crate::default();
        found.read(&root, root.parent().ok_or("a root is a file")?, &[])?;
        let own = found.circles().into_iter().chain(found.large_types());
        problems.extend(own.map(|problem| format!("{}: {problem}", root.display())));
    }
    problems.iter().for_each(|problem| eprintln!("error: {problem}"));
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[derive(Default)]
struct Crate {
    /// For each top-level module, the names of the root that it mentions.
    mentions: BTreeMap<String, BTreeSet<String>>,
    /// The module behind each module's name, and behind each name that the root imports.
    homes: BTreeMap<String, String>,
    /// The types of each name: their modules, and whether they are `pub`.
    types: BTreeMap<String, Vec<(Vec<String>, bool)>>,
    impls: Vec<Impl>,
}

struct Impl {
    ty: String,
    module: Vec<String>,
    file: PathBuf,
    methods: usize,
}

impl Crate {
    /// Reads the file of `module`, whose submodules are in `folder`.
    fn read(
        &mut self,
        file: &Path,
        folder: &Path,
        module: &[String],
    ) -> Result<(), Box<dyn Error>> {
        for item in syn::parse_file(&std::fs::read_to_string(file)?)?.items {
            let tokens = item.to_token_stream();
            if is_test(&item) {
                continue;
            }
            match &item {
                Item::Mod(inner) if inner.content.is_none() => {
                    let name = inner.ident.to_string();
                    let (folder, flat) = (folder.join(&name), folder.join(format!("{name}.rs")));
                    let file = if flat.exists() { flat } else { folder.join("mod.rs") };
                    if module.is_empty() {
                        self.homes.insert(name.clone(), name.clone());
                    }
                    self.read(&file, &folder, &[module, &[name]].concat())?;
                }
                Item::Use(import) if module.is_empty() => self.add_homes(&import.tree, None),
                Item::Struct(syn::ItemStruct { vis, ident, .. })
                | Item::Enum(syn::ItemEnum { vis, ident, .. }) => {
                    let is_public = matches!(vis, syn::Visibility::Public(_));
                    self.types
                        .entry(ident.to_string())
                        .or_default()
                        .push((module.into(), is_public));
                }
                Item::Impl(block) if block.trait_.is_none() => self.add_impl(block, module, file),
                _ => {}
            }
            // A root's imports and modules are no use of them; its code is.
            if !(module.is_empty() && matches!(item, Item::Use(_) | Item::Mod(_))) {
                let top = module.first().map_or(ROOT, String::as_str).to_owned();
                note_mentions(tokens, module.len(), self.mentions.entry(top).or_default());
            }
        }
        Ok(())
    }

    fn add_homes(&mut self, tree: &UseTree, module: Option<&syn::Ident>) {
        match tree {
            UseTree::Path(path) if path.ident == "crate" || path.ident == "self" => {
                self.add_homes(&path.tree, module);
            }
            UseTree::Path(path) => self.add_homes(&path.tree, module.or(Some(&path.ident))),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_homes(it, module)),
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { rename: ident, .. }) => {
                self.homes.insert(ident.to_string(), module.unwrap_or(ident).to_string());
            }
            UseTree::Glob(_) => {}
        }
    }

    fn add_impl(&mut self, block: &syn::ItemImpl, module: &[String], file: &Path) {
        if let syn::Type::Path(ty) = &*block.self_ty
            && let Some(name) = ty.path.segments.last()
        {
            let methods = block.items.iter().filter(|it| matches!(it, ImplItem::Fn(_))).count();
            let (ty, module, file) = (name.ident.to_string(), module.into(), file.into());
            self.impls.push(Impl { ty, module, file, methods });
        }
    }

    /// The other modules that `module` uses.
    fn used_by<'a>(&'a self, module: &'a str) -> impl Iterator<Item = &'a str> {
        let home = move |name: &String| match self.homes.get(name) {
            Some(home) => Some(home.as_str()),
            // The root has it itself, unless it is a macro, which stands there only in name.
            None => (module != ROOT && !name.starts_with("__")).then_some(ROOT),
        };
        let names = self.mentions.get(module).into_iter().flatten();
        names.filter_map(home).filter(move |&other| other != module)
    }

    /// A shortest circle through each module that lies on one and on none that is listed already.
    fn circles(&self) -> Vec<String> {
        let (mut circles, mut listed) = (Vec::new(), BTreeSet::new());
        for start in self.mentions.keys().map(String::as_str) {
            let (mut paths, mut seen, mut next) = (vec![vec![start]], BTreeSet::new(), 0);
            while let Some(path) = paths.get(next).filter(|_| !listed.contains(start)).cloned() {
                for used in self.used_by(path[path.len() - 1]).filter(|&it| seen.insert(it)) {
                    paths.push([&path[..], &[used]].concat());
                    if used == start {
                        circles
                            .push(format!("a circle of imports: {} -> {start}", path.join(" -> ")));
                        listed.extend(path.iter().copied());
                    }
                }
                next += 1;
            }
        }
        circles
    }

    fn large_types(&self) -> Vec<String> {
        let mut sizes = BTreeMap::<_, (usize, BTreeSet<&Path>)>::new();
        for block in &self.impls {
            // Of several types with its name, it means the nearest.
            let shared = |it: &&(Vec<String>, bool)| {
                it.0.iter().zip(&block.module).take_while(|(a, b)| a == b).count()
            };
            let declared = self.types.get(&block.ty).and_then(|all| all.iter().max_by_key(shared));
            let size = sizes.entry((&block.ty, declared)).or_default();
            size.0 += block.methods;
            size.1.insert(&block.file);
        }
        let problem =
            |((ty, declared), (methods, files)): ((_, Option<&(_, bool)>), (_, BTreeSet<_>))| {
                let is_spread = files.len() > MAX_FILES && declared.is_some_and(|it| !it.1);
                (methods > MAX_METHODS || is_spread)
                    .then(|| format!("`{ty}` has {methods} methods in {} files", files.len()))
            };
        sizes.into_iter().filter_map(problem).collect()
    }
}

/// Adds the names of the root that `tokens` mention from a module so deep. In the root, any word may.
fn note_mentions(tokens: TokenStream, depth: usize, names: &mut BTreeSet<String>) {
    // How far the path that is being read has climbed, and whether a `::` has just been read.
    let (mut climbed, mut is_joined) = (0, false);
    for token in tokens {
        let is_at_root = depth == 0 || (climbed == depth && is_joined);
        match &token {
            TokenTree::Punct(punct) if punct.as_char() == ':' => {
                is_joined = true;
                continue;
            }
            TokenTree::Ident(word) if word == "crate" => climbed = depth,
            TokenTree::Ident(word) if word == "super" => climbed += 1,
            TokenTree::Ident(word) if is_at_root => {
                names.insert(word.to_string());
                climbed = 0;
            }
            TokenTree::Group(group) if is_at_root && depth > 0 => {
                let paths = group.stream().to_string();
                let first = |path: &str| path.split_whitespace().next().map(str::to_owned);
                names.extend(paths.split(',').filter_map(first));
                climbed = 0;
            }
            TokenTree::Group(group) => {
                note_mentions(group.stream(), depth, names);
                climbed = 0;
            }
            _ => climbed = 0,
        }
        is_joined = false;
    }
}

fn is_test(item: &Item) -> bool {
    let Item::Mod(module) = item else { return false };
    let conditions = module.attrs.iter().filter_map(|it| it.meta.require_list().ok());
    conditions.map(|it| it.tokens.to_string()).any(|it| it == "test" || it.starts_with("all (test"))
}
