<script lang="ts">
  import { getShared } from '../lib/shared';
  import Details from './Details.svelte';
  import Sheet from './Sheet.svelte';

  const { frame } = getShared();
</script>

{#if frame.value}
  {const { folderLabel, release, releaseBasis, releaseNote, mode, model } = $derived(frame.value.overview)}
  <Sheet title="This launch" description={releaseNote}>
    <Details
      details={[
        { label: 'Folder', text: `\`${folderLabel}\`` },
        { label: 'Claude Code', text: `${release}, ${releaseBasis}` },
        { label: 'Permission mode', text: `\`${mode}\`` },
        { label: 'Model', text: model === null ? 'the default' : `\`${model}\`` },
      ]}
    />
  </Sheet>
{/if}
