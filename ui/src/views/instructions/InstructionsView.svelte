<script lang="ts">
  import type { InstructionRow } from '../../bindings';
  import Inspector from '../../inspector/Inspector.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { loses } from '../../lib/labels';
  import { Query } from '../../lib/query.svelte';
  import { searcher } from '../../lib/search';
  import { selectAtFirst, subjectOf } from '../../lib/selection.svelte';
  import { count, number } from '../../lib/text';
  import Choice from '../../parts/Choice.svelte';
  import Empty from '../../parts/Empty.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import OpenButton from '../../parts/OpenButton.svelte';
  import Panes from '../../parts/Panes.svelte';
  import SheetButton from '../../parts/SheetButton.svelte';
  import Tile from '../../parts/Tile.svelte';
  import CleanSheet from './CleanSheet.svelte';
  import CodexTable from './CodexTable.svelte';
  import FileTable from './FileTable.svelte';
  import MemorySheet from './MemorySheet.svelte';
  import ModeSheet from './ModeSheet.svelte';
  import TouchSheet from './TouchSheet.svelte';

  const READERS = [
    { value: false, text: 'Claude Code' },
    { value: true, text: 'Beside Codex' },
  ];
  let besideCodex = $state(false);

  const query = new Query(api.instructions);
  const form = new Query(() => api.keyForm('instructionFiles'));
  const modes = $derived(form.value?.control.kind === 'choice' ? form.value.control.choices.map(String) : []);
  const search = searcher<InstructionRow>((row) => `${row.place}\n${row.tag} ${row.reason}`);
  const rows = $derived(search(query.value?.files ?? [], app.search));

  selectAtFirst('instructions', () => (rows.find((row) => loses(row.status)) ?? rows[0])?.subject.id);
  const id = $derived(app.selection.instructions);
  const selected = $derived(query.value?.files.find((row) => row.subject.id === id));

  /** The value of `instructionFiles` that is being previewed. */
  let wanted = $state('');
  const mode = $derived(id === 'mode' ? wanted : query.value?.instructionFiles);
  const preview = (value = '') => ([wanted, app.selection.instructions] = [value, 'mode']);
</script>

<Panes>
  {#snippet toolbar()}
    <select class="field mono" aria-label="instructionFiles" title="instructionFiles" bind:value={() => mode, preview}>
      {#each modes as value (value)}<option {value}>{value}</option>{/each}
    </select>
    <Choice label="Reader" options={READERS} bind:value={besideCodex} />
  {/snippet}
  {#if besideCodex}
    <CodexTable />
  {:else}
    <Loaded {query}>
      {#snippet children({ files, tokens })}
        {const never = $derived(files.filter((row) => row.timing === 'never').length)}
        <div class="tiles">
          <Tile value={count(files.filter((row) => row.timing === 'launch').length, 'file')} label="sent at launch" />
          <Tile value="≈ {number(tokens)}" label="tokens a request" />
          <Tile value={count(never, 'file')} label="never sent" tone={never > 0 ? 'warning' : undefined} />
        </div>
        {#if rows.length > 0}
          <FileTable {rows} />
        {:else if files.length > 0}
          <NoMatch />
        {:else}
          <Empty icon="file" title="No instruction files">
            <p>A <code>CLAUDE.md</code> or <code>AGENTS.md</code> in this folder would show here.</p>
          </Empty>
        {/if}
      {/snippet}
    </Loaded>
  {/if}
  {#snippet footer()}
    <SheetButton view="instructions" sheet="touch">What attaches?</SheetButton>
    <SheetButton view="instructions" sheet="memory">Auto memory</SheetButton>
    <SheetButton view="instructions" sheet="clean">Clean launch</SheetButton>
  {/snippet}
  {#snippet inspector()}
    {#if id === 'touch'}
      <TouchSheet />
    {:else if id === 'clean'}
      <CleanSheet />
    {:else if id === 'memory'}
      {#if query.value}<MemorySheet memory={query.value.memory} />{/if}
    {:else if id === 'mode'}
      {#if query.value}<ModeSheet view={query.value} {wanted} />{/if}
    {:else}
      <Inspector subject={subjectOf('instruction', id)}>
        {#snippet extra()}
          {#if selected}<OpenButton at={selected} />{/if}
        {/snippet}
      </Inspector>
    {/if}
  {/snippet}
</Panes>
