import type { Profile } from '../base/config';
import type { Language } from '../languages/language';
import { isArpabet } from '../languages/phone-sets';
import type { Roles } from './speech';
import { TOBI_TONE } from './tier-contents';
import { splitSpeaker } from './tier-names';
import type { TierSample } from './tier-sample';

const GTOBI_ONLY = /-%|\^|H\+L\*|\(\*\)/;
const MAE_TOBI_ONLY = /L-L%|H-[HL]%/;
const MAUS_TIER = /^(?:(?:ORT|KAN|KAS)-MAU|MAU)$/;

/** The labelling conventions that a grid follows. */
export function detectProfiles(
  speakers: readonly Roles[],
  sampleOf: (tier: number) => TierSample,
  language: Language,
): Profile[] {
  const found = new Set<Profile>();
  for (const roles of speakers) {
    const [phones, tones] = [roles.phones, roles.tones].map((tier) =>
      tier === undefined ? undefined : sampleOf(tier),
    );
    const aligner =
      phones && alignerOf(roles.words === undefined ? undefined : sampleOf(roles.words), phones);
    if (aligner) found.add(aligner);
    const tobi = tones && tobiOf(tones, language);
    if (tobi) found.add(tobi);
  }
  if (language.id === 'mandarin') found.add('mandarin');
  return [...found];
}

function alignerOf(words: TierSample | undefined, phones: TierSample): Profile | undefined {
  if (MAUS_TIER.test(phones.tier.name) || MAUS_TIER.test(words?.tier.name ?? '')) return 'maus';
  if (!words) return undefined;
  const names = `${splitSpeaker(words.tier.name).rest} ${splitSpeaker(phones.tier.name).rest}`;
  if (names === 'words phones') return 'mfa';
  const isUpperCase = words.share((label) => label === label.toUpperCase()) >= 0.9;
  return names === 'word phone' && isUpperCase && isArpabet(phones.labels) ? 'fave' : undefined;
}

function tobiOf(tones: TierSample, language: Language): Profile | undefined {
  // A bare `*` is PoLaR's, and ToBI for other languages has tones of its own.
  if (tones.share((label) => TOBI_TONE.test(label.trim()) && /[HL]/.test(label)) < 0.5) return undefined;
  // Accents without a plus, such as `L*H`, are IViE's or ToDI's. So are bare accents on intervals, as far as one can tell.
  const isBare = tones.tier.kind !== 'point' && !tones.labels.some((label) => /[-+%]/.test(label));
  if (isBare || tones.share((label) => /\*[HL]/.test(label)) >= 0.3) return undefined;
  // IViE alone writes a boundary without a tone as `0%`.
  if (tones.labels.includes('0%')) return undefined;
  // Japanese, Korean and Spanish ToBI have boundary tones without phrase accents.
  const hasBareEdges =
    tones.labels.some((label) => /^w?[LH!]+%$/.test(label)) &&
    !tones.labels.some((label) => /-.*%/.test(label));
  if (hasBareEdges && language.id !== 'english' && language.id !== 'german') return undefined;
  const countOf = (pattern: RegExp): number =>
    tones.tier.labels.filter((label) => pattern.test(label)).length;
  return /gtobi/i.test(tones.tier.name) || countOf(GTOBI_ONLY) > countOf(MAE_TOBI_ONLY)
    ? 'gtobi'
    : 'mae-tobi';
}
