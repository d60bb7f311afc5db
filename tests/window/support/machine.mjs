// A scratch machine: a home, a project in it, and folders for the managed settings and Precedent's own data.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const PROJECT = 'code/shop-api';
export const RELEASE = '2.1.358';

export class Machine {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'precedent-window-')));
  home = path.join(this.root, 'home');
  project = path.join(this.home, PROJECT);

  /** `files` maps names, as `path` reads them, to a text or to JSON. The project is a trusted git repository. */
  constructor(files = {}) {
    const native = `~/.local/share/claude/versions/${RELEASE}`;
    this.write({
      '.git/HEAD': 'ref: refs/heads/main\n',
      '~/.claude.json': { projects: { [this.project]: { hasTrustDialogAccepted: true } } },
      [native]: '',
      ...files,
    });
    this.link('~/.local/bin/claude', native);
  }

  /** `~/x` is in the home, `managed/x` in the managed folder, `/x` beside the home, and the rest in the project. */
  path(name) {
    if (name.startsWith('~/')) return path.join(this.home, name.slice(2));
    return path.join(/^(managed)?\//.test(name) ? this.root : this.project, name);
  }

  #newPath(name) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    return this.path(name);
  }

  /** `null` removes a file or a folder. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(this.path(name), { recursive: true, force: true });
      else fs.writeFileSync(this.#newPath(name), typeof content === 'string' ? content : json(content));
    }
  }

  link(name, target) {
    fs.symlinkSync(this.path(target), this.#newPath(name));
  }

  /** `null` if there is no such file. */
  read(name) {
    return fs.existsSync(this.path(name)) ? fs.readFileSync(this.path(name), 'utf8') : null;
  }

  readJson(name) {
    return JSON.parse(this.read(name));
  }

  /** All that a program on this machine gets. Only the display is inherited. */
  environment() {
    const { DISPLAY, XAUTHORITY } = process.env;
    return {
      DISPLAY,
      XAUTHORITY,
      PATH: `${this.home}/.local/bin:/usr/bin:/bin`,
      LANG: 'C.UTF-8',
      HOME: this.home,
      XDG_RUNTIME_DIR: this.root,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${this.root}/no-bus`,
      NO_AT_BRIDGE: '1',
      PRECEDENT_MANAGED_DIR: this.path('managed/'),
      PRECEDENT_DATA_DIR: this.path('/data'),
    };
  }

  remove() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
