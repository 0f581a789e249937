//! The state of a running server, and which message does what.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Request};
use odsl_build::__analysis::{Analysis, Depth, Project};
use serde_json::{Value, json};

use super::analyses::Analyses;
use super::diagnostics::Published;
use super::lines::Encoding;
use super::uri::{self, identity};
use super::workspace::{Buffer, Workspace};
use super::{Answer, error, registrations, tokens};

/// The requests that are answered for Rust. The others are left to Rust's own server.
const FOR_RUST: [&str; 3] =
    ["textDocument/hover", "textDocument/definition", "textDocument/references"];

pub(super) struct Server {
    pub(super) workspace: Workspace,
    /// Something has changed since diagnostics were last published.
    pub(super) needs_check: bool,
    pub(super) published: Published,
    pub(super) analyses: Analyses,
    /// To be sent once the editor is initialized.
    registrations: Option<Request>,
}

impl Server {
    /// Takes only what it needs from `params`, as editors differ in how well they spell the rest.
    pub(super) fn new(params: &Value, include_dirs: &[PathBuf], analyses: Analyses) -> Self {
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

        Server {
            workspace,
            needs_check: false,
            published: Published::default(),
            analyses,
            registrations: registrations::request(params),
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
            semantic_tokens_provider: Some(tokens::options().into()),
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
        let uri = params["textDocument"]["uri"].as_str().map(|uri| lsp::Uri(uri.to_owned()));
        let is_rust = uri.is_some_and(|uri| self.workspace.is_rust(&self.workspace.path(&uri)));
        Ok(match method {
            _ if is_rust && !FOR_RUST.contains(&method) => Value::Null,
            "textDocument/completion" => json!(self.complete(&read(params)?)),
            "textDocument/definition" => json!(self.definitions(&read(params)?)?),
            "textDocument/documentSymbol" => json!(self.outline(&read(params)?)),
            "textDocument/formatting" => json!(self.format(&read(params)?)),
            "textDocument/hover" => json!(self.hover(&read(params)?)),
            "textDocument/prepareRename" => json!(self.prepare_rename(&read(params)?)?),
            "textDocument/references" => json!(self.references(&read(params)?)?),
            "textDocument/rename" => json!(self.rename(&read(params)?)?),
            "textDocument/semanticTokens/full" => {
                let params: lsp::SemanticTokensParams = read(params)?;
                json!(self.tokens(&params.text_document.uri, None))
            }
            "textDocument/semanticTokens/range" => {
                let params: lsp::SemanticTokensRangeParams = read(params)?;
                json!(self.tokens(&params.text_document.uri, Some(params.range)))
            }
            _ => {
                return Err(error(ErrorCode::MethodNotFound, format!("unknown method `{method}`")));
            }
        })
    }

    /// Takes in a notification, which may call for a request of our own.
    pub(super) fn notice(&mut self, method: &str, params: Value) -> Answer<Option<Request>> {
        let workspace = &mut self.workspace;
        match method {
            "initialized" => return Ok(self.registrations.take()),
            "textDocument/didOpen" => {
                let is_rust = params["textDocument"]["languageId"] == "rust";
                let lsp::DidOpenTextDocumentParams { text_document: it } = read(params)?;
                let (path, uri, version) = (workspace.path(&it.uri), it.uri, it.version);
                let mut buffer =
                    Buffer { uri, version, text: String::new(), uses_crlf: false, is_rust };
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

    pub(super) fn analyse(&mut self, project: Project, depth: Depth) -> Arc<Analysis> {
        self.analyses.get(project, depth, self.workspace.buffers.len())
    }
}

fn read<T: serde::de::DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|cause| error(ErrorCode::InvalidParams, cause))
}
