//! Allow rules that let any code run, which Claude Code sets aside while a model judges calls.

use super::known::KNOWN;
use super::syntax::Spec;

pub fn lets_any_code_run(spec: &Spec) -> bool {
    match spec.tool.as_str() {
        "Agent" | "Monitor" => true,
        "Bash" | "PowerShell" => spec.content.as_deref().is_none_or(opens_an_interpreter),
        _ => false,
    }
}

fn opens_an_interpreter(content: &str) -> bool {
    let content = content.to_lowercase();
    let mut words = content.strip_suffix(":*").unwrap_or(&content).split(' ').skip_while(|word| word.contains('='));
    let Some(program) = words.next().and_then(|path| path.rsplit('/').next()) else { return false };
    let rest: Vec<_> = words.filter(|word| *word != "*").collect();
    if let Some((start, _)) = program.split_once('*') {
        let has_folder = content.split(' ').next().is_some_and(|word| word.contains('/'));
        let could_be = |name: &&str| !name.contains(' ') && name.starts_with(start);
        return !has_folder && (start.len() < 2 || KNOWN.interpreters.iter().any(could_be));
    }
    let program = program.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
    let runs_anything = |arguments: &[&str]| match arguments {
        // A dotted module is somebody's own program.
        ["-m", module, ..] => !module.contains('.'),
        _ => arguments.first().is_none_or(|first| first.starts_with('-')),
    };
    KNOWN.interpreters.iter().any(|name| match name.split_once(' ') {
        Some((first, second)) => {
            first == program
                && rest.first().is_some_and(|word| word.trim_end_matches('*') == second)
                && runs_anything(&rest[1..])
        }
        None => *name == program && runs_anything(&rest),
    })
}
