import assert from 'node:assert/strict';
import { test } from 'node:test';

import { json } from './support/machine.mjs';
import { SECRET } from './support/shop.mjs';
import { INSPECTOR, KEYS, LIST, MESSAGE, start } from './support/window.mjs';

const USER = '~/.claude/settings.json';

async function openEditor(window, key) {
  await window.click('All keys');
  await window.fill('Search', key);
  await window.click(`${key} `, LIST);
  await window.sees(new RegExp(`^${key}$`), `${INSPECTOR} h2`);
  await window.click('Choose a', INSPECTOR);
}

test('each kind of control writes a value of its type', async (t) => {
  const { machine, window } = await start(t, { [USER]: { availableModels: ['opus', 'haiku'] } });
  const edits = {
    verbose: () => window.click('On', INSPECTOR),
    effortLevel: () => window.choose('Value', 'low'),
    cleanupPeriodDays: () => window.fill('Value', '7'),
    language: () => window.fill('Value', 'true'),
    'statusLine.command': () => window.fill('command', 'echo hi'),
    async availableModels() {
      await window.click('Remove Value 2');
      await window.click('Add an item');
      await window.fill('Value 2', 'sonnet');
      await window.sees('sonnet', `${INSPECTOR} ins`);
    },
    async 'permissions.deny'() {
      await window.click('Add a rule');
      await window.fill('Value 1: tool', 'Read');
      await window.fill('Value 1: pattern', './.env');
    },
  };
  for (const [key, edit] of Object.entries(edits)) {
    await openEditor(window, key);
    await edit();
    await window.apply(key.split('.').at(-1));
  }
  await window.click('Edit the sandbox');
  await window.click('On', `${INSPECTOR} [aria-label=enabled]`);
  await window.apply('enabled');
  assert.deepEqual(machine.readJson(USER), {
    availableModels: ['opus', 'sonnet'],
    verbose: true,
    effortLevel: 'low',
    cleanupPeriodDays: 7,
    language: 'true',
    statusLine: { type: 'command', command: 'echo hi' },
    permissions: { deny: ['Read(./.env)'] },
    sandbox: { enabled: true },
  });
});

test('variables change one by one, beside a secret that stays', async (t) => {
  const { machine, window } = await start(t, { [USER]: { env: { ANTHROPIC_API_KEY: SECRET, OLD: '1' } } });
  await window.click('Edit variables');
  await window.click('Remove OLD');
  await window.fill('New name', `team.name${KEYS.enter}`);
  await window.fill('team.name', 'shop');
  await window.apply('"shop"');
  assert.deepEqual(machine.readJson(USER).env, { ANTHROPIC_API_KEY: SECRET, 'team.name': 'shop' });
});

test('staged edits are one write, which one Undo takes back', async (t) => {
  const before = { model: 'opus', verbose: true };
  const { machine, window } = await start(t, { [USER]: before });
  await openEditor(window, 'model');
  await window.click('Move', INSPECTOR);
  await window.choose('To', 'Local');
  await window.click('Stage', INSPECTOR);
  await openEditor(window, 'verbose');
  await window.click('Reset');
  await window.click('Stage', INSPECTOR);
  await window.view('Staged edits');
  assert.deepEqual(machine.readJson(USER), before);
  await window.click('Apply');
  await window.sees('Applied', MESSAGE);
  assert.deepEqual([machine.readJson(USER), machine.readJson('.claude/settings.local.json')], [{}, { model: 'opus' }]);
  await window.click('Undo', MESSAGE);
  await window.sees('Taken back', MESSAGE);
  assert.deepEqual([machine.read(USER), machine.read('.claude/settings.local.json')], [json(before), null]);
});

test('setting a key in a broken file offers the repair first', async (t) => {
  const { machine, window } = await start(t, { [USER]: '{\n  "model": "opus",\n}\n' });
  await openEditor(window, 'verbose');
  await window.choose('Scope', 'User');
  await window.click('On', INSPECTOR);
  await window.click('Repair it too');
  await window.apply('verbose');
  assert.deepEqual(machine.readJson(USER), { model: 'opus', verbose: true });
});

test('all safe fixes are one plan', async (t) => {
  const { machine, window } = await start(t, { [USER]: { verbos: true, cleanupPeriodDay: 7 } });
  await window.view('Problems');
  await window.click('Fix all that is safe');
  await window.sees('Fix all', `${INSPECTOR} h2`);
  await window.apply('"verbose"');
  await window.sees('No problems');
  assert.deepEqual(machine.readJson(USER), { verbose: true, cleanupPeriodDays: 7 });
});

test('the source view marks entries, completes keys, and keeps a secret and the line ends', async (t) => {
  const text = `{\r\n  "env": { "ANTHROPIC_API_KEY": "${SECRET}" },\r\n  "allowManagedHooksOnly": true\r\n}`;
  const { machine, window } = await start(t, { [USER]: text });
  await window.click('User', 'nav');
  await window.sees('allowManagedHooksOnly', '.cm-line[data-tone=warning]');
  await window.lacks(SECRET);
  await window.run(() => document.querySelector('.cm-content').focus());
  for (const key of [KEYS.end, KEYS.enter, ...'verbo']) await window.press(key);
  await window.click('"verbose"', '.cm-tooltip');
  await window.sees('"verbose":', '.cm-content');
  for (const key of 'true,') await window.press(key);
  await window.apply('"verbose": true,');
  assert.equal(machine.read(USER), text.replace('{\r\n', '{\r\n  "verbose": true,\r\n'));
});
