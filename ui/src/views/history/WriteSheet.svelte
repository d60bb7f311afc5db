<!-- @component One write of the history, and taking it back. -->
<script lang="ts">
  import type { HistoryRow } from '../../bindings';
  import Diff from '../../edit/Diff.svelte';
  import PlanReview from '../../edit/PlanReview.svelte';
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { app } from '../../lib/app.svelte';
  import Callout from '../../parts/Callout.svelte';

  let { row }: { row: HistoryRow } = $props();
</script>

<Sheet title={row.title} description="Entry {row.id} of the history.">
  <Section title="What was written">
    {#each row.files as diff, index (index)}<Diff {diff} />{/each}
  </Section>
  {#if row.undoneBy === null}
    <Section title="Taking it back">
      <div class="card stack"><PlanReview wish={{ undo: row.id }} action="Undo" /></div>
    </Section>
  {:else}
    <Callout tone="neutral">
      <p>
        It was taken back by
        <button class="link" onclick={() => app.show('history', String(row.undoneBy))}>entry {row.undoneBy}</button>.
      </p>
    </Callout>
  {/if}
</Sheet>
