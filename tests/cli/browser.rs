//! Chromium without a window, driven over its DevTools pipe. Clicks and keys are real input, so
//! focus, scrolling and what covers what all count.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Background, have};

const PATIENCE: Duration = Duration::from_secs(120);
/// Chromium reads descriptor 3 and writes 4.
const LAUNCH: &str = "exec chromium --remote-debugging-pipe --headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \"$@\" 3<&0 4>&1 </dev/null >/dev/null";

/// One tab. An exception in its scripts, or anything that its content policy blocks, fails the test.
pub struct Browser {
    process: Background,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    session: Option<String>,
    calls: u64,
    profile: TempDir,
}

impl Browser {
    /// With a window of 1280 by 800. `None` if Chromium is absent, and the test should return.
    pub fn start() -> Option<Self> {
        if !have("chromium") {
            return None;
        }
        let profile = TempDir::with_prefix("judge-browser-").unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (pipe, (sender, messages)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            let mut parsed = pipe.split(0).map_while(|bytes| serde_json::from_slice(&bytes.ok()?).ok());
            parsed.try_for_each(|message: Value| sender.send(message)).ok()
        });
        let process = Background(child);
        let mut browser =
            Self { process, messages, events: VecDeque::new(), session: None, calls: 0, profile };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": tab["targetId"], "flatten": true }));
        browser.session = attached["sessionId"].as_str().map(str::to_owned);
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.resize(1280, 800);
        Some(browser)
    }

    /// Any method of the DevTools protocol.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.as_str().into();
        }
        self.process.0.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            }
            self.events.push_back(message);
        }
    }

    #[track_caller]
    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).expect("the browser does not answer");
        let is_fault = message["method"] == "Runtime.exceptionThrown"
            || message["params"]["entry"]["source"] == "security";
        assert!(!is_fault, "{message:#}");
        message
    }

    /// Loads an address, and waits until it has.
    pub fn visit(&mut self, url: &str) -> &mut Self {
        self.events.clear();
        // A move within the page has no loader.
        if self.call("Page.navigate", json!({ "url": url }))["loaderId"].is_string() {
            while self.events.pop_front().unwrap_or_else(|| self.receive())["method"] != "Page.loadEventFired"
            {
            }
        }
        self
    }

    pub fn open(&mut self, file: &Path) -> &mut Self {
        self.visit(&format!("file://{}", file.display()))
    }

    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
        self
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    #[track_caller]
    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer:#}");
        answer["result"]["value"].take()
    }

    /// Waits until a JavaScript expression is true.
    #[track_caller]
    pub fn until(&mut self, condition: &str) -> &mut Self {
        let start = std::time::Instant::now();
        while self.eval(&format!("Boolean({condition})")) != true {
            assert!(start.elapsed() < PATIENCE / 2, "never happened: {condition}");
            std::thread::sleep(Duration::from_millis(20));
        }
        self
    }

    /// The words of each element on show that a selector finds, with single blanks between them.
    #[track_caller]
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let shown = format!(
            "[...document.querySelectorAll({})].filter(own => own.checkVisibility())",
            json!(selector)
        );
        let texts = self.eval(&format!(r"{shown}.map(own => own.innerText.trim().replace(/\s+/g, ' '))"));
        serde_json::from_value(texts).unwrap()
    }

    /// Scrolls to the first element that a selector finds, and gives a point in it that nothing covers.
    #[track_caller]
    pub fn point(&mut self, selector: &str) -> (f64, f64) {
        let script = format!(
            "(async selector => {{
                // Lists are laid out only once they are in sight, which moves what is below them.
                const frame = () => new Promise(done => {{ requestAnimationFrame(done); setTimeout(done, 500); }});
                for (let before; ; await frame(), await frame()) {{
                    const own = document.querySelector(selector);
                    own.scrollIntoView({{ block: 'nearest', inline: 'nearest' }});
                    const box = own.getClientRects()[0], x = box.x + Math.min(box.width / 2, 100), y = box.y + box.height / 2;
                    if (before === (before = `${{x}} ${{y}}`)) {{
                        if (!own.contains(document.elementFromPoint(x, y))) throw new Error('covered');
                        return [x, y];
                    }}
                }}
            }})({})",
            json!(selector)
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) -> &mut Self {
        let point = self.point(selector);
        self.drag(point, point)
    }

    pub fn drag(&mut self, from: (f64, f64), to: (f64, f64)) -> &mut Self {
        for (kind, (x, y)) in [("mousePressed", from), ("mouseMoved", to), ("mouseReleased", to)] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
        self
    }

    /// Presses keys one after another: `"j ArrowDown Shift+Tab Control+z"`.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split(' ') {
            let (held, key) = chord.rsplit_once('+').unwrap_or(("", chord));
            let modifiers: u8 = [("Alt", 1), ("Control", 2), ("Meta", 4), ("Shift", 8)]
                .iter()
                .filter_map(|(name, bit)| held.contains(name).then_some(bit))
                .sum();
            let (code, text) = key_code(key);
            let text = if modifiers & 7 == 0 { text } else { "" };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({
                    "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers,
                });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
        self
    }

    /// Clicks a field and types over what it holds.
    #[track_caller]
    pub fn fill(&mut self, selector: &str, text: &str) -> &mut Self {
        self.click(selector).press("Control+a Backspace").call("Input.insertText", json!({ "text": text }));
        self
    }

    /// Prints on A4, as the print dialog does unless it is told otherwise, and gives each sheet's text.
    /// `None` if `pdftotext` is absent.
    pub fn print(&mut self) -> Option<Vec<String>> {
        let paper = json!({ "paperWidth": 8.27, "paperHeight": 11.69, "preferCSSPageSize": true });
        let printed = self.call("Page.printToPDF", paper);
        let file = self.profile.path().join("printed.pdf");
        std::fs::write(&file, BASE64_STANDARD.decode(printed["data"].as_str().unwrap()).unwrap()).unwrap();
        let text = have("pdftotext")
            .then(|| Command::new("pdftotext").arg("-layout").arg(file).arg("-").output())?;
        Some(
            String::from_utf8_lossy(&text.unwrap().stdout)
                .split_terminator('\x0c')
                .map(str::to_owned)
                .collect(),
        )
    }
}

/// Asked to close, Chromium ends its other processes and leaves its profile alone.
impl Drop for Browser {
    fn drop(&mut self) {
        if let Some(mut pipe) = self.process.0.stdin.take() {
            let _ = pipe.write_all(b"{\"id\":0,\"method\":\"Browser.close\"}\0");
        }
        let _ = wait_timeout::ChildExt::wait_timeout(&mut self.process.0, Duration::from_secs(10));
    }
}

/// A key's number on a Windows keyboard, and what it types.
fn key_code(key: &str) -> (u8, &str) {
    match key {
        "Backspace" => (8, ""),
        "Tab" => (9, ""),
        "Enter" => (13, "\r"),
        "Escape" => (27, ""),
        "PageUp" => (33, ""),
        "PageDown" => (34, ""),
        "End" => (35, ""),
        "Home" => (36, ""),
        "ArrowLeft" => (37, ""),
        "ArrowUp" => (38, ""),
        "ArrowRight" => (39, ""),
        "ArrowDown" => (40, ""),
        _ => (key.bytes().find(u8::is_ascii_alphanumeric).map_or(0, |byte| byte.to_ascii_uppercase()), key),
    }
}
