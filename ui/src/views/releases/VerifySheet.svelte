<!-- @component Asks the installed Claude Code. It is the one thing in the window that runs it, and only on a click. -->
<script lang="ts">
  import { onDestroy } from 'svelte';

  import type { Caution, Failure, Verification } from '../../bindings';
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api, asFailure } from '../../lib/api';
  import Callout from '../../parts/Callout.svelte';
  import Capped from '../../parts/Capped.svelte';
  import PlacedList from '../../parts/PlacedList.svelte';
  import Progress from '../../parts/Progress.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import Sentences from '../../parts/Sentences.svelte';

  let step = $state.raw<{ cautions?: Caution[]; stage?: string; result?: Verification; failure?: Failure }>({});

  /** With nothing `accepted` yet, it stops at the cautions if there are any. */
  async function verify(accepted?: Caution[]) {
    try {
      step = { stage: 'Checking that it is safe…' };
      const cautions = accepted ?? (await api.cautions());
      const ids = cautions.map(({ id }) => id);
      const showStage = (stage: string) => step.stage && (step = { stage });
      step = !accepted && ids.length > 0 ? { cautions } : { result: await api.verify(ids, showStage) };
    } catch (error) {
      const failure = asFailure(error);
      step = failure.code === 'cancelled' ? {} : { failure };
    }
  }

  onDestroy(() => step.stage && api.cancel('verify'));
</script>

<Sheet
  title="Verify with Claude Code itself"
  description="Starts your own Claude Code, asks what it loaded, and compares that with what this window shows. It sends no prompt, and your hooks and MCP servers stay off."
>
  {#if step.stage}
    <Progress job="verify" text={step.stage} />
  {:else if step.cautions}
    <Section title="This would run, and cannot be stopped">
      <PlacedList items={step.cautions} textOf={(caution) => caution.text} />
    </Section>
    <div class="inline">
      <button class="button primary" onclick={() => verify(step.cautions)}>Verify anyway</button>
      <button class="button" onclick={() => (step = {})}>Cancel</button>
    </div>
  {:else}
    <div>
      <button class="button primary" onclick={() => verify()}>{step.result ? 'Verify again' : 'Verify'}</button>
    </div>
  {/if}
  {#if step.failure}
    <Callout tone="warning" role="alert"><p><Sentence text={step.failure.message} /></p></Callout>
  {:else if step.result}
    {const { headline, differences, unchecked } = $derived(step.result)}
    <Callout tone={differences.length > 0 ? 'error' : 'good'} role="alert">
      <p><strong><Sentence text={headline} /></strong></p>
      <Capped items={differences} first={20}>{#snippet item({ text })}<p><Sentence {text} /></p>{/snippet}</Capped>
    </Callout>
    {#if unchecked.length > 0}<Section title="Not checked"><Sentences texts={unchecked} /></Section>{/if}
  {/if}
</Sheet>
