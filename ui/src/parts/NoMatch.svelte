<script lang="ts">
  import type { Snippet } from 'svelte';

  import { app } from '../lib/app.svelte';
  import Empty from './Empty.svelte';

  let { children }: { children?: Snippet } = $props();
</script>

<Empty icon="search" title="Nothing here matches “{app.search.trim()}”">
  <div class="inline">
    {@render children?.()}
    <button class="button" onclick={() => (app.search = '')}>Clear the search</button>
  </div>
</Empty>
