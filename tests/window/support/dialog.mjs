import { execFileSync } from 'node:child_process';

import { eventually } from './webdriver.mjs';

const xdotool = (...args) => execFileSync('xdotool', args, { encoding: 'utf8' }).trim();
const findDialog = () => xdotool('search', '--onlyvisible', '--name', '^(Open|Save|Select) ');

/** Types a path into the system's file dialog, which WebDriver cannot reach. */
export async function answerDialog(path) {
  const dialog = await eventually(findDialog);
  xdotool('windowfocus', '--sync', dialog, 'key', 'ctrl+l', 'ctrl+a', 'type', path);
  // The dialog ignores Enter until it has looked at the path.
  await eventually(() => {
    try {
      findDialog();
    } catch {
      return;
    }
    xdotool('key', 'Return', 'sleep', '0.5');
    throw new Error('the dialog is still open');
  });
}
