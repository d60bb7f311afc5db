/** CodeMirror in the window's own colours, which follow the system's theme. */
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const SELECTION = '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground';

export const theme = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: [tags.number, tags.bool, tags.null], fontWeight: '600' },
    ]),
  ),
  EditorView.theme({
    '&': { height: '100%', fontSize: '12px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '20px' },
    '.cm-gutters': { border: 'none', backgroundColor: 'var(--panel)', color: 'var(--muted)' },
    '.cm-activeLineGutter': { backgroundColor: 'var(--accent-ground)', color: 'var(--accent)' },
    '.cm-cursor': { borderColor: 'var(--text)' },
    '.cm-placeholder': { color: 'var(--muted)' },
    [SELECTION]: { backgroundColor: '#6b8cff55' },
    '.cm-selectionMatch': { backgroundColor: '#6b8cff30' },
    '.cm-tooltip': { border: '1px solid var(--line-strong)', borderRadius: '6px', backgroundColor: 'var(--raised)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { backgroundColor: 'var(--button)', color: '#ffffff' },
    '.cm-completionInfo': { fontFamily: 'var(--sans)' },
    '.cm-line[data-mark]::after': {
      content: 'attr(data-mark)',
      marginLeft: '10px',
      padding: '1px 7px',
      borderRadius: '10px',
      backgroundColor: 'var(--tone-ground)',
      color: 'var(--tone)',
      font: '600 11px var(--sans)',
      whiteSpace: 'nowrap',
    },
    '.cm-line[data-tone=good]::after': { padding: '0', backgroundColor: 'transparent' },
  }),
];
