import { countOf } from '../../../server/src/base/units';
import type { Severity } from '../../../server/src/protocol/finding';
import type { ModelState, Overview } from '../../../server/src/protocol/overview';

/** One row of the Corpus view. A row with a `uri` is that file. */
export interface Row {
  readonly label: string;
  readonly description?: string;
  /** The id of one of VS Code's icons. */
  readonly icon?: string;
  readonly uri?: string;
  /** The rule that the row counts or, under it, whose first finding a file opens at. */
  readonly rule?: string;
  readonly children?: readonly Row[];
  readonly isExpanded?: boolean;
}

const SEVERITY_ICONS: Record<Severity, string> = {
  error: 'error',
  warning: 'warning',
  info: 'info',
  hint: 'lightbulb',
};
const MODEL_ICONS: Record<ModelState['status'], string> = {
  unused: 'dash',
  training: 'loading~spin',
  waiting: 'circle-large-outline',
  ready: 'pass',
  failed: 'error',
};

export function overviewRows(overview: Overview): Row[] {
  const { gridCount, hours, speakers, roles, profiles, missingAudio, findings, models } = overview;
  if (gridCount === 0) return [];
  const findingCount = findings.reduce((total, { count }) => total + count, 0);
  const sections: Row[] = [
    {
      label: countOf(gridCount, 'TextGrid'),
      description: hours > 0 ? formatHours(hours) : '',
      icon: 'files',
    },
    {
      label: countOf(speakers.length, 'speaker'),
      icon: 'person',
      children: speakers.map(({ name, files, hours }) => ({
        label: name || '(unnamed)',
        description: `${countOf(files, 'file')}, ${formatHours(hours)}`,
      })),
    },
    {
      label: 'Tier roles',
      description: profiles.join(', '),
      icon: 'layers',
      children: roles.map(({ role, tier, files }) => ({
        label: role,
        description: `"${tier}" in ${countOf(files, 'file')}`,
      })),
    },
    {
      label: `${countOf(missingAudio.count, 'file')} without audio`,
      icon: 'mute',
      children: fileRows(missingAudio.uris, missingAudio.count),
    },
    {
      label: findingCount > 0 ? countOf(findingCount, 'finding') : 'No findings',
      description: overview.activity || overview.wasCancelled ? 'so far' : '',
      icon: 'checklist',
      isExpanded: true,
      children:
        findingCount > 0
          ? findings.toSorted(gravestFirst).map(({ rule, severity, count, uris }) => ({
              label: rule,
              description: String(count),
              icon: SEVERITY_ICONS[severity],
              rule,
              children: fileRows(uris, uris.length, rule),
            }))
          : undefined,
    },
    { label: 'Models', icon: 'beaker', isExpanded: true, children: models.map(modelRow) },
  ];
  return sections.filter((section) => section.children?.length !== 0);
}

function gravestFirst(a: { severity: Severity }, b: { severity: Severity }): number {
  const order = Object.keys(SEVERITY_ICONS);
  return order.indexOf(a.severity) - order.indexOf(b.severity);
}

function modelRow(
  { rule, family, subject, status, detail }: ModelState,
  _: number,
  all: readonly ModelState[],
): Row {
  const hasTwin = all.filter((model) => model.rule === rule && model.subject === subject).length > 1;
  return {
    label:
      (subject ? `tier ${subject}` : rule.replace('suspect-', '')) +
      (hasTwin && family ? ` (${family})` : ''),
    description: detail || status,
    icon: MODEL_ICONS[status],
  };
}

function fileRows(uris: readonly string[], count: number, rule?: string): Row[] {
  const rows: Row[] = uris.map((uri) => ({ label: uri, uri, rule }));
  return count > uris.length ? [...rows, { label: `and ${countOf(count - uris.length, 'other')}` }] : rows;
}

function formatHours(hours: number): string {
  if (hours >= 1) return `${hours.toFixed(1)} h`;
  return hours * 60 >= 1 ? `${(hours * 60).toFixed(1)} min` : `${Math.round(hours * 3600)} s`;
}
