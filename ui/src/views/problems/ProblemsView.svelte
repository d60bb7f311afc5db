<script lang="ts">
  import type { Problem } from '../../bindings';
  import PlanReview from '../../edit/PlanReview.svelte';
  import Inspector from '../../inspector/Inspector.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { app } from '../../lib/app.svelte';
  import { SEVERITY_TONES, TONE_ICONS } from '../../lib/labels';
  import { searcher } from '../../lib/search';
  import { selectAtFirst, subjectOf } from '../../lib/selection.svelte';
  import { getShared } from '../../lib/shared';
  import { count, defused } from '../../lib/text';
  import Empty from '../../parts/Empty.svelte';
  import Icon from '../../parts/Icon.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import Panes from '../../parts/Panes.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import SheetButton from '../../parts/SheetButton.svelte';
  import Table from '../../parts/Table.svelte';

  const { problems } = getShared();
  const search = searcher<Problem>((problem) => [problem.message, problem.place, problem.code].join('\n'));
  const rows = $derived(search(problems.value ?? [], app.search));
  const headings = $derived.by(() => {
    const tally = { error: 0, warning: 0, note: 0 };
    for (const { severity } of rows) tally[severity]++;
    return {
      error: count(tally.error, 'error'),
      warning: count(tally.warning, 'warning'),
      note: count(tally.note, 'note'),
    };
  });

  selectAtFirst('problems', () => rows[0]?.id);
  const id = $derived(app.selection.problems);
</script>

{#snippet footer()}
  <SheetButton view="problems" sheet="safe">Fix all that is safe</SheetButton>
{/snippet}

<Panes footer={problems.value?.some((problem) => problem.fixes.length > 0) ? footer : undefined}>
  <Loaded query={problems}>
    {#snippet children(all)}
      {#if all.length === 0}
        <Empty icon="check" tone="good" title="No problems">
          <p>Precedent found no entry that fails to do what it says.</p>
        </Empty>
      {:else if rows.length === 0}
        <NoMatch />
      {:else}
        <Table
          label="Problems"
          {rows}
          idOf={(problem) => problem.id}
          groupOf={(problem) => headings[problem.severity]}
          columns="16px 1fr"
          rowHeight={74}
          bind:selected={app.selection.problems}
        >
          {#snippet cells(problem)}
            {const tone = $derived(SEVERITY_TONES[problem.severity])}
            <span class="toned" data-tone={tone} role="gridcell" aria-label={problem.severity}>
              <Icon name={TONE_ICONS[tone]} />
            </span>
            <div role="gridcell">
              <p class="message"><Sentence text={problem.message} /></p>
              <p class="where inline muted">
                <span class="mono clip">{defused(problem.place)}</span>
                <span class="code grow clip">{problem.code}</span>
                {#if problem.fixes.length > 0}<span class="fixable">has a fix</span>{/if}
              </p>
            </div>
          {/snippet}
        </Table>
      {/if}
    {/snippet}
  </Loaded>
  {#snippet inspector()}
    {#if id === 'safe'}
      <Sheet
        title="Fix all that is safe"
        description="Every fix that neither lets Claude do more nor copies a repository’s value into your own settings."
      >
        <PlanReview wish={{ request: { action: 'safe-fixes' } }} />
      </Sheet>
    {:else}<Inspector subject={subjectOf('problem', id)} />{/if}{/snippet}
</Panes>

<style>
  .message {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .where {
    margin-top: 2px;
  }
  .where span {
    font-size: 11px;
  }
  .fixable {
    flex: none;
    color: var(--accent);
  }
</style>
