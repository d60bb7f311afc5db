import type { SettingRow, Status } from '../../bindings';
import { searcher } from '../../lib/search';

const has = (row: SettingRow, ...statuses: Status[]) => statuses.some((status) => row.counts[status]);

export const FILTERS = {
  set: { text: 'Set', keeps: (row: SettingRow) => Object.keys(row.counts).length > 0 },
  ignored: { text: 'Ignored', keeps: (row: SettingRow) => has(row, 'ignored', 'rejected') },
  overridden: { text: 'Overridden', keeps: (row: SettingRow) => has(row, 'overridden') },
  all: { text: 'All keys', keeps: () => true },
};

export type Filter = keyof typeof FILTERS;

export const searchSettings = searcher<SettingRow>((row) => {
  const files = new Set(row.entries.map((entry) => entry.place.replace(/:\d+$/, '')));
  const values = JSON.stringify(row.entries.map((entry) => entry.value));
  return [row.key, row.category, row.description, values, ...files].join('\n');
});
