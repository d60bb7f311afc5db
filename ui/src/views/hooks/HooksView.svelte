<script lang="ts" module>
  import type { SubjectKind } from '../../bindings';

  let kind = $state<SubjectKind>('hook');
</script>

<script lang="ts">
  import KeyEditor from '../../edit/KeyEditor.svelte';
  import ItemPanes from '../../parts/ItemPanes.svelte';
  import NewHookSheet from './NewHookSheet.svelte';

  let editedId = $state<string>();
</script>

<ItemPanes
  view="hooks"
  kinds={[
    {
      kind: 'hook',
      title: 'Hooks',
      none: 'No hooks',
      where: 'A hook runs a command of yours at an event, such as before each tool call.',
    },
    {
      kind: 'server',
      title: 'MCP servers',
      none: 'No MCP servers',
      where: 'Those of `.mcp.json` and `claude mcp add` show here. None is ever started.',
    },
  ]}
  newLabel="New hook"
  bind:kind
>
  {#snippet newSheet(close)}<NewHookSheet onapplied={() => ((kind = 'hook'), close())} />{/snippet}
  {#snippet actions({ subject, scope, group })}
    {#if editedId === subject.id}
      <div class="card stack"><KeyEditor key="hooks.{group}" onclose={() => (editedId = undefined)} /></div>
    {:else if subject.kind === 'hook' && ['user', 'project', 'local'].includes(scope)}
      <div><button class="button" onclick={() => (editedId = subject.id)}>Edit the {group} hooks</button></div>
    {/if}
  {/snippet}
</ItemPanes>
