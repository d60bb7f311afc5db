<!-- @component On the left another release's answer, as predicted; on the right the installed one's, as it really is. -->
<script lang="ts">
  import Effects from '../../edit/Effects.svelte';
  import LaunchSheet from '../../inspector/LaunchSheet.svelte';
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { Query } from '../../lib/query.svelte';
  import { getShared } from '../../lib/shared';
  import Callout from '../../parts/Callout.svelte';
  import LineForm from '../../parts/LineForm.svelte';
  import Panes from '../../parts/Panes.svelte';
  import PlacedList from '../../parts/PlacedList.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import VerifySheet from './VerifySheet.svelte';

  const { frame } = getShared();
  const known = $derived(frame.value ? { oldest: frame.value.oldestRelease, newest: frame.value.newestRelease } : {});
  const release = $derived(app.comparedRelease || frame.value?.oldestRelease);
  const query = new Query(() => (release ? api.compare(release) : undefined));
</script>

<Panes>
  <Sheet
    title="Compare with another release"
    description="What an upgrade changes for this configuration, or what a teammate on an older release gets."
  >
    <div class="choices inline wrap">
      <LineForm
        label="Release"
        placeholder={release ?? ''}
        action="Compare"
        onsubmit={(typed) => (app.comparedRelease = typed)}
      />
      {#each Object.entries(known) as [name, one] (name)}
        <button class="button" aria-pressed={one === release} onclick={() => (app.comparedRelease = one)}>
          {one}, {name} known
        </button>
      {/each}
    </div>
    {#if query.failure}
      <Callout tone="warning" role="status"><p><Sentence text={query.failure.message} /></p></Callout>
    {:else if query.value}
      {const { to, headline, note, effects, problems } = $derived(query.value)}
      <Callout tone={effects.length + problems.length > 0 ? 'warning' : 'good'} role="status">
        <p><strong><Sentence text={headline} /></strong> <Sentence text={note ?? ''} /></p>
      </Callout>
      {#if effects.length > 0}<Section title="Different on {to}"><Effects {effects} first={30} /></Section>{/if}
      {#if problems.length > 0}
        <Section title="Problems only on {to}">
          <PlacedList items={problems} textOf={(problem) => problem.message} />
        </Section>
      {/if}
      <div>
        <button class="button" onclick={() => app.changeLaunch({ release: to })}>Show every view for {to}</button>
      </div>
    {/if}
  </Sheet>
  {#snippet inspector()}{#if frame.value?.snapshot}<LaunchSheet />{:else}<VerifySheet />{/if}{/snippet}
</Panes>

<style>
  .choices {
    align-items: flex-end;
  }
</style>
