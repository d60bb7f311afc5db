<script lang="ts">
  import KeyEditor from '../../edit/KeyEditor.svelte';
  import Review from '../../edit/Review.svelte';
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { SEVERITY_TONES } from '../../lib/labels';
  import { compact } from '../../lib/text';
  import Callout from '../../parts/Callout.svelte';
  import PlaceLink from '../../parts/PlaceLink.svelte';
  import Sentence from '../../parts/Sentence.svelte';
  import Sentences from '../../parts/Sentences.svelte';
  import ChangeSheet from './ChangeSheet.svelte';
  import type { Finding } from './findings';

  let { finding, accepted }: { finding: Finding; accepted: string[] } = $props();
</script>

{#if finding.kind === 'change'}
  <ChangeSheet group={finding.group} heading={finding.heading} {accepted} />
{:else if finding.kind === 'mistake'}
  {const { id, code, severity, message, details, fixes } = $derived(finding.mistake)}
  <Sheet title={code} isName>
    <Callout tone={SEVERITY_TONES[severity]}><p><Sentence text={message} /></p></Callout>
    <div class="stack"><PlaceLink at={finding.mistake} /><Sentences texts={details} /></div>
    {#each fixes as fix, index (fix.id)}
      <Review
        title={fix.title}
        request={{ action: 'fix', subject: { kind: 'problem', id }, id: fix.id }}
        isOpen={index === 0}
      />
    {/each}
  </Sheet>
{:else if finding.kind === 'gap'}
  {const { closedBy: key, value } = $derived(finding.gap)}
  <Sheet title={finding.cause} isName>
    <Callout tone="neutral"><p><Sentence text={finding.text} /></p></Callout>
    {#if key === null}
      <p class="muted">No key closes this gap.</p>
    {:else if value === null}
      <Section title="The key that closes it"><code>{key}</code><KeyEditor {key} /></Section>
    {:else}
      <Review
        title={`Set \`${key}\` to \`${compact(value)}\``}
        request={{ action: 'set', key, value, scope: 'managed', replace: false, olderId: false, force: false }}
        isOpen
      />
    {/if}
  </Sheet>
{:else if finding.kind === 'expectation'}
  {const { failures } = $derived(finding.result)}
  <Sheet title={finding.text}>
    <Callout tone={failures.length > 0 ? 'error' : 'good'}>
      <p>{failures.length > 0 ? 'It does not hold.' : 'It holds in every project.'}</p>
    </Callout>
    <div class="stack"><Sentences texts={failures.map(([project, instead]) => `\`${project}\`: ${instead}`)} /></div>
  </Sheet>
{:else}
  <Sheet title={finding.text}><Callout tone="warning"><p><Sentence text={finding.why} /></p></Callout></Sheet>
{/if}
