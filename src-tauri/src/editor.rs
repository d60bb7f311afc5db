//! Opens a file in the user's text editor, at a line. The file is never run, and no shell is involved.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use precedent::path::AbsPath;

use crate::failure::Failure;
use crate::gpu;

/// Editors with a window, in the order in which they are looked for, and how each takes a line.
const WINDOWED: [(&[&str], &[&str]); 5] = [
    (&["code", "cursor", "windsurf", "codium", "code-insiders"], &["--goto", "{file}:{line}"]),
    (&["zed", "zeditor", "subl"], &["{file}:{line}"]),
    (&["idea", "webstorm", "pycharm", "rustrover", "kate", "kwrite", "mate"], &["--line", "{line}", "{file}"]),
    (
        &["gnome-text-editor", "gedit", "xed", "pluma", "geany", "bbedit", "gvim", "mvim", "emacs"],
        &["+{line}", "{file}"],
    ),
    (&["notepad++"], &["-n{line}", "{file}"]),
];
/// These need a terminal around them.
const IN_TERMINAL: [&str; 7] = ["vim", "nvim", "vi", "nano", "micro", "hx", "kak"];

/// Relative entries of `PATH` are skipped, or a project could supply the editor.
fn find_program(name: &str) -> Option<PathBuf> {
    if Path::new(name).is_absolute() {
        return Some(name.into());
    }
    let path = std::env::var_os("PATH").unwrap_or_default();
    // An app started from the macOS Dock gets a `PATH` without these.
    let usual = ["/usr/local/bin", "/opt/homebrew/bin"].map(PathBuf::from);
    let folders = std::env::split_paths(&path).chain(usual).filter(|folder| folder.is_absolute());
    // On Windows, `code` is a batch file, which needs a shell. The program lies one folder up.
    let names = if cfg!(windows) { vec![format!("{name}.exe"), format!("../{name}.exe")] } else { vec![name.into()] };
    folders.flat_map(|folder| names.iter().map(move |name| folder.join(name))).find(|program| program.is_file())
}

/// The command for an editor that is known by name.
fn known_command(program: &str) -> Option<Vec<String>> {
    let name = Path::new(program).file_stem()?.to_str()?.to_lowercase();
    let words = match WINDOWED.iter().find(|(names, _)| names.contains(&name.as_str())) {
        Some((_, arguments)) => [&[program], *arguments].concat(),
        None if IN_TERMINAL.contains(&name.as_str()) => vec!["x-terminal-emulator", "-e", program, "+{line}", "{file}"],
        None => return None,
    };
    Some(words.into_iter().map(str::to_owned).collect())
}

/// Commands to try, best first.
fn candidates(variable: impl Fn(&str) -> Option<String>) -> Vec<Vec<String>> {
    let words = |name| shlex::split(&variable(name)?).filter(|words| !words.is_empty());
    if let Some(own) = words("PRECEDENT_EDITOR") {
        let names_the_file = own.iter().any(|word| word.contains("{file}"));
        let with_file = || known_command(&own[0]).unwrap_or_else(|| [&own[..], &["{file}".to_owned()]].concat());
        return vec![if names_the_file { own.clone() } else { with_file() }];
    }
    let named = ["VISUAL", "EDITOR"].into_iter().filter_map(words).filter_map(|words| known_command(&words[0]));
    let installed = WINDOWED.iter().flat_map(|(names, _)| *names).filter_map(|name| known_command(name));
    let of_the_system: &[&str] = match std::env::consts::OS {
        "macos" => &["open", "-t", "{file}"],
        "windows" => &["notepad", "{file}"],
        _ => &[],
    };
    named.chain(installed).chain([of_the_system.iter().map(|word| (*word).to_owned()).collect()]).collect()
}

fn start(command: &[String], file: &AbsPath, line: u32) -> Option<()> {
    let (program, arguments) = command.split_first()?;
    let fill = |word: &String| word.replace("{line}", &line.to_string()).replace("{file}", &file.native());
    let mut editor = Command::new(find_program(program)?);
    gpu::VARIABLES.iter().for_each(|(name, _)| _ = editor.env_remove(name));
    let mut editor = editor.args(arguments.iter().map(fill)).stdin(Stdio::null()).spawn().ok()?;
    std::thread::spawn(move || editor.wait());
    Some(())
}

/// The desktop's handler of plain text. Asking by the file's own type could start a launcher instead.
#[cfg(target_os = "linux")]
fn start_desktop_default(file: &AbsPath) -> Option<()> {
    use gio::prelude::{AppInfoExt, AppLaunchContextExt};
    let editor = gio::AppInfo::default_for_type("text/plain", false)?;
    let context = gio::AppLaunchContext::new();
    gpu::VARIABLES.iter().for_each(|(name, _)| context.unsetenv(name));
    editor.launch(&[gio::File::for_path(file.as_std())], Some(&context)).ok()
}

#[cfg(not(target_os = "linux"))]
fn start_desktop_default(_: &AbsPath) -> Option<()> {
    None
}

pub fn open(file: &AbsPath, line: Option<u32>) -> Result<(), Failure> {
    let commands = candidates(|name| std::env::var(name).ok());
    let started = commands.iter().find_map(|command| start(command, file, line.unwrap_or(1)));
    started.or_else(|| start_desktop_default(file)).ok_or_else(|| {
        Failure::new("no-editor", "No text editor was found. Name yours in the variable `PRECEDENT_EDITOR`.")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_named_editor_comes_first_and_gets_the_line() {
        for (variable, value, expected) in [
            ("VISUAL", "/opt/bin/subl --wait", "/opt/bin/subl {file}:{line}"),
            ("EDITOR", "nvim", "x-terminal-emulator -e nvim +{line} {file}"),
            ("EDITOR", "unheard-of", "code --goto {file}:{line}"),
            ("PRECEDENT_EDITOR", "unheard-of --new", "unheard-of --new {file}"),
            ("PRECEDENT_EDITOR", "kitty hx {file}:{line}", "kitty hx {file}:{line}"),
        ] {
            assert_eq!(candidates(|name| (name == variable).then(|| value.to_owned()))[0].join(" "), expected);
        }
    }
}
