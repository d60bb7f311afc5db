// What WebDriver cannot reach: the system's dialogs and menu, and other programs on the display.
import { execFileSync, execSync, spawn, spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';

import { eventually } from './webdriver.mjs';

const FILE_DIALOG = '^(Open|Save|Select) ';
export const MAIN_WINDOW = '^Precedent$';

const xdotool = (...args) => execFileSync('xdotool', args.map(String), { encoding: 'utf8' }).trim();
const search = (title) => ['search', '--onlyvisible', '--name', title];
const find = (title) => eventually(() => xdotool(...search(title)));

export const isOpen = (title) => spawnSync('xdotool', search(title)).status === 0;

/** Whether the display really shows this colour in the window. WebDriver's screenshots come from the page instead. */
export async function displays(title, [red, green, blue]) {
  const pixels = execFileSync('xwd', ['-silent', '-id', await find(title)], { maxBuffer: 64 << 20 });
  return pixels.includes(Buffer.from([blue, green, red]));
}

export async function pressIn(title, ...keys) {
  xdotool('windowfocus', '--sync', await find(title), 'key', ...keys);
}

/** Types a path into the system's file dialog. */
export async function answerDialog(path) {
  await pressIn(FILE_DIALOG, 'ctrl+l', 'ctrl+a');
  xdotool('type', path);
  // The dialog ignores Enter until it has looked at the path.
  await eventually(() => {
    if (!isOpen(FILE_DIALOG)) return;
    xdotool('key', 'Return', 'sleep', '0.5');
    throw new Error('the dialog is still open');
  });
}

/** Drags a file from another program onto the window, and drops it once `hovering` has resolved. */
export async function drop(machine, name, hovering) {
  const [source, program] = [new URL('drag-source.c', import.meta.url).pathname, machine.path('/drag-source')];
  execSync(`cc "$SOURCE" -o "$PROGRAM" $(pkg-config --cflags --libs gtk+-3.0)`, {
    env: { ...process.env, SOURCE: source, PROGRAM: program },
  });
  const other = spawn(program, [pathToFileURL(machine.path(name))], { env: machine.environment(), stdio: 'ignore' });
  try {
    xdotool('mousemove', '--window', await find('^Drag source$'), 20, 20, 'sleep', 0.3, 'mousedown', 1);
    for (const x of [1380, 1300, 900, 600, 500]) xdotool('sleep', 0.1, 'mousemove', x, 300);
    await hovering();
    xdotool('mouseup', 1, 'sleep', 1);
  } finally {
    other.kill();
  }
}
