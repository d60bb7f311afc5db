import { test } from 'node:test';

import { INSPECTOR, KEYS, LIST, MESSAGE, start, Window } from './support/window.mjs';

test('flags, kind, trust and release each change the launch', async (t) => {
  const files = { '~/.claude.json': {}, 'ci files/ci.json': { model: 'haiku' } };
  const { window } = await start(t, files, { args: ['--', '--model', 'opus'] });
  await window.sees('"opus"', LIST);
  await window.fill("Claude Code's flags", `--settings "ci files${KEYS.enter}`);
  await window.sees('never closed', MESSAGE);
  await window.fill("Claude Code's flags", `--settings "ci files/ci.json"${KEYS.enter}`);
  await window.sees('ci files/ci.json:2', INSPECTOR);

  await window.click('-p', 'header');
  await window.sees('-p', 'header .chosen');
  await window.click('Not trusted', 'header');
  await window.click('Assume trusted');
  await window.sees('Trust assumed', 'header');
  await window.click('Release', 'header');
  await window.fill('Another release', `2.1.280${KEYS.enter}`);
  await window.sees('2.1.280 chosen', 'header');

  await window.fill("Claude Code's flags", `--settings missing.json${KEYS.enter}`);
  await window.sees('missing.json', 'main > [role=alert]');
  await window.click('Show the problem');
  await window.sees('launch-refused', `${LIST} [aria-selected=true]`);
});

test('another folder opens by its path, and the next start remembers both', async (t) => {
  const { machine, window } = await start(t, { '~/code/블로그/.claude/settings.json': { model: 'opus' } });
  await window.click('Folder', 'header');
  await window.fill('Or type a path', `~/nowhere${KEYS.enter}`);
  await window.sees('~/nowhere is not a folder', MESSAGE);
  await window.invoke('change_launch', { change: { folder: '../블로그' } });
  await window.close();

  const again = await Window.open(machine, { folder: null });
  try {
    await again.sees('~/code/블로그', 'header');
    await again.click('Folder', 'header');
    await again.click('~/code/shop-api', '[role=dialog]');
    await again.sees('runs on its defaults');
  } finally {
    await again.close();
  }
});

test('a variable that the window lacks can be set, and stays masked', async (t) => {
  const { window } = await start(t, { '.claude/settings.json': { model: 'opus' } });
  await window.click('Variables', 'header');
  await window.fill('Set a variable', `export ANTHROPIC_MODEL="haiku"${KEYS.enter}`);
  await window.sees('ANTHROPIC_MODEL', INSPECTOR);
  await window.fill('Set a variable', `MY_TOKEN=plantedSecret${KEYS.enter}`);
  await window.sees('MY_TOKEN=••••••••', '[role=dialog]');
  await window.click('Forget ANTHROPIC_MODEL');
  await window.lacks('ANTHROPIC_MODEL', INSPECTOR);
});

test('another release is compared, and then shown in every view', async (t) => {
  const { window } = await start(t, { 'AGENTS.md': 'Rules.\n' });
  await window.view('Verify & compare');
  await window.fill('Release', `two${KEYS.enter}`, LIST);
  await window.sees('not a release number', LIST);
  await window.click('oldest known', LIST);
  await window.sees('AGENTS.md', `${LIST} .effects`);
  await window.click('Show every view');
  await window.sees('chosen', 'header');
});

test('shortcuts change the view, and the palette goes to any key', async (t) => {
  const { window } = await start(t, {});
  await window.press(KEYS.control, '3');
  await window.sees('No permission rules');
  await window.press(KEYS.control, 'k');
  await window.fill('Name of an action', 'cleanupperiod');
  await window.sees('cleanupPeriodDays', 'dialog');
  await window.press(KEYS.enter);
  await window.sees('cleanupPeriodDays', `${LIST} [aria-selected=true]`);
});
