//! Just enough of an editor. A cursor is given as a piece of a file with a `¦` in it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead as _, BufReader, Read as _, Write as _};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use snapbox::cmd::cargo_bin;
use tempfile::TempDir;

use crate::folder_with;

/// Only so that a broken server fails the test and does not hang it.
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) struct Client {
    pub(super) root: TempDir,
    pub(super) server: Child,
    incoming: Receiver<Value>,
    /// The version and the text of each open file, by its name.
    buffers: BTreeMap<String, (i32, String)>,
    /// All that was published, in order.
    pub(super) published: Vec<Value>,
    counts_bytes: bool,
}

impl Client {
    pub(super) fn new(files: &[(&str, &str)]) -> Self {
        let mut client = Self::spawn(files, &[]);
        client.initialize(json!({}));
        client
    }

    pub(super) fn spawn(files: &[(&str, &str)], args: &[&str]) -> Self {
        let root = folder_with(files);
        let mut command = Command::new(cargo_bin!("odslc"));
        command.arg("lsp").args(args).current_dir(&root);
        command.env("XDG_CACHE_HOME", root.path().join(".cache"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        let (buffers, published) = Default::default();
        Client { root, server, incoming, buffers, published, counts_bytes: false }
    }

    pub(super) fn initialize(&mut self, capabilities: Value) -> Value {
        let params = json!({ "rootUri": self.uri(""), "capabilities": capabilities });
        let result = self.request("initialize", params).unwrap();
        self.counts_bytes = result["capabilities"]["positionEncoding"] == "utf-8";
        self.notify("initialized", json!({}));
        result
    }

    pub(super) fn send(&mut self, content: &str) {
        let frame = format!("Content-Length: {}\r\n\r\n{content}", content.len());
        self.server.stdin.as_mut().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    pub(super) fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The result, or else the error.
    pub(super) fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.send(&request.to_string());
        let response = self.receive(|message| message.get("method").is_none());
        response.get("result").cloned().ok_or_else(|| response["error"].clone())
    }

    pub(super) fn receive(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.incoming.recv_timeout(PATIENCE).expect("the server is silent");
            if message["method"] == "textDocument/publishDiagnostics" {
                self.published.push(message["params"].clone());
            }
            if is_awaited(&message) {
                return message;
            }
        }
    }

    /// Waits for the server to end of its own accord.
    #[cfg_attr(not(unix), expect(dead_code))]
    pub(super) fn end_with_open_input(&mut self) -> ExitStatus {
        assert_eq!(self.incoming.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
        self.server.wait().unwrap()
    }

    pub(super) fn uri(&self, name: &str) -> String {
        match name.contains(':') {
            true => name.to_owned(),
            false => format!("file://{}/{}", self.root.path().display(), name.replace(' ', "%20")),
        }
    }

    fn name(&self, uri: &Value) -> String {
        let uri = percent_decode_str(uri.as_str().unwrap()).decode_utf8().unwrap();
        uri.strip_prefix(&self.uri("")).unwrap_or(&uri).to_owned()
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// As an editor would show it, which for a file on disk is without a byte-order mark.
    pub(super) fn text(&self, name: &str) -> String {
        let saved = || fs::read_to_string(self.path(name)).unwrap().replace('\u{feff}', "");
        self.buffers.get(name).map_or_else(saved, |(_, text)| text.clone())
    }

    pub(super) fn open(&mut self, name: &str) {
        self.set(name, &self.text(name));
    }

    /// Opens a file with this text, or replaces all of an open one.
    pub(super) fn set(&mut self, name: &str, text: &str) {
        if self.buffers.contains_key(name) {
            return self.change(name, text.to_owned(), json!({ "text": text }));
        }
        self.buffers.insert(name.to_owned(), (1, text.to_owned()));
        let language = if name.ends_with("rs") { "rust" } else { "odsl" };
        let item =
            json!({ "uri": self.uri(name), "languageId": language, "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    /// Sends only what changes.
    pub(super) fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        let [start, end] = [start, start + old.len()].map(|offset| self.position(&text, offset));
        let change = json!({ "range": { "start": start, "end": end }, "text": new });
        self.change(name, text.replacen(old, new, 1), change);
    }

    fn change(&mut self, name: &str, text: String, change: Value) {
        let version = self.buffers[name].0 + 1;
        self.buffers.insert(name.to_owned(), (version, text));
        let document = json!({ "uri": self.uri(name), "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    pub(super) fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Once every open file is checked as it now is, all that the editor would show.
    pub(super) fn diagnostics(&mut self) -> Vec<String> {
        self.diagnostics_without("")
    }

    /// The same, where the open file `silent` is not to be heard of.
    pub(super) fn diagnostics_without(&mut self, silent: &str) -> Vec<String> {
        while self.buffers.iter().filter(|(name, _)| *name != silent).any(|(name, (version, _))| {
            self.latest().get(name).is_none_or(|params| params["version"] != *version)
        }) {
            self.receive(|_| true);
        }
        // The answer comes after all that the same check publishes.
        self.request("$/barrier", json!({})).unwrap_err();
        let mut shown = Vec::new();
        for (name, params) in self.latest() {
            for it in params["diagnostics"].as_array().unwrap() {
                shown.push(format!(
                    "{} {}",
                    self.show(&name, &it["range"]),
                    it["code"].as_str().unwrap()
                ));
            }
        }
        shown
    }

    fn latest(&self) -> BTreeMap<String, &Value> {
        self.published.iter().map(|params| (self.name(&params["uri"]), params)).collect()
    }

    pub(super) fn ask(
        &mut self,
        method: &str,
        name: &str,
        cursor: &str,
        mut params: Value,
    ) -> Result<Value, Value> {
        let text = self.text(name);
        let start = text.find(&cursor.replace('¦', "")).expect(cursor);
        params["position"] = self.position(&text, start + cursor.find('¦').unwrap());
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.request(&format!("textDocument/{method}"), params)
    }

    pub(super) fn definitions(&mut self, name: &str, cursor: &str) -> Vec<String> {
        let found = self.ask("definition", name, cursor, json!({})).unwrap();
        self.show_all(&found)
    }

    pub(super) fn references(&mut self, name: &str, cursor: &str) -> Vec<String> {
        let params = json!({ "context": { "includeDeclaration": false } });
        let found = self.ask("references", name, cursor, params).unwrap();
        self.show_all(&found)
    }

    /// The new text of each file that changes, or else the reason.
    pub(super) fn rename(
        &mut self,
        name: &str,
        cursor: &str,
        new: &str,
    ) -> Result<BTreeMap<String, String>, String> {
        let edit = self.ask("rename", name, cursor, json!({ "newName": new }));
        let edit = edit.map_err(|error| error["message"].as_str().unwrap().to_owned())?;
        let changes = edit["changes"].as_object().unwrap().iter();
        let changes = changes.map(|(uri, edits)| (self.name(&json!(uri)), edits));
        Ok(changes.map(|(name, edits)| (name.clone(), self.edited(&name, edits))).collect())
    }

    pub(super) fn edited(&self, name: &str, edits: &Value) -> String {
        let mut text = self.text(name);
        for edit in edits.as_array().unwrap().iter().rev() {
            text.replace_range(
                self.bytes(&text, &edit["range"]),
                edit["newText"].as_str().unwrap(),
            );
        }
        text
    }

    fn show_all(&self, locations: &Value) -> Vec<String> {
        let locations = locations.as_array().unwrap().iter();
        locations.map(|it| self.show(&self.name(&it["uri"]), &it["range"])).collect()
    }

    /// The file, the line from one, and the text in the range.
    pub(super) fn show(&self, name: &str, range: &Value) -> String {
        let (text, line) = (self.text(name), range["start"]["line"].as_u64().unwrap() + 1);
        format!("{name}:{line} `{}`", &text[self.bytes(&text, range)])
    }

    fn position(&self, text: &str, offset: usize) -> Value {
        let before = text[..offset].rsplit('\n').next().unwrap();
        let column = if self.counts_bytes { before.len() } else { before.encode_utf16().count() };
        json!({ "line": text[..offset].matches('\n').count(), "character": column })
    }

    pub(super) fn bytes(&self, text: &str, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let lines =
                text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
            let mut offsets = lines.map(str::len).sum()..=text.len();
            offsets.find(|&it| text.is_char_boundary(it) && self.position(text, it) == *position)
        };
        offset(&range["start"]).unwrap()..offset(&range["end"]).unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // The end of its input ends the server.
        _ = self.server.wait();
    }
}

fn read_message(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let header = output.lines().next()?.unwrap();
    assert_eq!(output.lines().next()?.unwrap(), "");
    let mut content = vec![0; header.strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
    output.read_exact(&mut content).unwrap();
    Some(serde_json::from_slice(&content).unwrap())
}
