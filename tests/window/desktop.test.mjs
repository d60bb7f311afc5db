import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { answerDialog, displays, drop, isOpen, MAIN_WINDOW, pressIn } from './support/desktop.mjs';
import { Machine } from './support/machine.mjs';
import { DRAFT, FLEET, FULL_SHOP } from './support/shop.mjs';
import { eventually } from './support/webdriver.mjs';
import { INSPECTOR, KEYS, LIST, MESSAGE, start } from './support/window.mjs';

const QUESTION = '^Close Precedent';
const quit = () => pressIn(MAIN_WINDOW, 'ctrl+q');
const isGone = (title) => eventually(() => assert.ok(!isOpen(title), `${title} is still open`));

async function stageRule(window) {
  await window.view('Permissions');
  await window.click('New rule');
  await window.fill('Rule: tool', 'WebFetch');
  await window.click('Stage', INSPECTOR);
  await window.sees('Staged edits', 'nav');
}

test('the page reaches the display', async (t) => {
  const { window } = await start(t, {});
  const colour = await window.run(
    () => getComputedStyle(document.querySelector('[aria-current=page]')).backgroundColor,
  );
  await eventually(async () => assert.ok(await displays(MAIN_WINDOW, colour.match(/\d+/g).map(Number))));
});

test('the folder picker opens a folder', async (t) => {
  const { machine, window } = await start(t, FLEET);
  await window.click('Folder', 'header');
  await window.click('Choose', '[role=dialog]');
  await answerDialog(machine.path('~/code/infra'));
  await window.sees('~/code/infra', 'header');
});

test('a dropped folder is opened, and a dropped file is previewed', async (t) => {
  const { machine, window } = await start(t, FLEET);
  await drop(machine, '~/code/blog', () => window.sees('Drop a folder'));
  await window.sees('~/code/blog', 'header');
  await drop(machine, DRAFT, () => window.sees('Drop a folder'));
  await window.sees('denny', LIST);
  await window.lacks('Drop a folder');
});

/** Has the window open a place in an editor that notes its arguments and variables. */
async function editorsNote(t, env) {
  const machine = new Machine({
    '~/.claude/settings.json': { env: { GDK_GL: 'gles' } },
    '/editor': '#!/bin/sh\n{ echo "$1"; env | grep -E "^(GDK_GL|WEBKIT_DISABLE)"; } > ~/draft; mv ~/draft ~/note\n',
  });
  fs.chmodSync(machine.path('/editor'), 0o755);
  const { window } = await start(t, machine, {
    env: { ...env, PRECEDENT_EDITOR: `${machine.path('/editor')} {file}:{line}` },
  });
  await window.click('~/.claude/settings.json:3', INSPECTOR);
  const [place, ...variables] = await eventually(() => machine.read('~/note').trim().split('\n'));
  assert.equal(place, `${machine.path('~/.claude/settings.json')}:3`);
  const { cascade } = await window.invoke('explain', {
    subject: (await window.invoke('settings', { all: false }))[0].subject,
    onDraft: false,
  });
  return { variables, values: cascade.map((entry) => entry.value) };
}

test("the variables that switch the window's GPU off reach neither the report nor an editor", async (t) => {
  assert.deepEqual(await editorsNote(t, {}), { variables: [], values: ['gles'] });
});

test("the user's own choice about the GPU is left as it is", async (t) => {
  const expected = { variables: ['GDK_GL=always'], values: ['gles', 'always'] };
  assert.deepEqual(await editorsNote(t, { GDK_GL: 'always' }), expected);
});

test('closing on a staged edit asks first, and can be declined', async (t) => {
  const { machine, window } = await start(t, {});
  await stageRule(window);
  await quit();
  await pressIn(QUESTION, 'Escape');
  await isGone(QUESTION);
  await window.sees('Staged edits', 'nav');

  await quit();
  await pressIn(QUESTION, 'Return');
  await isGone(MAIN_WINDOW);
  assert.equal(machine.read('.claude/settings.local.json'), null);
});

test('closing on an edited draft asks until it is exported', async (t) => {
  const { machine, window } = await start(t, FLEET, { args: ['--draft', DRAFT.slice(2)] });
  await window.apply('"deny"');
  await quit();
  await pressIn(QUESTION, 'Escape');
  await isGone(QUESTION);

  await window.click('Export');
  await window.click('managed-settings.json', '[role=dialog]');
  await answerDialog(machine.path('~/exported.json'));
  await window.sees('Saved', MESSAGE);
  await quit();
  await isGone(MAIN_WINDOW);
});

test('what is staged or typed waits while another row or folder shows', async (t) => {
  const { machine, window } = await start(t, { ...FULL_SHOP, '~/code/blog/README.md': '' });
  await stageRule(window);
  await window.view('Agents & skills');
  await window.click('Reviews a change', LIST);
  await window.click('Edit', INSPECTOR);
  await window.fill('Prompt', 'Read every line twice.');

  await window.click('Folder', 'header');
  await window.fill('Or type a path', `~/code/blog${KEYS.enter}`);
  await window.sees('~/code/blog', 'header');
  await window.lacks('Staged edits', 'nav');
  await window.click('Folder', 'header');
  await window.click('~/code/shop-api', '[role=dialog]');
  await window.sees('Staged edits', 'nav');
  await window.click('Reviews a change', LIST);
  await window.apply('Read every line twice.');
  assert.match(machine.read('.claude/agents/reviewer.md'), /Read every line twice/);
});
