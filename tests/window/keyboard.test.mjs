// No test here uses the pointer.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { DRAFT, FLEET, SHOP } from './support/shop.mjs';
import { INSPECTOR, KEYS, LIST, MESSAGE, start } from './support/window.mjs';

/** Presses Tab until a control whose name has `name` has the focus, which must show. */
async function tabTo(window, name) {
  const passed = [];
  while (passed.length < 80) {
    const focused = await window.run(() => {
      const control = document.activeElement;
      const isRinged = (element) => element && getComputedStyle(element).outlineStyle !== 'none';
      return {
        name: control.getAttribute('aria-label') ?? (control.labels?.[0] ?? control).innerText,
        isControl: control.matches('button, input, select, textarea'),
        shows: isRinged(control) || isRinged(control.parentElement),
      };
    });
    if (focused.isControl && focused.name.includes(name)) return assert.ok(focused.shows, `no ring on "${name}"`);
    passed.push(focused.name.slice(0, 30));
    await window.press(KEYS.tab);
  }
  assert.fail(`Tab never reaches "${name}": ${passed.join(' | ')}`);
}

async function type(window, text) {
  for (const key of text) await window.press(key);
}

async function activate(window, name) {
  await window.sees(name, 'button:enabled');
  await tabTo(window, name);
  await window.press(KEYS.enter);
}

test('an ignored setting is found and fixed', async (t) => {
  const { machine, window } = await start(t, SHOP);
  await window.press(KEYS.control, 'f');
  await window.press(KEYS.down);
  await window.press(KEYS.down);
  await window.sees('autoMemoryEnabled', `${INSPECTOR} h2`);
  await window.press(KEYS.up);
  await window.sees('Apply', INSPECTOR);
  await window.press(KEYS.enter);
  await activate(window, 'Apply');
  await window.sees('Applied', MESSAGE);
  assert.ok(machine.readJson('~/.claude/settings.json').pluginConfigs);
});

test('a key is set and taken back, and a rule is added', async (t) => {
  const { machine, window } = await start(t, {});
  await window.press(KEYS.control, 'k');
  await window.sees('', 'dialog');
  await type(window, 'cleanupperiod');
  await window.sees('cleanupPeriodDays', 'dialog');
  await window.press(KEYS.enter);
  await window.sees('cleanupPeriodDays', `${INSPECTOR} h2`);
  await activate(window, 'Choose a value');
  await window.sees('', `${INSPECTOR} input`);
  await tabTo(window, 'Value');
  await type(window, '9');
  await activate(window, 'Apply');
  await window.sees('Applied', MESSAGE);
  assert.deepEqual(machine.readJson('~/.claude/settings.json'), { cleanupPeriodDays: 9 });
  await activate(window, 'Undo');
  await window.sees('Taken back', MESSAGE);

  await window.press(KEYS.control, '3');
  await activate(window, 'New rule');
  await tabTo(window, 'Rule: tool');
  await type(window, 'WebFetch');
  await window.sees('"WebFetch"', `${INSPECTOR} .diff`);
  await activate(window, 'Apply');
  await window.sees('WebFetch', LIST);
});

test('a policy is previewed across projects and mended', async (t) => {
  const { window } = await start(t, FLEET, { args: ['--draft', DRAFT.slice(2)] });
  await activate(window, 'Apply to the draft');
  await window.lacks('denny', LIST);
  await activate(window, 'Projects and options');
  await tabTo(window, 'Every project');
  await type(window, `~/code${KEYS.enter}`);
  await window.sees('3 of 3', LIST);
  await window.press(KEYS.control, 'f');
  await type(window, `terraform${KEYS.down}${KEYS.down}${KEYS.enter}`);
  await activate(window, 'Add 2 rules');
  await activate(window, 'Apply to the draft');
  await window.sees('The draft passes', LIST);
});
