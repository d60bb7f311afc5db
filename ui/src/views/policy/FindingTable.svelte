<script lang="ts">
  import type { Previewed } from '../../bindings';
  import { app } from '../../lib/app.svelte';
  import { searcher } from '../../lib/search';
  import { defused, number } from '../../lib/text';
  import Badge from '../../parts/Badge.svelte';
  import Empty from '../../parts/Empty.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import Table from '../../parts/Table.svelte';
  import Tile from '../../parts/Tile.svelte';
  import type { Finding } from './findings';

  let { previewed, findings }: { previewed: Previewed; findings: Finding[] } = $props();

  const { projects, projectsChanged, entriesStopped, mistakes } = $derived(previewed.preview);
  const search = searcher<Finding>((finding) =>
    [
      finding.text,
      finding.cause,
      ...(finding.kind === 'change' ? finding.group.items.map((item) => item.text) : []),
    ].join('\n'),
  );
  const rows = $derived(search(findings, app.search));
</script>

<div class="tiles">
  <Tile value="{number(projectsChanged)} of {number(projects)}" label="projects change" />
  <Tile
    value={number(entriesStopped)}
    label={entriesStopped === 1 ? 'entry stops working' : 'entries stop working'}
    tone={entriesStopped > 0 ? 'warning' : undefined}
  />
  <Tile
    value={number(mistakes.length)}
    label="{mistakes.length === 1 ? 'mistake' : 'mistakes'} in the draft"
    tone={mistakes.length > 0 ? 'error' : undefined}
  />
</div>
<p class="summary small-print" role="status"><Sentence text={previewed.summary} /></p>
{#if rows.length > 0}
  <Table
    label="What the draft changes"
    {rows}
    idOf={(row) => row.id}
    groupOf={(row) => row.heading}
    head={['What, and its cause', 'Status', 'Projects']}
    columns="1fr 80px 56px"
    rowHeight={50}
    bind:selected={app.selection.policy}
  >
    {#snippet cells(row)}
      <div role="gridcell">
        <p class="clip"><Sentence text={row.text} /></p>
        {#if !row.text.includes(`\`${row.cause}\``)}<p class="mono muted clip">{defused(row.cause)}</p>{/if}
      </div>
      <span role="gridcell">
        {#if row.badge}<Badge look={row.badge[1]} text={row.badge[0]} />{/if}
      </span>
      <span class="figure" role="gridcell">{row.projects}</span>
    {/snippet}
  </Table>
{:else if findings.length > 0}
  <NoMatch />
{:else}
  <Empty icon="check" title="This draft changes nothing here" />
{/if}

<style>
  .summary {
    padding: 0 16px 2px;
  }
</style>
