//! The `apiKeyHelper` line that reads a secret back.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The `precedent` command: this program, or for the desktop app the one installed beside it or on `PATH`.
pub fn program() -> Option<PathBuf> {
    let name = format!("precedent{}", std::env::consts::EXE_SUFFIX);
    let beside = std::env::current_exe().ok().and_then(|own| Some(own.parent()?.to_owned()));
    let on_path =
        std::env::var_os("PATH").map(|path| std::env::split_paths(&path).collect::<Vec<_>>()).unwrap_or_default();
    beside
        .into_iter()
        .chain(on_path)
        .map(|folder| folder.join(&name))
        .find(|program| program.is_absolute() && program.is_file())
}

/// A line for `/bin/sh`, or on Windows for `cmd`; `None` if the path cannot be quoted for it.
pub fn line(program: &Path, name: &str) -> Option<String> {
    let program = program.to_str()?;
    let quoted = if cfg!(windows) {
        (!program.contains(['"', '%'])).then(|| format!("\"{program}\""))?
    } else {
        shlex::try_quote(program).ok()?.into_owned()
    };
    Some(format!("{quoted} secret get {name}"))
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.args(["/d", "/s", "/c"]).raw_arg(format!("\"{line}\""));
    command
}

/// Runs the line as Claude Code would, and says what is wrong unless it prints exactly `secret`.
pub fn prove(line: &str, secret: &str) -> Result<(), String> {
    let output = shell(line).stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    match String::from_utf8_lossy(&output.stdout).trim() {
        _ if !output.status.success() => {
            Err(format!("it failed with: {}", String::from_utf8_lossy(&output.stderr).trim()))
        }
        printed if printed != secret => Err("it printed something else".to_owned()),
        _ => Ok(()),
    }
}
