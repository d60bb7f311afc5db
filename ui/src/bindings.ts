// Generated from the Rust types by: UPDATE_BINDINGS=1 cargo test -p precedent-desktop

/**
 * An absolute path with no `.` or `..`, written with `/`: `/srv/repo`, `C:/Users/kim` or `//server/share/a`.
 */
export type AbsPath = string;

/**
 * In an edit, `None` leaves a field alone, and an empty text or list removes it.
 */
export type AgentFields = { name: string | null, description: string | null,
/**
 * With none listed, it has every tool.
 */
tools: Array<string> | null, model: string | null, color: string | null, memory: string | null, prompt: string | null, };

/**
 * What a form for a subagent offers.
 */
export type AgentForm = {
/**
 * The present values, with secrets masked. Send back only those that change.
 */
fields: AgentFields,
/**
 * Whether it can be edited, moved and deleted. Any subagent with a file can be copied.
 */
isWritable: boolean, tools: Array<string>, readOnlyTools: Array<string>, models: Array<string>, colors: Array<JsonValue>, memories: Array<JsonValue>, };

export type AgentTask = { "task": "new", scope: Scope, fields: AgentFields, } | { "task": "edit", subject: Subject, fields: AgentFields, } | { "task": "copy", subject: Subject, to: Scope, name: string | null, } | { "task": "move", subject: Subject, to: Scope, } | { "task": "delete", subject: Subject, };

export type Answer = { decision: Decision, reason: string,
/**
 * One for each part of a command.
 */
parts: Array<PartAnswer>,
/**
 * What hooks can still do to the call, as a sentence.
 */
hooks_note: string | null,
/**
 * The smallest change that would alter the answer.
 */
change: Fix | null, };

/**
 * What attaches when Claude opens a file.
 */
export type Attachment = { decision: Decision,
/**
 * The answer in a sentence.
 */
summary: string, files: Array<InstructionRow>,
/**
 * What else would bring more in.
 */
tips: Array<string>, };

