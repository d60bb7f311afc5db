<script lang="ts">
  import type { CodexRow } from '../../bindings';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { STATUS_LOOKS } from '../../lib/labels';
  import { Query } from '../../lib/query.svelte';
  import { searcher } from '../../lib/search';
  import Badge from '../../parts/Badge.svelte';
  import Empty from '../../parts/Empty.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import PathText from '../../parts/PathText.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import Table from '../../parts/Table.svelte';

  const query = new Query(api.besideCodex);
  const search = searcher<CodexRow>((row) => `${row.label}\n${row.note}`);
  const rows = $derived(search(query.value?.rows ?? [], app.search));
</script>

<Loaded {query}>
  {#snippet children({ notes })}
    <p class="notes small-print"><Sentence text={notes.join(' ')} /></p>
    {#if rows.length === 0}
      <Empty icon="file" title="No file that either of them reads" />
    {:else}
      <Table
        label="Files that Claude Code and Codex read"
        {rows}
        idOf={(row) => row.subject.id}
        columns="1fr 86px 72px"
        rowHeight={50}
        head={['File', 'Claude Code', 'Codex']}
        bind:selected={app.selection.instructions}
      >
        {#snippet cells(row)}
          <div role="gridcell">
            <p class="mono"><PathText path={row.label} /></p>
            <p class="small-print clip" title={row.note}><Sentence text={row.note} /></p>
          </div>
          {#each [row.claude, row.codex] as reads, index (index)}
            <span role="gridcell">
              <Badge
                look={reads ? STATUS_LOOKS.effective : { tone: 'neutral', icon: 'minus' }}
                text={reads ? 'reads' : 'no'}
              />
            </span>
          {/each}
        {/snippet}
      </Table>
    {/if}
  {/snippet}
</Loaded>

<style>
  .notes {
    padding: 4px 16px;
  }
</style>
