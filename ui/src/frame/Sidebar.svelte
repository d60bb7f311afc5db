<script lang="ts">
  import type { Overview, Problem } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { loses, SEVERITY_TONES, SOURCE_NAMES, STATUS_LOOKS } from '../lib/labels';
  import { number } from '../lib/text';
  import { unapplied } from '../lib/unapplied.svelte';
  import Icon from '../parts/Icon.svelte';
  import PathText from '../parts/PathText.svelte';
  import { LISTED_VIEWS, type ViewId, VIEWS } from '../views';

  let {
    overview,
    problems = [],
    isSnapshot,
  }: { overview?: Overview; problems?: Problem[]; isSnapshot: boolean } = $props();

  const isHidden = (view: ViewId) =>
    (view === 'staged' && unapplied.staged.length === 0) || (view === 'history' && isSnapshot);
  const views = $derived(LISTED_VIEWS.filter((view) => view === app.view || !isHidden(view)));
</script>

<nav aria-label="Views and sources">
  <ul>
    {#each views as view (view)}
      <li>
        <button class="view inline" aria-current={app.view === view && 'page'} onclick={() => app.show(view)}>
          <Icon name={VIEWS[view].icon} />
          <span class="grow clip">{VIEWS[view].title}</span>
          {#if view === 'problems' && problems[0]}
            <span class="tally" data-tone={SEVERITY_TONES[problems[0].severity]}>{number(problems.length)}</span>
          {:else if view === 'staged'}<span class="tally" data-tone="neutral">{unapplied.staged.length}</span>
          {/if}
        </button>
      </li>
    {/each}
  </ul>
  <h2 class="caption clip">Sources<span class="order">, strongest first</span></h2>
  <ul>
    {#each overview?.sources ?? [] as source (source.subject.id)}
      {const fault = $derived(
        source.verdict && loses(source.verdict.status) ? STATUS_LOOKS[source.verdict.status] : undefined,
      )}
      <li>
        <button
          class={['source', { muted: !source.exists }]}
          aria-current={app.view === 'source' && app.source?.id === source.subject.id && 'page'}
          onclick={() => app.showSource(source.subject)}
        >
          <span class="inline">
            <span class="scope">{SOURCE_NAMES[source.scope]}</span>
            <span class="summary inline toned" data-tone={fault?.tone ?? 'neutral'}>
              {#if fault}<Icon name={fault.icon} size={11} />{/if}<span class="clip">{source.summary}</span>
            </span>
          </span>
          <span class="path muted"><PathText path={source.place} /></span>
        </button>
      </li>
    {/each}
  </ul>
</nav>

<style>
  nav {
    padding: 10px 8px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }
  button {
    width: 100%;
    padding: 5px 10px;
    border-radius: 7px;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current='page'] {
    background: var(--accent-ground);
    color: var(--accent);
    font-weight: 600;
  }
  .view {
    height: clamp(27px, 4vh, 32px);
    padding-block: 0;
  }
  .tally {
    padding: 0 7px;
    border-radius: 10px;
    background: var(--tone-ground);
    color: var(--tone);
    font-size: 11px;
    font-weight: 600;
  }
  h2 {
    padding: 18px 0 4px 10px;
  }
  .scope {
    flex: 1 0 auto;
  }
  .summary {
    gap: 2px;
    font-size: 12px;
    font-weight: 400;
  }
  .path {
    display: block;
    font-size: 11px;
    font-weight: 400;
  }
  @media (max-width: 1400px) {
    .order {
      display: none;
    }
  }
</style>
