import { countOf } from '../../../server/src/base/units';
import type { Habit, Severity } from '../../../server/src/protocol/finding';
import type { Inference } from '../../../server/src/protocol/inference';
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
  /** A click on the row offers to correct this. */
  readonly inference?: Inference;
  readonly habit?: Habit;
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
  const { gridCount, hours, speakers, inferences, profiles, missingAudio, findings, habits, models } =
    overview;
  if (gridCount === 0) return [];
  const findingCount = findings.reduce((total, { count }) => total + count, 0);
  const inferred = (topic: Inference['topic'], icon?: string): Row[] =>
    inferences.filter((each) => each.topic === topic).map((each) => ({ ...inferenceRow(each), icon }));
  const bySpeaker = speakers.map(({ name, files, hours }) => ({
    label: name || '(unnamed)',
    description: `${countOf(files, 'file')}, ${formatHours(hours)}`,
  }));
  const sections: Row[] = [
    {
      label: countOf(gridCount, 'grid'),
      description: hours > 0 ? formatHours(hours) : '',
      icon: 'files',
    },
    ...inferred('speakers', 'person').map((row, index) =>
      index === 0 && bySpeaker.length > 0 ? { ...row, children: bySpeaker } : row,
    ),
    ...inferred('recordings', 'unmute'),
    ...inferred('language', 'globe'),
    {
      label: 'Tier roles',
      description: profiles.join(', '),
      icon: 'list-tree',
      isExpanded: true,
      children: inferred('roles'),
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
              description: count.toLocaleString('en'),
              icon: SEVERITY_ICONS[severity],
              rule,
              children: fileRows(uris, uris.length, rule),
            }))
          : undefined,
    },
    {
      label: countOf(habits.length, 'recurring fault'),
      icon: 'layers',
      isExpanded: true,
      children: habits.map((habit) => ({
        label: habit.name,
        description: `in ${countOf(habit.files, 'file')}`,
        habit,
      })),
    },
    { label: 'Models', icon: 'beaker', isExpanded: true, children: models.map(modelRow) },
  ];
  return sections.filter((section) => section.children?.length !== 0);
}

function inferenceRow(inference: Inference): Row {
  const { topic, subject, value, ground } = inference;
  // The speakers' value names its own topic.
  const label = topic === 'speakers' ? value : `${subject ?? topic}: ${value}`;
  return { label, description: ground, inference };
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
