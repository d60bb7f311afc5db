// The window as a user meets it: things are found by what they say.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { Machine } from './machine.mjs';
import { eventually, REPOSITORY, startSession } from './webdriver.mjs';

export const KEYS = {
  tab: '\uE004',
  enter: '\uE007',
  shift: '\uE008',
  control: '\uE009',
  escape: '\uE00C',
  end: '\uE010',
  up: '\uE013',
  right: '\uE014',
  down: '\uE015',
  backspace: '\uE003',
};
export const INSPECTOR = '#inspector';
export const LIST = 'main .list';
export const MESSAGE = 'main > [role=status]';

const CLICKABLE = 'button:enabled, label, [role=row][aria-selected], [role=option]';
const FIELDS = 'input, select, textarea, [role=textbox]';
const idOf = (element) => Object.values(element)[0];

/** Runs in the page. An exact name beats a start, and a start beats a part. */
function findByName(selector, name, within) {
  const nameOf = (element) =>
    (element.getAttribute('aria-label') ?? (element.labels?.[0] ?? element).innerText).replace(/\s+/g, ' ').trim();
  const all = [...document.querySelectorAll(`${within} :is(${selector})`)];
  const tests = [(own) => own === name, (own) => own.startsWith(name), (own) => own.includes(name)];
  const found = tests.map((matches) => all.find((element) => matches(nameOf(element)))).find(Boolean);
  found?.scrollIntoView({ block: found.matches('[role=row]') ? 'nearest' : 'center' });
  return found ?? null;
}

export class Window {
  /** Opens `machine`'s project. `folder: null` names no folder. */
  static async open(machine, { args = [], folder = machine.project, env = {}, binary, ready = 'nav .source' } = {}) {
    const window = new Window();
    const options = { binary, args: [folder ?? [], args].flat(), cwd: machine.home };
    const { send, stop } = await startSession({ ...options, env: { ...machine.environment(), ...env } });
    Object.assign(window, { send, close: stop });
    if (ready === null) return window;
    await window.sees('', ready).catch(async (error) => {
      await stop();
      throw error;
    });
    return window;
  }

  /** Runs a function in the page. It may be async. */
  run(action, ...args) {
    return this.send('POST', '/execute/sync', { script: `return (${action})(...arguments)`, args });
  }

  /** The text of everything that `within` selects, with single spaces. */
  async text(within = 'body') {
    const texts = await this.run(
      (within) => [...document.querySelectorAll(within)].map((one) => one.innerText),
      within,
    );
    assert.notEqual(texts.length, 0, `nothing is ${within}`);
    return texts.join(' ').replace(/\s+/g, ' ').trim();
  }

  sees(wanted, within = 'body') {
    return eventually(async () => {
      const text = await this.text(within);
      assert.ok(wanted.test?.(text) ?? text.includes(wanted), `${within} lacks "${wanted}": ${text}`);
    });
  }

  lacks(unwanted, within = 'body') {
    return eventually(async () => {
      const text = await this.text(within);
      assert.ok(!text.includes(unwanted), `${within} still has "${unwanted}": ${text}`);
    });
  }

  async #find(selector, name, within) {
    const element = await this.run(findByName, selector, name, within);
    assert.ok(element, `${within} has no control "${name}": ${await this.text(within)}`);
    return idOf(element);
  }

  click(name, within = 'body') {
    return eventually(async () => this.send('POST', `/element/${await this.#find(CLICKABLE, name, within)}/click`, {}));
  }

  /** Replaces the text of the field with this label. */
  async fill(label, text, within = 'body') {
    const field = await eventually(async () => {
      const found = await this.#find(FIELDS, label, within);
      await this.send('POST', `/element/${found}/click`, {});
      return found;
    });
    await this.press(KEYS.control, 'a');
    await this.press(KEYS.backspace);
    if (text) await this.send('POST', `/element/${field}/value`, { text });
  }

  choose(label, option, within = 'body') {
    return eventually(async () => {
      const query = { using: 'xpath', value: `.//option[starts-with(normalize-space(), "${option}")]` };
      const found = await this.send('POST', `/element/${await this.#find('select', label, within)}/element`, query);
      await this.send('POST', `/element/${idOf(found)}/click`, {});
    });
  }

  /** Holds the keys down together. */
  press(...keys) {
    const down = keys.map((value) => ({ type: 'keyDown', value }));
    const up = keys.toReversed().map((value) => ({ type: 'keyUp', value }));
    return this.send('POST', '/actions', { actions: [{ type: 'key', id: 'keys', actions: [...down, ...up] }] });
  }

  /** Applies the plan that shows, once its diff has `expected`, and waits until it is written. */
  async apply(expected) {
    await this.sees(expected, `${INSPECTOR} .diff`);
    await this.click('Apply', INSPECTOR);
    await this.sees('Applied', MESSAGE);
    await this.click('Dismiss', MESSAGE);
  }

  async view(title) {
    await this.click(title, 'nav');
    await this.sees('', `main[aria-label="${title}"] ${INSPECTOR}`);
  }

  /** Calls a command as the page's own code would. */
  invoke(command, args) {
    const call = (command, args) => window.__TAURI_INTERNALS__.invoke(command, args).catch((failure) => ({ failure }));
    return this.run(call, command, args);
  }

  /** Fails on anything that the accessibility checker axe finds. */
  async isAccessible() {
    const script = fs.readFileSync(path.join(REPOSITORY, 'ui/node_modules/axe-core/axe.min.js'), 'utf8');
    await this.send('POST', '/execute/sync', { script: `if (!window.axe) { ${script} }`, args: [] });
    const violations = await this.run(async () => {
      const { violations } = await window.axe.run({ preload: false });
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    });
    assert.deepEqual(violations, []);
  }

  /** Fails if a view's or a column's title is cut short. */
  async showsWholeTitles() {
    const cut = await this.run(() =>
      [...document.querySelectorAll('nav .view .clip, nav h2, [role=columnheader]')]
        .filter((title) => title.scrollWidth > title.clientWidth)
        .map((title) => title.innerText),
    );
    assert.deepEqual(cut, []);
  }

  async screenshot(file) {
    // The driver returns the frame before the last one unless it is given time.
    await sleep(500);
    // It then waits for a new frame, which a still page never paints. The body hides this colour.
    await this.run(() => {
      const timing = { duration: 1000, iterations: Infinity };
      window.repainting = document.documentElement.animate({ backgroundColor: ['black', 'white'] }, timing);
    });
    fs.writeFileSync(file, await this.send('GET', '/screenshot'), 'base64');
    await this.run(() => window.repainting.cancel());
  }
}

/** Opens a window on a new machine with these files. Both are gone when the test ends. */
export async function start(test, files, options) {
  const machine = files instanceof Machine ? files : new Machine(files);
  const opening = Window.open(machine, options);
  test.after(async () => {
    await opening.then((window) => window.close()).catch(() => {});
    machine.remove();
  });
  return { machine, window: await opening };
}
