<script lang="ts">
  import type { Behavior, RuleRow } from '../../bindings';
  import { app } from '../../lib/app.svelte';
  import { loses, SOURCE_NAMES } from '../../lib/labels';
  import { defused, number } from '../../lib/text';
  import Icon from '../../parts/Icon.svelte';
  import Table from '../../parts/Table.svelte';
  import VerdictBadge from '../../parts/VerdictBadge.svelte';

  let { rules, ticks }: { rules: RuleRow[]; ticks: Set<string> } = $props();

  const headings = $derived.by(() => {
    const tally: Record<Behavior, number> = { deny: 0, ask: 0, allow: 0 };
    for (const { behavior } of rules) tally[behavior]++;
    return Object.fromEntries(
      Object.entries(tally).map(([behavior, amount]) => [behavior, `${behavior} · ${number(amount)}`]),
    );
  });

  function ontick({ subject }: RuleRow) {
    if (!ticks.delete(subject.id)) ticks.add(subject.id);
  }
</script>

<Table
  label="Rules"
  rows={rules}
  idOf={(row) => row.subject.id}
  groupOf={(row) => headings[row.behavior] ?? ''}
  columns="18px 1fr 62px 112px"
  rowHeight={32}
  {ontick}
  bind:selected={app.selection.permissions}
>
  {#snippet cells(row)}
    {const isTicked = $derived(ticks.has(row.subject.id))}
    <span role="gridcell">
      <button
        class={isTicked ? 'link' : 'muted'}
        role="checkbox"
        tabindex="-1"
        aria-checked={isTicked}
        aria-label="Tick {row.rule}"
        onclick={() => ontick(row)}
      >
        <Icon name={isTicked ? 'boxTicked' : 'box'} size={18} />
      </button>
    </span>
    <span class={['mono clip', { struck: loses(row.status) }]} role="gridcell" title={row.rule}>
      {defused(row.rule)}
    </span>
    <span class="muted clip" role="gridcell" title={row.place}>{SOURCE_NAMES[row.scope]}</span>
    <span role="gridcell"><VerdictBadge verdict={row} /></span>
  {/snippet}
</Table>

<style>
  button {
    --stroke: 1;
    display: block;
    margin: -3px;
    padding: 3px;
  }
  .link {
    --stroke: 1.6;
  }
</style>
