import { test } from 'node:test';

import { SCENES } from './support/scenes.mjs';
import { start } from './support/window.mjs';

for (const theme of ['light', 'dark']) {
  for (const [name, { files, options, visit }] of Object.entries(SCENES)) {
    test(`axe finds nothing in the scene "${name}", ${theme}`, async (t) => {
      const { machine, window } = await start(t, files, { ...options, env: { GTK_THEME: `Adwaita:${theme}` } });
      await visit(window, () => window.isAccessible(), machine);
    });
  }
}
