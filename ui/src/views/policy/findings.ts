/** A preview as the rows of one table. */
import type { ChangeGroup, ExpectationResult, Gap, Previewed, Problem } from '../../bindings';
import { type Look, SEVERITY_TONES, TONE_ICONS } from '../../lib/labels';
import { number } from '../../lib/text';

export type Finding = {
  id: string;
  heading: string;
  text: string;
  cause: string;
  projects: string;
  badge?: [string, Look];
} & (
  | { kind: 'mistake'; mistake: Problem }
  | { kind: 'change'; group: ChangeGroup }
  | { kind: 'gap'; gap: Gap }
  | { kind: 'expectation'; result: ExpectationResult }
  | { kind: 'broken'; why: string }
);

const badge = (text: string, tone: Look['tone']): [string, Look] => [text, { tone, icon: TONE_ICONS[tone] }];

function changeBadge({ losesProtection, items }: ChangeGroup) {
  if (!losesProtection) return undefined;
  return items.every((item) => item.isAccepted) ? badge('accepted', 'neutral') : badge('weaker', 'warning');
}

export function findingsOf({ preview, headings }: Previewed): Finding[] {
  return [
    ...preview.mistakes.map((mistake): Finding => ({
      kind: 'mistake',
      mistake,
      id: mistake.id,
      heading: 'Mistakes in the draft',
      text: mistake.message,
      cause: mistake.place,
      projects: 'all',
      badge: badge(mistake.severity, SEVERITY_TONES[mistake.severity]),
    })),
    ...preview.expectations.map((result, index): Finding => ({
      kind: 'expectation',
      result,
      id: `expectation ${index}`,
      heading: 'Expectations',
      text: result.text,
      cause: '',
      projects: number(result.failures.length || preview.projects),
      badge: result.failures.length > 0 ? badge('fails', 'error') : badge('holds', 'good'),
    })),
    ...preview.changes.map((group, index): Finding => ({
      kind: 'change',
      group,
      id: [headings[index], group.cause, group.title].join(' '),
      heading: headings[index] ?? '',
      text: group.title,
      cause: group.cause,
      projects: number(group.projects),
      badge: changeBadge(group),
    })),
    ...preview.gaps.map((gap): Finding => ({
      kind: 'gap',
      gap,
      id: `${gap.with} ${gap.gap}`,
      heading: 'What a developer or repository can still change',
      text: gap.gap,
      cause: gap.with,
      projects: 'all',
    })),
    ...preview.brokenProjects.map(([project, why]): Finding => ({
      kind: 'broken',
      why,
      id: `broken ${project}`,
      heading: 'Projects that are broken already',
      text: `\`${project}\``,
      cause: '',
      projects: '1',
    })),
  ];
}
