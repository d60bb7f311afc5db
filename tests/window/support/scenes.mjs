// A walk through every view and state. The gallery photographs each stop, and the accessibility test checks it.
import { agentFile, DRAFT, FLEET, FULL_SHOP, hook, SHOP } from './shop.mjs';
import { INSPECTOR, KEYS, LIST, MESSAGE } from './window.mjs';

export const manyRules = (amount) => Array.from({ length: amount }, (_, index) => `Bash(tool-${index} run *)`);

const LONG = '고객사/결제-시스템-이전/packages/payment-gateway-integration/src/infrastructure';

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
      await window.fill('Value', 'sonnet', INSPECTOR);
      await window.sees(/would not apply|Apply/, `${INSPECTOR} [aria-label=Editor]`);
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
  instructions: {
    files: FULL_SHOP,
    async visit(window, stop) {
      await window.view('Instructions');
      await window.click('AGENTS.md', LIST);
      await window.sees('never sees this file', INSPECTOR);
      await stop('instructions');
      await window.choose('instructionFiles', 'claude-md-and-agents-md');
      await window.sees('Apply', INSPECTOR);
      await stop('instructions-mode');
      await window.click('What attaches?');
      await window.fill('File', 'web/cart.ts', INSPECTOR);
      await window.sees('web/CLAUDE.md', INSPECTOR);
      await stop('instructions-touch');
      await window.click('Beside Codex');
      await window.click('Clean launch');
      await window.sees('mktemp', INSPECTOR);
      await stop('instructions-codex');
    },
  },
  permissions: {
    files: FULL_SHOP,
    async visit(window, stop) {
      await window.view('Permissions');
      await window.sees('does nothing', INSPECTOR);
      await stop('permissions');
      await window.fill('Command, path or URL', 'npm test && git push origin');
      await window.sees('git push origin', INSPECTOR);
      await stop('permissions-tester');
      await window.click('New rule');
      await window.fill('Rule: tool', 'Bash');
      await window.fill('Rule: pattern', 'make *');
      await window.sees('Bash(make *)', INSPECTOR);
      await stop('permissions-new');
      await window.click('Stage', INSPECTOR);
      await window.view('Staged edits');
      await window.sees('Apply', INSPECTOR);
      await stop('staged');
    },
  },
  items: {
    files: FULL_SHOP,
    async visit(window, stop) {
      await window.view('Agents & skills');
      await window.click('Reviews a change', LIST);
      await window.sees('Delete', INSPECTOR);
      await stop('agents');
      await window.click('New subagent');
      await window.click('Read-only');
      await stop('agents-new');
      await window.view('Hooks & MCP');
      await window.sees('Edit the', INSPECTOR);
      await stop('hooks');
      await window.click('MCP servers');
      await window.click('New hook');
      await window.sees('Handler', INSPECTOR);
      await stop('hooks-new');
      await window.view('Credentials');
      await window.sees('keychain', INSPECTOR);
      await stop('credentials');
      await window.view('Settings');
      await window.click('Edit the sandbox');
      await window.sees('enabled', INSPECTOR);
      await stop('sandbox');
      await window.click('Edit variables');
      await window.sees('ANTHROPIC_API_KEY', INSPECTOR);
      await stop('variables');
    },
  },
  frame: {
    files: SHOP,
    async visit(window, stop) {
      await window.view('Verify & compare');
      await window.sees('Show every view', LIST);
      await window.click('Verify', INSPECTOR);
      await window.sees('PRECEDENT_MANAGED_DIR', INSPECTOR);
      await window.click('Variables', 'header');
      await window.fill('Set a variable', `ANTHROPIC_MODEL=opus${KEYS.enter}`);
      await window.sees('ANTHROPIC_MODEL', '[role=dialog]');
      await stop('releases');
      await window.press(KEYS.escape);
      await window.press(KEYS.control, 'k');
      await window.fill('Name of an action', 'memory');
      await window.sees('autoMemoryEnabled', 'dialog');
      await stop('palette');
    },
  },
  policy: {
    files: FLEET,
    options: { args: ['--draft', DRAFT.slice(2)] },
    async visit(window, stop) {
      await window.click('Projects and options');
      await window.fill('Every project', `~/code${KEYS.enter}`);
      await window.sees('3 of 3', LIST);
      await stop('policy-options');
      await window.click('2 deny rules', LIST);
      await window.click('Add 2 rules');
      await window.sees('Apply', INSPECTOR);
      await stop('policy');
      await window.click('Text', LIST);
      await window.sees('denny', '.cm-content');
      await window.click('Export');
      await stop('policy-text');
      await window.press(KEYS.escape);
      await window.click('Changes', LIST);
      await window.click('Projects and options');
      await window.click('Close the draft');
      await window.sees('Open a draft');
      await stop('policy-empty');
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
      for (const [state, title, text] of [
        ['no-rules', 'Permissions', 'No permission rules'],
        ['no-instructions', 'Instructions', 'No '],
        ['no-agents', 'Agents & skills', 'New subagent'],
        ['no-hooks', 'Hooks & MCP', 'No hooks'],
        ['no-credentials', 'Credentials', 'No '],
      ]) {
        await window.view(title);
        await window.sees(text, LIST);
        await stop(state);
      }
      machine.write({ '~/code': null });
      await window.sees('no such folder');
      await stop('missing-folder');
    },
  },
  long: {
    files: Object.fromEntries(
      Object.entries({
        '.git/HEAD': 'ref: refs/heads/main\n',
        '.claude/settings.json': {
          language: '한국어로 간결하게, 그러나 근거는 빠짐없이 대답해 주세요',
          env: { A_VERY_LONG_VARIABLE_NAME_FOR_THE_PAYMENT_GATEWAY_STAGING_REGION: `/opt/${LONG}` },
          permissions: { deny: [`Write(./${LONG}/**)`] },
          hooks: { Stop: [hook(`./${LONG}/끝난 뒤.sh`)] },
        },
        '.claude/settings.local.json': { permissions: { allow: manyRules(10_000) } },
        'CLAUDE.md': `@./${LONG}/규칙.md\n`,
        [`${LONG}/규칙.md`]: '금액은 정수로 다룬다.\n',
        [`${LONG}/AGENTS.md`]: '금액은 정수로 다룬다.\n',
        [`.claude/agents/${LONG}/검토.md`]: agentFile(
          'payment-gateway-migration-reviewer',
          '결제 변경을 꼼꼼히 검토한다',
        ),
      }).map(([name, content]) => [`~/${LONG}/${name}`, content]),
    ),
    options: { folder: LONG },
    async visit(window, stop) {
      for (const [title, row] of [
        ['Settings', 'A_VERY_LONG'],
        ['Problems', 'Write('],
        ['Permissions', 'Write('],
        ['Instructions', '규칙.md'],
        ['Agents & skills', 'payment-gateway'],
        ['Hooks & MCP', '끝난'],
      ]) {
        await window.view(title);
        await window.click(row, LIST);
        await window.sees(row, INSPECTOR);
        await stop(`long-${title.split(' ')[0].toLowerCase()}`);
      }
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
