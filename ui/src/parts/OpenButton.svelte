<script lang="ts">
  import type { Place } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { snapshotCheck } from '../lib/shared';

  let { at }: { at: Place } = $props();

  const isSnapshot = snapshotCheck();
</script>

{#if at.file !== null && !isSnapshot()}
  <div><button class="button" onclick={() => app.openInEditor(at)}>Open in your editor</button></div>
{/if}
