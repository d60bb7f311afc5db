<script lang="ts">
  import type { ListedSetting } from '../../bindings';
  import { app } from '../../lib/app.svelte';
  import { SCOPES, SOURCE_NAMES } from '../../lib/labels';
  import { defused } from '../../lib/text';
  import Table from '../../parts/Table.svelte';
  import MarkIcon from './MarkIcon.svelte';

  let { rows }: { rows: ListedSetting[] } = $props();
</script>

<div class="settings">
  <Table
    label="Settings"
    {rows}
    idOf={(row) => row.subject.id}
    groupOf={(row) => row.category}
    columns="var(--key) 1fr repeat(5, var(--mark))"
    bind:selected={app.selection.settings}
  >
    {#snippet head()}
      <span role="columnheader">Key</span>
      <span role="columnheader">In effect</span>
      {#each SCOPES as scope (scope)}
        {const name = $derived(SOURCE_NAMES[scope])}
        <span class="mark" role="columnheader" title={name} aria-label={name}>
          <span>{name[0]}<span class="rest">{name.slice(1)}</span></span>
        </span>
      {/each}
    {/snippet}
    {#snippet cells(row)}
      <span class="text mono clip" role="gridcell" title={row.key}>{defused(row.key)}</span>
      <span class={['text mono clip', { muted: row.isDefault }]} role="gridcell" title={row.summary}>
        {defused(row.summary)}{#if row.isDefault && row.value !== null}<span class="default">default</span>{/if}
      </span>
      {#each SCOPES as scope (scope)}
        {const mark = $derived(row.marks[scope])}
        {const label = $derived(mark && `${SOURCE_NAMES[scope]}: ${mark}`)}
        <span class="mark" role="gridcell" title={label} aria-label={label}>
          {#if mark}<MarkIcon {mark} />{/if}
        </span>
      {/each}
    {/snippet}
  </Table>
</div>

<style>
  .settings {
    --column-gap: 0;
    --key: 1fr;
    --mark: 58px;
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .text {
    padding-right: 12px;
  }
  .default {
    margin-left: 6px;
    font: italic 11px var(--sans);
  }
  .mark {
    display: flex;
    justify-content: center;
    white-space: nowrap;
  }
  @container list (max-width: 690px) {
    .settings {
      --key: 1.2fr;
      --mark: 21px;
    }
    .rest {
      display: none;
    }
  }
</style>
