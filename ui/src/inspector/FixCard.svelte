<script lang="ts">
  import type { Fix, Subject } from '../bindings';
  import PlanReview from '../edit/PlanReview.svelte';
  import Sentence from '../parts/Sentence.svelte';

  interface Props {
    subject: Subject;
    fix: Fix;
    isOpen: boolean;
    onopen: (id: string | null) => void;
  }
  let { subject, fix, isOpen, onopen }: Props = $props();

  const titleId = $props.id();
</script>

<div class="fix card stack">
  <div class="inline">
    <h4 id={titleId} class="grow"><Sentence text={fix.title} /></h4>
    <button
      class="button small"
      aria-expanded={isOpen}
      aria-describedby={titleId}
      onclick={() => onopen(isOpen ? null : fix.id)}
    >
      {isOpen ? 'Close' : 'Review'}
    </button>
  </div>
  {#if isOpen}<PlanReview
      wish={{ request: { action: 'fix', subject, id: fix.id } }}
      onapplied={() => onopen(null)}
    />{/if}
</div>

<style>
  h4 {
    font-weight: 600;
  }
</style>
