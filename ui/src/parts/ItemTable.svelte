<!-- @component Subagents, skills, plugins, hooks, servers or credentials. -->
<script lang="ts" module>
  import type { Item } from '../bindings';
  import { searcher } from '../lib/search';

  export const searchItems = searcher<Item>((item) =>
    [item.name, item.summary, item.group, item.place, item.tag].join('\n'),
  );
</script>

<script lang="ts">
  import { loses, SOURCE_NAMES } from '../lib/labels';
  import { defused } from '../lib/text';
  import Sentence from './Sentence.svelte';
  import Table from './Table.svelte';
  import VerdictBadge from './VerdictBadge.svelte';

  let {
    label,
    items,
    selected = $bindable(),
  }: { label: string; items: Item[]; selected: string | undefined } = $props();
</script>

<Table
  {label}
  rows={items}
  idOf={(item) => item.subject.id}
  groupOf={(item) => item.group}
  columns="1fr 62px 112px"
  rowHeight={50}
  bind:selected
>
  {#snippet cells(item)}
    <div role="gridcell">
      <p class={['mono clip', { struck: loses(item.status) }]} title={item.name}>{defused(item.name)}</p>
      <p class="small-print clip"><Sentence text={item.summary || item.place} /></p>
    </div>
    <span class="muted clip" role="gridcell" title={item.place}>{SOURCE_NAMES[item.scope]}</span>
    <span role="gridcell"><VerdictBadge verdict={item} /></span>
  {/snippet}
</Table>
