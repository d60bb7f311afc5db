//! One start of Claude Code, questioned over its stream-JSON control requests. Dropping it ends it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};

use super::answers::Answers;
use super::{Options, VerifyError, leftovers};
use crate::entry::fingerprint;
use crate::secrets::mask_text;
use crate::wording::shortened;

/// How soon a cancel or an exit is noticed.
const POLL: Duration = Duration::from_millis(20);
/// How long it may take to end by itself, which lets it remove its own session record and socket.
const EXIT_GRACE: Duration = Duration::from_secs(3);
const MAX_OUTPUT_BYTES: u64 = 64 << 20;
const MAX_ERROR_BYTES: u64 = 1 << 16;

pub struct Session<'a> {
    child: Child,
    events: Receiver<Value>,
    errors: File,
    mark: String,
    started: Instant,
    options: &'a Options<'a>,
}

impl<'a> Session<'a> {
    pub fn start(mut command: Command, options: &'a Options<'a>) -> Result<Self, VerifyError> {
        let (errors, mark) = (tempfile::tempfile()?, fingerprint((std::process::id(), SystemTime::now())));
        command.env(leftovers::MARK_VARIABLE, &mark);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors.try_clone()?).spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it is piped above").take(MAX_OUTPUT_BYTES));
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || {
            let lines = output.split(b'\n').map_while(Result::ok);
            lines.filter_map(|line| serde_json::from_slice(&line).ok()).try_for_each(|event| sender.send(event))
        });
        Ok(Self { child, events, errors, mark, started: Instant::now(), options })
    }

    pub fn question(&mut self) -> Result<Answers, VerifyError> {
        self.ask(json!({"subtype": "initialize"}))?;
        let settings = self.ask(json!({"subtype": "get_settings"}))?;
        let rules = self.ask(json!({"subtype": "list_permission_rules"}))?;
        let hooks = self.ask(json!({"subtype": "get_hooks_listing"}))?;
        let servers = self.ask(json!({"subtype": "mcp_status"}))?;
        // Until a message arrives the listing can lack AGENTS.md. This one goes to no model.
        self.send(&json!({"type": "user", "shouldQuery": false, "message": {"role": "user", "content": "."}}));
        let start = self.wait_for(|event| event["type"] == "system" && event["subtype"] == "init")?;
        self.wait_for(|event| event["type"] == "result")?;
        // In full detail, it would send the instruction files away to have their tokens counted.
        let context = self.ask(json!({"subtype": "get_context_usage", "detail": "summary"}))?;
        Ok(Answers { settings, rules, hooks, servers, start, context })
    }

    /// Keeps it alive until it is that old, to see what it does by itself.
    pub fn linger(&self, age: Duration) -> Result<(), VerifyError> {
        while self.started.elapsed() < age {
            self.heed_cancel()?;
            std::thread::sleep(POLL);
        }
        Ok(())
    }

    /// `null` if the release does not know the request.
    fn ask(&mut self, request: Value) -> Result<Value, VerifyError> {
        let id = &request["subtype"];
        self.send(&json!({"type": "control_request", "request_id": id, "request": request}));
        let is_answer = |event: &Value| event["type"] == "control_response" && event["response"]["request_id"] == *id;
        Ok(self.wait_for(is_answer)?["response"]["response"].clone())
    }

    fn send(&mut self, message: &Value) {
        // A program that has ended shows as the end of its output.
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(format!("{message}\n").as_bytes()));
    }

    fn heed_cancel(&self) -> Result<(), VerifyError> {
        if self.options.cancel.load(Ordering::Relaxed) { Err(VerifyError::Cancelled) } else { Ok(()) }
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value, VerifyError> {
        while self.started.elapsed() < self.options.time_limit {
            self.heed_cancel()?;
            match self.events.recv_timeout(POLL) {
                Ok(event) if is_wanted(&event) => return Ok(event),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(VerifyError::NoAnswer(self.last_words()?)),
            }
        }
        Err(VerifyError::TimedOut(self.options.time_limit.as_secs()))
    }

    fn last_words(&mut self) -> std::io::Result<String> {
        let mut bytes = Vec::new();
        self.errors.rewind()?;
        (&self.errors).take(MAX_ERROR_BYTES).read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes).split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(if text.is_empty() { "It printed no error.".to_owned() } else { shortened(&mask_text(&text), 400) })
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let deadline = Instant::now() + EXIT_GRACE;
        while Instant::now() < deadline && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(POLL);
        }
        leftovers::end(&self.mark);
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
