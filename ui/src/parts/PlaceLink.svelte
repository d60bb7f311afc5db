<!-- @component A place. If it is in a file, it opens the user's editor at the line. -->
<script lang="ts">
  import type { Place } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { snapshotCheck } from '../lib/shared';
  import { defused } from '../lib/text';

  let { at }: { at: Place } = $props();

  const isSnapshot = snapshotCheck();
</script>

{#if at.file !== null && !isSnapshot()}
  <button class="place link mono" title="Open in your editor" onclick={() => app.openInEditor(at)}>
    {defused(at.place)}
  </button>
{:else if at.place}
  <span class="place muted mono">{defused(at.place)}</span>
{/if}

<style>
  .place {
    align-self: flex-start;
    font-size: 11px;
    overflow-wrap: anywhere;
  }
</style>
