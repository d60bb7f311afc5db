<!-- @component One problem of an explanation, less what the answer and the cascade above it have said already. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Problem } from '../bindings';
  import { SEVERITY_TONES, TONE_ICONS } from '../lib/labels';
  import Badge from '../parts/Badge.svelte';
  import PlaceLink from '../parts/PlaceLink.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import Sentences from '../parts/Sentences.svelte';
  import Section from './Section.svelte';

  interface Props {
    problem: Problem;
    answer: string;
    isPlaced: boolean;
    /** Its fixes. */
    children: Snippet;
  }
  let { problem, answer, isPlaced, children }: Props = $props();

  const tone = $derived(SEVERITY_TONES[problem.severity]);
  const isSaid = $derived(answer.includes(problem.message) || problem.message.endsWith(answer));
</script>

{#if !isSaid || !isPlaced || problem.details.length + problem.fixes.length > 0}
  <Section title={isSaid && problem.fixes.length > 0 ? 'Fix' : problem.severity}>
    {#snippet aside()}<Badge look={{ tone, icon: TONE_ICONS[tone] }} text={problem.code} />{/snippet}
    {#if !isSaid}<p><Sentence text={problem.message} /></p>{/if}
    {#if !isSaid || !isPlaced}<PlaceLink at={problem} />{/if}
    <Sentences texts={problem.details} />
    {@render children()}
  </Section>
{/if}
