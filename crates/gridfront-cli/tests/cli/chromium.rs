//! Drives headless Chromium by its DevTools protocol, over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Chromium {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    /// All that the browser has said unasked.
    pub events: Vec<Value>,
    _profile: tempfile::TempDir,
}

/// The browser named by `CHROMIUM`, or one on the path.
fn find() -> Option<PathBuf> {
    let folders = std::env::split_paths(&std::env::var_os("PATH")?).collect::<Vec<_>>();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let on_path = names
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .find(|path| path.is_file());
    std::env::var_os("CHROMIUM").map(PathBuf::from).or(on_path)
}

impl Chromium {
    pub fn start() -> Option<Self> {
        let profile = tempfile::tempdir().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe --window-size=1280,900";
        // The protocol is spoken on descriptors 3 and 4.
        let mut child = Command::new("sh")
            .args(["-c", "exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1"])
            .arg(find()?)
            .args(flags.split_whitespace().chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser =
            Self { child, replies, session: Value::Null, events: Vec::new(), _profile: profile };
        let target =
            browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session = browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({ "id": 1, "method": method, "params": params });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        write!(self.child.stdin.as_mut().unwrap(), "{message}\0").unwrap();
        let mut reply = self.wait_for(|message| message["id"] == 1);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has gone");
            match serde_json::from_slice(&bytes).unwrap() {
                message if wanted(&message) => return message,
                event => self.events.push(event),
            }
        }
    }

    /// Opens a page of gridfront's, and waits until it has drawn itself.
    pub fn open(&mut self, page: &Path) {
        let seen = self.events.len();
        let loaded = |event: &Value| event["method"] == "Page.loadEventFired";
        self.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        if !self.events[seen..].iter().any(loaded) {
            self.wait_for(loaded);
        }
        self.eval(
            "for (let tries = 0; !document.body.dataset.ready; tries++) {
                 if (tries > 6000) throw 'the page never became ready';
                 await new Promise((done) => setTimeout(done, 10));
             }",
        );
    }

    /// Runs the body of an async function in the page.
    pub fn eval(&mut self, body: &str) -> Value {
        let params = json!({ "expression": format!("(async () => {{ {body} }})()"), "awaitPromise": true, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{reply}\n{:?}", self.events);
        reply["result"]["value"].take()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // It quits when its pipe closes, which `wait` does first.
        let _ = self.child.wait();
    }
}
