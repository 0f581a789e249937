//! The answers to requests, put in the protocol's terms.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, ResponseError};
use odsl_build::__analysis::{Analysis, Depth, EMBEDDED_FOLDER, Kind, Location, Project, Symbol};

use super::discover::{Survey, Users};
use super::lines::{Lines, differing_lines};
use super::server::Server;
use super::{Answer, error, shipped, tokens};

impl Server {
    pub(super) fn definitions(
        &mut self,
        at: &lsp::TextDocumentPositionParams,
    ) -> Answer<Vec<lsp::Location>> {
        let (analysis, path, offset) = self.cursor(at);
        self.workspace.locations(&analysis, &analysis.definitions(&path, offset))
    }

    pub(super) fn references(
        &mut self,
        params: &lsp::ReferenceParams,
    ) -> Answer<Vec<lsp::Location>> {
        let (analysis, path, offset) = self.cursor(&params.text_document_position_params);
        let analysis = self.with_users(analysis, &path, offset, Users::All);
        let places = analysis.references(&path, offset, params.context.include_declaration);
        self.workspace.locations(&analysis, &places)
    }

    pub(super) fn prepare_rename(
        &mut self,
        at: &lsp::TextDocumentPositionParams,
    ) -> Answer<lsp::Range> {
        let (analysis, path, offset) = self.cursor(at);
        let bytes = analysis.prepare_rename(&path, offset).map_err(refusal)?;
        check_editable(&analysis.definitions(&path, offset))?;
        Ok(self.workspace.lines(&path, analysis.text(&path)).range(bytes))
    }

    pub(super) fn rename(&mut self, params: &lsp::RenameParams) -> Answer<lsp::WorkspaceEdit> {
        let at = &params.text_document_position_params;
        self.prepare_rename(at)?;
        let (analysis, path, offset) = self.cursor(at);
        let analysis = self.with_users(analysis, &path, offset, Users::NoRust);
        // The new name is tried against every stage.
        let analysis = self.analyse(analysis.project().clone(), Depth::Whole);
        let places = analysis.rename(&path, offset, &params.new_name).map_err(refusal)?;
        check_editable(&places)?;
        let mut changes: HashMap<_, Vec<_>> = HashMap::new();
        for lsp::Location { uri, range } in self.workspace.locations(&analysis, &places)? {
            changes
                .entry(uri)
                .or_default()
                .push(lsp::TextEdit::new(range, params.new_name.clone()));
        }
        Ok(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() })
    }

    pub(super) fn hover(&mut self, at: &lsp::TextDocumentPositionParams) -> Option<lsp::Hover> {
        let (analysis, path, offset) = self.cursor(at);
        let (bytes, text) = analysis.hover(&path, offset)?;
        let range = self.workspace.lines(&path, analysis.text(&path)).range(bytes);
        Some(lsp::Hover { contents: markdown(text).into(), range: Some(range) })
    }

    pub(super) fn complete(
        &mut self,
        at: &lsp::TextDocumentPositionParams,
    ) -> Vec<lsp::CompletionItem> {
        let path = self.workspace.path(&at.text_document.uri);
        let mut survey = Survey::new(&self.workspace);
        let project = survey.project(&path);
        let lines = self.workspace.lines(&path, project.text(&path));
        let (offset, modules) = (lines.offset(at.position), survey.importable(&path));
        let found = project.complete(&path, offset, &modules, &mut self.analyses.trees);
        let range = lines.range(found.bytes);
        let items = found.items.into_iter().enumerate().map(|(rank, item)| lsp::CompletionItem {
            label: item.text.clone(),
            kind: Some(kinds(item.kind).1),
            detail: Some(item.detail).filter(|it| !it.is_empty()),
            documentation: (!item.docs.is_empty()).then(|| markdown(item.docs).into()),
            sort_text: Some(format!("{rank:06}")),
            text_edit: Some(lsp::TextEdit::new(range, item.text).into()),
            ..Default::default()
        });
        items.collect()
    }

    pub(super) fn outline(
        &mut self,
        params: &lsp::DocumentSymbolParams,
    ) -> Vec<lsp::DocumentSymbol> {
        let path = self.workspace.path(&params.text_document.uri);
        let analysis = self.analysis_of(&path);
        symbols(analysis.outline(&path), &self.workspace.lines(&path, analysis.text(&path)))
    }

    /// Those that touch `range`, or else all.
    pub(super) fn tokens(
        &mut self,
        uri: &lsp::Uri,
        range: Option<lsp::Range>,
    ) -> lsp::SemanticTokens {
        let path = self.workspace.path(uri);
        let analysis = self.analysis_of(&path);
        let text = analysis.text(&path).unwrap_or_default();
        let lines = self.workspace.lines(&path, Some(text));
        let wanted = range.map_or(0..text.len(), |it| lines.offset(it.start)..lines.offset(it.end));
        let mut highlights = analysis.highlights(&path);
        highlights.retain(|it| it.bytes.start < wanted.end && wanted.start < it.bytes.end);
        tokens::encode(highlights, text, &lines)
    }

    /// Nothing for a file that does not parse: its diagnostics say why, and this may run on every save.
    pub(super) fn format(
        &self,
        params: &lsp::DocumentFormattingParams,
    ) -> Option<Vec<lsp::TextEdit>> {
        let path = self.workspace.path(&params.text_document.uri);
        let buffer = self.workspace.buffers.get(&path)?;
        let formatted = odsl_build::format(&path, &buffer.text).ok()?;
        let (old, new) = differing_lines(&buffer.text, &formatted);
        let new_text = formatted[new].replace('\n', if buffer.uses_crlf { "\r\n" } else { "\n" });
        let range = Lines::new(&buffer.text, self.workspace.encoding).range(old);
        Some(Vec::from_iter(
            (buffer.text != formatted).then_some(lsp::TextEdit { range, new_text }),
        ))
    }

    fn analysis_of(&mut self, path: &Path) -> Arc<Analysis> {
        self.analyse(Survey::new(&self.workspace).project(path), Depth::Names)
    }

    fn cursor(&mut self, at: &lsp::TextDocumentPositionParams) -> (Arc<Analysis>, PathBuf, usize) {
        let path = self.workspace.path(&at.text_document.uri);
        let project = Survey::new(&self.workspace).project(&path);
        let offset = self.workspace.lines(&path, project.text(&path)).offset(at.position);
        let depth = project.depth_at(&path, offset);
        (self.analyse(project, depth), path, offset)
    }

    /// Widens an analysis by each project that could use the name at `offset`, open or not. One of
    /// them may tie the name to that of another class, which has users of its own.
    fn with_users(
        &mut self,
        mut analysis: Arc<Analysis>,
        path: &Path,
        offset: usize,
        users: Users,
    ) -> Arc<Analysis> {
        let Some(name) = analysis.name(path, offset) else { return analysis };
        let mut others = Survey::new(&self.workspace).projects_with(name, path, users);
        loop {
            let places = analysis.references(path, offset, true);
            let paths: BTreeSet<_> = places.iter().map(|place| place.path).collect();
            let sees = |other: &mut Project| {
                paths
                    .iter()
                    .any(|&it| it.starts_with(EMBEDDED_FOLDER) || other.files.contains_key(it))
            };
            let mut project = analysis.project().clone();
            project.files.extend(others.extract_if(.., sees).flat_map(|other| other.files));
            if project == *analysis.project() {
                return analysis;
            }
            let depth = project.depth_at(path, offset);
            analysis = self.analyse(project, depth);
        }
    }
}

