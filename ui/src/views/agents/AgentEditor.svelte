<!-- @component The form for a subagent. With no `subject`, for a new one. -->
<script lang="ts">
  import type { AgentFields, AgentForm, AgentTask, Scope, Subject } from '../../bindings';
  import PlanReview from '../../edit/PlanReview.svelte';
  import { unapplied } from '../../lib/unapplied.svelte';
  import Select from '../../parts/Select.svelte';
  import TextInput from '../../parts/TextInput.svelte';
  import { AGENT_SCOPES } from './scopes';

  let { form, subject, onclose }: { form: AgentForm; subject?: Subject; onclose: () => void } = $props();

  type TextField = Exclude<keyof AgentFields, 'tools'>;

  const UNTOUCHED: AgentFields = {
    name: null,
    description: null,
    tools: null,
    model: null,
    color: null,
    memory: null,
    prompt: null,
  };
  const id = $derived(subject?.id ?? 'new');
  /** Only what the user has touched. The rest of the file is left alone. */
  const fields = $derived(unapplied.agents.get(id) ?? UNTOUCHED);
  let scope = $state<Scope>('user');

  function change(part: Partial<AgentFields>) {
    const changed = { ...fields, ...part };
    if (Object.values(changed).some((value) => value !== null)) unapplied.agents.set(id, changed);
    else unapplied.agents.delete(id);
  }
  function finish() {
    unapplied.agents.delete(id);
    onclose();
  }

  const get = (name: TextField) => fields[name] ?? form.fields[name] ?? '';
  const set = (name: TextField, text: string) => change({ [name]: text === (form.fields[name] ?? '') ? null : text });
  const optional = (choices: unknown[]) => [
    { value: '', text: 'none' },
    ...choices.map(String).map((text) => ({ value: text, text })),
  ];

  const tools = $derived(fields.tools ?? form.fields.tools ?? []);
  const task: AgentTask = $derived(subject ? { task: 'edit', subject, fields } : { task: 'new', scope, fields });
  const isReady = $derived(subject ? unapplied.agents.has(id) : fields.name && fields.description);
</script>

{#if !subject}<Select label="Scope" options={AGENT_SCOPES} bind:value={scope} />{/if}
<label class="labelled">
  <span>Name</span><TextInput placeholder="code-reviewer" bind:value={() => get('name'), (text) => set('name', text)} />
</label>
<label class="labelled">
  <span>Description: when Claude should use it</span><textarea
    class="field"
    rows="2"
    bind:value={() => get('description'), (text) => set('description', text)}></textarea>
</label>
<div class="stack" style:gap="4px" role="group" aria-label="Tools">
  <div class="inline">
    <span class="small-print grow">Tools</span>
    <button class="button small" aria-pressed={tools.length === 0} onclick={() => change({ tools: [] })}>All</button>
    <button
      class="button small"
      aria-pressed={String(tools) === String(form.readOnlyTools)}
      onclick={() => change({ tools: form.readOnlyTools })}
    >
      Read-only
    </button>
  </div>
  <details>
    <summary class="mono">{tools.join(', ') || 'every tool'}</summary>
    <div class="tools">
      {#each new Set([...form.tools, ...(form.fields.tools ?? [])]) as tool (tool)}
        <label class="inline mono">
          <input
            type="checkbox"
            bind:checked={
              () => tools.includes(tool),
              (on) => change({ tools: on ? [...tools, tool] : tools.filter((own) => own !== tool) })
            }
          />
          <span class="clip" title={tool}>{tool}</span>
        </label>
      {/each}
    </div>
  </details>
</div>
<div class="three">
  <label class="labelled">
    <span>Model</span><TextInput
      placeholder="inherit"
      suggestions={form.models}
      bind:value={() => get('model'), (text) => set('model', text)}
    />
  </label>
  <Select
    label="Colour"
    options={optional(form.colors)}
    bind:value={() => get('color'), (text) => set('color', text)}
  />
  <Select
    label="Memory"
    options={optional(form.memories)}
    bind:value={() => get('memory'), (text) => set('memory', text)}
  />
</div>
<label class="labelled">
  <span>Prompt</span><textarea class="field" rows="6" bind:value={() => get('prompt'), (text) => set('prompt', text)}
  ></textarea>
</label>
{#if isReady}
  <PlanReview wish={{ request: { action: 'agent', task } }} onapplied={finish} />
{:else if !subject}
  <p class="small-print">The preview appears once it has a name and a description.</p>
{/if}
{#if unapplied.agents.has(id)}<div><button class="link" onclick={finish}>Discard the edit</button></div>{/if}

<style>
  .tools {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 6px 8px;
    padding-top: 6px;
  }
  .three {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px;
  }
</style>
