<script lang="ts" module>
  import type { SubjectKind } from '../../bindings';

  let kind = $state<SubjectKind>('agent');
</script>

<script lang="ts">
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import ItemPanes from '../../parts/ItemPanes.svelte';
  import AgentActions from './AgentActions.svelte';
  import AgentEditor from './AgentEditor.svelte';
</script>

<ItemPanes
  view="agents"
  kinds={[
    { kind: 'agent', title: 'Subagents', none: 'No subagents', where: 'They are Markdown files in `.claude/agents/`.' },
    {
      kind: 'skill',
      title: 'Skills',
      none: 'No skills, commands or output styles',
      where: 'A skill is a file such as `.claude/skills/deploy/SKILL.md`.',
    },
    { kind: 'plugin', title: 'Plugins', none: 'No plugins', where: 'Those named in `enabledPlugins` show here.' },
  ]}
  newLabel="New subagent"
  bind:kind
>
  {#snippet newSheet(close)}
    <Sheet title="New subagent">
      {#await api.agentForm(null) then form}
        <div class="stack"><AgentEditor {form} onclose={() => ((kind = 'agent'), close())} /></div>
      {/await}
    </Sheet>
  {/snippet}
  {#snippet actions(item)}
    {#if item.subject.kind === 'agent' && item.file !== null}<AgentActions {item} />{/if}
  {/snippet}
</ItemPanes>
