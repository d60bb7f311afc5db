import fs from 'node:fs';
import { test } from 'node:test';

import { Machine } from './support/machine.mjs';
import { INSPECTOR, LIST, start } from './support/window.mjs';

test('a save shows by itself, in place or by a rename, and the selection stays', async (t) => {
  const { machine, window } = await start(t, { '.claude/settings.json': { model: 'opus', verbose: true } });
  await window.click('verbose', LIST);
  machine.write({ '.claude/settings.json': { effortLevel: 'low', model: 'haiku', verbose: false } });
  await window.sees('"haiku"', LIST);
  await window.sees('verbose false', `${LIST} [aria-selected=true]`);
  await window.sees('.claude/settings.json:4', INSPECTOR);

  machine.write({ '.claude/next': { model: 'sonnet' } });
  fs.renameSync(machine.path('.claude/next'), machine.path('.claude/settings.json'));
  await window.sees('"sonnet"', LIST);
});

test('files show whose folders did not exist, also when a folder goes and comes back', async (t) => {
  const { machine, window } = await start(t, {});
  for (const model of ['opus', 'haiku']) {
    await window.sees('runs on its defaults');
    machine.write({ 'managed/managed-settings.d/10-model.json': { model } });
    await window.sees(`"${model}"`, LIST);
    machine.write({ 'managed/managed-settings.d/20-more.json': { verbose: true } });
    await window.sees('verbose', LIST);
    machine.write({ 'managed/': null });
  }
});

test('a file behind a link is watched where it really is', async (t) => {
  const machine = new Machine({ '~/dotfiles/claude/settings.json': { model: 'opus' } });
  machine.link('~/.claude', '~/dotfiles/claude');
  const { window } = await start(t, machine);
  await window.sees('"opus"', LIST);
  machine.write({ '~/dotfiles/claude/settings.json': { model: 'haiku' } });
  await window.sees('"haiku"', LIST);
});
