<!-- @component A key's editor inside its explanation. -->
<script lang="ts">
  import type { Subject } from '../bindings';
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import { isOnDraft } from '../lib/shared';
  import KeyEditor from './KeyEditor.svelte';

  let { subject, onclose }: { subject: Subject; onclose: () => void } = $props();

  const onDraft = isOnDraft();
  /** A member such as `statusLine.command` is invalid without its siblings, so their whole object is edited. */
  async function keyToEdit(subject: Subject) {
    const key = await api.keyName(subject, onDraft);
    const parent = key?.match(/^(.+)\.\w+$/)?.[1];
    const control = parent ? (await api.keyForm(parent)).control : undefined;
    return control?.kind === 'fields' && control.fields.some((field) => field.required) ? parent : key;
  }
  const name = new Query(() => keyToEdit(subject));
</script>

<div class="card stack" role="group" aria-label="Editor" tabindex="-1" {@attach (card) => card.focus()}>
  {#if name.value}<KeyEditor key={name.value} {onclose} />{/if}
</div>

<style>
  div {
    min-height: 180px;
    outline: 0;
  }
</style>
