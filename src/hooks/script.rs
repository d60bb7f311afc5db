//! A hook's script that certainly cannot run.

use crate::machine::Platform;
use crate::path::AbsPath;
use crate::site::Site;

const INTERPRETERS: [&str; 9] = ["bash", "sh", "zsh", "python", "python3", "node", "ruby", "perl", "pwsh"];

/// Why the command fails, as a clause. It judges only one plain command whose program or script is given by path.
pub fn flaw(site: &Site, command: &str, plugin_root: Option<&AbsPath>) -> Option<String> {
    let folders = [
        ("CLAUDE_PROJECT_DIR", Some(&site.cwd)),
        ("CLAUDE_PLUGIN_ROOT", plugin_root),
        ("HOME", Some(&site.machine.home)),
    ];
    if site.machine.platform == Platform::Windows || command.contains(['|', ';', '&', '`', '\n', '*', '<', '>', '\'']) {
        return None;
    }
    let expand = |word: &String| {
        let known = folders.iter().filter_map(|(name, folder)| Some((name, folder.as_ref()?.as_str())));
        known.fold(word.clone(), |word, (name, folder)| {
            word.replace(&format!("${{{name}}}"), folder).replace(&format!("${name}/"), &format!("{folder}/"))
        })
    };
    let words: Vec<String> = shlex::split(command)?.iter().take(2).map(expand).collect();
    let (script, is_run_directly) = match &words[..] {
        [program, script] if INTERPRETERS.contains(&program.as_str()) => (script, false),
        [program, ..] => (program, true),
        [] => return None,
    };
    if !script.contains('/') || script.contains(['$', '=']) || script.starts_with('-') {
        return None;
    }
    let path = site.expand(script);
    let label = site.label(&path);
    match site.machine.stat(&path) {
        // Node finds a script without its ending.
        None if words[0] == "node" && !path.name().contains('.') => None,
        None => Some(format!("`{label}` does not exist")),
        Some(stat) => {
            (is_run_directly && !stat.executable).then(|| format!("`{label}` is not executable; `chmod +x` mends that"))
        }
    }
}
