import assert from 'node:assert/strict';
import { test } from 'node:test';

import { observe, SANDBOX_PROJECT } from './support/reference.mjs';
import { agentFile, FULL_SHOP } from './support/shop.mjs';
import { INSPECTOR, LIST, MESSAGE, start } from './support/window.mjs';

test('a hidden AGENTS.md is explained, and loads after its fix', async (t) => {
  const files = { 'CLAUDE.local.md': 'Mine. CW_LOCAL \n', 'AGENTS.md': 'Ours. CW_AGENTS \n' };
  const { machine, window } = await start(t, files);
  await window.view('Instructions');
  await window.sees('Claude never sees this file.', INSPECTOR);
  await window.sees('CLAUDE.local.md', INSPECTOR);
  await window.apply('');
  await window.sees('Claude gets this file at launch.', INSPECTOR);
  const { instructions } = observe(machine, [...Object.keys(files), 'CLAUDE.md', '~/.claude/settings.json']);
  assert.ok(instructions.includes(`${SANDBOX_PROJECT}/AGENTS.md`));
});

test('another instructionFiles shows what appears before anything is written, and a new file shows by itself', async (t) => {
  const { machine, window } = await start(t, FULL_SHOP);
  const before = machine.read('~/.claude/settings.json');
  await window.view('Instructions');
  await window.choose('instructionFiles', 'claude-md-and-agents-md');
  await window.sees('AGENTS.md', `${INSPECTOR} .effects`);
  assert.equal(machine.read('~/.claude/settings.json'), before);
  machine.write({ 'web/admin/CLAUDE.md': 'Admins only.\n' });
  await window.sees('web/admin/CLAUDE.md', LIST);

  await window.click('Clean launch');
  await window.click('Copy', INSPECTOR);
  await window.sees('Copied', MESSAGE);
});

test('a new subagent is one that Claude Code lists', async (t) => {
  const { machine, window } = await start(t, {});
  await window.view('Agents & skills');
  await window.click('New subagent');
  await window.choose('Scope', 'Project');
  await window.fill('Name', 'auditor');
  await window.fill('Description', 'Audits: reads only');
  await window.click('Read-only');
  await window.choose('Colour', 'blue');
  await window.fill('Prompt', 'Report what you find.');
  await window.apply('Report what you find.');
  await window.sees('Audits: reads only', LIST);
  const file = '.claude/agents/auditor.md';
  assert.equal(observe(machine, [file]).agents.auditor, `${SANDBOX_PROJECT}/${file}`);
});

test('a subagent is edited without touching its other lines, then moved and deleted', async (t) => {
  const text = agentFile('tester', 'Runs tests', '# Kept as it is\nmaxTurns:   4\n');
  const { machine, window } = await start(t, { '.claude/agents/tester.md': text });
  await window.view('Agents & skills');
  await window.click('Edit', INSPECTOR);
  await window.fill('Description', 'Runs all tests');
  await window.apply('Runs all tests');
  const edited = text.replace('Runs tests', 'Runs all tests');
  assert.equal(machine.read('.claude/agents/tester.md'), edited);

  await window.click('Move', INSPECTOR);
  await window.apply('~/.claude/agents/tester.md');
  assert.deepEqual(
    [machine.read('.claude/agents/tester.md'), machine.read('~/.claude/agents/tester.md')],
    [null, edited],
  );
  await window.click('User', LIST);
  await window.click('Delete', INSPECTOR);
  await window.apply('deleted');
  assert.equal(machine.read('~/.claude/agents/tester.md'), null);
});
