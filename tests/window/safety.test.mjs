import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { Machine } from './support/machine.mjs';
import { SECRET } from './support/shop.mjs';
import { eventually } from './support/webdriver.mjs';
import { INSPECTOR, KEYS, LIST, MESSAGE, start } from './support/window.mjs';

test('markup in keys, values and file names stays text', async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  const { window } = await start(t, {
    '.claude/settings.json': { [markup]: 1, language: `\`${markup}\` \u202e` },
    [`managed/managed-settings.d/${markup}.json`]: { verbose: true },
  });
  const check = async (within) => {
    await window.sees(markup, within);
    assert.equal(await window.run(() => document.querySelectorAll('img[src=x]').length), 0);
  };
  await window.click('language', LIST);
  await check(INSPECTOR);
  await window.sees('\\u202e', INSPECTOR);
  await check(LIST);
  await check('nav');
  await window.view('Problems');
  await check(INSPECTOR);
});

test('a secret stays off the page until it is revealed, and is never written as its mask', async (t) => {
  const user = { env: { ANTHROPIC_API_KEY: SECRET, DB_PASSWORD: 'plantedSecretWord' }, verbos: true };
  const flags = ['--', '--settings', '{"env":{"MY_TOKEN":"plantedSecretFlag"}}'];
  const { machine, window } = await start(t, { '~/.claude/settings.json': user }, { args: flags });
  const isClean = async () => {
    const page = () => document.body.outerHTML + [...document.querySelectorAll('input')].map((field) => field.value);
    assert.doesNotMatch(await window.run(page), /plantedSecret/);
  };
  await window.click('verbos', LIST);
  await window.sees('DB_PASSWORD', `${INSPECTOR} .diff`);
  await isClean();
  await window.click('Apply');
  await window.view('History');
  await window.sees('DB_PASSWORD', `${INSPECTOR} .diff`);
  await isClean();
  assert.deepEqual(machine.readJson('~/.claude/settings.json'), { env: user.env, verbose: true });
  for (const command of ['frame', 'problems', 'settings', 'history']) {
    assert.doesNotMatch(JSON.stringify(await window.invoke(command, { all: true })), /plantedSecret/);
  }

  await window.view('Settings');
  await window.click('env.ANTHROPIC_API_KEY', LIST);
  await window.click('Reveal');
  await window.sees(SECRET, INSPECTOR);
  await window.press(KEYS.control, 'f');
  await window.press(KEYS.down);
  await window.press(KEYS.down);
  await window.sees('env.DB_PASSWORD', `${INSPECTOR} h2`);
  await isClean();
});

test('a place opens the editor at its line, and no other file can be opened', async (t) => {
  const machine = new Machine({ '.claude/settings.json': { model: 'opus' }, '~/diary.txt': '' });
  machine.write({ '~/.local/bin/code': `#!/bin/sh\nprintf '%s\\n' "$@" > "$HOME/opened"\n` });
  fs.chmodSync(machine.path('~/.local/bin/code'), 0o755);
  const { window } = await start(t, machine);

  const other = await window.invoke('open_in_editor', { file: machine.path('~/diary.txt'), line: 1 });
  assert.equal(other.failure.code, 'not-read');
  assert.match((await window.invoke('plugin:dialog|open', { options: {} })).failure, /not allowed/);

  await window.click('.claude/settings.json:2', INSPECTOR);
  await eventually(() =>
    assert.equal(machine.read('~/opened'), `--goto\n${machine.path('.claude/settings.json')}:2\n`),
  );
});

test('a file that links out of the repository is written only after its real path is confirmed', async (t) => {
  const machine = new Machine({ '~/elsewhere.json': { verbos: true } });
  machine.link('.claude/settings.json', '~/elsewhere.json');
  const { window } = await start(t, machine);
  await window.sees(machine.path('~/elsewhere.json'), INSPECTOR);
  await window.sees('Apply', `${INSPECTOR} button:disabled`);
  await window.click('Write that file');
  await window.click('Apply');
  await window.sees('Applied', MESSAGE);
  assert.deepEqual(machine.readJson('~/elsewhere.json'), { verbose: true });
});
