<script lang="ts">
  import type { Failure } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Empty from './Empty.svelte';
  import Sentence from './Sentence.svelte';

  let { failure }: { failure: Failure } = $props();

  const isCancelled = $derived(failure.code === 'cancelled');
</script>

<Empty
  icon={isCancelled ? 'cross' : 'error'}
  tone={isCancelled ? 'neutral' : 'error'}
  title={isCancelled ? 'Stopped' : 'This cannot be shown'}
>
  <p role="alert"><Sentence text={failure.message} /></p>
  <button class="button" onclick={() => app.refresh()}>Try again</button>
</Empty>
