<script lang="ts">
  import type { HistoryRow } from '../../bindings';
  import LaunchSheet from '../../inspector/LaunchSheet.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { Query } from '../../lib/query.svelte';
  import { searcher } from '../../lib/search';
  import { selectAtFirst } from '../../lib/selection.svelte';
  import Badge from '../../parts/Badge.svelte';
  import Empty from '../../parts/Empty.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import Panes from '../../parts/Panes.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import Table from '../../parts/Table.svelte';
  import WriteSheet from './WriteSheet.svelte';

  const DAY = new Intl.DateTimeFormat('en', { dateStyle: 'full' });
  const TIME = new Intl.DateTimeFormat('en', { timeStyle: 'short', hourCycle: 'h23' });

  const query = new Query(api.history);
  const filesOf = (row: HistoryRow) => row.files.map((diff) => diff.label).join(', ');
  const search = searcher<HistoryRow>((row) => `${row.title}\n${filesOf(row)}`);
  const rows = $derived(search(query.value ?? [], app.search));
  const selected = $derived(query.value?.find((row) => String(row.id) === app.selection.history));

  selectAtFirst('history', () => rows[0]?.id.toString());
</script>

<Panes>
  <Loaded {query}>
    {#snippet children(all)}
      {#if all.length === 0}
        <Empty icon="clock" title="Precedent has written nothing yet">
          <p>Every change that you apply, here or with the command, is listed with its diff and can be taken back.</p>
        </Empty>
      {:else if rows.length === 0}
        <NoMatch />
      {:else}
        <Table
          label="History"
          {rows}
          idOf={(row) => String(row.id)}
          groupOf={(row) => DAY.format(new Date(row.time))}
          columns="38px 1fr auto"
          rowHeight={54}
          bind:selected={app.selection.history}
        >
          {#snippet cells(row)}
            <span class="muted clip" role="gridcell">{TIME.format(new Date(row.time))}</span>
            <div role="gridcell">
              <p class="clip"><Sentence text={row.title} /></p>
              <p class="mono muted clip">{filesOf(row)}</p>
            </div>
            <span role="gridcell">
              {#if row.undoneBy !== null}<Badge look={{ tone: 'neutral', icon: 'undo' }} text="undone" />{/if}
            </span>
          {/snippet}
        </Table>
      {/if}
    {/snippet}
  </Loaded>
  {#snippet inspector()}
    {#if selected}
      {#key selected.id}<WriteSheet row={selected} />{/key}
    {:else}
      <LaunchSheet />
    {/if}
  {/snippet}
</Panes>
