import { createContext, hasContext, setContext } from 'svelte';

import type { Frame, Problem } from '../bindings';
import type { Query } from './query.svelte';

/** The answers that the frame and the views both show. */
export const [getShared, setShared] = createContext<{ frame: Query<Frame>; problems: Query<Problem[]> }>();

/** Below a component that calls this, the inspector and the editors work on the policy draft and not on the launch. */
export const workOnDraft = () => setContext('draft', true);
export const isOnDraft = () => hasContext('draft');

/** A snapshot's files and programs are on another machine. Call it while a component starts. */
export function snapshotCheck() {
  const { frame } = getShared();
  return () => Boolean(frame.value?.snapshot);
}