export type Awaiting = {
/**
 * "The hook `./format.sh`".
 */
text: string,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

/**
 * Strongest first.
 */
export type Behavior = "deny" | "ask" | "allow";

/**
 * Something that managed settings make run, whatever the recipe says.
 */
export type Caution = {
/**
 * It changes with the command, so consent to one is not consent to its successor.
 */
id: string,
/**
 * One sentence.
 */
text: string,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

export type ChangeGroup = {
/**
 * `14 deny rules`, or the change of one value.
 */
title: string, kind: SubjectKind, direction: Direction,
/**
 * The policy's key that causes it.
 */
cause: string,
/**
 * Something stops protecting, and nothing in the draft takes its place.
 */
losesProtection: boolean, projects: number, items: Array<ChangedItem>, };

export type ChangedItem = {
/**
 * What `accepted` and `protect` take.
 */
name: string, text: string, projects: number, places: Array<Place>, isAccepted: boolean, };

export type CleanLaunch = {
/**
 * What the present launch sends.
 */
leaks: Array<InstructionRow>, folder: string, flags: Array<string>,
/**
 * Each is set to `1`.
 */
variables: Array<string>,
/**
 * All of it as one shell line.
 */
command: string,
/**
 * What even that launch would have, as sentences.
 */
remaining: Array<string>, codexCommand: string, codexNote: string, };

export type CodexComparison = { rows: Array<CodexRow>,
/**
 * Where the facts about Codex come from, and anything that could not be read.
 */
notes: Array<string>, };

export type CodexRow = { subject: Subject, file: AbsPath | null, label: string, claude: boolean, codex: boolean,
/**
 * Who knows its rules, as a sentence.
 */
note: string, };

export type Comparison = {
/**
 * The report's own release.
 */
from: Release, to: Release,
/**
 * One sentence.
 */
headline: string,
/**
 * One sentence, if `to` is outside what Precedent knows.
 */
note: string | null,
/**
 * What is different on `to`.
 */
effects: Array<Effect>,
/**
 * The errors and warnings that only `to` has. They give the reasons for most effects.
 */
problems: Array<Problem>, };

export type Completions = {
/**
 * The members that may stand in the object, each with its description.
 */
names: Array<[string, string]>,
/**
 * The usual values.
 */
values: Array<JsonValue>, };

export type Control = { "kind": "switch" } | { "kind": "choice", choices: Array<JsonValue>, } | { "kind": "number", min: number | null, max: number | null, whole: boolean, } | { "kind": "text", suggestions: Array<string>, } | { "kind": "list", item: Control, } | { "kind": "map", item: Control, } | { "kind": "fields", fields: Array<Field>, } | { "kind": "either", options: Array<[string, Control]>, } | { "kind": "rule", tools: Array<string>, } | { "kind": "json" };

export type Credentials = {
/**
 * What is sent, in a sentence.
 */
summary: string,
/**
 * `Authorization` and `x-api-key`, which are filled separately.
 */
headers: Array<Header>,
/**
 * Every source that is present, in the order in which they are tried.
 */
sources: Array<Item>, };

/**
 * From the mildest; the gravest part decides a command.
 */
export type Decision = "allow" | "unknown" | "ask" | "deny";

/**
 * The ways in which managed settings reach a machine, weakest first.
 */
export type Delivery = "hkcu" | "files" | "mdm" | "server";

/**
 * None of these reads a file that the page names. Files are chosen in the system's dialog.
 */
export type DeskChange = { "delivery": Delivery | null } | { "dropIn": string | null } | { "projects": string | null } | { "oldest": string | null } | { "accepted": Array<string> } | "forgetAgainst" | "forgetExpectations" | "undoEdit";

export type DeskState = { name: string,
/**
 * The draft as a file, for the source view.
 */
source: SourceRow | null, hasEdits: boolean, canUndo: boolean, canBeSaved: boolean, delivery: Delivery | null, dropIn: string | null, against: string | null, projects: string | null, oldest: Release | null, expectations: string | null, accepted: Array<string>, };

export type Detail = { label: string, text: string, };

export type DiffLine = { sign: "+" | "-" | " ",
/**
 * In the new text, or for a removed line in the old.
 */
line: number, text: string, };

/**
 * Secrets are masked.
 */
export type Difference = {
/**
 * A member of `precedent facts`.
 */
fact: string,
/**
 * The key, rule, file or name; empty for a fact that is a single value.
 */
name: string,
/**
 * Absent where that side does not have it, and `true` for something that is merely there.
 */
predicted: JsonValue | null, observed: JsonValue | null,
/**
 * One sentence.
 */
text: string, };

export type Direction = "starts" | "stops" | "changes";

export type Effect = { kind: SubjectKind, direction: Direction,
/**
 * The key, rule, file, hook or server.
 */
name: string,
/**
 * One sentence.
 */
text: string,
/**
 * Claude may do something that it could not before, or something new runs.
 */
widens: boolean,
/**
 * A deny or ask rule, a guard hook or a lock stops, and nothing takes its place.
 */
losesProtection: boolean,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

/**
 * One thing that somebody wrote, and what became of it.
 */
export type Entry = { scope: Source, value: JsonValue,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

export type ExpectationResult = { text: string,
/**
 * Each project in which it does not hold, and what is so there instead.
 */
failures: Array<[string, string]>, };

export type Explanation = { subject: Subject, title: string, description: string | null, tone: Tone,
/**
 * The answer in a few words.
 */
headline: string,
/**
 * Its reason.
 */
answer: string,
/**
 * Everything that took part, strongest first.
 */
cascade: Array<Entry>, details: Array<Detail>, problems: Array<Problem>,
/**
 * Changes on offer although nothing is wrong.
 */
offers: Array<Fix>, };

export type ExportForm = "json" | "plist" | "mobileconfig" | "reg";

export type Failure = {
/**
 * A stable name that the page can act on.
 */
code: string, message: string, };

export type Field = { name: string, description: string | null, required: boolean, default: JsonValue | null, control: Control, };

export type FileDiff = { file: AbsPath, label: string, action: "created" | "edited" | "deleted",
/**
 * Runs of changed lines with their context.
 */
hunks: Array<Array<DiffLine>>, };

export type FirstAnswers = { frame: Frame, settings: Array<ListedSetting>, };

export type Fix = { id: string, title: string, };

export type Frame = { overview: Overview, folderExists: boolean, flags: string, assumeTrust: boolean,
/**
 * The user's changes to the environment. `null` is unset.
 */
variables: Array<[string, JsonValue]>,
/**
 * The name of the snapshot that is shown.
 */
snapshot: string | null, hasDraft: boolean, running: Running | null,
/**
 * Why the process that was chosen cannot be inspected any longer.
 */
processFault: string | null,
/**
 * From `~` where they lie below it.
 */
recentFolders: Array<string>, oldestRelease: Release, newestRelease: Release, };

export type Gap = {
/**
 * The policy's key that does less than it seems to.
 */
with: string,
/**
 * One sentence.
 */
gap: string,
/**
 * The key that closes it, if there is one, and the value to give it, if one is plain.
 */
closedBy: string | null, value: JsonValue | null, };

export type Header = { name: string,
/**
 * What fills it; none if it is not sent.
 */
source: Item | null, };

export type HistoryRow = { id: number, time: string, title: string, undoes: number | null, undoneBy: number | null, files: Array<FileDiff>, };

/**
 * What a `Request::AddHook` is made from.
 */
export type HookForm = { events: Array<string>,
/**
 * The events whose matcher names tools.
 */
toolEvents: Array<string>, tools: Array<string>, handler: Control, scopes: Array<ScopeChoice>, };

export type InstructionRow = { subject: Subject, timing: Timing, scope: Scope,
/**
 * An estimate.
 */
tokens: number,
/**
 * How many imports lead to it. An import follows its importer, so this draws the tree.
 */
depth: number, importedAt: Place | null,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

export type InstructionsView = {
/**
 * The value of `instructionFiles` in effect.
 */
instructionFiles: string,
/**
 * Why it is that, as a sentence.
 */
cause: string,
/**
 * An estimate of what every request carries.
 */
tokens: number, memory: Memory,
/**
 * Those of the launch in the order in which they are sent, then the others.
 */
files: Array<InstructionRow>, };

/**
 * A subagent, skill, plugin, hook, server or credential in a list.
 */
export type Item = { subject: Subject,
/**
 * The heading that it stands under.
 */
group: string, name: string,
/**
 * One line on what it is.
 */
summary: string, scope: Source,
/**
 * Its own fields, as written.
 */
fields: JsonValue,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

export type Job = "verify" | "policy";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyForm = { key: string, description: string | null, control: Control, default: JsonValue | null,
/**
 * Strongest first.
 */
scopes: Array<ScopeChoice>,
/**
 * It is an option of the AGENTS.md plugin, which can be written under the older id.
 */
hasOlderId: boolean, };

/**
 * What the file held at the start is not known, so these are the keys that it holds now, changed or not.
 */
export type LateEdit = { changed: string, needsRestart: Array<string>,
/**
 * Keys for which it is neither documented nor observed when an edit takes effect.
 */
mayNeedRestart: Array<string>,
/**
 * One sentence.
 */
text: string,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

/**
 * One control at a time, because the page sees the flags masked and so cannot send the whole launch back.
 */
export type LaunchChange = { "folder": string } | { "flags": string } | { "terminal": boolean } | { "release": string | null } | { "assumeTrust": boolean } | { "variable": { name: string, value: string | null, } } | { "resetVariable": string } | { "process": number | null };

/**
 * A row without its entries and value, which only the inspector shows: for 10,000 rules they are megabytes.
 */
export type ListedSetting = {
/**
 * The values and files of its entries, for the search.
 */
words: string, subject: Subject, key: string, category: string, description: string | null,
/**
 * In effect; the default if nothing else is.
 */
value: JsonValue | null,
/**
 * `value` in a few characters.
 */
summary: string, isDefault: boolean, marks: { [key in Scope]?: Mark },
/**
 * How many of its entries have each status. Empty for a key that nobody sets.
 */
counts: { [key in Status]?: number },
/**
 * Strongest first, with a list's items one by one.
 */
entries: Array<Entry>, };

/**
 * What one scope does for a row.
 */
export type Mark = "wins" | "adds" | "unknown" | "ignored" | "overridden";

export type Memory = { folder: AbsPath, label: string,
/**
 * Why it is off, as a sentence; none if it is on.
 */
off: string | null,
/**
 * Other known projects whose paths give the same folder name.
 */
sharedWith: Array<AbsPath>, };

export type Mode = "default" | "acceptEdits" | "plan" | "auto" | "dontAsk" | "bypassPermissions";

/**
 * The projects that lack a rule today, and would get it with the draft.
 */
export type NewBlock = { rule: string, projects: Array<string>, };

export type Openable = "folder" | "snapshot" | "draft" | "draft-folder" | "older-policy" | "expectations" | "projects";

export type Overview = { folder: AbsPath, folderLabel: string, terminal: boolean, release: Release, releaseBasis: ReleaseBasis,
/**
 * One sentence, if the release is assumed or outside what Precedent knows.
 */
releaseNote: string | null, trust: Trust, mode: Mode, model: string | null,
/**
 * Why Claude Code would not start.
 */
refusal: string | null,
/**
 * Strongest first. A scope's usual file is listed even if it is missing.
 */
sources: Array<SourceRow>, };

export type PartAnswer = { text: string, decision: Decision, reason: string, rule: RuleRow | null,
/**
 * The rules that match too, and lose.
 */
lost: Array<RuleRow>, };

export type PermissionsView = {
/**
 * The mode that the launch really starts in, and why.
 */
mode: Explanation, trust: Trust,
/**
 * What that means for this launch.
 */
trustNote: string,
/**
 * What accepting the trust dialog would start; empty in a trusted folder.
 */
awaitingTrust: Array<Awaiting>, directories: Array<Entry>,
/**
 * Deny rules first, then ask, then allow.
 */
rules: Array<RuleRow>, };

export type Place = {
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

export type Planned = { id: number, preview: Preview, isForDraft: boolean,
/**
 * Where rules that are added to the draft will newly hold.
 */
newBlocks: Array<NewBlock>, };

export type PolicyPreview = { draft: string, delivery: Delivery,
/**
 * What is compared with what, and what is assumed, as sentences.
 */
baseline: Array<string>, projects: number, projectsChanged: number,
/**
 * Over all projects.
 */
entriesStopped: number, mistakes: Array<Problem>,
/**
 * Lost protection first, then what else stops, what starts, and values.
 */
changes: Array<ChangeGroup>, gaps: Array<Gap>, expectations: Array<ExpectationResult>,
/**
 * Projects whose own files are broken or unreadable, and how.
 */
brokenProjects: Array<[string, string]>,
/**
 * Why the draft does not pass, as clauses; empty if it does.
 */
failures: Array<string>, };

export type Preview = { title: string,
/**
 * Empty if all is as asked already.
 */
files: Array<FileDiff>, notes: Array<string>, effects: Array<Effect>,
/**
 * Whom it affects and when it applies.
 */
reach: Array<string>,
/**
 * The errors and warnings that the changed files will have.
 */
remaining: Array<Problem>,
/**
 * The file outside the repository that a link leads to. Writing it needs confirmation.
 */
outwardLink: AbsPath | null, };

export type Previewed = { preview: PolicyPreview, summary: string,
/**
 * One for each of its changes.
 */
headings: Array<string>, };

export type Problem = { id: string, code: string, severity: Severity,
/**
 * One sentence.
 */
message: string,
/**
 * Further sentences: what is lost, or what to do where no fix can.
 */
details: Array<string>, fixes: Array<Fix>,
/**
 * The key, rule or file that it belongs to.
 */
subject: Subject | null,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

export type Release = string;

export type ReleaseBasis = "installed" | "chosen" | "assumed";

export type Request = { "action": "set", key: string, value: JsonValue, scope: Scope | null, replace: boolean, olderId: boolean, force: boolean, } | { "action": "unset", key: string, scope: Scope | null, } | { "action": "add", key: string, item: JsonValue, scope: Scope | null, } | { "action": "add-hook", event: string, matcher: string, handler: JsonValue, scope: Scope | null, } | { "action": "remove", key: string, item: JsonValue, scope: Scope | null, } | { "action": "move", key: string, items: Array<JsonValue>, from: Scope | null, to: Scope, } | { "action": "fix", subject: Subject, id: string, } | { "action": "alter-call", tool: string, input: string, } | { "action": "agent", task: AgentTask, } | { "action": "safe-fixes" } | { "action": "write-source", subject: Subject, version: string, text: string, } | { "action": "move-secret", key: string, } | { "action": "repair-first", request: Request, } | { "action": "all", requests: Array<Request>, };

export type RuleRow = { subject: Subject, behavior: Behavior, rule: string, scope: Scope,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

export type Running = { pid: number,
/**
 * Absent if the system does not reveal it. Such a launch cannot be inspected.
 */
folder: AbsPath | null,
/**
 * As they may be shown: masked and cut short.
 */
arguments: Array<string>, terminal: boolean, release: Release | null, started: string,
/**
 * One sentence for each thing that the system does not reveal, with what is assumed instead.
 */
unknowns: Array<string>, lateEdits: Array<LateEdit>, };

export type Savable = { "policy": ExportForm } | "reportJson" | "reportMarkdown" | "reportHtml" | { "snapshot": { withText: boolean, } };

export type Saved = { label: string,
/**
 * What the file leaves out.
 */
notes: Array<string>, };

/**
 * The five layers of settings, weakest first.
 */
export type Scope = "user" | "project" | "local" | "flag" | "managed";

export type ScopeChoice = { scope: Scope, place: Place | null,
/**
 * Why the key cannot be set here; none if it can.
 */
whyNot: string | null,
/**
 * Where only some values work here.
 */
caveats: Array<string>,
/**
 * What this scope's file says, masked.
 */
value: JsonValue | null, };

export type Severity = "error" | "warning" | "note";

/**
 * Where an entry comes from: a scope, or something beside the five.
 */
export type Source = "default" | "built-in" | "plugin" | "shell" | "global-config" | "user" | "project" | "local" | "flag" | "managed";

export type SourceMark = { line: number, subject: Subject | null, status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

export type SourceRow = { subject: Subject, scope: Scope, exists: boolean,
/**
 * `4 keys`, `no file`, `file rejected`.
 */
summary: string,
/**
 * Absent for a file that does not exist.
 */
verdict: Verdict | null,
/**
 * Absent for a flag or a shell variable.
 */
file: AbsPath | null, line: number | null,
/**
 * The short form that people read: `.claude/settings.json:14`, `--model`.
 */
place: string, };

export type SourceView = { label: string, scope: Scope,
/**
 * Masked, and with `\n` for every line end. Empty if there is no file yet.
 */
text: string,
/**
 * Goes back with an edit, so that a file that has changed meanwhile is not overwritten.
 */
version: string, isWritable: boolean, marks: Array<SourceMark>, };

export type Status = "effective" | "overridden" | "unknown" | "ignored" | "rejected";

export type StoredSecret = { name: string,
/**
 * The helper of this launch that reads it.
 */
readAt: Place | null, };

/**
 * What a row, a problem or an explanation is about. The id is a hash, so it can hold no secret.
 */
export type Subject = { kind: SubjectKind, id: string, };

export type SubjectKind = "launch" | "source" | "key" | "rule" | "instruction" | "agent" | "skill" | "plugin" | "hook" | "server" | "credential" | "problem";

export type Timing = "launch" | "on-demand" | "never";

export type Tone = "good" | "neutral" | "warning" | "error";

export type Trust = "trusted" | "parent-trusted" | "untrusted";

/**
 * A status with its grounds.
 */
export type Verdict = { status: Status,
/**
 * Two or three words, for a badge: `wrong scope`.
 */
tag: string,
/**
 * One sentence.
 */
reason: string, };

export type Verification = { program: AbsPath,
/**
 * As the program itself gave it.
 */
release: Release,
/**
 * One sentence.
 */
headline: string,
/**
 * The number of facts on which the two agree.
 */
agreed: number, differences: Array<Difference>,
/**
 * One sentence for each thing that could not be compared.
 */
unchecked: Array<string>, };

/**
 * What the page wants planned.
 */
export type Wish = { "request": Request } | { "undo": number } | { "protect": Array<string> } | "saveDraft";
