// Run by scripts/bench-window. It prints a Markdown table of medians, and passes or fails nothing.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

import { Machine } from './support/machine.mjs';
import { manyRules } from './support/scenes.mjs';
import { agentFile, SHOP } from './support/shop.mjs';
import { eventually, TARGET } from './support/webdriver.mjs';
import { LIST, Window } from './support/window.mjs';

const { values: options } = parseArgs({
  options: { runs: { type: 'string', default: '9' }, profile: { type: 'string', default: 'release' } },
});
const RUNS = Number(options.runs);
const PRECEDENT = path.join(TARGET, options.profile, 'precedent-desktop');
const EMPTY = path.join(TARGET, options.profile, 'examples/empty');
/** What Precedent gives itself, in `src-tauri/src/gpu.rs`. */
const NO_GPU = { GDK_GL: 'disable', WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
const VIEWS = [
  'Problems',
  'Permissions',
  'Instructions',
  'Agents & skills',
  'Hooks & MCP',
  'Credentials',
  'Verify & compare',
  'History',
  'Settings',
];
const LOCAL = '.claude/settings.local.json';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const numbered = (amount, entry) => Object.fromEntries(Array.from({ length: amount }, (_, index) => entry(index)));

/** Four settings files, and `scale` times 12 subagents and 2,000 source files. */
const machineWith = (rules, scale) =>
  new Machine({
    ...SHOP,
    [LOCAL]: { permissions: { allow: manyRules(rules) } },
    ...numbered(12 * scale, (index) => [`.claude/agents/agent-${index}.md`, agentFile(`agent-${index}`, 'Helps')]),
    ...numbered(2000 * scale, (index) => [`src/part-${index % (100 * scale)}/file-${index}.ts`, '']),
  });

/** Proportional set size of a process and those below it, in MiB. */
function memoryOf(pid) {
  const read = (name) => fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  const children = fs
    .readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => read(`task/${task}/children`).match(/\d+/g) ?? []);
  return children.reduce((sum, child) => sum + memoryOf(child), /^Pss:\s+(\d+)/m.exec(read('smaps_rollup'))[1] / 1024);
}

/** In the page: the first frame with rows, and the first with the inspector too. A plain page has all in its first. */
function whenPainted(isPrecedent) {
  const at = (name) => performance.timeOrigin + performance.getEntriesByName(name)[0].startTime;
  const first = at('first-contentful-paint');
  return ['rows', 'sheet'].map((mark) => (isPrecedent ? Math.max(first, at(mark)) : first));
}

/** The wrapper notes when the process starts, so that the driver's own start is not counted. */
async function measureStart(machine, program, page = '', env = {}) {
  const wrapper = machine.path('/wrapper');
  machine.write({ '/page.html': `<!doctype html>${page}` });
  machine.write({ '/wrapper': `#!/bin/sh\necho $$ $(date +%s%3N) > "$HOME/started"\nexec "${program}" "$@"\n` });
  fs.chmodSync(wrapper, 0o755);
  const window = await Window.open(machine, {
    binary: wrapper,
    ready: null,
    env: { ...env, PAGE: machine.path('/page.html') },
  });
  try {
    // Asking sooner would take time from the start that is being measured.
    await sleep(3000);
    const [rows, whole] = await eventually(() => window.run(whenPainted, program === PRECEDENT));
    const [pid, started] = machine.read('~/started').split(' ').map(Number);
    return { rows: rows - started, whole: whole - started, memory: memoryOf(pid) };
  } finally {
    await window.close();
  }
}

/** In the page: from each input event until the list is laid out again. */
async function timeKeystrokes() {
  const [field, times] = [document.querySelector('#search'), []];
  for (const text of ['tool-9876 run', 'bash local 42', 'no such rule']) {
    for (let length = 0; length <= text.length; length++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const began = performance.now();
      field.value = text.slice(0, length);
      field.dispatchEvent(new Event('input', { bubbles: true }));
      // Svelte renders in a microtask.
      await Promise.resolve();
      document.body.getBoundingClientRect();
      times.push(performance.now() - began);
    }
  }
  return times;
}

