<!-- @component One settings file as text, with each entry's status in place. -->
<script lang="ts">
  import { app } from '../../lib/app.svelte';
  import { getShared } from '../../lib/shared';
  import Empty from '../../parts/Empty.svelte';
  import SourcePanes from './SourcePanes.svelte';

  const { frame } = getShared();
  const source = $derived(frame.value?.overview.sources.find(({ subject }) => subject.id === app.source?.id));
</script>

{#if source}
  {#key source.subject.id}<SourcePanes {source} />{/key}
{:else}
  <Empty icon="file" title="This file is not part of the launch"><p>Choose one of the sources on the left.</p></Empty>
{/if}
