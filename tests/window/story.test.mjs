import assert from 'node:assert/strict';
import { test } from 'node:test';

import { json } from './support/machine.mjs';
import { observe, SANDBOX_PROJECT } from './support/reference.mjs';
import { instructionFiles } from './support/shop.mjs';
import { INSPECTOR, LIST, MESSAGE, start } from './support/window.mjs';

const USER = '~/.claude/settings.json';
const BOTH = 'claude-md-and-agents-md';
const FILES = {
  [USER]: '{\n\t"verbose": true,\n\n\t"language": "한국어"\n}',
  '.claude/settings.json': instructionFiles(BOTH),
  'CLAUDE.md': 'Notes for Claude. CW_CLAUDE \n',
  'AGENTS.md': 'Notes for every agent. CW_AGENTS \n',
};

test('one click moves an ignored instructionFiles to where it acts, and Claude Code then loads AGENTS.md', async (t) => {
  const { machine, window } = await start(t, FILES);
  const loaded = () => observe(machine, Object.keys(FILES)).instructions;
  assert.deepEqual(loaded(), [`${SANDBOX_PROJECT}/CLAUDE.md`]);

  await window.sees('Your value is ignored.', INSPECTOR);
  await window.sees('.claude/settings.json:5', INSPECTOR);
  await window.sees(BOTH, `${INSPECTOR} .struck`);
  await window.sees('cc-plugin-agents-md@builtin', `${INSPECTOR} ins`);
  await window.click('Apply');

  await window.sees(`Applied: edited ${USER}`, MESSAGE);
  await window.sees('', `${LIST} [aria-selected=true] [aria-label="User: wins"]`);
  await window.sees(/teammates/i, INSPECTOR);
  await window.sees('Remove', `${INSPECTOR} .fix`);
  const added = JSON.stringify(instructionFiles(BOTH), null, '\t').slice(1);
  assert.equal(machine.read(USER), FILES[USER].replace('\n}', `,${added}`));
  assert.equal(machine.read('.claude/settings.json'), json(instructionFiles(BOTH)));
  assert.deepEqual(loaded().sort(), [`${SANDBOX_PROJECT}/AGENTS.md`, `${SANDBOX_PROJECT}/CLAUDE.md`]);
});

test('Undo gives back the same bytes, from the message and from the history', async (t) => {
  const { machine, window } = await start(t, FILES);
  await window.click('Apply');
  await window.click('Undo', MESSAGE);
  await window.sees('Taken back', MESSAGE);
  assert.equal(machine.read(USER), FILES[USER]);

  await window.click('Review', INSPECTOR);
  await window.click('Apply');
  await window.click('Dismiss', MESSAGE);
  await window.view('History');
  await window.sees('Entry 3', INSPECTOR);
  await window.click('Undo', INSPECTOR);
  await window.sees('taken back by entry 4', INSPECTOR);
  assert.equal(machine.read(USER), FILES[USER]);
});

test('another value can be written under the older plugin id', async (t) => {
  const { machine, window } = await start(t, { ...FILES, [USER]: null });
  await window.click('Choose another value');
  await window.choose('Value', 'managed-only', INSPECTOR);
  await window.click('Use the older plugin id');
  await window.sees('"agents-md@builtin"', `${INSPECTOR} ins`);
  await window.click('Apply');
  await window.sees('Applied', MESSAGE);
  assert.deepEqual(machine.readJson(USER), instructionFiles('managed-only', 'agents-md@builtin'));
});
