import assert from 'node:assert/strict';
import { test } from 'node:test';

import { answerDialog } from './support/desktop.mjs';
import { json } from './support/machine.mjs';
import { manyRules } from './support/scenes.mjs';
import { DRAFT, FLEET, SECRET, SHOP } from './support/shop.mjs';
import { INSPECTOR, KEYS, LIST, MESSAGE, start, Window } from './support/window.mjs';

test('a draft is opened, previewed across projects, mended and exported', async (t) => {
  const { machine, window } = await start(t, FLEET);
  await window.view('Policy preview');
  await window.click('Open a draft');
  await answerDialog(machine.path(DRAFT));
  await window.sees('denny', LIST);
  await window.apply('"deny"');
  await window.lacks('denny', LIST);

  await window.click('Projects and options');
  await window.fill('Every project', `~/code${KEYS.enter}`);
  await window.sees('3 of 3', LIST);
  await window.click('2 deny rules', LIST);
  await window.sees('infra/.claude/settings.json:4', INSPECTOR);
  await window.click('Add 2 rules');
  await window.sees('will now also hold', INSPECTOR);
  await window.apply('terraform');
  await window.sees('The draft passes', LIST);
  assert.equal(machine.read(DRAFT), json(FLEET[DRAFT]));

  await window.click('Export');
  await window.click('managed-settings.json', '[role=dialog]');
  await answerDialog(machine.path('~/exported.json'));
  await window.sees('Saved ~/exported.json', MESSAGE);
  const { deny } = machine.readJson('~/exported.json').permissions;
  assert.ok(deny.includes('Bash(terraform apply *)') && deny.includes('Bash(curl *)'));

  await window.click('Save', LIST);
  await window.click('Save it');
  await window.sees('Applied: edited', MESSAGE);
  assert.deepEqual(machine.readJson(DRAFT), machine.readJson('~/exported.json'));
  await window.lacks('edited', `${LIST} .toolbar`);
});

test('a draft starts from nothing with the ordinary editors, and one that stops every launch is not exported', async (t) => {
  const { window } = await start(t, {});
  await window.view('Policy preview');
  await window.click('Start from nothing');
  await window.fill('Key, or words', 'cleanupPeriodDays');
  await window.click('cleanupPeriodDays', INSPECTOR);
  await window.fill('Value', '7');
  await window.apply('cleanupPeriodDays');
  await window.sees('cleanupPeriodDays', LIST);
  await window.click('Text', LIST);
  await window.sees('"cleanupPeriodDays": 7', '.cm-content');
  await window.click('Undo the edit');
  await window.lacks('cleanupPeriodDays', '.cm-content');

  await window.click('Changes', LIST);
  await window.click('Projects and options');
  await window.click('Close the draft');
  await window.fill('Pasted policy', '{ /* soon */ }');
  await window.click('Preview it');
  await window.click('Export');
  await window.click('Windows .reg');
  await window.sees('would stop every launch', MESSAGE);
});

test('a snapshot is saved without its secrets, and opens read-only', async (t) => {
  const { machine, window } = await start(t, SHOP);
  await window.press(KEYS.control, 'k');
  await window.fill('Name of an action', `save a snapshot${KEYS.enter}`);
  await answerDialog(machine.path('~/shop.json'));
  await window.sees('Saved', MESSAGE);
  await window.close();
  assert.ok(!machine.read('~/shop.json').includes(SECRET));

  machine.write({ '.claude': null });
  const again = await Window.open(machine, { args: ['--snapshot', machine.path('~/shop.json')] });
  try {
    await again.sees('snapshot, read-only', 'header');
    await again.sees('Your value is ignored', INSPECTOR);
    await again.sees('in a snapshot', INSPECTOR);
    const file = machine.path('~/.claude/settings.json');
    assert.equal((await again.invoke('open_in_editor', { file, line: 1 })).failure.code, 'read-only');
  } finally {
    await again.close();
  }
});

test('a draft is held to expectations and an older policy, and its report is exported in each form', async (t) => {
  const { machine, window } = await start(
    t,
    {
      '~/draft.json': { model: 'sonnet', env: { MY_TOKEN: SECRET } },
      '~/older.json': { permissions: { deny: ['Bash(curl *)'] } },
      '~/expect.json': { format: 1, expect: [{ key: 'model', is: 'haiku' }] },
    },
    { args: ['--draft', 'draft.json'] },
  );
  await window.click('Projects and options');
  await window.click('Compare with an older policy');
  await answerDialog(machine.path('~/older.json'));
  await window.sees('1 protection lost', LIST);
  await window.click('Check a file of expectations');
  await answerDialog(machine.path('~/expect.json'));
  await window.sees('haiku', LIST);

  for (const [form, name] of Object.entries({ 'Web page': 'r.html', Markdown: 'r.md', JSON: 'r.json' })) {
    await window.click('Export');
    await window.click(form, '[role=dialog]');
    await answerDialog(machine.path(`~/${name}`));
    await window.sees(`Saved ~/${name}`, MESSAGE);
    const report = machine.read(`~/${name}`);
    assert.ok(report.includes('curl') && report.includes('haiku') && !report.includes(SECRET), report);
  }
  await window.click('Forget ~/expect.json');
  await window.lacks('haiku', LIST);
});

test('a preview of many projects shows its progress and can be cancelled', async (t) => {
  const project = (index) => [`~/many/${index}/.claude/settings.json`, { permissions: { deny: manyRules(300) } }];
  const many = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => project(index)));
  const { window } = await start(t, { ...FLEET, ...many }, { args: ['--draft', DRAFT.slice(2)] });
  await window.click('Projects and options');
  await window.fill('Every project', `~/many${KEYS.enter}`);
  await window.sees(/\d+ of 2,?000 projects/, LIST);
  await window.click('Cancel', LIST);
  await window.sees('cancelled', LIST);
});
