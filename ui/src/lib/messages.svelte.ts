/** The one message at the foot of the window: what was just done, or why it was not. */
import type { Tone } from '../bindings';
import { asFailure } from './api';

export interface Message {
  tone: Tone;
  text: string;
  action?: { label: string; run: () => unknown };
}

class Messages {
  current = $state.raw<Message>();

  /** Runs something that the user asked for and shows its failure. Returns whether it worked. */
  async attempt(work: () => Promise<unknown>) {
    if (this.current?.tone === 'error') this.current = undefined;
    try {
      await work();
      return true;
    } catch (error) {
      this.current = { tone: 'error', text: asFailure(error).message };
      return false;
    }
  }
}

export const messages = new Messages();
