import { test } from 'node:test';

import { SCENES } from './support/scenes.mjs';
import { start } from './support/window.mjs';

const SIZES = { light: { width: 1600, height: 1000 }, dark: { width: 900, height: 600 } };

for (const [theme, size] of Object.entries(SIZES)) {
  for (const [name, { files, options, visit }] of Object.entries(SCENES)) {
    test(`axe finds nothing and no title is cut in the scene "${name}", ${theme} and ${size.width} wide`, async (t) => {
      const { machine, window } = await start(
        t,
        { ...files, '/data/window.json': { window: { ...size, maximized: false } } },
        { ...options, env: { GTK_THEME: `Adwaita:${theme}` } },
      );
      await visit(window, () => window.isAccessible().then(() => window.showsWholeTitles()), machine);
    });
  }
}
