<!-- @component A change on offer, whose preview opens on request. -->
<script lang="ts">
  import type { Request } from '../bindings';
  import Sentence from '../parts/Sentence.svelte';
  import PlanReview from './PlanReview.svelte';

  let { title, request, isOpen = $bindable(false) }: { title: string; request: Request; isOpen?: boolean } = $props();

  const titleId = $props.id();
</script>

<div class="fix card stack">
  <div class="inline">
    <strong id={titleId} class="grow"><Sentence text={title} /></strong>
    <button class="button small" aria-expanded={isOpen} aria-describedby={titleId} onclick={() => (isOpen = !isOpen)}>
      {isOpen ? 'Close' : 'Review'}
    </button>
  </div>
  {#if isOpen}<PlanReview wish={{ request }} onapplied={() => (isOpen = false)} />{/if}
</div>

<style>
  strong {
    font-weight: 600;
  }
</style>
