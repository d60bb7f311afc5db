<!-- @component Settings as JSON text, in CodeMirror. Only lazily loaded views may import it. -->
<script lang="ts">
  import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
  import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
  import { json } from '@codemirror/lang-json';
  import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
  import { highlightSelectionMatches } from '@codemirror/search';
  import { EditorState, Transaction } from '@codemirror/state';
  import * as view from '@codemirror/view';
  import { untrack } from 'svelte';

  import type { Scope, SourceMark } from '../../bindings';
  import { app } from '../../lib/app.svelte';
  import { completeSettings } from './completion';
  import { setMarks, statusMarks } from './marks';
  import { theme } from './theme';

  interface Props {
    label: string;
    text: string;
    /** For `text`. Without any, those that show move along with the typing. */
    marks?: SourceMark[];
    scope: Scope;
    isWritable: boolean;
    placeholder: string;
    onchange: (text: string) => void;
    /** The cursor has gone to this line. */
    online?: (line: number) => void;
  }
  let { label, text, marks, scope, isWritable, placeholder, onchange, online }: Props = $props();

  let editor = $state.raw<view.EditorView>();

  function report({ state, docChanged, selectionSet, transactions }: view.ViewUpdate) {
    if (transactions.some((one) => one.annotation(Transaction.remote))) return;
    if (docChanged) onchange(state.doc.toString());
    else if (selectionSet) online?.(state.doc.lineAt(state.selection.main.head).number);
  }

  const extensions = () => [
    [
      view.lineNumbers(),
      view.highlightActiveLineGutter(),
      view.drawSelection(),
      view.highlightSpecialChars(),
      view.placeholder(placeholder),
    ],
    [json(), bracketMatching(), closeBrackets(), indentOnInput(), indentUnit.of(/^[ \t]+/m.exec(text)?.[0] ?? '  ')],
    [history(), highlightSelectionMatches(), autocompletion({ override: [completeSettings(scope)], icons: false })],
    view.keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
    [theme, statusMarks, view.EditorView.lineWrapping, EditorState.readOnly.of(!isWritable)],
    view.EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    view.EditorView.updateListener.of(report),
  ];

  function start(parent: HTMLElement) {
    const started = untrack(() => new view.EditorView({ parent, doc: text, extensions: extensions() }));
    editor = started;
    return () => started.destroy();
  }

  $effect(() => {
    if (!editor) return;
    const { doc, selection } = editor.state;
    if (text !== doc.toString()) {
      editor.dispatch({
        changes: { from: 0, to: doc.length, insert: text },
        selection: { anchor: Math.min(selection.main.head, editor.state.toText(text).length) },
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
    }
    if (marks) editor.dispatch({ effects: setMarks.of(marks) });
  });

  // The window's search goes to the first match, and the others light up as copies of the selection.
  $effect(() => {
    const wanted = app.search.trim().toLowerCase();
    const anchor = wanted && editor ? editor.state.doc.toString().toLowerCase().indexOf(wanted) : -1;
    if (anchor >= 0)
      untrack(() => editor?.dispatch({ selection: { anchor, head: anchor + wanted.length }, scrollIntoView: true }));
  });
</script>

<div {@attach start}></div>

<style>
  div {
    flex: 1;
    min-height: 0;
    border-top: 1px solid var(--line);
  }
</style>
