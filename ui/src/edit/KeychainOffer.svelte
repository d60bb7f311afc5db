<script lang="ts">
  import type { Subject } from '../bindings';
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import Review from './Review.svelte';

  let { subject }: { subject: Subject } = $props();

  const key = new Query(() => api.movableSecret(subject));
</script>

{#if key.value}
  <Review title="Move it to the system keychain" request={{ action: 'move-secret', key: key.value }} />
{/if}
