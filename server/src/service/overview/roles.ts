import { byFrequency, groupBy } from '../../base/collections';
import type { Config } from '../../base/config';
import { countOf } from '../../base/units';
import type { GridOutline } from '../../corpus/grid-outline';
import type { Inventory } from '../../corpus/inventory';
import { withoutSpeaker } from '../../corpus/tier-names';
import type { TierReading } from '../../prosody/speech';
import { type Role, SPEECH_ROLES } from '../../prosody/tier-names';
import type { Finding } from '../../protocol/finding';
import type { Correction, Inference } from '../../protocol/inference';
import { mention } from '../../textgrid/spelling';

export const STATED = 'stated in intona.json';

const GROUNDS = { stated: STATED, name: 'its name', corpus: 'its contents', contents: 'its contents' };
const BREAK_FORMS = {
  points: 'points',
  intervals: 'intervals',
  labels: 'marks on the labels',
  tiers: 'the ends of the intervals',
};
/** These are shown even where no tier has them, so that one can be named. */
const MAIN_ROLES: readonly Role[] = ['words', 'phones'];
const ROLES: readonly Role[] = [...SPEECH_ROLES, 'tones', 'prominence', 'speaker', 'melody'];
const MOST_CHOICES = 30;

export function listed(names: readonly string[], most = 8): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** Which tier has each role, and where the breaks are read from. */
export function describeRoles(outlines: readonly GridOutline[], config: Config): Inference[] {
  const tiers = outlines.flatMap((outline) => outline.tiers);
  const names = byFrequency(tiers.map(({ name }) => name).filter(Boolean)).slice(0, MOST_CHOICES);
  const stated: Partial<Record<Role, string | null>> = config.tiers ?? {};
  const correctionsOf = (role: Role, own: readonly string[]): Correction[] => {
    const key = ['tiers', role];
    return [
      ...names
        .filter((name) => own.length > 1 || name !== own[0])
        .map((name) => ({ label: name, key, value: name })),
      ...(own.length > 0 ? [{ label: 'No tier', key, value: null }] : []),
      ...(stated[role] === undefined ? [] : [{ label: 'Infer it', key }]),
    ];
  };
  const inference = (
    role: Role,
    own: string[],
    ground: string,
    value = listed(own.map(mention), 3),
  ): Inference => ({
    topic: 'roles',
    subject: role,
    value: own.length > 0 ? value : 'none',
    ground: own.length > 0 ? ground : stated[role] === null ? STATED : 'no name or contents fit',
    corrections: correctionsOf(role, own),
  });

  const byRole = groupBy(tiers, ({ role }) => role);
  const shown = ROLES.filter(
    (role) => byRole.has(role) || MAIN_ROLES.includes(role) || stated[role] === null,
  );
  const roles = shown.map((role) => {
    const own: TierReading[] = byRole.get(role) ?? [];
    const fileCount = outlines.filter((outline) => outline.tiers.some((tier) => tier.role === role)).length;
    const grounds = byFrequency(own.map(({ ground = 'name' }) => GROUNDS[ground]));
    const ownNames = byFrequency(own.map(({ name, speaker }) => name || speaker));
    return inference(role, ownNames, `${grounds.join(' or ')}, in ${countOf(fileCount, 'file')}`);
  });

  const marked = outlines.flatMap(({ breaks }) => breaks ?? []);
  const breakTiers = byFrequency(marked.flatMap((breaks) => breaks.tiers));
  const forms = byFrequency(marked.map(({ kind }) => BREAK_FORMS[kind])).join(' or ');
  return [...roles, inference('breaks', breakTiers, `${forms}, in ${countOf(marked.length, 'file')}`)];
}

/** Labels that their scheme lacks, and that are not reported because the corpus uses them regularly. */
export function describeConventions(hidden: readonly Finding[], inventory: Inventory): Inference[] {
  return [...groupBy(hidden, ({ tier = '' }) => withoutSpeaker(tier))].map(([tier, own]) => {
    const labels = byFrequency(own.flatMap(({ label }) => label ?? []));
    const others = [...inventory.labelCounts(tier).keys()].filter((label) => !labels.includes(label));
    return {
      topic: 'roles',
      subject: `labels of ${tier}`,
      value: `also ${listed(labels.map(mention))}`,
      ground: 'its scheme lacks them, but the corpus uses them regularly',
      corrections: [
        {
          label: 'Report them',
          detail: "Lists the tier's other labels as the legal ones",
          key: ['labels', 'allowed', tier],
          value: others.sort(),
        },
      ],
    };
  });
}
