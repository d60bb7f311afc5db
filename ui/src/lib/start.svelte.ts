/** The window's first frame, which shows the rows that Rust had ready and waits for nothing else. */
import type { FirstAnswers } from '../bindings';

const given = (window as { firstAnswers?: Partial<FirstAnswers> }).firstAnswers ?? {};

/** What Rust had ready before the page started. It is given out once, since it soon is out of date. */
export function firstAnswer<Name extends keyof FirstAnswers>(name: Name) {
  const answer = given[name];
  given[name] = undefined;
  return answer;
}

/** With no rows in hand, there is no frame to wait for. */
export const start = $state({ isOver: given.frame === undefined });

export const afterStart = new Promise<void>((resolve) =>
  start.isOver ? resolve() : requestAnimationFrame(() => setTimeout(resolve)),
).then(() => (start.isOver = true));
