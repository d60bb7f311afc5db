<script lang="ts">
  import { app } from '../lib/app.svelte';

  let { flags }: { flags: string } = $props();

  // Derived apart, so that a refresh with the same flags leaves what is being typed alone.
  const accepted = $derived(flags);
  let typed = $derived(accepted);
  let isRefused = $state(false);

  async function submit() {
    isRefused = typed !== accepted && !(await app.changeLaunch({ flags: typed }));
  }
  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Escape') [typed, isRefused] = [accepted, false];
    if (event.key === 'Enter' && !event.isComposing) void submit();
  }
</script>

<label class={['field inline mono', { refused: isRefused }]}>
  <span aria-hidden="true">claude</span>
  <input
    id="flags"
    aria-label="Claude Code's flags"
    aria-invalid={isRefused}
    placeholder="add flags"
    spellcheck="false"
    autocomplete="off"
    autocapitalize="off"
    bind:value={typed}
    onblur={submit}
    {onkeydown}
  />
</label>

<style>
  label {
    flex: 1 0 124px;
    max-width: 520px;
  }
  span {
    flex: none;
  }
  input {
    text-overflow: ellipsis;
  }
  input::placeholder {
    font: italic 12px var(--sans);
  }
  .refused {
    border-color: var(--error);
    border-style: dashed;
  }
</style>
