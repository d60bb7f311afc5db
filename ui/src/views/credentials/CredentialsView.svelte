<script lang="ts">
  import Inspector from '../../inspector/Inspector.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { Query } from '../../lib/query.svelte';
  import { selectAtFirst, subjectOf } from '../../lib/selection.svelte';
  import { snapshotCheck } from '../../lib/shared';
  import Empty from '../../parts/Empty.svelte';
  import ItemTable, { searchItems } from '../../parts/ItemTable.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import Panes from '../../parts/Panes.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import SheetButton from '../../parts/SheetButton.svelte';
  import Tile from '../../parts/Tile.svelte';
  import KeychainSheet from './KeychainSheet.svelte';

  const isSnapshot = snapshotCheck();
  const query = new Query(api.credentials);
  const items = $derived(searchItems(query.value?.sources ?? [], app.search));

  selectAtFirst('credentials', () => items[0]?.subject.id);
  const id = $derived(app.selection.credentials);
</script>

{#snippet footer()}<SheetButton view="credentials" sheet="keychain">Secrets in the keychain</SheetButton>{/snippet}

<Panes footer={isSnapshot() ? undefined : footer}>
  {#snippet toolbar()}<p><Sentence text={query.value?.summary ?? ''} /></p>{/snippet}
  <Loaded {query}>
    {#snippet children({ headers, sources })}
      <div class="tiles">
        {#each headers as { name, source } (name)}
          <Tile value={source?.name ?? 'Not sent'} label="the {name} header" tone={source ? undefined : 'neutral'} />
        {/each}
      </div>
      {#if items.length > 0}
        <ItemTable
          label="Credentials, in the order in which they are tried"
          {items}
          bind:selected={app.selection.credentials}
        />
      {:else if sources.length > 0}
        <NoMatch />
      {:else}
        <Empty icon="key" title="No credential was found" />
      {/if}
    {/snippet}
  </Loaded>
  {#snippet inspector()}
    {#if id === 'keychain'}<KeychainSheet />{:else}<Inspector subject={subjectOf('credential', id)} />{/if}
  {/snippet}
</Panes>
