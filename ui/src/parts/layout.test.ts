import { expect, test } from 'vitest';

import { HEADING_HEIGHT, layOut, lineAt } from './layout';

test('a heading opens each group, and any height finds its line', () => {
  const { lines, height } = layOut(['a1', 'a2', 'b1'], 10, (row) => row.charAt(0));
  expect(lines.map((line) => ('row' in line ? line.row : line.heading))).toEqual(['a', 'a1', 'a2', 'b', 'b1']);
  expect(height).toBe(2 * HEADING_HEIGHT + 30);
  expect([-5, HEADING_HEIGHT + 9, HEADING_HEIGHT + 10, 9999].map((y) => lineAt(lines, y))).toEqual([0, 1, 2, 4]);
});
