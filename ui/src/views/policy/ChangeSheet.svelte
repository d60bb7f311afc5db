<!-- @component One kind of change, down to each file and line. Lost protection can be put into the draft, or accepted. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';

  import type { ChangeGroup } from '../../bindings';
  import PlanReview from '../../edit/PlanReview.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { count } from '../../lib/text';
  import Callout from '../../parts/Callout.svelte';
  import Capped from '../../parts/Capped.svelte';
  import PlaceLink from '../../parts/PlaceLink.svelte';
  import Sentence from '../../parts/Sentence.svelte';

  let { group, heading, accepted }: { group: ChangeGroup; heading: string; accepted: string[] } = $props();

  const leftOut = new SvelteSet<string>();
  const chosen = $derived(
    group.items.filter((item) => !item.isAccepted && !leftOut.has(item.name)).map((item) => item.name),
  );
  let isProtecting = $state(false);

  const accept = (names: string[]) => app.change(() => api.changeDesk({ accepted: names }));
</script>

<Sheet title={group.title}>
  <Callout tone={group.losesProtection ? 'warning' : 'neutral'}>
    <p>
      <strong>{heading}</strong> in {count(group.projects, 'project')}{#if group.cause}, because of <code>
          {group.cause}
        </code>{/if}.
    </p>
  </Callout>
  <div class="stack">
    <Capped items={group.items} first={8}>
      {#snippet item({ name, text, projects, places, isAccepted })}
        <div class="card stack" style:gap="2px">
          <div class="inline">
            {#if group.losesProtection && !isAccepted}
              <input
                type="checkbox"
                aria-label="Choose {name}"
                bind:checked={() => !leftOut.has(name), (on) => (on ? leftOut.delete(name) : leftOut.add(name))}
              />
            {/if}
            <p class="grow"><Sentence {text} /></p>
            <span class="projects small-print">{count(projects, 'project')}</span>
          </div>
          <Capped items={places} first={2}>{#snippet item(at)}<PlaceLink {at} />{/snippet}</Capped>
          {#if isAccepted}
            <button class="link" onclick={() => accept(accepted.filter((other) => other !== name))}>
              Its loss is accepted. Take that back
            </button>
          {/if}
        </div>
      {/snippet}
    </Capped>
  </div>
  {#if group.losesProtection && chosen.length > 0}
    <div class="inline wrap">
      {#if group.kind === 'rule'}
        <button
          class={['button', { primary: !isProtecting }]}
          aria-expanded={isProtecting}
          onclick={() => (isProtecting = !isProtecting)}
        >
          Add {count(chosen.length, 'rule')} to the draft
        </button>
      {/if}
      <button class="button" onclick={() => accept([...accepted, ...chosen])}>Accept the loss</button>
    </div>
    {#if isProtecting}<div class="card stack"><PlanReview wish={{ protect: chosen }} /></div>{/if}
  {/if}
</Sheet>

<style>
  .projects {
    flex: none;
  }
</style>
