<script lang="ts">
  import type { InstructionsView, Request } from '../../bindings';
  import PlanReview from '../../edit/PlanReview.svelte';
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import Callout from '../../parts/Callout.svelte';
  import Sentence from '../../parts/Sentence.svelte';

  let { view, wanted }: { view: InstructionsView; wanted: string } = $props();

  const key = 'instructionFiles';
  const request: Request = $derived({
    action: 'set',
    key,
    value: wanted,
    scope: null,
    replace: false,
    olderId: false,
    force: false,
  });
</script>

<Sheet title={key} isName>
  <Callout tone="neutral">
    <p><code>{view.instructionFiles}</code> is in effect. <Sentence text={view.cause} /></p>
  </Callout>
  {#if wanted !== view.instructionFiles}<Section title="If you change it">
      <PlanReview wish={{ request }} canStage />
    </Section>{/if}
</Sheet>