fn refusal(why: String) -> ResponseError {
    error(ErrorCode::RequestFailed, why)
}

fn check_editable(places: &[Location]) -> Answer<()> {
    match places.iter().any(|place| shipped::is_copy(place.path)) {
        true => Err(refusal("this name ships with odsl".into())),
        false => Ok(()),
    }
}

fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

fn symbols(found: Vec<Symbol>, lines: &Lines) -> Vec<lsp::DocumentSymbol> {
    #[expect(deprecated, reason = "the type has no default, so each field must be named")]
    let convert = |symbol: Symbol| lsp::DocumentSymbol {
        name: symbol.name.to_owned(),
        detail: None,
        kind: kinds(symbol.kind).0,
        tags: None,
        deprecated: None,
        range: lines.range(symbol.bytes),
        selection_range: lines.range(symbol.name_bytes),
        children: Some(symbols(symbol.children, lines)).filter(|children| !children.is_empty()),
    };
    // Some editors drop a whole outline for one blank name, such as that of the case `""`.
    found.into_iter().filter(|symbol| !symbol.name.trim().is_empty()).map(convert).collect()
}

fn kinds(kind: Kind) -> (lsp::SymbolKind, lsp::CompletionItemKind) {
    use lsp::{CompletionItemKind as Item, SymbolKind as Symbol};
    match kind {
        Kind::Module | Kind::Target => (Symbol::Module, Item::Module),
        Kind::Op | Kind::Type | Kind::Attribute | Kind::View | Kind::Instruction => {
            (Symbol::Struct, Item::Struct)
        }
        Kind::Class => (Symbol::Class, Item::Class),
        Kind::Trait => (Symbol::Interface, Item::Interface),
        Kind::Constraint | Kind::DataType => (Symbol::TypeParameter, Item::TypeParameter),
        Kind::Rule | Kind::Pass => (Symbol::Operator, Item::Operator),
        Kind::Constant | Kind::Feature => (Symbol::Constant, Item::Constant),
        Kind::Function | Kind::Fragment => (Symbol::Function, Item::Function),
        Kind::Enum | Kind::OperandKind => (Symbol::Enum, Item::Enum),
        Kind::Case | Kind::Form => (Symbol::EnumMember, Item::EnumMember),
        Kind::Field | Kind::Bits => (Symbol::Field, Item::Field),
        Kind::Variable | Kind::Parameter | Kind::Local => (Symbol::Variable, Item::Variable),
        Kind::Method => (Symbol::Method, Item::Method),
        Kind::Builder => (Symbol::Constructor, Item::Constructor),
        Kind::Keyword => (Symbol::Key, Item::Keyword),
    }
}
