//! What a tool checks of its input before any hook runs and any permission is sought.

use serde_json::Value;

use super::Outcome;
use super::workbench::{Workbench, is_notebook, suits};
use crate::path::AbsPath;
use crate::permissions::{Call, Decision, Judge, Mode};

fn required_texts(tool: &str) -> &'static [&'static str] {
    match tool {
        "Bash" => &["command"],
        "Read" => &["file_path"],
        "Write" => &["file_path", "content"],
        "Edit" => &["file_path", "old_string", "new_string"],
        "NotebookEdit" => &["notebook_path", "new_source"],
        "WebFetch" => &["url", "prompt"],
        "Skill" => &["skill"],
        _ => &[],
    }
}

/// How a call ends if it does not get as far as its permission.
pub fn before_permission(judge: &Judge<'_>, workbench: &Workbench, call: &Call) -> Option<Outcome> {
    let denied = Some(Outcome::Decided(Decision::Deny));
    if judge.hides(&call.tool) || judge.want_of_a_server(&call.tool).is_some() {
        denied
    } else if !is_well_formed(call) {
        Some(Outcome::Invalid)
    } else if judge.denies_path(call) {
        denied
    } else {
        (!can_be_done(judge, workbench, call)).then_some(Outcome::Invalid)
    }
}

fn is_well_formed(call: &Call) -> bool {
    required_texts(&call.tool).iter().all(|name| call.input[name].is_string())
        && (call.tool != "Edit" || call.input["old_string"] != call.input["new_string"])
        && (call.tool != "WebFetch" || url::Url::parse(call.subject()).is_ok())
}

fn can_be_done(judge: &Judge<'_>, workbench: &Workbench, call: &Call) -> bool {
    match call.tool.as_str() {
        "Read" | "Write" | "Edit" | "NotebookEdit" => {
            fits_its_file(judge, workbench, call, &judge.expand(call.subject()))
        }
        "Skill" => judge.skill(call.subject()).is_none_or(|skill| skill.is_callable),
        "ExitPlanMode" => judge.permissions.mode == Mode::Plan,
        _ => true,
    }
}

fn fits_its_file(judge: &Judge<'_>, workbench: &Workbench, call: &Call, file: &AbsPath) -> bool {
    let machine = &judge.settings.site.machine;
    // Newer models need not read a file first if they could do so unasked.
    let may_change = || {
        workbench.has_seen(file) || (!is_notebook(file) && !judge.model_must_read_first() && judge.reads_freely(file))
    };
    suits(machine, &call.tool, file)
        && match call.tool.as_str() {
            // In `auto`, the model that judges calls sees such an edit before it is checked.
            "Edit" if judge.permissions.mode == Mode::Auto && !workbench.has_seen(file) && !judge.is_inside(file) => {
                true
            }
            "Write" => !workbench.exists(machine, file) || may_change(),
            "Edit" => {
                workbench.edited(machine, call, file).is_some() && (call.input["old_string"] == "" || may_change())
            }
            "NotebookEdit" => may_change() && has_its_cell(&workbench.text(machine, file), call),
            _ => true,
        }
}

/// A cell goes by its `id`, or by its position as `cell-N`. Only an insertion needs none.
fn has_its_cell(notebook: &str, call: &Call) -> bool {
    let Ok(notebook) = serde_json::from_str::<Value>(notebook) else { return false };
    let Some(id) = call.input["cell_id"].as_str() else { return call.input["edit_mode"] == "insert" };
    let mut cells = notebook["cells"].as_array().into_iter().flatten().enumerate();
    cells.any(|(index, cell)| cell["id"] == id || format!("cell-{index}") == id)
}
