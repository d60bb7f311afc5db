<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Explanation, Fix } from '../bindings';
  import KeychainOffer from '../edit/KeychainOffer.svelte';
  import Review from '../edit/Review.svelte';
  import { isOnDraft } from '../lib/shared';
  import Callout from '../parts/Callout.svelte';
  import Capped from '../parts/Capped.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import Cascade from './Cascade.svelte';
  import Details from './Details.svelte';
  import ProblemSection from './ProblemSection.svelte';
  import Section from './Section.svelte';
  import Sheet from './Sheet.svelte';

  interface Props {
    explanation: Explanation;
    isRevealed: boolean;
    extra?: Snippet;
  }
  let { explanation, isRevealed = $bindable(), extra }: Props = $props();

  const onDraft = isOnDraft();
  const { subject, title, description, tone, headline, answer, cascade, details, problems, offers } =
    $derived(explanation);
  const key = $derived(
    [subject, subject.kind === 'problem' ? problems[0]?.subject : null].find((about) => about?.kind === 'key'),
  );

  /** The fix whose preview shows, or `editor`. Only one is open, so there is only ever one Apply. */
  let opened = $state<string | null>();
  // Where nothing is amiss a note's fix is optional, so it waits to be asked for.
  const firstFix = $derived(
    problems.find((problem) => (problem.severity !== 'note' || tone === 'warning') && problem.fixes[0])?.fixes[0],
  );
  const open = $derived(opened === undefined ? (firstFix?.id ?? null) : opened);
  const onopen = (id: string | null) => (opened = id);
</script>

{#snippet review({ id, title }: Fix)}
  <Review
    {title}
    request={{ action: 'fix', subject, id }}
    bind:isOpen={() => open === id, (to) => onopen(to ? id : null)}
  />
{/snippet}

<Sheet {title} isName {description}>
  <Callout {tone}>
    <p class="answer"><strong><Sentence text={headline} /></strong> <Sentence text={answer} /></p>
  </Callout>
  {#if cascade.length > 0}<Cascade
      entries={cascade}
      {answer}
      bind:isRevealed={() => (onDraft ? undefined : isRevealed), (to) => (isRevealed = to ?? false)}
    />{/if}
  <Capped items={problems} first={8}>
    {#snippet item(problem)}
      <ProblemSection
        {problem}
        {answer}
        isPlaced={problem.place === title || cascade.some((entry) => entry.place === problem.place)}
      >
        {#each problem.fixes as fix (fix.id)}{@render review(fix)}{/each}
      </ProblemSection>
    {/snippet}
  </Capped>
  {#if offers.length > 0}
    <Section title="You could">
      {#each offers as fix (fix.id)}{@render review(fix)}{/each}
    </Section>
  {/if}
  {#if !onDraft}<KeychainOffer {subject} />{/if}
  {#if key}
    {#if open === 'editor'}
      {#await import('../edit/KeyCard.svelte') then { default: KeyCard }}<KeyCard
          subject={key}
          onclose={() => onopen(null)}
        />{/await}
    {:else}
      <div>
        <button class="button" onclick={() => onopen('editor')}>
          {cascade.some((entry) => entry.scope !== 'default') ? 'Choose another value' : 'Choose a value'}
        </button>
      </div>
    {/if}
  {/if}
  {@render extra?.()}
  {#if details.length > 0}<Section title="Details"><Details {details} /></Section>{/if}
</Sheet>

<style>
  strong {
    font-weight: 600;
  }
</style>
