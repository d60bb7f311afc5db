import { test } from 'node:test';

import { Machine } from './support/machine.mjs';
import { runInSandbox, SANDBOX_LACKS_NODE } from './support/reference.mjs';

test('Verify agrees with the real Claude Code, and a running one is inspected', { skip: SANDBOX_LACKS_NODE }, (t) => {
  const machine = new Machine();
  t.after(() => machine.remove());
  runInSandbox(machine, 'real-launch.mjs', {
    '/srv/repo/.claude/settings.json': { permissions: { deny: ['WebFetch'] } },
    '/srv/policy.json': {},
    '/etc/claude-code/managed-settings.json': { $symlink: '/srv/policy.json' },
    '/srv/other/.claude/settings.json': { language: 'korean' },
  });
});
