/** Each entry's status at the end of its line. */
import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';

import type { SourceMark, Status } from '../../bindings';
import { STATUS_LOOKS } from '../../lib/labels';

/** The mildest first. */
const SIGNS: Record<Status, string> = { effective: '●', overridden: '○', unknown: '?', ignored: '✕', rejected: '✕' };
const gravity = ({ status }: SourceMark) => Object.keys(SIGNS).indexOf(status);

export const setMarks = StateEffect.define<SourceMark[]>();

function decorate(marks: SourceMark[], doc: Text) {
  // A line with several entries shows the gravest.
  const byLine = new Map(marks.toSorted((a, b) => gravity(a) - gravity(b)).map((mark) => [mark.line, mark]));
  const ranges = [...byLine.values()]
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .map(({ line, status, tag, reason }) => {
      const label = status === 'effective' ? SIGNS[status] : `${SIGNS[status]} ${tag}`;
      const attributes = { 'data-mark': label, 'data-tone': STATUS_LOOKS[status].tone, title: reason || tag };
      return Decoration.line({ attributes }).range(doc.line(line).from);
    });
  return Decoration.set(ranges, true);
}

export const statusMarks = StateField.define({
  create: () => Decoration.none,
  update(shown, { effects, changes, newDoc }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value as SourceMark[] | undefined;
    return marks ? decorate(marks, newDoc) : shown.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
