<!-- @component Everything that took part, strongest first, with the losers struck through. -->
<script lang="ts">
  import type { Entry } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { loses, SOURCE_NAMES } from '../lib/labels';
  import { searcher } from '../lib/search';
  import { compact, MASK, number, pretty } from '../lib/text';
  import Capped from '../parts/Capped.svelte';
  import Icon from '../parts/Icon.svelte';
  import PlaceLink from '../parts/PlaceLink.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import VerdictBadge from '../parts/VerdictBadge.svelte';
  import Section from './Section.svelte';

  interface Props {
    entries: Entry[];
    /** A reason that it holds is not repeated. */
    answer?: string;
    /** Absent where nothing can be revealed. */
    isRevealed?: boolean;
  }
  let { entries, answer = '', isRevealed = $bindable() }: Props = $props();

  const FIRST = 6;
  const search = searcher<Entry>((entry) => `${compact(entry.value)} ${entry.place} ${entry.tag}`);
  const isLong = $derived(entries.length > FIRST);
  const matches = $derived(isLong ? search(entries, app.search) : entries);
  const isNarrowed = $derived(matches.length > 0 && matches.length < entries.length);
  // In a long list, the few entries that do nothing would be lost behind "Show more".
  const losers = $derived(isLong && !isNarrowed ? entries.filter((entry) => loses(entry.status)) : []);
  const shown = $derived(
    isNarrowed
      ? matches
      : losers.length > 0
        ? [...losers, ...entries.filter((entry) => !loses(entry.status))]
        : entries,
  );
  const title = $derived(
    isNarrowed
      ? `${number(matches.length)} of ${number(entries.length)} match the search`
      : losers.length > 0
        ? 'Cascade, without effect first'
        : 'Cascade, strongest first',
  );
  const holdsSecret = $derived(entries.some((entry) => JSON.stringify(entry.value).includes(MASK)));
</script>

<Section {title}>
  {#snippet aside()}
    {#if isRevealed || (isRevealed === false && holdsSecret)}
      <button class="button small" onclick={() => (isRevealed = !isRevealed)}>
        <Icon name="eye" size={14} />{isRevealed ? 'Hide' : 'Reveal'}
      </button>
    {/if}
  {/snippet}
  <div class="cascade">
    <Capped items={shown} first={FIRST}>
      {#snippet item(entry)}
        <div class="entry stack">
          <div class="top">
            <span class="scope">{SOURCE_NAMES[entry.scope]}</span>
            <span class="where"><PlaceLink at={entry} /></span>
            <VerdictBadge verdict={entry} />
          </div>
          <pre class={{ struck: loses(entry.status) }}>{pretty(entry.value)}</pre>
          {#if !answer.includes(entry.reason)}<p class="muted"><Sentence text={entry.reason} /></p>{/if}
        </div>
      {/snippet}
    </Capped>
  </div>
</Section>

<style>
  .cascade {
    --inset: 12px;
    border: 1px solid var(--line);
    border-radius: 8px;
    container-type: inline-size;
  }
  .entry {
    gap: 2px;
    padding: 8px 12px;
  }
  .entry:not(:last-child) {
    border-bottom: 1px solid var(--line);
  }
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 8px;
  }
  .scope {
    font-weight: 600;
  }
  .where {
    display: flex;
    flex: 1;
  }
  pre {
    white-space: pre-wrap;
  }
  p {
    font-size: 12px;
  }
  @container (max-width: 370px) {
    .scope {
      flex: 1;
    }
    .where {
      flex-basis: 100%;
      order: 1;
    }
  }
</style>
