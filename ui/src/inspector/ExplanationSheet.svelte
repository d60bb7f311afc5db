<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Explanation } from '../bindings';
  import KeyEditor from '../edit/KeyEditor.svelte';
  import Callout from '../parts/Callout.svelte';
  import Capped from '../parts/Capped.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import Cascade from './Cascade.svelte';
  import Details from './Details.svelte';
  import FixCard from './FixCard.svelte';
  import ProblemSection from './ProblemSection.svelte';
  import Section from './Section.svelte';
  import Sheet from './Sheet.svelte';

  interface Props {
    explanation: Explanation;
    isRevealed: boolean;
    extra?: Snippet;
  }
  let { explanation, isRevealed = $bindable(), extra }: Props = $props();

  const { subject, title, description, tone, headline, answer, cascade, details, problems, offers } =
    $derived(explanation);
  const key = $derived(
    [subject, subject.kind === 'problem' ? problems[0]?.subject : null].find((about) => about?.kind === 'key'),
  );

  /** The fix whose preview shows, or `editor`. Only one is open, so there is only ever one Apply. */
  let opened = $state<string | null>();
  // A note's fix is optional, so it waits to be asked for.
  const firstFix = $derived(problems.find((problem) => problem.severity !== 'note' && problem.fixes[0])?.fixes[0]);
  const open = $derived(opened === undefined ? (firstFix?.id ?? null) : opened);
  const onopen = (id: string | null) => (opened = id);
</script>

<Sheet {title} isName {description}>
  <Callout {tone}>
    <p class="answer"><strong><Sentence text={headline} /></strong> <Sentence text={answer} /></p>
  </Callout>
  {#if cascade.length > 0}<Cascade entries={cascade} {answer} bind:isRevealed />{/if}
  <Capped items={problems} first={8}>
    {#snippet item(problem)}
      <ProblemSection {problem} {answer} isPlaced={cascade.some((entry) => entry.place === problem.place)}>
        {#each problem.fixes as fix (fix.id)}<FixCard {subject} {fix} isOpen={open === fix.id} {onopen} />{/each}
      </ProblemSection>
    {/snippet}
  </Capped>
  {#if offers.length > 0}
    <Section title="You could">
      {#each offers as fix (fix.id)}<FixCard {subject} {fix} isOpen={open === fix.id} {onopen} />{/each}
    </Section>
  {/if}
  {#if key}
    {#if open === 'editor'}
      <KeyEditor subject={key} onclose={() => onopen(null)} />
    {:else}
      <div><button class="button" onclick={() => onopen('editor')}>Choose another value</button></div>
    {/if}
  {/if}
  {@render extra?.()}
  {#if details.length > 0}<Section title="Details"><Details {details} /></Section>{/if}
</Sheet>

<style>
  strong {
    font-weight: 650;
  }
</style>
