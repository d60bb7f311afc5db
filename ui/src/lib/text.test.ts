import { expect, test } from 'vitest';

import { count, spans } from './text';

test('text between backticks is code, and a lone backtick is text', () => {
  expect(spans('Set `a` or ` b')).toEqual([
    { text: 'Set ', isCode: false },
    { text: 'a', isCode: true },
    { text: ' or ` b', isCode: false },
  ]);
});

test('characters that reorder or hide text are spelt out', () => {
  expect(spans('a\u202eb\u001b')[0]?.text).toBe('a\\u202eb\\u001b');
});

test('counts have separators and plurals', () => {
  expect([count(1, 'rule'), count(999, 'rule'), count(1234567, 'rule')]).toEqual([
    '1 rule',
    '999 rules',
    '1,234,567 rules',
  ]);
});
