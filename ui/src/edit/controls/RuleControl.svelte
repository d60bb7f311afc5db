<!-- @component A permission rule as its tool and what stands between its brackets. -->
<script lang="ts">
  import TextInput from '../../parts/TextInput.svelte';
  import type { ControlProps } from './shape';

  let { control, label, value, onchange }: ControlProps<'rule'> = $props();

  const rule = $derived(String(value ?? ''));
  const [, tool = '', content = ''] = $derived(/^([^(]*)\((.*)\)$/s.exec(rule) ?? [rule, rule]);
  const write = (tool: string, content: string) =>
    onchange((content === '' ? tool : `${tool}(${content})`) || undefined);
</script>

<div>
  <TextInput
    aria-label="{label}: tool"
    placeholder="tool"
    suggestions={control.tools}
    bind:value={() => tool, (to) => write(to, content)}
  />
  <TextInput
    aria-label="{label}: pattern"
    placeholder="every call"
    bind:value={() => content, (to) => write(tool, to)}
  />
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 2fr 3fr;
    gap: 4px;
  }
</style>
