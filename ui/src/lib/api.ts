/** Rust's commands, with their types. Nothing else calls `invoke` or `listen`. */
import { Channel, invoke as invokeNow, type InvokeArgs } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';

import type * as Rust from '../bindings';
import { afterStart } from './start.svelte';

const invoke = <T>(command: string, values?: InvokeArgs) => afterStart.then(() => invokeNow<T>(command, values));

interface Events {
  changed: null;
  action: string;
  dropped: null;
  'tauri://drag-enter': { paths: string[] };
  'tauri://drag-leave': null;
}

/** For as long as the page lives. */
export function onEvent<Name extends keyof Events>(name: Name, handle: (payload: Events[Name]) => void) {
  void afterStart.then(() => listen<Events[Name]>(name, ({ payload }) => handle(payload)));
}

export const api = {
  frame: () => invoke<Rust.Frame>('frame'),
  changeLaunch: (change: Rust.LaunchChange) => invoke<null>('change_launch', { change }),
  openChosen: (what: Rust.Openable) => invoke<Rust.Openable | null>('open_chosen', { what }),
  openDropped: () => invoke<Rust.Openable | null>('open_dropped'),
  saveAs: (what: Rust.Savable) => invoke<Rust.Saved | null>('save_as', { what }),
  refresh: () => invoke<null>('refresh'),
  holdUnapplied: (edits: number) => invoke<null>('hold_unapplied', { edits }),

  problems: () => invoke<Rust.Problem[]>('problems'),
  settings: (all: boolean) => invoke<Rust.ListedSetting[]>('settings', { all }),
  permissions: () => invoke<Rust.PermissionsView>('permissions'),
  tools: () => invoke<string[]>('tools'),
  can: (tool: string, input: string) => invoke<Rust.Answer>('can', { tool, input }),
  instructions: () => invoke<Rust.InstructionsView>('instructions'),
  besideCodex: () => invoke<Rust.CodexComparison>('beside_codex'),
  touch: (path: string, tool: string) => invoke<Rust.Attachment>('touch', { path, tool }),
  cleanLaunch: (noTools: boolean) => invoke<Rust.CleanLaunch>('clean_launch', { noTools }),
  items: (kind: Rust.SubjectKind) => invoke<Rust.Item[]>('items', { kind }),
  credentials: () => invoke<Rust.Credentials>('credentials'),

  explain: (subject: Rust.Subject, onDraft = false) => invoke<Rust.Explanation | null>('explain', { subject, onDraft }),
  reveal: (subject: Rust.Subject) => invoke<Rust.Explanation | null>('reveal', { subject }),
  openInEditor: (file: string, line: number | null) => invoke<null>('open_in_editor', { file, line }),

  keyToEdit: (subject: Rust.Subject, onDraft = false) => invoke<string | null>('key_to_edit', { subject, onDraft }),
  keyForm: (key: string, onDraft = false) => invoke<Rust.KeyForm>('key_form', { key, onDraft }),
  hookForm: () => invoke<Rust.HookForm>('hook_form'),
  agentForm: (subject: Rust.Subject | null) => invoke<Rust.AgentForm>('agent_form', { subject }),
  sourceView: (subject: Rust.Subject, onDraft = false) =>
    invoke<Rust.SourceView | null>('source_view', { subject, onDraft }),
  completions: (scope: Rust.Scope, path: string[]) => invoke<Rust.Completions>('completions', { scope, path }),

  compare: (release: string) => invoke<Rust.Comparison>('compare', { release }),
  runningLaunches: () => invoke<Rust.Running[]>('running_launches'),
  cautions: () => invoke<Rust.Caution[]>('cautions'),
  verify: (accepted: string[], onstage: (text: string) => void) =>
    invoke<Rust.Verification>('verify', { accepted, progress: new Channel(onstage) }),
  cancel: (job: Rust.Job) => invoke<null>('cancel', { job }),

  desk: () => invoke<Rust.DeskState | null>('desk'),
  pasteDraft: (text: string | null) => invoke<null>('paste_draft', { text }),
  changeDesk: (change: Rust.DeskChange) => invoke<null>('change_desk', { change }),
  previewPolicy: (onprogress: (counts: [done: number, total: number]) => void) =>
    invoke<Rust.Previewed>('preview_policy', { progress: new Channel(onprogress) }),

  secrets: () => invoke<Rust.StoredSecret[]>('secrets'),
  movableSecret: (subject: Rust.Subject) => invoke<string | null>('movable_secret', { subject }),
  setSecret: (name: string, secret: string) => invoke<null>('set_secret', { name, secret }),
  deleteSecret: (name: string) => invoke<null>('delete_secret', { name }),

  plan: (wish: Rust.Wish, onDraft = false) => invoke<Rust.Planned>('plan', { wish, onDraft }),
  apply: (id: number, linkConfirmed: boolean) => invoke<number | null>('apply', { id, linkConfirmed }),
  history: () => invoke<Rust.HistoryRow[]>('history'),
};

/** Tauri's own errors are bare strings. */
export function asFailure(error: unknown): Rust.Failure {
  const hasCode = typeof error === 'object' && error !== null && 'code' in error;
  return hasCode ? (error as Rust.Failure) : { code: 'internal', message: String(error) };
}
