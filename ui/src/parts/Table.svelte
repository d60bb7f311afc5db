<!-- @component The list of every view: grouped rows of one height, one of them selected. Only those in sight exist. -->
<script lang="ts" generics="T">
  import { type Snippet, untrack } from 'svelte';

  import { HEADING_HEIGHT, layOut, lineAt } from './layout';

  interface Props {
    label: string;
    rows: T[];
    idOf: (row: T) => string;
    groupOf?: (row: T) => string;
    selected: string | undefined;
    /** As for `grid-template-columns`. */
    columns: string;
    rowHeight?: number;
    /** Plain titles, or elements with the role `columnheader`. */
    head?: string[] | Snippet;
    /** Elements with the role `gridcell`. */
    cells: Snippet<[T]>;
    /** For the space bar. */
    ontick?: (row: T) => void;
  }
  let {
    label,
    rows,
    idOf,
    groupOf,
    selected = $bindable(),
    columns,
    rowHeight = 34,
    head,
    cells,
    ontick,
  }: Props = $props();

  const HEAD_HEIGHT = 30;
  const OVERSCAN = 120;
  const tableId = $props.id();

  let scroller: HTMLElement;
  let scrollTop = $state(0);
  let windowHeight = $state(window.innerHeight);

  const { lines, height } = $derived(layOut(rows, rowHeight, groupOf));
  const first = $derived(lineAt(lines, Math.min(scrollTop, height - windowHeight) - OVERSCAN));
  const inSight = $derived(lines.slice(first, lineAt(lines, scrollTop + windowHeight + OVERSCAN) + 1));
  const selectedLine = $derived(lines.findIndex((line) => 'row' in line && idOf(line.row) === selected));
  const isSelectedInSight = $derived(selectedLine >= first && selectedLine < first + inSight.length);

  // For the benchmark of the start.
  requestAnimationFrame(() => performance.mark('rows'));

  // Only a new selection scrolls. A refresh leaves the user where they are.
  $effect(() => {
    void selected;
    const top = untrack(() => lines[selectedLine]?.top);
    if (top === undefined) return;
    const lowest = top + rowHeight + (head ? HEAD_HEIGHT : 0) - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), top - (groupOf ? HEADING_HEIGHT : 0));
  });

  function onkeydown(event: KeyboardEvent) {
    const page = Math.floor(scroller.clientHeight / rowHeight) - 1;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: rows.length, Home: -rows.length };
    if (event.key === 'Enter') document.getElementById('inspector')?.focus();
    const line = lines[selectedLine];
    if (event.key === ' ' && ontick && line && 'row' in line) {
      event.preventDefault();
      ontick(line.row);
    }
    if (!(event.key in steps)) return;
    event.preventDefault();
    const wanted = rows.findIndex((row) => idOf(row) === selected) + steps[event.key as keyof typeof steps];
    const row = rows[Math.max(0, Math.min(rows.length - 1, wanted))];
    if (row !== undefined) selected = idOf(row);
  }
</script>

<svelte:window bind:innerHeight={windowHeight} />

<div
  class="table"
  role="grid"
  tabindex="0"
  aria-label={label}
  aria-rowcount={lines.length + (head ? 1 : 0)}
  aria-activedescendant={isSelectedInSight ? `${tableId}-${selectedLine}` : undefined}
  style:--columns={columns}
  bind:this={scroller}
  onscroll={() => (scrollTop = scroller.scrollTop)}
  {onkeydown}
>
  {#if head}
    <div class="head" role="row" aria-rowindex="1" style:height="{HEAD_HEIGHT}px">
      {#if Array.isArray(head)}
        {#each head as title (title)}<span class={['clip', { figure: title.startsWith('≈') }]} role="columnheader">
            {title}
          </span>{/each}
      {:else}
        {@render head()}
      {/if}
    </div>
  {/if}
  <div role="rowgroup" style:height="{height}px" style:padding-top="{inSight[0]?.top ?? 0}px">
    {#each inSight as line, offset (first + offset)}
      {const index = $derived(first + offset)}
      {const rowIndex = $derived(index + (head ? 2 : 1))}
      {#if 'row' in line}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the grid has both) -->
        <div
          id="{tableId}-{index}"
          class="row"
          role="row"
          aria-rowindex={rowIndex}
          aria-selected={index === selectedLine}
          style:height="{rowHeight}px"
          onclick={() => (selected = idOf(line.row))}
        >
          {@render cells(line.row)}
        </div>
      {:else}
        <div class="heading" role="row" aria-rowindex={rowIndex} style:height="{HEADING_HEIGHT}px">
          <span class="clip" role="rowheader">{line.heading}</span>
        </div>
      {/if}
    {/each}
  </div>
</div>

<style>
  .table {
    flex: 1;
    min-height: 0;
    overflow: hidden var(--scrolls, auto);
    outline: 0;
    contain: strict;
  }
  .head,
  .row {
    display: grid;
    grid-template-columns: var(--columns);
    align-items: center;
    column-gap: var(--column-gap, 12px);
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  .head {
    position: sticky;
    top: 0;
    z-index: 1;
    background: var(--ground);
    color: var(--muted);
    font-size: 11px;
    font-weight: 600;
  }
  .row {
    position: relative;
    cursor: default;
  }
  .row:hover {
    background: var(--panel);
  }
  .row[aria-selected='true'] {
    background: var(--accent-ground);
    box-shadow: inset 3px 0 var(--button);
  }
  .table:focus-visible .row[aria-selected='true'],
  .table:focus-visible:not([aria-activedescendant]) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .heading span::first-letter {
    text-transform: uppercase;
  }
  .heading {
    color: var(--muted);
    font-size: 12px;
    font-weight: 600;
    display: flex;
    align-items: flex-end;
    padding: 0 16px 4px;
    border-bottom: 1px solid var(--line);
  }
</style>
