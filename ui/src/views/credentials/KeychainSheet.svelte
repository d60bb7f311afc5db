<script lang="ts">
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import SecretCard from './SecretCard.svelte';

  const query = new Query(api.secrets);
</script>

<Sheet
  title="Secrets in the keychain"
  description="What Precedent has moved out of settings files. The window never reads one back."
>
  <Loaded {query}>
    {#snippet children(secrets)}
      {#each secrets as secret (secret.name)}
        <SecretCard {secret} />
      {:else}
        <p>There are none. Select a key that is in plain text to move it here.</p>
      {/each}
    {/snippet}
  </Loaded>
</Sheet>
