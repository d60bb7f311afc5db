import { expect, test } from 'vitest';

import { searcher } from './search';

const items = [{ text: 'Bash(npm test)' }, { text: '비밀 문서'.normalize('NFD') }];
const search = searcher<{ text: string }>((item) => item.text);

test('every word must match, in any order and letter case', () => {
  expect(search(items, ' TEST bash')).toEqual([items[0]]);
  expect(search(items, 'test other')).toEqual([]);
  expect(search(items, ' ')).toBe(items);
});

test('Korean matches whether it is composed or not', () => {
  expect(search(items, '문서')).toEqual([items[1]]);
});
