<!-- @component The start of a list that may be very long, and a button for more. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';

  import { number } from '../lib/text';

  let { items, first, item }: { items: T[]; first: number; item: Snippet<[T, number]> } = $props();

  const STEP = 200;
  let extra = $state(0);
  const hidden = $derived(items.length - first - extra);
</script>

{#each items.slice(0, first + extra) as one, index (index)}
  {@render item(one, index)}
{/each}
{#if hidden > 0}
  <button class="link" onclick={() => (extra += STEP)}>
    Show {hidden > STEP ? `${STEP} of ` : ''}{number(hidden)} more
  </button>
{/if}

<style>
  button {
    padding: 4px var(--inset, 0);
    font-family: var(--sans);
    font-size: 12px;
  }
</style>
