//! `preview` and `export`.

use std::io::{IsTerminal, Read};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use precedent::edit::Store;
use precedent::machine::Machine;
use precedent::path::AbsPath;
use precedent::policy::{self, Expectations, ExportForm, Line, Options, PolicyDraft, PolicyPreview, Progress, Setting};
use precedent::wording::{count, sample};
use serde_json::json;

use super::Finish;
use crate::arguments::{PreviewForm, PreviewQuery};
use crate::context::{Context, Failure, Outcome, absolute};
use crate::output::{BOLD, DIM, GREEN, Output, PLAIN, RED};

/// The text shows this many lines under each; the other forms have all.
const MAX_LINES: usize = 8;
const MAX_INPUT_BYTES: u64 = 16 << 20;

/// A draft is on this machine, also when the preview is of a snapshot.
fn open(local: &Machine, path: &std::path::Path) -> Result<PolicyDraft, Failure> {
    let draft = if path.as_os_str() == "-" {
        let mut bytes = Vec::new();
        std::io::stdin().take(MAX_INPUT_BYTES).read_to_end(&mut bytes).map_err(Failure::wrong_call)?;
        PolicyDraft::pasted(absolute("pasted policy".as_ref())?, bytes)
    } else {
        PolicyDraft::open(local, &absolute(path)?)
    };
    draft.map_err(|error| Failure::refused("bad-draft", error))
}

fn options(context: &Context, query: &PreviewQuery) -> Result<Options, Failure> {
    let local = &context.local;
    let expectations = |path: AbsPath| {
        let bytes = local.read(&path, MAX_INPUT_BYTES).map_err(|error| format!("`{path}` cannot be used: {error}."));
        bytes.and_then(|bytes| Expectations::parse(&bytes)).map_err(Failure::wrong_call)
    };
    let projects = query.projects.as_deref().map(absolute).transpose()?;
    if let Some(missing) = projects.as_ref().filter(|folder| !context.machine.is_folder(folder)) {
        return Err(Failure::wrong_call(format!("`{missing}` is not a folder.")));
    }
    Ok(Options {
        delivery: query.delivery,
        drop_in: query.as_drop_in.clone(),
        against: query.against.as_deref().map(|old| open(local, old)).transpose()?,
        projects,
        oldest: query.oldest.clone(),
        expectations: query
            .expect
            .as_deref()
            .map(absolute)
            .transpose()?
            .map(expectations)
            .transpose()?
            .unwrap_or_default(),
        accepted: query.accept.clone(),
    })
}

/// Shows progress on a terminal once the work has taken a moment. Ctrl-C cancels it, and nothing has been written.
fn with_progress(setting: &Setting, options: &Options) -> Option<PolicyPreview> {
    let (progress, (finished, wait)) = (Progress::default(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let mut line = String::new();
            while std::io::stderr().is_terminal()
                && wait.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout)
            {
                let [done, total] = [&progress.done, &progress.total].map(|number| number.load(Ordering::Relaxed));
                line = format!("{done} of {total} projects");
                eprint!("{line}\r");
            }
            if !line.is_empty() {
                eprint!("{}\r", " ".repeat(line.len()));
            }
        });
        let preview = policy::preview(setting, options, progress);
        drop(finished);
        preview
    })
}

fn print_lines(lines: &[Line], depth: usize, output: &mut Output) {
    let (indent, most) = ("  ".repeat(depth + 1), [usize::MAX, MAX_LINES, 3][depth.min(2)]);
    for Line(text, below) in lines.iter().take(most) {
        output.line(&[(PLAIN, &indent), (if depth == 0 { PLAIN } else { DIM }, text)]);
        print_lines(below, depth + 1, output);
    }
    if lines.len() > most {
        output.line(&[(DIM, &format!("{indent}and {} more", lines.len() - most))]);
    }
}

fn print(preview: &PolicyPreview, output: &mut Output) {
    output.line(&[(BOLD, &preview.draft), (PLAIN, "  "), (DIM, &preview.baseline.join(" "))]);
    for (heading, lines) in preview.outline() {
        output.heading(heading);
        print_lines(&lines, 0, output);
    }
    output.gap();
    output.line(&[(if preview.failures.is_empty() { GREEN } else { RED }.bold(), &preview.summary())]);
    if preview.changes.iter().any(|group| group.loses_protection && group.items.iter().any(|item| !item.is_accepted)) {
        output.line(&[(DIM, "`--protect` adds the lost rules to the draft, and `--accept NAME` lets one go.")]);
    }
}

fn protect(
    context: &Context,
    setting: &Setting,
    draft: &PolicyDraft,
    names: &[String],
    dry_run: bool,
    output: &mut Output,
) -> Finish {
    if !dry_run && !draft.can_be_saved(&context.local) {
        let message = "Only a JSON draft outside the managed folder is edited in place. `precedent export DRAFT --as json` makes one.";
        return Err(Failure::refused("not-writable", message));
    }
    let protection = policy::protect(setting, names)?;
    let written = (!dry_run)
        .then(|| Ok::<_, Failure>(Store::open(&context.data_folder()?)?.apply(&protection.plan, false)?))
        .transpose()?
        .flatten();
    let plan = protection.plan.preview(setting.alone().site());
    if output.is_json {
        output.json(json!({"plan": plan, "newBlocks": protection.new_blocks, "applied": written.is_some(), "historyId": written}));
        return Ok(Outcome::Done);
    }
    output.preview(&plan);
    output.gap();
    for block in &protection.new_blocks {
        output.text(&format!(
            "`{}` will now also hold in {}: {}.",
            block.rule,
            count(block.projects.len(), "project"),
            sample(&block.projects)
        ));
    }
    output.written(written);
    Ok(Outcome::Done)
}

pub fn preview(context: &Context, query: &PreviewQuery, output: &mut Output) -> Finish {
    let (draft, options) = (open(&context.local, &query.draft)?, options(context, query)?);
    let setting = Setting::new(&context.machine, &context.launch, &draft, &options);
    if let Some(names) = &query.protect {
        return protect(context, &setting, &draft, names, query.dry_run, output);
    }
    let preview =
        with_progress(&setting, &options).ok_or_else(|| Failure::refused("cancelled", "The preview was cancelled."))?;
    match query.format {
        _ if output.is_json => output.json(json!(preview)),
        PreviewForm::Text => print(&preview, output),
        PreviewForm::Markdown => output.verbatim(&policy::to_markdown(&preview)),
        PreviewForm::Html => output.verbatim(&policy::to_html(&preview)),
    }
    Ok(if preview.failures.is_empty() { Outcome::Done } else { Outcome::Found })
}

pub fn export(
    context: &Context,
    draft: &std::path::Path,
    form: ExportForm,
    options: &Options,
    output: &mut Output,
) -> Finish {
    let setting = Setting::new(&context.machine, &context.launch, &open(&context.local, draft)?, options);
    let (bytes, notes) = policy::export(&setting, form).map_err(|why| Failure::refused("not-exported", why))?;
    if output.is_json {
        let text = precedent::json::Text::decode(&bytes);
        output.unmasked_value(&json!({"format": 1, "name": form.file_name(), "encoding": text.encoding, "text": text.text, "notes": notes}));
    } else {
        notes.iter().for_each(|note| output.aside(note));
        output.bytes(&bytes);
    }
    Ok(Outcome::Done)
}
