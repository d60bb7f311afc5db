<!-- @component A query's answer, or its loading or error state. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';

  import type { Query } from '../lib/query.svelte';
  import Failed from './Failed.svelte';

  let { query, children }: { query: Query<T>; children: Snippet<[T]> } = $props();
</script>

{#if query.failure}
  <Failed failure={query.failure} />
{:else if query.value === undefined}
  <div class="loading stack" role="status" aria-label="Loading">
    {#each [62, 84, 48, 73, 56] as width (width)}<span style:width="{width}%"></span>{/each}
  </div>
{:else}
  {@render children(query.value)}
{/if}

<style>
  .loading {
    --gap: 20px;
    padding: 20px 16px;
    /* Most answers are there before it shows. */
    animation: appear 0s 0.2s backwards;
  }
  span {
    height: 12px;
    border-radius: 6px;
    background: var(--hover);
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
</style>