/** In the page: notes the first frame in which the list holds `text`. */
function noteWhenShown(list, text) {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(list).textContent.includes(text)) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}

async function timeSaves(machine, window) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await window.run(noteWhenShown, LIST, `saved-${run}`);
    await sleep(1500);
    const saved = Date.now();
    machine.write({ '~/.claude/settings.json': { language: `saved-${run}` } });
    times.push((await window.run(() => window.shown)) - saved);
  }
  return times;
}

/** In the page: what it shows now, as HTML with no script. */
function stillPicture() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).map((rule) => rule.cssText);
  return `<style>${rules.join('')}</style>${document.body.outerHTML}`;
}

/** In the page: from the click on a view until the frame in which its list has loaded. */
async function timeView(title) {
  const began = performance.now();
  [...document.querySelectorAll('nav button')].find((button) => button.innerText.startsWith(title)).click();
  const list = `main[aria-label="${title}"] .list`;
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(`${list}:not(:has(.loading))`));
  return performance.now() - began;
}

/** Each view's first visit, in a window that has just started. */
async function timeViews(machine) {
  const times = VIEWS.map(() => []);
  for (let run = 0; run < Math.min(RUNS, 3); run++) {
    await inWindow(machine, async (window) => {
      for (const [index, title] of VIEWS.entries()) {
        await sleep(index === 0 ? 2000 : 700);
        times[index].push(await window.run(timeView, title));
      }
    });
  }
  return times.map((all) => median(all).toFixed(0));
}

function printTable(head, rows) {
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
  console.log();
}

async function inWindow(machine, work) {
  const window = await Window.open(machine, { binary: PRECEDENT });
  return work(window).finally(() => window.close());
}

const [usual, large] = [machineWith(200, 1), machineWith(10_000, 10)];
try {
  const still = await inWindow(usual, (window) => window.sees('Apply').then(() => window.run(stillPicture)));
  const windows = {
    'An empty Tauri window': [EMPTY, '<p>Empty</p>'],
    'The same without the GPU': [EMPTY, '<p>Empty</p>', NO_GPU],
    'That, showing the first screen as plain HTML': [EMPTY, still, NO_GPU],
    Precedent: [PRECEDENT],
  };
  const starts = Object.values(windows).map(() => []);
  // In turns, so that all meet the same load. The first round only warms the caches.
  for (let run = 0; run <= RUNS; run++) {
    for (const [index, window] of Object.values(windows).entries())
      starts[index].push(await measureStart(usual, ...window));
  }
  const figure = (index, name) => median(starts[index].slice(1).map((one) => one[name]));
  const beside = (index, name) => [figure(index, name).toFixed(0), (figure(index, name) / figure(0, name)).toFixed(2)];
  printTable(
    ['Window', 'First rows, ms', 'Times', 'Whole screen, ms', 'Times', 'Memory, MiB', 'Times'],
    Object.keys(windows).map((title, index) => [
      title,
      ...['rows', 'whole', 'memory'].flatMap((name) => beside(index, name)),
    ]),
  );

  const spread = (times) => `${median(times).toFixed(0)} ms, at worst ${Math.max(...times).toFixed(0)}`;
  const keystrokes = await inWindow(large, async (window) => {
    await window.view('Permissions');
    await window.sees('tool-0', LIST);
    await sleep(3000);
    return window.run(timeKeystrokes);
  });
  const rows = [
    ['A keystroke in search, 10,000 rules', spread(keystrokes), '16 ms'],
    ['A save to the screen, 200 rules', spread(await inWindow(usual, (window) => timeSaves(usual, window))), '150 ms'],
    [
      'A save to the screen, 10,000 rules',
      spread(await inWindow(large, (window) => timeSaves(large, window))),
      '150 ms',
    ],
  ];
  printTable(['Work', 'Median', 'Goal'], rows);

  const views = [await timeViews(usual), await timeViews(large)];
  printTable(
    ['View', 'usual, ms', 'large, ms'],
    VIEWS.map((title, index) => [title, ...views.map((times) => times[index])]),
  );
} finally {
  usual.remove();
  large.remove();
}
