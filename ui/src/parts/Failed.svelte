<script lang="ts">
  import type { Failure } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Empty from './Empty.svelte';
  import Sentence from './Sentence.svelte';

  let { failure }: { failure: Failure } = $props();
</script>

<Empty icon="error" tone="error" title="This cannot be shown">
  <p role="alert"><Sentence text={failure.message} /></p>
  <button class="button" onclick={() => app.refresh()}>Try again</button>
</Empty>
