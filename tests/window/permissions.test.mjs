import assert from 'node:assert/strict';
import { test } from 'node:test';

import { manyRules } from './support/scenes.mjs';
import { FULL_SHOP, hook } from './support/shop.mjs';
import { INSPECTOR, KEYS, LIST, start } from './support/window.mjs';

const LOCAL = '.claude/settings.local.json';

test('the tester answers as one types, and its smallest change alters the answer', async (t) => {
  const { window } = await start(t, {
    [LOCAL]: { permissions: { allow: ['Bash(npm test *)', 'Bash(git *)'], deny: ['Bash(git push *)'] } },
  });
  await window.view('Permissions');
  await window.fill('Command, path or URL', 'npm test && git push');
  await window.sees('Denied.', INSPECTOR);
  await window.sees('allow: Bash(git *)', `${INSPECTOR} .struck`);
  await window.click('Review', INSPECTOR);
  await window.apply('git push');
  await window.sees('Allowed.', INSPECTOR);
});

test('one rule, and then a selection of rules, moves to another scope', async (t) => {
  const allow = ['Bash(make)', 'Bash(npm ci)', 'Bash(npm test)', 'WebSearch'];
  const { machine, window } = await start(t, { [LOCAL]: { permissions: { allow } } });
  await window.view('Permissions');
  await window.click('WebSearch', LIST);
  await window.choose('Move to', 'User');
  await window.apply('WebSearch');
  assert.deepEqual(machine.readJson('~/.claude/settings.json').permissions.allow, ['WebSearch']);

  await window.click('Bash(npm ci)', LIST);
  for (const key of [' ', KEYS.down, ' ']) await window.press(key);
  await window.click('Move or remove 2');
  await window.choose('Move to', 'Project');
  await window.apply('npm test');
  assert.deepEqual(machine.readJson('.claude/settings.json').permissions.allow, allow.slice(1, 3));
  assert.deepEqual(machine.readJson(LOCAL).permissions.allow, ['Bash(make)']);
});

test('of 10,000 rules only those in sight exist, and the last can be reached', async (t) => {
  const { window } = await start(t, { [LOCAL]: { permissions: { allow: manyRules(10_000) } } });
  await window.view('Permissions');
  await window.click('Bash(tool-0 run *)', LIST);
  await window.press(KEYS.end);
  await window.sees('Bash(tool-9999 run *)', `${LIST} [aria-selected=true]`);
  assert.ok((await window.run(() => document.querySelectorAll('[role=row]').length)) < 60);
});

test('a folder that is not trusted lists what accepting would start', async (t) => {
  const { window } = await start(t, { ...FULL_SHOP, '~/.claude.json': {} });
  await window.view('Permissions');
  await window.click('Not trusted', LIST);
  await window.sees('npx prettier', INSPECTOR);
});

test('a hook is added with its form, edited and removed', async (t) => {
  const { machine, window } = await start(t, {});
  const hooks = () => machine.readJson('~/.claude/settings.json').hooks;
  await window.view('Hooks & MCP');
  await window.click('New hook');
  await window.choose('Event', 'PostToolUse');
  await window.fill('Matcher', 'Edit');
  await window.fill('command', 'echo done');
  await window.apply('echo done');
  assert.deepEqual(hooks(), { PostToolUse: [hook('echo done', 'Edit')] });

  await window.click('echo done', LIST);
  await window.click('Edit the PostToolUse hooks');
  await window.fill('matcher', 'Write');
  await window.apply('"Write"');
  assert.deepEqual(hooks(), { PostToolUse: [hook('echo done', 'Write')] });

  await window.click('for Write', LIST);
  await window.click('Review', INSPECTOR);
  await window.apply('echo done');
  await window.sees('No hooks', LIST);
});

test('servers and credentials name their sources and show no secret', async (t) => {
  const { window } = await start(t, FULL_SHOP);
  await window.view('Hooks & MCP');
  await window.click('MCP servers');
  await window.sees('.mcp.json:3', INSPECTOR);
  await window.lacks('plantedSecret');
  await window.view('Credentials');
  await window.sees(`${LOCAL}:3`, INSPECTOR);
  await window.lacks('plantedSecret');
});
