<!-- @component Whether a call would be allowed, part by part. -->
<script lang="ts">
  import type { Decision, RuleRow } from '../../bindings';
  import Review from '../../edit/Review.svelte';
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { DECISION_LOOKS } from '../../lib/labels';
  import { Query } from '../../lib/query.svelte';
  import { defused } from '../../lib/text';
  import Badge from '../../parts/Badge.svelte';
  import Callout from '../../parts/Callout.svelte';
  import Capped from '../../parts/Capped.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import PlaceLink from '../../parts/PlaceLink.svelte';
  import Sentence from '../../parts/Sentence.svelte';

  let { tool, input }: { tool: string; input: string } = $props();

  const HEADLINES: Record<Decision, string> = {
    allow: 'Allowed.',
    ask: 'Claude Code asks.',
    deny: 'Denied.',
    unknown: 'Cannot tell.',
  };
  const query = new Query(() => api.can(tool, input));
</script>

{#snippet rule(row: RuleRow, hasLost: boolean)}
  <div class="rule">
    <span class="small-print">{hasLost ? 'loses' : 'decides'}</span>
    <code class={{ struck: hasLost }}>{row.behavior}: {defused(row.rule)}</code>
    <PlaceLink at={row} />
  </div>
{/snippet}

<Sheet title="Would this be allowed?">
  <Loaded {query}>
    {#snippet children(answer)}
      <Callout tone={DECISION_LOOKS[answer.decision].tone} role="status">
        <p><strong>{HEADLINES[answer.decision]}</strong> <Sentence text={answer.reason} /></p>
        {#if answer.hooks_note}<p><Sentence text={answer.hooks_note} /></p>{/if}
      </Callout>
      <Section title="Part by part">
        <Capped items={answer.parts} first={12}>
          {#snippet item(part)}
            <div class="card stack" style:gap="4px">
              <div class="inline">
                <code class="grow">{defused(part.text)}</code>
                <Badge look={DECISION_LOOKS[part.decision]} text={part.decision} />
              </div>
              {#if !answer.reason.includes(part.reason)}<p class="small-print"><Sentence text={part.reason} /></p>{/if}
              {#if part.rule}{@render rule(part.rule, false)}{/if}
              <Capped items={part.lost} first={3}>{#snippet item(lost)}{@render rule(lost, true)}{/snippet}</Capped>
            </div>
          {/snippet}
        </Capped>
      </Section>
      {#if answer.change}
        <Section title="To alter the answer">
          <Review title={answer.change.title} request={{ action: 'alter-call', tool, input }} />
        </Section>
      {/if}
    {/snippet}
  </Loaded>
</Sheet>

<style>
  .rule {
    display: grid;
    grid-template-columns: 54px 1fr;
    align-items: baseline;
  }
  .rule > :global(.place) {
    grid-column: 2;
  }
</style>
