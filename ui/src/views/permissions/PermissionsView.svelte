<script lang="ts" module>
  let tool = $state('Bash');
  let input = $state('');
</script>

<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';

  import type { RuleRow } from '../../bindings';
  import KeySheet from '../../edit/KeySheet.svelte';
  import Cascade from '../../inspector/Cascade.svelte';
  import Inspector from '../../inspector/Inspector.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { loses, TRUST_NAMES } from '../../lib/labels';
  import { Query } from '../../lib/query.svelte';
  import { searcher } from '../../lib/search';
  import { selectAtFirst, subjectOf } from '../../lib/selection.svelte';
  import { getShared } from '../../lib/shared';
  import { count, number } from '../../lib/text';
  import Empty from '../../parts/Empty.svelte';
  import Icon from '../../parts/Icon.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import NoMatch from '../../parts/NoMatch.svelte';
  import Panes from '../../parts/Panes.svelte';
  import SheetButton from '../../parts/SheetButton.svelte';
  import TextInput from '../../parts/TextInput.svelte';
  import Tile from '../../parts/Tile.svelte';
  import AnswerSheet from './AnswerSheet.svelte';
  import MoveRules from './MoveRules.svelte';
  import NewRuleSheet from './NewRuleSheet.svelte';
  import RuleTable from './RuleTable.svelte';
  import TrustSheet from './TrustSheet.svelte';

  const { frame } = getShared();
  const query = new Query(api.permissions);
  const tools = new Query(api.tools);
  const search = searcher<RuleRow>((row) => `${row.rule}\n${row.behavior} ${row.scope} ${row.tag} ${row.place}`);
  const rules = $derived(search(query.value?.rules ?? [], app.search));

  const ticks = new SvelteSet<string>();
  const ticked = $derived(
    ticks.size === 0 ? [] : (query.value?.rules.filter((row) => ticks.has(row.subject.id)) ?? []),
  );

  selectAtFirst('permissions', () => query.value && (rules.find((row) => loses(row.status))?.subject.id ?? 'mode'));
  const id = $derived(app.selection.permissions);
  const show = (sheet: string) => (app.selection.permissions = sheet);
  const tile = (sheet: string) => ({ isPressed: id === sheet, onclick: () => show(sheet) });
</script>

<Panes>
  {#snippet toolbar()}
    <div class="tester inline grow" role="group" aria-label="Would this be allowed?" oninput={() => show('tester')}>
      <TextInput aria-label="Tool" suggestions={tools.value} bind:value={tool} />
      <TextInput
        id="tester"
        aria-label="Command, path or URL to test"
        placeholder="Would this be allowed? Type a command, path or URL"
        onfocus={() => input !== '' && show('tester')}
        bind:value={input}
      />
    </div>
  {/snippet}
  <Loaded {query}>
    {#snippet children({ trust, directories })}
      <div class="tiles">
        <Tile value={frame.value?.overview.mode ?? ''} label="mode at the start" {...tile('mode')} />
        <Tile
          value={TRUST_NAMES[trust]}
          label="this folder"
          tone={trust === 'trusted' ? undefined : 'warning'}
          {...tile('trust')}
        />
        <Tile value={count(directories.length, 'folder')} label="added to it" {...tile('directories')} />
      </div>
      {#if rules.length > 0}
        <RuleTable {rules} {ticks} />
      {:else if app.search.trim() !== ''}
        <NoMatch />
      {:else}
        <Empty icon="shield" title="No permission rules">
          <p>Type a call above to see what happens without any.</p>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
  {#snippet footer()}
    <SheetButton view="permissions" sheet="new"><Icon name="plus" size={14} />New rule</SheetButton>
    {#if ticked.length > 0}
      <SheetButton view="permissions" sheet="ticked">Move or remove {number(ticked.length)}</SheetButton>
      <button class="link" onclick={() => ticks.clear()}>Untick all</button>
    {:else if app.search.trim() !== '' && rules.length > 0}
      <button class="link" onclick={() => rules.forEach((row) => ticks.add(row.subject.id))}>
        Tick all that match
      </button>
    {/if}
  {/snippet}
  {#snippet inspector()}
    {#if id === 'tester'}
      <AnswerSheet {tool} {input} />
    {:else if id === 'new'}
      <NewRuleSheet tools={tools.value ?? []} />
    {:else if id === 'ticked'}
      <Sheet title="{count(ticked.length, 'rule')} ticked" description="Tick a rule by its box, or with the space bar.">
        {#if ticked.length > 0}<MoveRules rules={ticked} canRemove onapplied={() => ticks.clear()} />{/if}
      </Sheet>
    {:else if id === 'trust'}
      {#if query.value}<TrustSheet view={query.value} />{/if}
    {:else if id === 'directories'}
      <KeySheet key="permissions.additionalDirectories">
        {#if query.value?.directories.length}<Cascade entries={query.value.directories} />{/if}
      </KeySheet>
    {:else}
      <Inspector subject={id === 'mode' ? query.value?.mode.subject : subjectOf('rule', id)}>
        {#snippet extra()}
          {const rule = $derived(query.value?.rules.find((row) => row.subject.id === id))}
          {#if rule?.file && rule.scope !== 'managed'}<MoveRules rules={[rule]} />{/if}
        {/snippet}
      </Inspector>
    {/if}
  {/snippet}
</Panes>

<style>
  .tester > :global(:first-child) {
    flex: 0 0 112px;
  }
</style>
