<script lang="ts">
  import { app } from '../lib/app.svelte';
  import Empty from '../parts/Empty.svelte';

  let { label }: { label: string } = $props();
</script>

<Empty icon="folder" tone="warning" title="There is no such folder">
  <p><code>{label}</code> does not exist, or is not a folder.</p>
  <button class="button primary" onclick={() => app.open('folder')}>Choose a folder…</button>
</Empty>
