<!-- @component One line of text, and the button that submits it. -->
<script lang="ts">
  interface Props {
    label: string;
    placeholder: string;
    action: string;
    /** With `true` the field is emptied. */
    onsubmit: (typed: string) => unknown;
  }
  let { label, placeholder, action, onsubmit }: Props = $props();

  const id = $props.id();
  let typed = $state('');

  async function submit(event: Event) {
    event.preventDefault();
    if ((await onsubmit(typed.trim())) === true) typed = '';
  }
</script>

<form class="labelled" onsubmit={submit}>
  <label for={id}>{label}</label>
  <div class="inline">
    <input {id} class="field mono grow" {placeholder} spellcheck="false" autocomplete="off" bind:value={typed} />
    <button class="button" disabled={typed.trim() === ''}>{action}</button>
  </div>
</form>
