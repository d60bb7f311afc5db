<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { SourceRow, Subject } from '../../bindings';
  import PlanReview from '../../edit/PlanReview.svelte';
  import Inspector from '../../inspector/Inspector.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import { isOnDraft } from '../../lib/shared';
  import { unapplied } from '../../lib/unapplied.svelte';
  import Badge from '../../parts/Badge.svelte';
  import CodeEditor from '../../parts/code/CodeEditor.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import OpenButton from '../../parts/OpenButton.svelte';
  import Panes from '../../parts/Panes.svelte';
  import PathText from '../../parts/PathText.svelte';

  /** `header` and `footer` are those of a view that shows the text as one of its tabs. */
  let { source, header, footer }: { source: SourceRow; header?: Snippet; footer?: Snippet } = $props();

  const onDraft = isOnDraft();
  const { subject } = $derived(source);
  const query = new Query(() => api.sourceView(subject, onDraft));
  const edit = $derived(unapplied.sources.get(subject.id));
  let atCursor = $state.raw<Subject>();

  function onchange(text: string) {
    const file = query.value;
    if (!file || text === file.text) unapplied.sources.delete(subject.id);
    else unapplied.sources.set(subject.id, { version: edit?.version ?? file.version, text });
  }
  const discard = () => unapplied.sources.delete(subject.id);
</script>

{#snippet toolbar()}
  <span class="mono grow"><PathText path={source.place} /></span>
  {#if query.value?.isWritable === false}<Badge look={{ tone: 'neutral', icon: 'eye' }} text="read-only" />{/if}
  {#if source.exists}<OpenButton at={source} />{/if}
{/snippet}

<Panes toolbar={header ?? toolbar} {footer}>
  <Loaded {query}>
    {#snippet children(file)}
      {#if file}
        <CodeEditor
          label="Text of {file.label}"
          text={edit?.text ?? file.text}
          marks={edit ? undefined : file.marks}
          scope={file.scope}
          isWritable={file.isWritable}
          placeholder={file.isWritable ? 'There is no such file yet. Type { } to start one.' : 'There is no text.'}
          {onchange}
          online={(line) => (atCursor = file.marks.find((mark) => mark.line === line)?.subject ?? undefined)}
        />
      {/if}
    {/snippet}
  </Loaded>
  {#snippet inspector()}
    {#if edit}
      <Sheet title="Your edit" description="Nothing is written until you apply it.">
        <div class="stack">
          <PlanReview wish={{ request: { action: 'write-source', subject, ...edit } }} onapplied={discard} />
        </div>
        <div><button class="button" onclick={discard}>Discard the edit</button></div>
      </Sheet>
    {:else}
      <Inspector subject={atCursor ?? subject} />
    {/if}
  {/snippet}
</Panes>
