import assert from 'node:assert/strict';
import { test } from 'node:test';

import { manyRules } from './support/scenes.mjs';
import { SHOP } from './support/shop.mjs';
import { INSPECTOR, LIST, MESSAGE, start } from './support/window.mjs';

const ROWS = `${LIST} [role=row][aria-selected]`;
const rowCount = (window) => window.run((rows) => document.querySelectorAll(rows).length, ROWS);

test('search finds keys, values and files, and filters narrow the list', async (t) => {
  const { window } = await start(t, SHOP);
  await window.fill('Search', 'git push');
  await window.sees(/^permissions\.ask [^ ]+ push \*\)"\]$/, ROWS);
  await window.fill('Search', 'settings.local.json node');
  await window.sees(/^env\.NODE_ENV "test"$/, ROWS);
  await window.fill('Search', 'spinnerTipsEnabled');
  await window.click('Search all keys');
  await window.sees('spinnerTipsEnabled', ROWS);
  await window.fill('Search', '');
  await window.click('Overridden', LIST);
  await window.sees(/^autoMemoryEnabled false model "sonnet" env\.NODE_ENV "test"$/, ROWS);
});

test('a machine with no settings says so, and a first key can be set and unset', async (t) => {
  const { machine, window } = await start(t, { '~/.claude.json': null, '.git': null });
  await window.sees('runs on its defaults');
  await window.sees('Permission mode', INSPECTOR);
  await window.click('Browse all keys');
  await window.fill('Search', 'cleanupPeriodDays');
  await window.click('cleanupPeriodDays', LIST);
  await window.click('Choose a value');
  await window.fill('Value', '45');
  await window.sees('45', `${INSPECTOR} ins`);
  await window.click('Apply');
  await window.sees('Applied: created', MESSAGE);
  assert.deepEqual(machine.readJson('~/.claude/settings.json'), { cleanupPeriodDays: 45 });

  await window.click('Choose another value');
  await window.click('Reset');
  await window.click('Apply');
  await window.sees('Applied: edited', MESSAGE);
  assert.deepEqual(machine.readJson('~/.claude/settings.json'), {});
});

test('10,000 rules are capped in the inspector and virtual in a list, and each can be found', async (t) => {
  const { window } = await start(t, { '.claude/settings.local.json': { permissions: { allow: manyRules(10_000) } } });
  await window.sees('of 9,994 more', INSPECTOR);
  await window.fill('Search', 'tool-9876');
  await window.sees('Bash(tool-9876 run *)', INSPECTOR);
  await window.fill('Search', '');
  await window.click('Settings', 'nav');
  await window.click('All keys');
  await window.sees('default', ROWS);
  assert.ok((await rowCount(window)) < 50);
});
