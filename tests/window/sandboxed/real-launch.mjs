// Runs only inside the reference sandbox: it starts Claude Code, and looks at every process of its user.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';

import { eventually } from '../support/webdriver.mjs';
import { INSPECTOR, LIST, Window } from '../support/window.mjs';

assert.ok(fs.existsSync('/opt/reference'), 'this is not the sandbox');
const machine = { home: process.env.HOME, project: '/srv/repo', environment: () => process.env };
const window = await Window.open(machine, { binary: '/opt/bin/precedent-desktop' });
let claude;
try {
  await window.view('Verify & compare');
  await window.click('Verify', INSPECTOR);
  await window.sees(/agrees on \d+ facts/, INSPECTOR);

  fs.writeFileSync('/srv/policy.json', '{"apiKeyHelper": "touch /srv/ran; sleep 600"}');
  await window.click('Verify again', INSPECTOR);
  await window.sees('may run touch /srv/ran', INSPECTOR);
  assert.ok(!fs.existsSync('/srv/ran'));
  await window.click('Verify anyway');
  await window.sees('', `${INSPECTOR} progress`);
  await window.click('Cancel', INSPECTOR);
  await window.sees(/^Verify$/, `${INSPECTOR} .primary`);
  fs.writeFileSync('/srv/policy.json', '{}');

  const flags = ['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'];
  const env = { ...process.env, ANTHROPIC_MODEL: 'claude-haiku-4-5', ANTHROPIC_API_KEY: 'plantedSecret' };
  claude = spawn('claude', flags, { cwd: '/srv/other', env, stdio: ['pipe', 'ignore', 'ignore'] });
  await eventually(() => fs.statSync(`${machine.home}/.claude/sessions/${claude.pid}.json`));

  await window.view('Settings');
  await window.click('Folder', 'header');
  await window.click('Inspect a running');
  await window.click('/srv/other', 'dialog');
  await window.sees(`process ${claude.pid}`, 'header');
  await window.sees('claude-haiku-4-5', LIST);
  await window.lacks('plantedSecret');
  fs.writeFileSync('/srv/other/.claude/settings.json', '{"outputStyle": "Learning"}');
  await window.sees('restart', 'main .banner');

  await window.click('Stop inspecting');
  await window.sees('/srv/repo', 'header');
} finally {
  claude?.kill('SIGKILL');
  await window.close();
}
