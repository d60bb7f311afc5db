import { createContext } from 'svelte';

import type { Frame, Problem } from '../bindings';
import type { Query } from './query.svelte';

/** The answers that the frame and the views both show. */
export const [getShared, setShared] = createContext<{ frame: Query<Frame>; problems: Query<Problem[]> }>();
