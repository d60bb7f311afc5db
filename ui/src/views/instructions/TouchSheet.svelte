<script lang="ts">
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import Callout from '../../parts/Callout.svelte';
  import Choice from '../../parts/Choice.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import PlacedList from '../../parts/PlacedList.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import Sentences from '../../parts/Sentences.svelte';
  import TextInput from '../../parts/TextInput.svelte';

  const TOOLS = ['Read', 'Edit', 'Write', 'Bash'].map((text) => ({ value: text, text }));
  let path = $state('');
  let tool = $state('Read');
  const query = new Query(() => (path === '' ? undefined : api.touch(path, tool)));
</script>

<Sheet title="What attaches when Claude opens a file?">
  <label class="labelled">
    <span>File</span>
    <TextInput placeholder="web/src/cart.ts" bind:value={path} {@attach (field) => field.focus()} />
  </label>
  <div><Choice label="Tool" options={TOOLS} bind:value={tool} /></div>
  {#if path !== ''}
    <Loaded {query}>
      {#snippet children({ decision, summary, files, tips })}
        <Callout tone={decision === 'deny' ? 'warning' : files.length > 0 ? 'good' : 'neutral'} role="status">
          <p><Sentence text={summary} /></p>
        </Callout>
        <div class="stack"><PlacedList items={files} textOf={(row) => row.reason} /><Sentences texts={tips} /></div>
      {/snippet}
    </Loaded>
  {/if}
</Sheet>
