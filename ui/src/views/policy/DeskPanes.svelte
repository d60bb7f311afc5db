<!-- @component An open draft: what it changes, or its text. -->
<script lang="ts">
  import type { DeskState } from '../../bindings';
  import PlanReview from '../../edit/PlanReview.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { Query } from '../../lib/query.svelte';
  import { selectAtFirst } from '../../lib/selection.svelte';
  import { defused } from '../../lib/text';
  import Badge from '../../parts/Badge.svelte';
  import Choice from '../../parts/Choice.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import Panes from '../../parts/Panes.svelte';
  import Progress from '../../parts/Progress.svelte';
  import SheetButton from '../../parts/SheetButton.svelte';
  import DraftKeySheet from './DraftKeySheet.svelte';
  import ExportMenu from './ExportMenu.svelte';
  import { findingsOf } from './findings';
  import FindingSheet from './FindingSheet.svelte';
  import FindingTable from './FindingTable.svelte';
  import SetupSheet from './SetupSheet.svelte';

  let { desk }: { desk: DeskState } = $props();

  const TABS = [
    { value: false, text: 'Changes' },
    { value: true, text: 'Text' },
  ];
  let showsText = $state(false);

  let progress = $state.raw<[done: number, total: number]>();
  const query = new Query(() => {
    let isRunning = true;
    const running = api.previewPolicy((counts) => isRunning && (progress = counts));
    return running.finally(() => ([isRunning, progress] = [false, undefined]));
  });
  const findings = $derived(query.value ? findingsOf(query.value) : []);

  selectAtFirst('policy', () => query.value && (findings[0]?.id ?? 'setup'));
  const id = $derived(app.selection.policy);
  const selected = $derived(findings.find((finding) => finding.id === id));
</script>

{#snippet header()}
  <div class="name inline grow">
    <strong class="mono clip">{defused(desk.name)}</strong>
    {#if desk.hasEdits}<Badge look={{ tone: 'warning', icon: 'dot' }} text="edited" />{/if}
  </div>
  {#if desk.source}<Choice label="Tab" options={TABS} bind:value={showsText} />{/if}
  <ExportMenu />
{/snippet}

{#snippet footer()}
  {#if !showsText}
    <SheetButton view="policy" sheet="setup">Projects and options</SheetButton>
    <SheetButton view="policy" sheet="key">Edit a key</SheetButton>
    {#if desk.hasEdits && desk.canBeSaved}<SheetButton view="policy" sheet="save">Save</SheetButton>{/if}
  {/if}
  {#if desk.canUndo}<button class="button" onclick={() => app.change(() => api.changeDesk('undoEdit'))}>
      Undo the edit
    </button>{/if}
{/snippet}

{#if showsText && desk.source}
  {#await import('../source/SourcePanes.svelte') then { default: SourcePanes }}
    <SourcePanes source={desk.source} {header} {footer} />
  {/await}
{:else}
  <Panes toolbar={header} {footer}>
    {#if progress}
      {const [done, total] = $derived(progress)}
      <div class="progress">
        <Progress
          job="policy"
          text={total > 0 ? `${done} of ${total} projects` : 'Finding the projects…'}
          share={total > 0 ? done / total : undefined}
        />
      </div>
    {/if}
    <Loaded {query}>
      {#snippet children(previewed)}<FindingTable {previewed} {findings} />{/snippet}
    </Loaded>
    {#snippet inspector()}
      {#if selected}
        {#key id}<FindingSheet finding={selected} accepted={desk.accepted} />{/key}
      {:else if id === 'key'}
        <DraftKeySheet />
      {:else if id === 'save' && desk.hasEdits}
        <Sheet title="Save the draft"><div class="stack"><PlanReview wish="saveDraft" action="Save it" /></div></Sheet>
      {:else}
        <SetupSheet {desk} baseline={query.value?.preview.baseline ?? []} />
      {/if}
    {/snippet}
  </Panes>
{/if}

<style>
  .progress {
    padding: 4px 16px;
  }
</style>
