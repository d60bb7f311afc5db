<script lang="ts">
  import type { StoredSecret } from '../../bindings';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { messages } from '../../lib/messages.svelte';
  import Callout from '../../parts/Callout.svelte';
  import PlaceLink from '../../parts/PlaceLink.svelte';
  import TextInput from '../../parts/TextInput.svelte';

  let { secret }: { secret: StoredSecret } = $props();

  let action = $state<string>();
  let typed = $state('');

  function carryOut(event: Event) {
    event.preventDefault();
    const { name } = secret;
    void messages.attempt(async () => {
      await (action === 'Delete' ? api.deleteSecret(name) : api.setSecret(name, typed));
      messages.current = { tone: 'good', text: `\`${name}\` is ${action === 'Delete' ? 'deleted' : 'replaced'}.` };
      [action, typed] = [undefined, ''];
      app.revision++;
    });
  }
</script>

<div class="card stack" role="group" aria-label={secret.name}>
  <div class="inline">
    <code class="grow">{secret.name}</code>
    {#each ['Replace', 'Delete'] as one (one)}
      <button
        class="button small"
        aria-pressed={action === one}
        onclick={() => (action = action === one ? undefined : one)}
      >
        {one}
      </button>
    {/each}
  </div>
  <p class="small-print">
    {#if secret.readAt}Read by the helper at <PlaceLink at={secret.readAt} />{:else}No helper of this launch reads it.{/if}
  </p>
  {#if action === 'Replace'}
    <form class="inline" onsubmit={carryOut}>
      <TextInput
        type="password"
        aria-label="New secret"
        placeholder="new secret"
        bind:value={typed}
        {@attach (field) => field.focus()}
      />
      <button class="button primary" disabled={typed.trim() === ''}>Store</button>
    </form>
  {:else if action === 'Delete'}
    <Callout tone="warning">
      <p>This cannot be undone.{secret.readAt ? ' Claude Code has no fallback when its helper fails.' : ''}</p>
      <div><button class="button small" onclick={carryOut}>Delete it for good</button></div>
    </Callout>
  {/if}
</div>
