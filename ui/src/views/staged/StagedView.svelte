<script lang="ts">
  import PlanReview from '../../edit/PlanReview.svelte';
  import LaunchSheet from '../../inspector/LaunchSheet.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { count } from '../../lib/text';
  import { unapplied } from '../../lib/unapplied.svelte';
  import Empty from '../../parts/Empty.svelte';
  import Panes from '../../parts/Panes.svelte';
  import Sentence from '../../parts/Sentence.svelte';

  const requests = $derived(unapplied.staged.map(({ request }) => request));
</script>

<Panes>
  {#if requests.length === 0}
    <Empty icon="layers" title="Nothing is staged">
      <p>Choose Stage instead of Apply in an editor, to write several edits as one plan.</p>
    </Empty>
  {:else}
    <ol>
      {#each unapplied.staged as edit, index (edit)}
        <li class="inline">
          <p class="grow"><Sentence text={edit.title} /></p>
          <button class="button small" onclick={() => (unapplied.staged = unapplied.staged.toSpliced(index, 1))}>
            Drop
          </button>
        </li>
      {/each}
    </ol>
  {/if}
  {#snippet inspector()}
    {#if requests.length === 0}
      <LaunchSheet />
    {:else}
      <Sheet
        title="{count(requests.length, 'edit')} as one plan"
        description="All are written or none, and one Undo takes them back."
      >
        <div class="stack">
          <PlanReview wish={{ request: { action: 'all', requests } }} onapplied={() => (unapplied.staged = [])} />
        </div>
      </Sheet>
    {/if}
  {/snippet}
</Panes>

<style>
  ol {
    overflow-y: var(--scrolls, auto);
  }
  li {
    padding: 12px 16px;
    border-bottom: 1px solid var(--line);
  }
</style>
