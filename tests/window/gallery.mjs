// Takes screenshots of every view and state, for a person to look at:
//   xvfb-run -a -s '-screen 0 1600x1000x24' node tests/window/gallery.mjs FOLDER [light|dark] [1280x800] [SCENE...]
import fs from 'node:fs';
import path from 'node:path';

import { Machine } from './support/machine.mjs';
import { SCENES } from './support/scenes.mjs';
import { Window } from './support/window.mjs';

const [folder, theme = 'light', size = '1280x800', ...only] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number);
fs.mkdirSync(folder, { recursive: true });

for (const [name, { files, options, visit }] of Object.entries(SCENES)) {
  if (only.length > 0 && !only.includes(name)) continue;
  const machine = new Machine({ ...files, '/data/window.json': { window: { width, height, maximized: false } } });
  const window = await Window.open(machine, { ...options, env: { GTK_THEME: `Adwaita:${theme}` } });
  try {
    await visit(window, (state) => window.screenshot(path.join(folder, `${state}-${theme}-${size}.png`)), machine);
  } finally {
    await window.close();
    machine.remove();
  }
}
