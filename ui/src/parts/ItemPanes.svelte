<!-- @component A view of several kinds of item, one kind at a time, with a form for a new one of the first kind. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Item, SubjectKind } from '../bindings';
  import Inspector from '../inspector/Inspector.svelte';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import { Query } from '../lib/query.svelte';
  import { selectAtFirst, subjectOf } from '../lib/selection.svelte';
  import { type ViewId, VIEWS } from '../views';
  import Choice from './Choice.svelte';
  import Empty from './Empty.svelte';
  import Icon from './Icon.svelte';
  import ItemTable, { searchItems } from './ItemTable.svelte';
  import Loaded from './Loaded.svelte';
  import NoMatch from './NoMatch.svelte';
  import Panes from './Panes.svelte';
  import Sentence from './Sentence.svelte';
  import SheetButton from './SheetButton.svelte';

  interface Props {
    view: ViewId;
    /** `where` tells somebody who has none where they would be. */
    kinds: { kind: SubjectKind; title: string; none: string; where: string }[];
    kind: SubjectKind;
    newLabel: string;
    newSheet: Snippet<[close: () => void]>;
    /** What can be done with the selected item. */
    actions?: Snippet<[Item]>;
  }
  let { view, kinds, kind = $bindable(), newLabel, newSheet, actions }: Props = $props();

  const query = new Query(() => Promise.all(kinds.map(({ kind }) => api.items(kind))));
  const found = $derived(query.value?.map((items) => searchItems(items, app.search)));
  const tab = $derived(kinds.findIndex((one) => one.kind === kind));
  const items = $derived(found?.[tab] ?? []);
  const options = $derived(
    kinds.map(({ kind, title }, index) => ({ value: kind, text: title, count: found?.[index]?.length })),
  );
  const id = $derived(app.selection[view]);
  const selected = $derived(query.value?.[tab]?.find((item) => item.subject.id === id));

  // svelte-ignore state_referenced_locally (a view never becomes another)
  selectAtFirst(view, () => items[0]?.subject.id);
  const deselect = () => (app.selection[view] = undefined);
</script>

<Panes>
  {#snippet toolbar()}
    <Choice label="Kind" {options} bind:value={() => kind, (to) => ((kind = to), deselect())} />
  {/snippet}
  <Loaded {query}>
    {#if items.length > 0}
      <ItemTable label={kinds[tab]?.title ?? ''} {items} bind:selected={app.selection[view]} />
    {:else if app.search.trim() !== ''}
      <NoMatch />
    {:else}
      <Empty icon={VIEWS[view].icon} title={kinds[tab]?.none ?? ''}>
        <p><Sentence text={kinds[tab]?.where ?? ''} /></p>
      </Empty>
    {/if}
  </Loaded>
  {#snippet footer()}<SheetButton {view} sheet="new"><Icon name="plus" size={14} />{newLabel}</SheetButton>{/snippet}
  {#snippet inspector()}
    {#if id === 'new'}
      {@render newSheet(deselect)}
    {:else}
      <Inspector subject={subjectOf(kind, id)}>
        {#snippet extra()}{#if selected}{#key id}{@render actions?.(selected)}{/key}{/if}{/snippet}
      </Inspector>
    {/if}
  {/snippet}
</Panes>
