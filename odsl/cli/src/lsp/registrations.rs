//! What the server asks of the editor once it runs.

use gen_lsp_types as lsp;
use lsp_server::Request;
use serde_json::{Value, json};

/// All that is served for Rust.
const FOR_RUST: [&str; 6] =
    ["didOpen", "didChange", "didClose", "hover", "definition", "references"];

/// The request to send to the editor that initialized with `params`, if any.
pub(super) fn request(params: &Value) -> Option<Request> {
    let registration = |method: String, options| lsp::Registration {
        id: method.clone(),
        method,
        register_options: Some(options),
    };
    let mut registrations = Vec::new();
    let watching = &params["capabilities"]["workspace"]["didChangeWatchedFiles"];
    if watching["dynamicRegistration"] == true {
        let options = json!({ "watchers": [{ "globPattern": "**/*.odsl" }] });
        registrations.push(registration("workspace/didChangeWatchedFiles".into(), options));
    }
    // Were Rust among the languages of the whole server, VS Code would offer it as a formatter.
    if params["initializationOptions"]["registerRust"] == true {
        registrations.extend(FOR_RUST.map(|name| {
            let mut options =
                json!({ "documentSelector": [{ "scheme": "file", "language": "rust" }] });
            if name == "didChange" {
                options["syncKind"] = json!(lsp::TextDocumentSyncKind::Incremental);
            }
            registration(format!("textDocument/{name}"), options)
        }));
    }
    (!registrations.is_empty()).then(|| {
        let params = lsp::RegistrationParams { registrations };
        Request::new("register".to_owned().into(), "client/registerCapability".into(), params)
    })
}
