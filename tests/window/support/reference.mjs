import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { PROJECT } from './machine.mjs';
import { REPOSITORY, TARGET } from './webdriver.mjs';

const REFERENCE = path.join(REPOSITORY, 'tests/reference/reference');
export const SANDBOX_PROJECT = `/home/user/${PROJECT}`;

const inSandbox = (name) =>
  name.startsWith('~/')
    ? name.replace('~', '/home/user')
    : name.startsWith('managed/')
      ? name.replace('managed', '/etc/claude-code')
      : `${SANDBOX_PROJECT}/${name}`;

/** The facts that the real Claude Code gives, in the sandbox of `tests/reference`, for these files as they are now. */
export function observe(machine, names, more = {}) {
  const present = names.filter((name) => machine.read(name) !== null);
  const files = Object.fromEntries(present.map((name) => [inSandbox(name), machine.read(name)]));
  machine.write({ '/case.json': { window: { files, cwd: SANDBOX_PROJECT, ...more } } });
  return JSON.parse(execFileSync(REFERENCE, ['observe', machine.path('/case.json')], { encoding: 'utf8' }));
}

/**
 * Runs a script of `tests/window/sandboxed/` on the sandbox's machine, which has its own display and its own processes,
 * the real Claude Code as `claude`, and the window. It throws if the script fails.
 */
export function runInSandbox(machine, script, files) {
  const ours = ['support/machine.mjs', 'support/webdriver.mjs', 'support/window.mjs', `sandboxed/${script}`];
  const copies = ours.map((name) => [
    `/mnt/window/${name}`,
    fs.readFileSync(path.join(REPOSITORY, 'tests/window', name), 'utf8'),
  ]);
  const fonts = {
    '/etc/fonts/fonts.conf':
      '<fontconfig><dir>/usr/share/fonts/truetype</dir><cachedir>/tmp/fonts</cachedir></fontconfig>',
  };
  machine.write({ '/case.json': { window: { files: { ...Object.fromEntries(copies), ...fonts, ...files } } } });
  const command = `xvfb-run -a -s '-screen 0 1600x1000x24' node /mnt/window/sandboxed/${script}`;
  const program = path.join(TARGET, 'debug/precedent-desktop');
  return execFileSync(REFERENCE, ['run', machine.path('/case.json'), 'window', command, '--program', program], {
    encoding: 'utf8',
  });
}

/** The sandbox has only this machine's `/usr`, so a Node.js from a version manager is not in it. */
export const SANDBOX_LACKS_NODE = !fs.existsSync('/usr/bin/node') && 'needs /usr/bin/node';
