<script lang="ts">
  import Review from './Review.svelte';

  /** Of a key or a credential. The library says whether the move is possible. */
  let { title }: { title: string } = $props();

  const variable = $derived(/^(?:env\.)?(ANTHROPIC_(?:API_KEY|AUTH_TOKEN))$/.exec(title)?.[1]);
</script>

{#if variable}
  <Review title="Move it to the system keychain" request={{ action: 'move-secret', key: `env.${variable}` }} />
{/if}
