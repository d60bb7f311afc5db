/** A value while it is edited, and the smallest requests that lead from the file's value to it. */
import type { Control, Request, Scope } from '../bindings';
import { MASK } from '../lib/text';

/** JSON in which any part may be `undefined`: a field that is not filled in. */
export type Draft = undefined | null | boolean | number | string | Draft[] | Members;
export interface Members {
  [name: string]: Draft;
}
type Json = Extract<Request, { action: 'set' }>['value'];

export const isMembers = (value: Draft): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Leaves out what is not filled in, and with it a list or an object that holds nothing else. */
export function filled(draft: Draft): Json | undefined {
  if (typeof draft !== 'object' || draft === null) return draft;
  const parts = Object.entries(draft).map(([name, part]) => [name, filled(part)] as const);
  const kept = parts.filter((part): part is [string, Json] => part[1] !== undefined);
  if (kept.length === 0 && parts.length > 0) return undefined;
  return Array.isArray(draft) ? kept.map(([, part]) => part) : Object.fromEntries(kept);
}

export const memberKey = (key: string, name: string) =>
  `${key}.${/^[\w@-]+$/.test(name) ? name : JSON.stringify(name)}`;

export const asOne = (requests: Request[]): Request | undefined =>
  requests.length > 1 ? { action: 'all', requests } : requests[0];

const text = (value: Draft) => JSON.stringify(value);

interface Target {
  key: string;
  control: Control | undefined;
  scope: Scope | null;
  olderId: boolean;
}

function listRequests({ key, scope }: Target, before: Json[], after: Json[]): Request[] | undefined {
  const [old, now] = [new Set(before.map(text)), new Set(after.map(text))];
  const added = after.filter((item) => !old.has(text(item)));
  const keepsOrder = text([...before.filter((item) => now.has(text(item))), ...added]) === text(after);
  // A list with a mask in it cannot be written whole, so there an edited item goes to the end.
  if (!keepsOrder && !text(after).includes(MASK)) return undefined;
  const removed = new Map(before.filter((item) => !now.has(text(item))).map((item) => [text(item), item]));
  return [
    ...[...removed.values()].map((item): Request => ({ action: 'remove', key, item, scope })),
    ...added.map((item): Request => ({ action: 'add', key, item, scope })),
  ];
}

function memberRequests(target: Target, before: Members, after: Members): Request[] {
  const { key, control } = target;
  const controlOf = (name: string) =>
    control?.kind === 'fields'
      ? control.fields.find((field) => field.name === name)?.control
      : control?.kind === 'map'
        ? control.item
        : undefined;
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names].flatMap((name) =>
    requestsFor(
      { ...target, key: memberKey(key, name), control: controlOf(name) },
      filled(before[name]),
      filled(after[name]),
    ),
  );
}

/** Parts that did not change are never sent, so their layout stays and a masked secret among them is not written. */
export function requestsFor(target: Target, before: Json | undefined, after: Json | undefined): Request[] {
  const { key, control, scope, olderId } = target;
  if (text(before) === text(after)) return [];
  if (after === undefined) return [{ action: 'unset', key, scope }];
  const whole: Request[] = [
    { action: 'set', key, value: after, scope, replace: before !== undefined, olderId, force: false },
  ];

  if (Array.isArray(after) && control?.kind === 'list' && (before === undefined || Array.isArray(before))) {
    return after.length === 0 && before === undefined ? whole : (listRequests(target, before ?? [], after) ?? whole);
  }
  if (!isMembers(after) || !(before === undefined || isMembers(before))) return whole;
  const parts = memberRequests(target, before ?? {}, after);
  const standsAlone =
    control?.kind === 'map' || (control?.kind === 'fields' && !control.fields.some((field) => field.required));
  // Members that need each other are written together, or the steps between would be invalid.
  return standsAlone || (before !== undefined && (parts.length === 1 || text(after).includes(MASK))) ? parts : whole;
}
