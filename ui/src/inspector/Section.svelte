<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, aside, children }: { title: string; aside?: Snippet; children: Snippet } = $props();
</script>

<div class="stack" style:gap="6px">
  <div class="inline">
    <h3 class="caption grow">{title}</h3>
    {@render aside?.()}
  </div>
  {@render children()}
</div>
