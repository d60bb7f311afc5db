<script lang="ts">
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import Empty from '../../parts/Empty.svelte';
  import Panes from '../../parts/Panes.svelte';

  let pasted = $state('');

  function begin(text: string, sheet?: string) {
    app.selection.policy = sheet;
    return app.change(() => api.pasteDraft(text));
  }
</script>

<Panes>
  <Empty icon="building" title="See what a managed policy would do, before it ships">
    <p>
      Open or drop a JSON file, a managed folder, a <code>.plist</code>, a <code>.mobileconfig</code> or a
      <code>.reg</code> export. Nothing is installed.
    </p>
    <div class="inline">
      <button class="button primary" onclick={() => app.open('draft')}>Open a draft…</button>
      <button class="button" onclick={() => app.open('draft-folder')}>Open a folder…</button>
    </div>
    <button class="link" onclick={() => begin('{}\n', 'key')}>Start from nothing</button>
  </Empty>
  {#snippet inspector()}
    <Sheet title="Or paste one" description="Such as the JSON from the admin console.">
      <textarea class="field mono" aria-label="Pasted policy" rows="14" spellcheck="false" bind:value={pasted}
      ></textarea>
      <div>
        <button class="button" disabled={pasted.trim() === ''} onclick={() => begin(pasted)}>Preview it</button>
      </div>
    </Sheet>
  {/snippet}
</Panes>
