// Run from the repository's root, so that it covers the window tests too.
import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

export default ts.config(
  { ignores: ['ui/dist', 'ui/src/bindings.ts'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  { files: ['ui/**'], languageOptions: { globals: globals.browser } },
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['ui/src/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Text from files stays text.',
        })),
        { property: 'startViewTransition', message: 'Without the GPU, it crashes WebKitGTK 2.52.' },
      ],
      'svelte/no-at-html-tags': 'error',
      // svelte-check knows the generic parameters of components, and this rule does not.
      'no-undef': 'off',
    },
  },
);
