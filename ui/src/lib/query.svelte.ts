import type { Failure } from '../bindings';
import { asFailure } from './api';
import { app } from './app.svelte';

/** Fast typing must not queue up slow work, and one slow answer must not hold up the next. */
const MAX_RUNNING = 2;

/**
 * An answer from Rust that stays current: it is asked again when the report changes, or any state that `ask` reads.
 * The last answer stays until the next one is there, so nothing flickers. Create it while a component starts.
 */
export class Query<T> {
  value = $state.raw<T>();
  failure = $state.raw<Failure>();
  #reminders = $state(0);

  /** `ask` returns nothing while there is nothing to ask. `first` shows until it is answered. */
  constructor(ask: () => Promise<T> | undefined, first?: T) {
    this.value = first;
    let [asked, shown, running] = [0, 0, 0];
    let isOwed = false;
    // Answers can overtake each other. Dropping all but the last one asked would starve under constant change.
    const settle = (turn: number, value?: T, failure?: Failure) => {
      // Rust cancels a job when the next one starts, and that is no failure.
      const isSuperseded = failure?.code === 'cancelled' && turn < asked;
      if (turn > shown && !isSuperseded) [shown, this.value, this.failure] = [turn, value, failure];
    };
    $effect(() => {
      void [app.revision, this.#reminders];
      isOwed = running >= MAX_RUNNING;
      if (isOwed) return;
      const turn = ++asked;
      const answer = ask();
      if (answer === undefined) return settle(turn);
      running++;
      void answer
        .then(
          (value) => settle(turn, value),
          (error: unknown) => settle(turn, undefined, asFailure(error)),
        )
        .finally(() => {
          running--;
          if (isOwed) this.#reminders++;
        });
    });
  }
}
