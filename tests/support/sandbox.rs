//! The real command beside the real Claude Code, on a private machine that `reference run` makes.

use std::process::Command;
use std::sync::Once;

use serde_json::{Value, json};

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/reference");

fn run(case: &Value, script: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json!({"case": case}).to_string()).unwrap();
    let mut command = Command::new(REFERENCE);
    command.env("PYTHONDONTWRITEBYTECODE", "1").arg("run").arg(file.path());
    let output = command.args(["case", script, "--program", env!("CARGO_BIN_EXE_precedent")]).output().unwrap();
    let [text, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{script}\n{text}\n{errors}");
    text
}

/// Runs shell lines one after another on the case's machine, and gives what each printed. They may fail.
pub fn in_sandbox<const N: usize>(case: Value, lines: [&str; N]) -> [String; N] {
    static DOWNLOAD: Once = Once::new();
    DOWNLOAD.call_once(|| drop(run(&json!({}), "true")));
    let text = run(&case, &lines.map(|line| format!("{line}\nprintf '\\036'\n")).concat());
    let mut outputs = text.split('\u{1e}').map(|output| output.trim().to_owned());
    lines.map(|_| outputs.next().unwrap())
}

pub fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error}: {text}"))
}
