<script lang="ts">
  import type { InstructionRow, Timing } from '../../bindings';
  import { app } from '../../lib/app.svelte';
  import { number } from '../../lib/text';
  import Badge from '../../parts/Badge.svelte';
  import PathText from '../../parts/PathText.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import Table from '../../parts/Table.svelte';
  import VerdictBadge from '../../parts/VerdictBadge.svelte';

  let { rows }: { rows: InstructionRow[] } = $props();

  const HEADINGS: Record<Timing, string> = { launch: 'At launch, in order', 'on-demand': 'On demand', never: 'Never' };
</script>

<Table
  label="Instruction files"
  {rows}
  idOf={(row) => row.subject.id}
  groupOf={(row) => HEADINGS[row.timing]}
  columns="1fr 96px 58px"
  rowHeight={50}
  head={['File, and why', 'Status', '≈ Tokens']}
  bind:selected={app.selection.instructions}
>
  {#snippet cells(row)}
    <div class={{ imported: row.depth > 0 }} role="gridcell" style:--depth={row.depth}>
      <p class="mono"><PathText path={row.place} /></p>
      <p class="small-print clip"><Sentence text={row.reason} /></p>
    </div>
    <span role="gridcell">
      {#if row.timing === 'on-demand'}
        <Badge look={{ tone: 'neutral', icon: 'clock' }} text={row.tag} />
      {:else}
        <VerdictBadge verdict={row} />
      {/if}
    </span>
    <span class="figure" role="gridcell">{number(row.tokens)}</span>
  {/snippet}
</Table>

<style>
  .imported {
    position: relative;
    margin-left: calc(var(--depth) * 18px);
  }
  .imported::before {
    position: absolute;
    top: -2px;
    left: -14px;
    width: 9px;
    height: 11px;
    border: solid var(--line-strong);
    border-width: 0 0 1.5px 1.5px;
    content: '';
  }
</style>
