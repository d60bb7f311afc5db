<!-- @component Shows one of a view's own sheets in the inspector, in place of a row. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import { app } from '../lib/app.svelte';
  import type { ViewId } from '../views';

  let { view, sheet, children }: { view: ViewId; sheet: string; children: Snippet } = $props();
</script>

<button class="button" aria-pressed={app.selection[view] === sheet} onclick={() => (app.selection[view] = sheet)}>
  {@render children()}
</button>
