/** What the menu, the shortcuts and the palette can do. Rust builds the menu from the same list. */
import { app } from '../lib/app.svelte';
import { type ViewId, VIEWS } from '../views';
import ACTIONS from './actions.json';

const IS_MAC = navigator.userAgent.includes('Macintosh');

export const shortcut = (key: string) => (IS_MAC ? `⌘${key}` : `Ctrl+${key}`);

function focusField(id: string) {
  const field = document.querySelector<HTMLInputElement>(`#${id}`);
  field?.focus();
  field?.select();
}

const HANDLERS: Record<string, () => unknown> = {
  'open-folder': () => app.open('folder'),
  'open-draft': () => app.open('draft'),
  'open-snapshot': () => app.open('snapshot'),
  'save-snapshot': () => app.saveAs({ snapshot: { withText: false } }),
  'save-full-snapshot': () => app.saveAs({ snapshot: { withText: true } }),
  refresh: () => app.refresh(),
  palette: () => (app.dialog = 'palette'),
  search: () => focusField('search'),
  flags: () => focusField('flags'),
};

/** A view's action has the view's id. */
export function perform(id: string) {
  if (id in VIEWS) app.show(id as ViewId);
  else HANDLERS[id]?.();
}

/** Not every system gives the menu a key first while the page has the focus. */
export function performShortcut(event: KeyboardEvent) {
  if (!(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey) return;
  // With a Korean or Cyrillic layout the character is no Latin letter, and then the key's position counts.
  const pressed = /^[a-z\d]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit)/, '');
  const action = ACTIONS.find(({ key }) => key === pressed);
  if (!action) return;
  event.preventDefault();
  perform(action.id);
}
