/** Completes names and values from the catalogue. */
import type { CompletionSource } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import type { SyntaxNode } from '@lezer/common';

import type { Scope } from '../../bindings';
import { api } from '../../lib/api';

/** The key of the object or list that `position` is in, or of the member whose value starts there. */
export function placeAt(state: EditorState, position: number): { path: string[]; isName: boolean } {
  const path: string[] = [];
  let isName: boolean | undefined;
  let node: SyntaxNode | null = syntaxTree(state).resolveInner(position, -1);
  for (; node; node = node.parent) {
    const colon = node.getChild(':');
    if (node.name === 'Property' && colon && colon.to <= position) {
      const name = node.getChild('PropertyName');
      path.unshift(name ? state.sliceDoc(name.from + 1, name.to - 1) : '');
      isName ??= false;
    } else if (node.name === 'Array') {
      path.unshift('0');
      isName ??= false;
    } else if (node.name === 'Object') {
      isName ??= true;
    }
  }
  return { path, isName: isName ?? false };
}

export const completeSettings =
  (scope: Scope): CompletionSource =>
  async (context) => {
    const { state, pos, explicit } = context;
    const typed = context.matchBefore(/"?[\w$@-]*/);
    const before = state.sliceDoc(state.doc.lineAt(pos).from, typed?.from);
    if (!typed || (typed.text === '' && !explicit) || !/(^|[{[,:])\s*$/.test(before)) return null;
    const { path, isName } = placeAt(state, pos);
    const { names, values } = await api.completions(scope, path);
    const options = isName
      ? names.map(([name, info]) => ({ label: JSON.stringify(name), info: info || undefined, after: ': ' }))
      : values.map((value) => ({ label: JSON.stringify(value), after: '' }));
    return {
      from: typed.from,
      validFor: /^"?[\w$@-]*$/,
      options: options.map(({ after, ...option }) => ({
        ...option,
        apply(editor, _, from, typedTo) {
          // The closing quote that came with the opening one goes too, and a colon that is there stays the only one.
          const to = typedTo + Number(editor.state.sliceDoc(typedTo, typedTo + 1) === '"');
          const insert = option.label + (editor.state.sliceDoc(to, to + 1) === ':' ? '' : after);
          editor.dispatch({
            changes: { from, to, insert },
            selection: { anchor: from + insert.length },
            userEvent: 'input.complete',
          });
        },
      })),
    };
  };
