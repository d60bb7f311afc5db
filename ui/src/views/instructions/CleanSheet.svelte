<script lang="ts">
  import Section from '../../inspector/Section.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import CopyBlock from '../../parts/CopyBlock.svelte';
  import Loaded from '../../parts/Loaded.svelte';
  import PlacedList from '../../parts/PlacedList.svelte';
  import Sentences from '../../parts/Sentences.svelte';

  let noTools = $state(false);
  const query = new Query(() => api.cleanLaunch(noTools));
</script>

<Sheet
  title="A launch that loads nothing"
  description="For a program that calls Claude Code and wants no stray notes in its prompt."
>
  <Loaded {query}>
    {#snippet children(clean)}
      <CopyBlock text={clean.command} />
      <label class="inline"><input type="checkbox" bind:checked={noTools} />No tools or MCP servers either</label>
      <Section title="What would remain"><Sentences texts={clean.remaining} /></Section>
      {#if clean.leaks.length > 0}
        <Section title="What this launch sends">
          <PlacedList items={clean.leaks} textOf={(row) => row.reason} />
        </Section>
      {/if}
      <Section title="The same for Codex">
        <CopyBlock text={clean.codexCommand} /><Sentences texts={[clean.codexNote]} />
      </Section>
    {/snippet}
  </Loaded>
</Sheet>
