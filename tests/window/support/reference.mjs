import { execFileSync } from 'node:child_process';
import path from 'node:path';

import { PROJECT } from './machine.mjs';
import { REPOSITORY } from './webdriver.mjs';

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
  const reference = path.join(REPOSITORY, 'tests/reference/reference');
  return JSON.parse(execFileSync(reference, ['observe', machine.path('/case.json')], { encoding: 'utf8' }));
}
