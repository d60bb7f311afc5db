import type { Control, Field } from '../../bindings';
import { type Draft, isMembers } from '../draft';

/** What every control takes. `label` names it for a screen reader. */
export interface ControlProps<Kind extends Control['kind'] = Control['kind']> {
  control: Extract<Control, { kind: Kind }>;
  label: string;
  value: Draft;
  onchange: (value: Draft) => void;
}

/** The one value that a field must have, such as a handler's `type`. It is filled in and not shown. */
export const tagOf = ({ required, control }: Field) =>
  required && control.kind === 'choice' && control.choices.length === 1 ? control.choices[0] : undefined;

/** Whether `control` can show `value` without losing any of it. */
export function fits(control: Control, value: Draft): boolean {
  if (value === undefined) return true;
  switch (control.kind) {
    case 'switch':
      return typeof value === 'boolean';
    case 'choice':
      return control.choices.some((choice) => choice === value);
    case 'number':
      return typeof value === 'number';
    case 'text':
    case 'rule':
      return typeof value === 'string';
    case 'list':
      return Array.isArray(value);
    case 'fields':
      return (
        isMembers(value) &&
        control.fields.every((field) => tagOf(field) === undefined || tagOf(field) === value[field.name])
      );
    case 'map':
      return isMembers(value);
    case 'either':
      return control.options.some(([, option]) => fits(option, value));
    case 'json':
      return true;
  }
}
