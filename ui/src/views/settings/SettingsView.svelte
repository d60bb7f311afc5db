<script lang="ts">
  import type { Mark } from '../../bindings';
  import Inspector from '../../inspector/Inspector.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { Query } from '../../lib/query.svelte';
  import { selectAtFirst, subjectOf } from '../../lib/selection.svelte';
  import { firstAnswer, start } from '../../lib/start.svelte';
  import Choice from '../../parts/Choice.svelte';
  import Empty from '../../parts/Empty.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import Panes from '../../parts/Panes.svelte';
  import SheetButton from '../../parts/SheetButton.svelte';
  import { type Filter, FILTERS, searchSettings } from './filters';
  import MarkIcon from './MarkIcon.svelte';
  import SettingsTable from './SettingsTable.svelte';

  /** Keys whose members have rows, and which so have none of their own. */
  const SECTIONS = { env: 'Edit variables', sandbox: 'Edit the sandbox' };
  const LEGEND: Mark[] = ['wins', 'adds', 'overridden', 'ignored'];

  const filter = $derived(app.settingsFilter);
  const wantsAll = $derived(filter === 'all');
  const query = new Query(() => api.settings(wantsAll), firstAnswer('settings'));
  const found = $derived(searchSettings(query.value ?? [], app.search));
  const rows = $derived(found.filter(FILTERS[filter].keeps));
  const options = $derived(
    Object.entries(FILTERS).map(([value, { text, keeps }]) => ({
      value: value as Filter,
      text,
      count: query.value && value !== 'all' ? found.filter(keeps).length : undefined,
    })),
  );

  selectAtFirst('settings', () => (rows.find(FILTERS.ignored.keeps) ?? rows[0])?.subject.id);
  const id = $derived(app.selection.settings);
</script>

<Panes>
  {#snippet toolbar()}
    <Choice label="Filter" {options} bind:value={app.settingsFilter} />
    <ul class="legend inline muted" aria-label="Marks">
      {#each LEGEND as mark (mark)}<li class="inline"><MarkIcon {mark} />{mark}</li>{/each}
    </ul>
  {/snippet}
  <Loaded {query}>
    {#if rows.length > 0}
      <SettingsTable {rows} />
    {:else if app.search.trim() !== ''}
      <NoMatch>
        {#if !wantsAll}<button class="button" onclick={() => (app.settingsFilter = 'all')}>Search all keys</button>{/if}
      </NoMatch>
    {:else if filter === 'set'}
      <Empty icon="sliders" title="Claude Code runs on its defaults here">
        <p>
          Nothing sets a key for this launch. The files that it looks for are on the left, and one shows up here as soon
          as it is saved.
        </p>
        <button class="button primary" onclick={() => (app.settingsFilter = 'all')}>Browse all keys</button>
      </Empty>
    {:else}
      <Empty icon="check" tone="good" title="No value is {filter}" />
    {/if}
  </Loaded>
  {#snippet footer()}
    {#each Object.entries(SECTIONS) as [key, title] (key)}<SheetButton view="settings" sheet={key}>
        {title}
      </SheetButton>{/each}
  {/snippet}
  {#snippet inspector()}
    {#if id !== undefined && id in SECTIONS}
      {#await import('../../edit/KeySheet.svelte') then { default: KeySheet }}<KeySheet key={id} />{/await}
    {:else if start.isOver}<Inspector subject={subjectOf('key', id)} />{/if}{/snippet}
</Panes>

<style>
  .legend {
    font-size: 12px;
  }
  li {
    gap: 2px;
  }
</style>
