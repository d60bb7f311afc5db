const CIRCLE = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5z';
const SMALL_CIRCLE = 'M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8z';

/** Strokes on a grid of 16 by 16. */
export const ICONS = {
  agent: 'M3 5.5h10v7.75H3zM8 5.5V2.75M6 8.75v1M10 8.75v1M1 8.5v2M15 8.5v2',
  box: 'M3 3h10v10H3z',
  boxTicked: 'M3 3h10v10H3zM5.5 8.2l1.8 1.8 3.2-3.8',
  command: 'M2 3h12v10H2zM4.75 6l2 2-2 2M8.5 10h2.75',
  key: 'M5.25 7.75a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM7.5 8.5 13.5 2.5M11.25 4.75l2 2',
  layers: 'M8 2 14 5.25 8 8.5 2 5.25zM2 8.25l6 3.25 6-3.25M2 11l6 3.25L14 11',
  plug: 'M5.75 1.75V5M10.25 1.75V5M3.5 5h9v2a4.5 4.5 0 0 1-9 0zM8 11.5v2.75',
  arrow: 'M3 8h10M9 4l4 4-4 4',
  building: 'M2 6 8 2.25 14 6zM3.75 8.25v3.25M8 8.25v3.25M12.25 8.25v3.25M2 13.75h12',
  check: `${CIRCLE}M5.3 8.2l1.9 1.9 3.5-3.9`,
  chevron: 'M4.5 6.5 8 10l3.5-3.5',
  clock: `${CIRCLE}M8 4.5V8l2.3 1.5`,
  cross: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
  dot: SMALL_CIRCLE,
  error: 'M5.4 1.75h5.2l3.65 3.65v5.2l-3.65 3.65H5.4L1.75 10.6V5.4zM6 6l4 4M10 6l-4 4',
  eye: 'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4z',
  file: 'M3.5 1.75h5.5l3.5 3.5v9h-9zM9 1.75v3.5h3.5M6 8.5h4M6 11h4',
  folder: 'M1.75 3.25h4.5l1.5 1.75h6.5v7.75H1.75z',
  info: `${CIRCLE}M8 7.5V11M8 5v.1`,
  minus: 'M3.5 8h9',
  plus: 'M8 3.5v9M3.5 8h9',
  question: 'M5.5 5.8a2.5 2.5 0 1 1 3.6 2.3C8.4 8.5 8 9 8 9.8M8 12.4v.1',
  ring: SMALL_CIRCLE,
  search: 'M7 2.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5zM10.5 10.5 14 14',
  shield: 'M8 1.75 13.25 3.5V8c0 3-2.2 5.2-5.25 6.25C4.95 13.2 2.75 11 2.75 8V3.5z',
  sliders: 'M2 4.5h6M12 4.5h2M10 2.5v4M2 11.5h2M8 11.5h6M6 9.5v4',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H7',
  warning: 'M8 2 14.5 13.5h-13zM8 6.5v3M8 11.5v.1',
};

export type IconName = keyof typeof ICONS;
