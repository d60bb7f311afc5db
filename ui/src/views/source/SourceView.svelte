<!-- @component One settings file: each of its entries, and what became of it. -->
<script lang="ts">
  import type { Entry, SettingRow } from '../../bindings';
  import Inspector from '../../inspector/Inspector.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { loses } from '../../lib/labels';
  import { Query } from '../../lib/query.svelte';
  import { searcher } from '../../lib/search';
  import { getShared } from '../../lib/shared';
  import { compact, defused } from '../../lib/text';
  import Empty from '../../parts/Empty.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import Panes from '../../parts/Panes.svelte';
  import PathText from '../../parts/PathText.svelte';
  import Table from '../../parts/Table.svelte';
  import VerdictBadge from '../../parts/VerdictBadge.svelte';

  interface Line {
    id: string;
    row: SettingRow;
    entry: Entry;
  }

  const { frame } = getShared();
  const source = $derived(frame.value?.overview.sources.find(({ subject }) => subject.id === app.source?.id));
  const query = new Query(() => api.settings(false));

  const linesOf = (row: SettingRow): Line[] =>
    row.entries
      .filter((entry) => entry.scope === source?.scope && entry.file === source.file)
      .map((entry, index) => ({ id: `${row.subject.id} ${index}`, row, entry }));
  const lines = $derived(
    (query.value ?? []).flatMap(linesOf).sort((a, b) => (a.entry.line ?? 0) - (b.entry.line ?? 0)),
  );
  const search = searcher<Line>(({ row, entry }) => `${row.key}\n${compact(entry.value)}`);
  const rows = $derived(search(lines, app.search));
  const selected = $derived(lines.find((line) => line.id === app.selection.source));
</script>

<Panes>
  {#snippet toolbar()}
    <span class="mono grow"><PathText path={source?.place ?? ''} /></span>
    {#if source?.exists && source.file !== null}
      <button class="button" onclick={() => app.openInEditor(source)}>Open in your editor</button>
    {/if}
  {/snippet}
  <Loaded {query}>
    {#if lines.length === 0}
      <Empty icon="file" title={source?.exists ? 'It holds no entry that can be read' : 'There is no such file'} />
    {:else if rows.length === 0}
      <NoMatch />
    {:else}
      <Table
        label="Entries"
        {rows}
        idOf={(line) => line.id}
        head={['Line', 'Key', 'Value', 'Status']}
        columns="36px 1fr 1fr 108px"
        bind:selected={app.selection.source}
      >
        {#snippet cells({ row, entry })}
          <span class="mono muted clip" role="gridcell">{entry.line}</span>
          <span class="mono clip" role="gridcell" title={row.key}>{defused(row.key)}</span>
          <span class={['mono clip', { struck: loses(entry.status) }]} role="gridcell">{compact(entry.value)}</span>
          <span role="gridcell"><VerdictBadge verdict={entry} /></span>
        {/snippet}
      </Table>
    {/if}
  </Loaded>
  {#snippet inspector()}<Inspector subject={selected?.row.subject ?? app.source} />{/snippet}
</Panes>
