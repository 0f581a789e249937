//! The state of a running server, and which message does what.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Request};
use odsl_build::__analysis::{Analysis, Project};
use serde_json::{Value, json};

use super::diagnostics::Published;
use super::discover::Survey;
use super::lines::Encoding;
use super::uri::{self, identity};
use super::workspace::{Buffer, Workspace};
use super::{Answer, error};

/// How many analyses are kept beyond one for each open file.
const SPARE_ANALYSES: usize = 2;

pub(super) struct Server {
    pub(super) workspace: Workspace,
    /// Something has changed since diagnostics were last published.
    pub(super) needs_check: bool,
    pub(super) published: Published,
    /// The last used last. One is good for as long as its project is the same, text for text.
    analyses: Vec<Rc<Analysis>>,
    can_watch_files: bool,
}

impl Server {
    /// Takes only what it needs from `params`, as editors differ in how well they spell the rest.
    pub(super) fn new(params: &Value, include_dirs: &[PathBuf]) -> Self {
        let capabilities = &params["capabilities"];
        let encodings = capabilities["general"]["positionEncodings"].as_array();
        let takes_utf8 = encodings.is_some_and(|all| all.iter().any(|it| it == "utf-8"));
        let absolute =
            |path: &PathBuf| identity(&std::path::absolute(path).unwrap_or(path.clone()));
        let mut workspace = Workspace {
            encoding: if takes_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            include_dirs: include_dirs.iter().map(absolute).collect(),
            roots: BTreeMap::new(),
            buffers: BTreeMap::new(),
        };
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let roots = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
        roots.filter_map(Value::as_str).for_each(|root| workspace.add_root(root));

        let watching = &capabilities["workspace"]["didChangeWatchedFiles"];
        Server {
            workspace,
            needs_check: false,
            published: Published::default(),
            analyses: Vec::new(),
            can_watch_files: watching["dynamicRegistration"] == true,
        }
    }

