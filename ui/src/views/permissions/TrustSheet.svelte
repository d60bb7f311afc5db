<script lang="ts">
  import type { PermissionsView } from '../../bindings';
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import Callout from '../../parts/Callout.svelte';
  import PlacedList from '../../parts/PlacedList.svelte';
  import Sentence from '../../parts/Sentence.svelte';

  let { view }: { view: PermissionsView } = $props();
</script>

<Sheet title="Trust">
  <Callout tone={view.trust === 'trusted' ? 'good' : 'warning'}><p><Sentence text={view.trustNote} /></p></Callout>
  {#if view.awaitingTrust.length > 0}
    <Section title="Accepting would start">
      <PlacedList items={view.awaitingTrust} textOf={(one) => one.text} />
    </Section>
  {/if}
</Sheet>
