/** Values and sentences as text. */

export const MASK = '••••••••';

/** Spells out characters that would hide or reorder what stands around them. */
export function defused(text: string): string {
  const spelt = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, spelt);
}

/** Splits a sentence at its backticks. One that is never closed stays as it is. */
export function spans(sentence: string): { text: string; isCode: boolean }[] {
  const parts = defused(sentence).split(/`([^`]*)`/);
  return parts.map((text, index) => ({ text, isCode: index % 2 === 1 })).filter(({ text }) => text !== '');
}

/** A value as JSON on one line. */
export function compact(value: unknown): string {
  return value === MASK ? MASK : defused(JSON.stringify(value));
}

/** As `compact`, but indented if it is long. */
export function pretty(value: unknown): string {
  const line = compact(value);
  return line.length <= 44 ? line : defused(JSON.stringify(value, null, 2));
}

/** By hand, because the first use of `Intl` costs tens of milliseconds at start-up. */
export const number = (amount: number) => String(amount).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (amount: number, noun: string) => `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`;
