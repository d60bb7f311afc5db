<!-- @component What the draft is tried on, and compared with. -->
<script lang="ts">
  import type { Delivery, DeskChange, DeskState, Openable } from '../../bindings';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { app } from '../../lib/app.svelte';
  import { unapplied } from '../../lib/unapplied.svelte';
  import Callout from '../../parts/Callout.svelte';
  import Icon from '../../parts/Icon.svelte';
  import LineForm from '../../parts/LineForm.svelte';
  import Select from '../../parts/Select.svelte';
  import Sentence from '../../parts/Sentence.svelte';

  let { desk, baseline }: { desk: DeskState; baseline: string[] } = $props();

  const DELIVERIES: { value: Delivery | null; text: string }[] = [
    { value: null, text: 'As is usual for its form' },
    { value: 'server', text: 'Server-managed settings' },
    { value: 'mdm', text: 'MDM: a macOS profile, or HKLM' },
    { value: 'files', text: 'Managed settings files' },
    { value: 'hkcu', text: 'The HKCU registry value' },
  ];
  const change = (change: DeskChange) => app.change(() => api.changeDesk(change));
  async function close() {
    if (desk.source) unapplied.sources.delete(desk.source.subject.id);
    await app.change(() => api.pasteDraft(null));
    app.selection.policy = undefined;
  }
</script>

{#snippet chosen(label: string, value: string, forget: DeskChange)}
  <div class="labelled">
    <span>{label}</span>
    <div class="inline">
      <code class="grow">{value}</code>
      <button class="icon-button" aria-label="Forget {value}" onclick={() => change(forget)}>
        <Icon name="cross" size={14} />
      </button>
    </div>
  </div>
{/snippet}

{#snippet chooser(text: string, what: Openable)}
  <div><button class="button" onclick={() => app.open(what)}>{text}</button></div>
{/snippet}

<Sheet title="Projects and options">
  {#if baseline.length > 0}<Callout tone="neutral"><p><Sentence text={baseline.join(' ')} /></p></Callout>{/if}
  {#if desk.projects}
    {@render chosen('Every project below', desk.projects, { projects: null })}
  {:else}
    <div class="stack">
      <LineForm
        label="Every project below a folder"
        placeholder="~/code"
        action="Use"
        onsubmit={(projects) => change({ projects })}
      />
      {@render chooser('Choose that folder…', 'projects')}
    </div>
  {/if}
  <Select
    label="Delivered as"
    options={DELIVERIES}
    bind:value={() => desk.delivery, (delivery) => change({ delivery })}
  />
  {#if desk.dropIn}
    {@render chosen('Added as the drop-in', desk.dropIn, { dropIn: null })}
  {:else}
    <LineForm
      label="Add it as a drop-in, instead of replacing"
      placeholder="20-security"
      action="Use"
      onsubmit={(dropIn) => change({ dropIn })}
    />
  {/if}
  {#if desk.oldest}
    {@render chosen('The fleet’s oldest release', desk.oldest, { oldest: null })}
  {:else}
    <LineForm
      label="The fleet’s oldest release"
      placeholder="2.1.276"
      action="Use"
      onsubmit={(oldest) => change({ oldest })}
    />
  {/if}
  {#if desk.against}{@render chosen('Compared with', desk.against, 'forgetAgainst')}{:else}{@render chooser(
      'Compare with an older policy…',
      'older-policy',
    )}{/if}
  {#if desk.expectations}{@render chosen(
      'Expectations',
      desk.expectations,
      'forgetExpectations',
    )}{:else}{@render chooser('Check a file of expectations…', 'expectations')}{/if}
  <div>
    <button class="link" onclick={close}>
      {desk.hasEdits ? 'Close the draft and discard its edits' : 'Close the draft'}
    </button>
  </div>
</Sheet>
