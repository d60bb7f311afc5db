import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [svelte()],
  // The CSP allows no data: URLs.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false }, target: ['safari16.4', 'chrome111'] },
  resolve: { conditions: ['browser'] },
  test: { environment: 'jsdom' },
});
