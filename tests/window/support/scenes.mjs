// A walk through every view and state. The gallery photographs each stop, and the accessibility test checks it.
import { SHOP } from './shop.mjs';
import { INSPECTOR, KEYS, LIST, MESSAGE } from './window.mjs';

export const manyRules = (amount) => Array.from({ length: amount }, (_, index) => `Bash(tool-${index} run *)`);

export const SCENES = {
  story: {
    files: SHOP,
    async visit(window, stop) {
      await window.view('History');
      await window.sees('written nothing yet');
      await stop('history-empty');
      await window.view('Settings');
      await window.click('instructionFiles', LIST);
      await window.sees('Apply', INSPECTOR);
      await stop('story');
      await window.click('Apply', INSPECTOR);
      await window.sees('Undo', MESSAGE);
      await window.click('Review', INSPECTOR);
      await window.sees('Apply', INSPECTOR);
      await stop('story-applied');
      await window.click('Dismiss', MESSAGE);
      await window.view('History');
      await window.sees('Undo', `${INSPECTOR} button`);
      await stop('history');
    },
  },
  settings: {
    files: SHOP,
    options: { args: ['--', '--model', 'opus'] },
    async visit(window, stop) {
      await window.click('model', LIST);
      await window.click('Choose another value');
      await window.fill('Value', 'sonnet');
      await window.sees('would not apply', `${INSPECTOR} [role=status]`);
      await stop('editor');
      await window.view('Problems');
      await window.sees('Apply', INSPECTOR);
      await stop('problems');
      await window.click('Project', 'nav');
      await window.sees('This file loads');
      await window.click('Folder', 'header');
      await stop('source');
      await window.press(KEYS.escape);
      await window.view('Settings');
      await window.fill('Search', 'no such thing');
      await window.click('Release', 'header');
      await stop('no-match');
    },
  },
  empty: {
    files: { '~/.claude.json': null },
    async visit(window, stop, machine) {
      await window.sees('runs on its defaults');
      await stop('empty');
      await window.click('Browse all keys');
      await window.sees('Not set', INSPECTOR);
      await window.click('Trust', 'header');
      await stop('all-keys');
      await window.view('Problems');
      await window.sees('No problems');
      await stop('no-problems');
      machine.write({ '~/code': null });
      await window.sees('no such folder');
      await stop('missing-folder');
    },
  },
  broken: {
    files: {
      'managed/managed-settings.json': '{\n  // Rolled out in March\n  "model": "sonnet"\n}\n',
      '.claude/settings.json': '{\n  "permissions": {\n    "deny": ["Read(./.env)", "Read(./비밀 문서/**)"],\n  }\n}\n',
      '.claude/settings.local.json': { permissions: { allow: manyRules(10_000) } },
      '/data/history/1.json': '{"format": 99}',
    },
    async visit(window, stop) {
      await window.click('permissions.allow', LIST);
      await window.sees('tool-0', INSPECTOR);
      await stop('refused');
      await window.view('Problems');
      await window.click('.claude/settings.json', LIST);
      await window.sees('Apply', INSPECTOR);
      await stop('broken-file');
      await window.view('History');
      await window.sees('cannot be shown');
      await stop('error');
    },
  },
};
