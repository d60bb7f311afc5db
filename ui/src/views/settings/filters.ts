import type { ListedSetting, Status } from '../../bindings';
import { searcher } from '../../lib/search';

const has = (row: ListedSetting, ...statuses: Status[]) => statuses.some((status) => row.counts[status]);

export const FILTERS = {
  set: { text: 'Set', keeps: (row: ListedSetting) => Object.keys(row.counts).length > 0 },
  ignored: { text: 'Ignored', keeps: (row: ListedSetting) => has(row, 'ignored', 'rejected') },
  overridden: { text: 'Overridden', keeps: (row: ListedSetting) => has(row, 'overridden') },
  all: { text: 'All keys', keeps: () => true },
};

export type Filter = keyof typeof FILTERS;

export const searchSettings = searcher<ListedSetting>((row) =>
  [row.key, row.category, row.description, row.words].join('\n'),
);
