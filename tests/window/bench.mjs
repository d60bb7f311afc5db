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
const LOCAL = '.claude/settings.local.json';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const numbered = (amount, entry) => Object.fromEntries(Array.from({ length: amount }, (_, index) => entry(index)));

/** Four settings files, 12 subagents and 2,000 source files. */
const machineWith = (rules) =>
  new Machine({
    ...SHOP,
    [LOCAL]: { permissions: { allow: manyRules(rules) } },
    ...numbered(12, (index) => [`.claude/agents/agent-${index}.md`, agentFile(`agent-${index}`, 'Helps')]),
    ...numbered(2000, (index) => [`src/part-${index % 100}/file-${index}.ts`, '']),
  });

/** Proportional set size of a process and those below it, in MiB. */
function memoryOf(pid) {
  const read = (name) => fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  const children = fs
    .readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => read(`task/${task}/children`).match(/\d+/g) ?? []);
  return children.reduce((sum, child) => sum + memoryOf(child), /^Pss:\s+(\d+)/m.exec(read('smaps_rollup'))[1] / 1024);
}

/** The wrapper notes when the process starts, so that the driver's own start is not counted. */
async function measureStart(machine, program) {
  const wrapper = machine.path('/wrapper');
  machine.write({ '/wrapper': `#!/bin/sh\necho $$ $(date +%s%3N) > "$HOME/started"\nexec "${program}" "$@"\n` });
  fs.chmodSync(wrapper, 0o755);
  const window = await Window.open(machine, { binary: wrapper, ready: null });
  try {
    // Asking sooner would take time from the start that is being measured.
    await sleep(3000);
    const shown = await eventually(() =>
      window.run(() => performance.timeOrigin + performance.getEntriesByName('rows')[0].startTime),
    );
    const [pid, started] = machine.read('~/started').split(' ').map(Number);
    return { time: shown - started, memory: memoryOf(pid) };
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

async function inWindow(machine, work) {
  const window = await Window.open(machine, { binary: PRECEDENT });
  return work(window).finally(() => window.close());
}

const [usual, large] = [machineWith(200), machineWith(10_000)];
try {
  const starts = { [EMPTY]: [], [PRECEDENT]: [] };
  // In turns, so that both meet the same load. The first round only warms the caches.
  for (let run = 0; run <= RUNS; run++) {
    for (const program of [EMPTY, PRECEDENT]) starts[program].push(await measureStart(usual, program));
  }
  const beside = (name, unit) => {
    const [own, empty] = [PRECEDENT, EMPTY].map((program) => median(starts[program].slice(1).map((one) => one[name])));
    return `${own.toFixed(0)} ${unit}, against ${empty.toFixed(0)}: ${(own / empty).toFixed(2)} times`;
  };
  const spread = (times) => `${median(times).toFixed(0)} ms, at worst ${Math.max(...times).toFixed(0)}`;
  const keystrokes = await inWindow(large, async (window) => {
    await window.view('Permissions');
    await window.sees('tool-0', LIST);
    await sleep(3000);
    return window.run(timeKeystrokes);
  });
  const rows = [
    ['Start to the first rows', beside('time', 'ms'), '1.2 times'],
    ['Memory', beside('memory', 'MiB'), '1.2 times'],
    ['A keystroke in search, 10,000 rules', spread(keystrokes), '16 ms'],
    ['A save to the screen, 200 rules', spread(await inWindow(usual, (window) => timeSaves(usual, window))), '150 ms'],
    [
      'A save to the screen, 10,000 rules',
      spread(await inWindow(large, (window) => timeSaves(large, window))),
      '150 ms',
    ],
  ];
  for (const row of [['Work', 'Median', 'Goal'], ['---', '---', '---'], ...rows]) console.log(`| ${row.join(' | ')} |`);
} finally {
  usual.remove();
  large.remove();
}
