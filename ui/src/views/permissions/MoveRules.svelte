<script lang="ts">
  import type { Request, RuleRow, Scope } from '../../bindings';
  import { asOne } from '../../edit/draft';
  import PlanReview from '../../edit/PlanReview.svelte';
  import { api } from '../../lib/api';
  import { SOURCE_NAMES } from '../../lib/labels';
  import { Query } from '../../lib/query.svelte';
  import Select from '../../parts/Select.svelte';

  let {
    rules,
    canRemove = false,
    onapplied,
  }: { rules: RuleRow[]; canRemove?: boolean; onapplied?: () => void } = $props();

  const form = new Query(() => api.keyForm('permissions.allow'));
  const targets = $derived(
    form.value?.scopes.filter(({ scope, whyNot }) => whyNot === null && rules.some((row) => row.scope !== scope)),
  );
  const options = $derived([
    { value: null, text: 'Choose…' },
    ...(targets ?? []).map(({ scope, place }) => ({ value: scope, text: `${SOURCE_NAMES[scope]}: ${place?.place}` })),
    ...(canRemove ? [{ value: 'remove' as const, text: 'Nowhere: remove them' }] : []),
  ]);
  let target = $state<Scope | 'remove' | null>(null);

  /** One request for each list of each file. */
  function requestsFor(to: Scope | 'remove'): Request[] {
    const lists: Record<string, { key: string; from: Scope; items: string[] }> = {};
    for (const { behavior, scope, rule } of rules.filter((row) => row.scope !== to)) {
      (lists[`${behavior} ${scope}`] ??= { key: `permissions.${behavior}`, from: scope, items: [] }).items.push(rule);
    }
    return Object.values(lists).flatMap(({ key, from, items }): Request[] =>
      to === 'remove'
        ? [...new Set(items)].map((item) => ({ action: 'remove', key, item, scope: from }))
        : [{ action: 'move', key, items, from, to }],
    );
  }
  const request = $derived(target && asOne(requestsFor(target)));
</script>

<div class="card stack">
  <Select label="Move to" {options} bind:value={target} />
  {#if request}<PlanReview wish={{ request }} canStage {onapplied} />{/if}
</div>
