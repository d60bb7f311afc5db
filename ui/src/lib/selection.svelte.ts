import { untrack } from 'svelte';

import type { Subject, SubjectKind } from '../bindings';
import type { ViewId } from '../views';
import { app } from './app.svelte';

/**
 * Gives a view its first selection, so that the inspector is never blank beside a list. A row that goes away later
 * is not replaced: another fix's Apply would slide under the pointer.
 */
export function selectAtFirst(view: ViewId, pick: () => string | undefined) {
  $effect.pre(() => {
    if (app.selection[view] !== undefined) return;
    const id = pick();
    untrack(() => (app.selection[view] = id));
  });
}

export const subjectOf = (kind: SubjectKind, id: string | undefined): Subject | undefined =>
  id === undefined ? undefined : { kind, id };
