import { flushSync } from 'svelte';
import { expect, test } from 'vitest';

import { app } from './app.svelte';
import { Query } from './query.svelte';

test('a query asks again for each report, and a late answer never replaces a newer one', async () => {
  const answer: ((value: string) => void)[] = [];
  let query: Query<string> | undefined;
  const stop = $effect.root(() => {
    query = new Query(() => new Promise<string>((resolve) => answer.push(resolve)));
  });
  flushSync();
  flushSync(() => app.revision++);
  answer[1]?.('newer');
  answer[0]?.('older');
  await Promise.resolve();
  expect(query?.value).toBe('newer');
  stop();
});
