import { expect, test } from 'vitest';

import type { Control } from '../bindings';
import { MASK } from '../lib/text';
import { type Draft, filled, requestsFor } from './draft';

const TEXT: Control = { kind: 'text', suggestions: [] };
const LIST: Control = { kind: 'list', item: TEXT };
const field = (name: string) => ({ name, description: null, required: true, default: null, control: TEXT });

function steps(control: Control, before: Draft, after: Draft) {
  const requests = requestsFor({ key: 'k', control, scope: 'user', olderId: false }, filled(before), filled(after));
  return requests.map((request) => `${request.action} ${'key' in request ? request.key : ''}`);
}

test('what is not filled in is left out', () => {
  expect(filled({ a: [undefined], b: { c: undefined }, d: [], e: '' })).toEqual({ d: [], e: '' });
});

test('a map changes entry by entry, so a masked secret is not sent', () => {
  const before = { TOKEN: MASK, OLD: '1' };
  expect(steps({ kind: 'map', item: TEXT }, before, { TOKEN: MASK, 'a.b': '2' })).toEqual([
    'unset k.OLD',
    'set k."a.b"',
  ]);
});

test('a list changes item by item, unless that would lose its order', () => {
  expect(steps(LIST, ['a', 'b'], ['b', 'c'])).toEqual(['remove k', 'add k']);
  expect(steps(LIST, ['a', 'b'], ['c', 'b'])).toEqual(['set k']);
  expect(steps(LIST, ['a', MASK], ['c', MASK])).toEqual(['remove k', 'add k']);
});

test('members that need each other are written together', () => {
  const control: Control = { kind: 'fields', fields: [field('type'), field('command')] };
  expect(steps(control, undefined, { type: 'a', command: 'b' })).toEqual(['set k']);
  expect(steps(control, { type: 'a', command: 'b' }, { type: 'a', command: 'c' })).toEqual(['set k.command']);
});
