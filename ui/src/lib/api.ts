/** Rust's commands, with their types. Nothing else calls `invoke`. */
import { invoke } from '@tauri-apps/api/core';

import type * as Rust from '../bindings';

export const api = {
  frame: () => invoke<Rust.Frame>('frame'),
  changeLaunch: (change: Rust.LaunchChange) => invoke<null>('change_launch', { change }),
  pickFolder: () => invoke<string | null>('pick_folder'),
  refresh: () => invoke<null>('refresh'),

  problems: () => invoke<Rust.Problem[]>('problems'),
  settings: (all: boolean) => invoke<Rust.SettingRow[]>('settings', { all }),

  explain: (subject: Rust.Subject) => invoke<Rust.Explanation | null>('explain', { subject }),
  reveal: (subject: Rust.Subject) => invoke<Rust.Explanation | null>('reveal', { subject }),
  openInEditor: (file: string, line: number | null) => invoke<null>('open_in_editor', { file, line }),

  keyForm: (subject: Rust.Subject) => invoke<Rust.KeyForm | null>('key_form', { subject }),
  plan: (wish: Rust.Wish) => invoke<Rust.Planned>('plan', { wish }),
  apply: (id: number, linkConfirmed: boolean) => invoke<number | null>('apply', { id, linkConfirmed }),
  history: () => invoke<Rust.HistoryRow[]>('history'),
};

/** Tauri's own errors are bare strings. */
export function asFailure(error: unknown): Rust.Failure {
  const hasCode = typeof error === 'object' && error !== null && 'code' in error;
  return hasCode ? (error as Rust.Failure) : { code: 'internal', message: String(error) };
}
