<script lang="ts">
  import KeyEditor from '../../edit/KeyEditor.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import Capped from '../../parts/Capped.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import TextInput from '../../parts/TextInput.svelte';
  import { searcher } from '../../lib/search';

  const SECTIONS = ['env', 'hooks', 'sandbox'].map((key) => ({ key, description: null }));
  const known = new Query(() => api.settings(true));
  const search = searcher<{ key: string; description: string | null }>(
    ({ key, description }) => `${key}\n${description ?? ''}`,
  );

  let typed = $state('');
  let key = $state<string>();
  const found = $derived(search([...(known.value ?? []), ...SECTIONS], typed));
</script>

{#if key}
  <Sheet title={key} isName><div class="stack"><KeyEditor {key} onclose={() => (key = undefined)} /></div></Sheet>
{:else}
  <Sheet title="Edit a key of the draft">
    <label class="labelled">
      <span>Key, or words of its description</span><TextInput bind:value={typed} {@attach (field) => field.focus()} />
    </label>
    <div class="stack" style:gap="0">
      <Capped items={found} first={10}>
        {#snippet item(row)}
          <button class="menu-item" onclick={() => (key = row.key)}>
            <code>{row.key}</code>
            <span class="small-print"><Sentence text={row.description ?? ''} /></span>
          </button>
        {/snippet}
      </Capped>
    </div>
  </Sheet>
{/if}

<style>
  button {
    display: grid;
    gap: 0;
    padding-block: 5px;
  }
</style>
