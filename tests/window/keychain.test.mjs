import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { test } from 'node:test';

import { startKeychain } from './support/keychain.mjs';
import { Machine } from './support/machine.mjs';
import { SECRET } from './support/shop.mjs';
import { INSPECTOR, KEYS, MESSAGE, start } from './support/window.mjs';

const USER = '~/.claude/settings.json';
const FILES = { [USER]: { env: { ANTHROPIC_API_KEY: SECRET } } };

test('a key moves to the keychain, where it can be replaced and deleted', async (t) => {
  const machine = new Machine(FILES);
  const env = await startKeychain(t, machine);
  const { window } = await start(t, machine, { env });
  const options = { env: { ...machine.environment(), ...env }, encoding: 'utf8', stdio: 'pipe' };
  const runHelper = () => execSync(machine.readJson(USER).apiKeyHelper, options).trim();

  await window.view('Credentials');
  await window.click('Review', INSPECTOR);
  await window.apply('apiKeyHelper');
  assert.ok(!machine.read(USER).includes(SECRET));
  assert.equal(runHelper(), SECRET);

  await window.click('Secrets in the keychain');
  await window.click('Replace');
  await window.fill('New secret', `rotated${KEYS.enter}`);
  await window.sees('is replaced', MESSAGE);
  assert.equal(runHelper(), 'rotated');
  await window.click('Delete');
  await window.click('Delete it for good');
  await window.sees('There are none', INSPECTOR);
  assert.throws(runHelper);
});

test('with no keychain the move is refused, and says why', async (t) => {
  const { window } = await start(t, FILES);
  await window.click('Review', INSPECTOR);
  await window.sees('no usable system keychain', INSPECTOR);
});
