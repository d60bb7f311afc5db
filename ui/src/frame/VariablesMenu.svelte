<script lang="ts">
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { compact } from '../lib/text';
  import Icon from '../parts/Icon.svelte';
  import LineForm from '../parts/LineForm.svelte';
  import Popover from '../parts/Popover.svelte';

  let { frame }: { frame: Frame } = $props();

  function set(typed: string) {
    const [, name = '', value = null] = /^(?:export\s+)?([^=]*)(?:=(.*))?$/s.exec(typed) ?? [];
    return app.changeLaunch({
      variable: { name: name.trim(), value: value?.replace(/^(["'])(.*)\1$/s, '$2') ?? null },
    });
  }
</script>

<Popover label="Variables">
  {#snippet face()}env{#if frame.variables.length > 0}<span class="link">{frame.variables.length}</span>{/if}{/snippet}
  <p class="muted">
    This window’s own environment is assumed. An app started from the desktop lacks your terminal’s variables, so add
    them here, or inspect a running Claude Code. Nothing is written.
  </p>
  {#each frame.variables as [name, value] (name)}
    <div class="inline">
      <code class="grow">{value === null ? `unset ${name}` : `${name}=${compact(value)}`}</code>
      <button class="icon-button" aria-label="Forget {name}" onclick={() => app.changeLaunch({ resetVariable: name })}>
        <Icon name="cross" size={14} />
      </button>
    </div>
  {/each}
  <LineForm label="Set a variable. A name alone unsets it" placeholder="NAME=value" action="Set" onsubmit={set} />
</Popover>