    pub(super) fn introduction(&self) -> lsp::InitializeResult {
        let sync = lsp::TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(lsp::TextDocumentSyncKind::Incremental),
            save: Some(true.into()),
            ..Default::default()
        };
        let folders = lsp::WorkspaceFoldersServerCapabilities::new(Some(true), Some(true.into()));
        let capabilities = lsp::ServerCapabilities {
            position_encoding: Some(match self.workspace.encoding {
                Encoding::Utf8 => lsp::PositionEncodingKind::UTF8,
                Encoding::Utf16 => lsp::PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(lsp::CompletionOptions {
                trigger_characters: Some(["$", ".", "!", "#"].map(String::from).into()),
                ..Default::default()
            }),
            hover_provider: Some(true.into()),
            definition_provider: Some(true.into()),
            references_provider: Some(true.into()),
            document_symbol_provider: Some(true.into()),
            document_formatting_provider: Some(true.into()),
            rename_provider: Some(lsp::RenameOptions::new(Some(true), Default::default()).into()),
            workspace: Some(lsp::WorkspaceOptions {
                workspace_folders: Some(folders),
                ..Default::default()
            }),
            ..Default::default()
        };
        let info = lsp::ServerInfo::new("odslc".into(), Some(env!("CARGO_PKG_VERSION").into()));
        lsp::InitializeResult { capabilities, server_info: Some(info) }
    }

    pub(super) fn answer(&mut self, method: &str, params: Value) -> Answer<Value> {
        Ok(match method {
            "textDocument/completion" => json!(self.complete(&read(params)?)),
            "textDocument/definition" => json!(self.definitions(&read(params)?)?),
            "textDocument/documentSymbol" => json!(self.outline(&read(params)?)),
            "textDocument/formatting" => json!(self.format(&read(params)?)),
            "textDocument/hover" => json!(self.hover(&read(params)?)),
            "textDocument/prepareRename" => json!(self.prepare_rename(&read(params)?)?),
            "textDocument/references" => json!(self.references(&read(params)?)?),
            "textDocument/rename" => json!(self.rename(&read(params)?)?),
            _ => {
                return Err(error(ErrorCode::MethodNotFound, format!("unknown method `{method}`")));
            }
        })
    }

    /// Takes in a notification, which may call for a request of our own.
    pub(super) fn notice(&mut self, method: &str, params: Value) -> Answer<Option<Request>> {
        let workspace = &mut self.workspace;
        match method {
            "initialized" => return Ok(self.can_watch_files.then(watch_files)),
            "textDocument/didOpen" => {
                let lsp::DidOpenTextDocumentParams { text_document: it } = read(params)?;
                let (path, uri, version) = (workspace.path(&it.uri), it.uri, it.version);
                let mut buffer = Buffer { uri, version, text: String::new(), uses_crlf: false };
                buffer.edit(None, &it.text, workspace.encoding);
                self.published.forget_version(&path);
                workspace.buffers.insert(path, buffer);
            }
            "textDocument/didChange" => self.change(read(params)?)?,
            "textDocument/didClose" => {
                let lsp::DidCloseTextDocumentParams { text_document } = read(params)?;
                let path = workspace.path(&text_document.uri);
                workspace.buffers.remove(&path);
            }
            "workspace/didChangeWorkspaceFolders" => {
                let lsp::DidChangeWorkspaceFoldersParams { event } = read(params)?;
                for path in event.removed.iter().filter_map(|it| uri::to_path(&it.uri.0)) {
                    workspace.roots.retain(|_, spelt| *spelt != path);
                }
                event.added.iter().for_each(|folder| workspace.add_root(&folder.uri.0));
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return Ok(None),
        }
        self.needs_check = true;
        Ok(None)
    }

    fn change(&mut self, params: lsp::DidChangeTextDocumentParams) -> Answer<()> {
        let path = self.workspace.path(&params.text_document.text_document_identifier.uri);
        let Workspace { buffers, encoding, .. } = &mut self.workspace;
        let buffer = buffers.get_mut(&path);
        let buffer =
            buffer.ok_or_else(|| error(ErrorCode::InvalidParams, "the file is not open"))?;
        buffer.version = params.text_document.version;
        for change in params.content_changes {
            use lsp::TextDocumentContentChangeEvent::*;
            match change {
                TextDocumentContentChangePartial(it) => {
                    buffer.edit(Some(it.range), &it.text, *encoding)
                }
                TextDocumentContentChangeWholeDocument(it) => {
                    buffer.edit(None, &it.text, *encoding)
                }
            }
        }
        Ok(())
    }

    pub(super) fn analysis_of(&mut self, path: &Path) -> Rc<Analysis> {
        self.analyse(Survey::new(&self.workspace).project(path))
    }

    pub(super) fn analyse(&mut self, project: Project) -> Rc<Analysis> {
        let analysis = match self.analyses.iter().position(|it| *it.project() == project) {
            Some(known) => self.analyses.remove(known),
            None => Rc::new(Analysis::new(project)),
        };
        let outdates = |it: &Rc<Analysis>| {
            it.project().files.keys().eq(analysis.project().files.keys())
                && it.project().given == analysis.project().given
        };
        self.analyses.retain(|it| !outdates(it));
        let room = self.workspace.buffers.len() + SPARE_ANALYSES;
        self.analyses.drain(..self.analyses.len().saturating_sub(room));
        self.analyses.push(Rc::clone(&analysis));
        analysis
    }
}

fn read<T: serde::de::DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|cause| error(ErrorCode::InvalidParams, cause))
}

fn watch_files() -> Request {
    let registration = lsp::Registration {
        id: "definitions".into(),
        method: "workspace/didChangeWatchedFiles".into(),
        register_options: Some(json!({ "watchers": [{ "globPattern": "**/*.odsl" }] })),
    };
    let params = lsp::RegistrationParams { registrations: vec![registration] };
    Request::new("watch".to_owned().into(), "client/registerCapability".into(), params)
}
