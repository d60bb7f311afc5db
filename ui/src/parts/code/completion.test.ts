import { json } from '@codemirror/lang-json';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';

import { placeAt } from './completion';

test.each([
  ['{"mo|"}', [], true],
  ['{"a": 1, "permissions": {"allow": [], "def|"}}', ['permissions'], true],
  ['{"permissions": {"defaultMode": "pl|"}}', ['permissions', 'defaultMode'], false],
  ['{"hooks": {"Stop": [{"ma|"}]}}', ['hooks', 'Stop', '0'], true],
])('the cursor in %s', (text, path, isName) => {
  const state = EditorState.create({ doc: text.replace('|', ''), extensions: json() });
  expect(placeAt(state, text.indexOf('|'))).toEqual({ path, isName });
});
