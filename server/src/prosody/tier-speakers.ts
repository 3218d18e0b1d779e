import { groupBy } from '../base/collections';
import type { TierData } from '../textgrid/grid';
import { memoise } from './memo';
import { idStrength, namesNoSpeaker } from './speaker-names';
import { isSpeechRole, type OwnedName, readTierName, splitSpeaker } from './tier-names';
import type { TierSample } from './tier-sample';

type SampleOf = (tier: number) => TierSample;

/** Listeners' backchannels all lie inside the other's turns, so the smaller of the two shares counts. */
const MOST_OVERLAP = 0.4;
const PARTY =
  /^(?:interviewe[re]|investigator|experimenter|caller|giver|follower|child|mother|father|chi|mot|fat|inv)s?$/i;

/** The ways to read `Ann_words`, `words Speaker 1` and `words2`. Each gives nothing where a name has no such parts. */
const splitsOf = memoise((name): (OwnedName | undefined)[] =>
  [/^(.+?)[\s_:./-]+(.+)$/, /^(.+)[\s_:./-]+(.+)$/, /^(.*\p{L})(\d+)$/u, /^(.*\p{Ll})(\p{Lu})$/u].flatMap(
    (pattern) => {
      const [, first, second] = pattern.exec(name.trim().replace(/\((.+)\)$|\[(.+)\]/, '$1$2')) ?? [];
      if (!first) return [undefined, undefined];
      return [
        { speaker: first, rest: second },
        { speaker: second, rest: first },
      ];
    },
  ),
);

/** Whose each tier is, and its name without the speaker's. The speaker is empty where a tier is nobody's. */
export function tierOwners(tiers: readonly TierData[], sampleOf: SampleOf): OwnedName[] {
  const whole = tiers.map(({ name }) => ({ speaker: '', rest: name.trim() }));
  if (tiers.every(({ name, speaker }) => !speaker && isPlainRole(name))) return whole;

  const marked = tiers.map(markedOwner);
  // In "Ann - notes", only her other tiers show that Ann is a person.
  const named = marked.filter(
    ({ speaker, rest }, tier) =>
      speaker && (tiers[tier].speaker || tiers[tier].name.includes('@') || readTierName(rest)?.isCertain),
  );
  const speakers = new Set(named.map(({ speaker }) => speaker));
  const owners =
    speakers.size > 0 ? keepSpeakers(marked, speakers, whole) : byAffixes(tiers, sampleOf, whole);
  return owners ?? byWholeNames(tiers, sampleOf, whole);
}

const isPlainRole = memoise((name) => readTierName(name)?.isCertain === true);

function markedOwner({ name, speaker }: TierData): OwnedName {
  const split = splitSpeaker(name);
  if (!speaker) return split;
  const affixed = splitsOf(name).find((each) => each?.speaker === speaker);
  return { speaker, rest: affixed?.rest ?? (name === speaker ? '' : split.rest) };
}

function keepSpeakers(
  splits: readonly (OwnedName | undefined)[],
  speakers: ReadonlySet<string>,
  whole: readonly OwnedName[],
): OwnedName[] {
  return splits.map((split, tier) => {
    if (split && speakers.has(split.speaker)) return split;
    return speakers.has(whole[tier].rest) ? { speaker: whole[tier].rest, rest: '' } : whole[tier];
  });
}

/** An affix is a speaker where the tiers that differ only in it take turns. Two versions of one tier do not. */
function byAffixes(
  tiers: readonly TierData[],
  sampleOf: SampleOf,
  whole: OwnedName[],
): OwnedName[] | undefined {
  const all = tiers.map(({ name }) => splitsOf(name));
  const readings: OwnedName[][] = [];
  for (let way = 0; way < (all[0]?.length ?? 0); way++) {
    const splits = all.map((ways) => ways[way]);
    const having = [...splits.keys()].filter((tier) => splits[tier] && tiers[tier].kind === 'interval');
    if (having.length < 2) continue;
    const speakerOf = (tier: number): string => splits[tier]?.speaker ?? '';
    const kinds = [...groupBy(having, (tier) => splits[tier]?.rest ?? '')].filter(([kind, own]) => {
      const { role, isCertain } = readTierName(kind) ?? {};
      if (role) return isCertain && isSpeechRole(role);
      return idStrength(`${kind}1`) === 0 && own.some((tier) => sampleOf(tier).isRunningText);
    });
    // Several full sets of tiers are speakers' even where these speak at once, unless they are named as versions.
    const isPerson = (tier: number): boolean => {
      const name = speakerOf(tier);
      const kindCount = kinds.filter(
        ([, own]) => own.length > 1 && own.some((each) => speakerOf(each) === name),
      ).length;
      return idStrength(name) >= 3 || (kindCount > 1 && !namesNoSpeaker(name));
    };
    const theirs = kinds.flatMap(([, own]) =>
      own.every(isPerson) || (own.length > 1 && takeTurns(own.map(sampleOf))) ? own : [],
    );
    const speakers = new Set(theirs.map(speakerOf));
    // Beside `utt.ortho`, the `pWord` of `pWord.ortho` is a unit too.
    if (speakers.size > 0 && ![...speakers].some(readTierName))
      readings.push(keepSpeakers(splits, speakers, whole));
  }
  // `MAU-A` can be split after its first word, but `ORT-MAU-A` only before its last.
  const ownedCount = (owners: OwnedName[]): number => owners.filter(({ speaker }) => speaker).length;
  return readings.sort((a, b) => ownedCount(b) - ownedCount(a)).at(0);
}

/** A transcript for MFA, or one from ELAN or a diariser, has one tier for each speaker, under their name. */
function byWholeNames(tiers: readonly TierData[], sampleOf: SampleOf, whole: OwnedName[]): OwnedName[] {
  const roles = whole.map(({ rest }) => readTierName(rest)?.role);
  if (roles.some(isSpeechRole)) return whole;
  const isPerson = (tier: number): boolean =>
    (idStrength(whole[tier].rest) >= 3 || PARTY.test(whole[tier].rest)) &&
    sampleOf(tier).share((label) => /\p{L}/u.test(label)) >= 0.5;
  const spoken = [...tiers.keys()].filter(
    (tier) =>
      tiers[tier].kind === 'interval' && !roles[tier] && (isPerson(tier) || sampleOf(tier).isRunningText),
  );
  const theirs = spoken.length > 1 && takeTurns(spoken.map(sampleOf)) ? spoken : spoken.filter(isPerson);
  return keepSpeakers(whole, new Set(theirs.map((tier) => whole[tier].rest).filter(Boolean)), whole);
}

function takeTurns(samples: readonly TierSample[]): boolean {
  const spoken = samples.filter(({ items }) => items.length > 0);
  const overlap = (a: TierSample, b: TierSample): number =>
    Math.min(a.shareWithin(b.tier), b.shareWithin(a.tier));
  // Somebody who says one word may well say it during another's turn.
  const pairs = spoken.slice(0, 20).flatMap((a, at) => spoken.slice(0, at).map((b) => overlap(a, b)));
  return pairs.length > 0 && pairs.filter((share) => share > MOST_OVERLAP).length < 0.15 * pairs.length;
}
