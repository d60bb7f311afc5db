/** Where the rows and group headings of a table lie, so that only those in sight need to exist. */

export const HEADING_HEIGHT = 34;

export type Line<T> = { top: number } & ({ heading: string } | { row: T });

export function layOut<T>(rows: T[], rowHeight: number, groupOf?: (row: T) => string) {
  const lines: Line<T>[] = [];
  let top = 0;
  let group: string | undefined;
  for (const row of rows) {
    const heading = groupOf?.(row);
    if (heading !== undefined && heading !== group) {
      lines.push({ top, heading });
      top += HEADING_HEIGHT;
      group = heading;
    }
    lines.push({ top, row });
    top += rowHeight;
  }
  return { lines, height: top };
}

/** The index of the line that covers `y`, or of the nearest one. */
export function lineAt(lines: { top: number }[], y: number): number {
  let [low, high] = [0, lines.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lines[middle]?.top ?? 0) <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}
