import type { Planned } from '../bindings';
import { api } from '../lib/api';
import { app } from '../lib/app.svelte';
import { messages } from '../lib/messages.svelte';

async function write({ id }: Planned, linkConfirmed: boolean) {
  try {
    return await api.apply(id, linkConfirmed);
  } finally {
    app.revision++;
  }
}

function undo(entry: number) {
  return messages.attempt(async () => {
    const planned = await api.plan({ undo: entry });
    // A link out of the repository has to be shown and confirmed again.
    if (planned.preview.outwardLink !== null) return app.show('history', String(entry));
    await write(planned, false);
    messages.current = { tone: 'good', text: 'Taken back.' };
  });
}

/** Applies a plan and says so, with a way back. Returns whether it worked. */
export function apply(planned: Planned, linkConfirmed: boolean) {
  return messages.attempt(async () => {
    const entry = await write(planned, linkConfirmed);
    if (planned.isForDraft) {
      messages.current = {
        tone: 'good',
        text: 'Applied to the draft. No file is written until you save or export it.',
      };
      return;
    }
    const files = planned.preview.files.map(({ action, label }) => `${action} \`${label}\``).join(', ');
    messages.current = {
      tone: 'good',
      text: `Applied: ${files}.`,
      action: entry === null ? undefined : { label: 'Undo', run: () => undo(entry) },
    };
  });
}
