<script lang="ts">
  import type { Memory } from '../../bindings';
  import Details from '../../inspector/Details.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import Callout from '../../parts/Callout.svelte';
  import Sentence from '../../parts/Sentence.svelte';

  let { memory }: { memory: Memory } = $props();

  const shared = $derived(memory.sharedWith.map((project) => ({ label: 'Shared with', text: `\`${project}\`` })));
</script>

<Sheet title="Auto memory" description="The notes that Claude keeps for itself about this project.">
  <Callout tone={memory.off === null ? 'good' : 'neutral'}>
    <p><strong>It is {memory.off === null ? 'on' : 'off'}.</strong> <Sentence text={memory.off ?? ''} /></p>
  </Callout>
  <Details details={[{ label: 'Folder', text: `\`${memory.label}\`` }, ...shared]} />
</Sheet>
