// What the three-state models stand for in a take. Nothing here reads a tone, a break or a word.
import type { TimeRange } from '../../base/units';
import { type Context, PAUSE_PHONE } from '../../models/cdm/context';
import type { Focus } from '../../models/cdm/model';
import { endsRun } from '../../prosody/phrases';
import type { Speech, Syllable } from '../../prosody/speech';

/** Without a phone tier, an initial is taken to fill this share of its syllable, up to a typical length. */
const INITIAL_SHARE = 0.38;
const MAX_INITIAL_SEC = 0.11;

export interface Unit extends TimeRange, Pick<Context, 'phone' | 'part'> {
  /** An index into the speech's syllables, or -1. */
  readonly syllable: number;
}

/**
 * Tone languages are modelled by initials and finals, as in the paper, and others by their phones. A CDPhM has one
 * unit for each of `speech.phones`, so that it can align them. Only it and the tri-phone model keep pauses.
 */
export function unitsOf(speech: Speech, focus: Focus): Unit[] {
  const hasPhones = speech.phones.length > 0;
  if (hasPhones && focus === 'phone') return phoneUnits(speech);
  const spoken =
    hasPhones && !speech.language.tones
      ? phoneUnits(speech).filter(({ syllable }) => syllable >= 0)
      : speech.syllables.flatMap((_syllable, index) => initialAndFinal(speech, index));
  if (focus !== 'triphone') return spoken;
  return [...spoken, ...phoneUnits(speech).filter(({ syllable }) => syllable < 0)].sort(
    (a, b) => a.start - b.start,
  );
}

function phoneUnits({ phones, syllables }: Speech): Unit[] {
  let onsetLeft = '';
  return phones.map(({ start, end, base, syllable }, index) => {
    if (syllable < 0) return { start, end, phone: base, part: 'pause', syllable };
    const { initial, phones: run } = syllables[syllable];
    if (index === run.from) onsetLeft = initial;
    // An onset of several phones is spelt with all of them; a Mandarin initial is one phone in a spelling of ours.
    const isInitial =
      index + 1 < run.to && onsetLeft !== '' && (index === run.from || onsetLeft.includes(base));
    onsetLeft = isInitial && onsetLeft.includes(base) ? onsetLeft.replace(base, '').trim() : '';
    return { start, end, phone: base, part: isInitial ? 'initial' : 'final', syllable };
  });
}

function initialAndFinal(speech: Speech, syllable: number): Unit[] {
  const { start, end, initial, final } = speech.syllables[syllable];
  const split = finalStart(speech, speech.syllables[syllable]);
  const rhyme: Unit = { start: split, end, phone: final, part: 'final', syllable };
  return split > start ? [{ start, end: split, phone: initial, part: 'initial', syllable }, rhyme] : [rhyme];
}

/** When a syllable's final starts: at its nucleus, or at a glide after its initial. */
export function finalStart(speech: Speech, { start, end, initial, phones }: Syllable): number {
  if (initial === '') return start;
  for (let at = phones.from + 1; at < phones.to; at++) {
    const phone = speech.phones[at];
    if (phone.isNucleus || /^[jwɥ]$/.test(phone.base) || at + 1 === phones.to) return phone.start;
  }
  return start + Math.min(MAX_INITIAL_SEC, INITIAL_SHARE * (end - start));
}

/** The phones before and after a unit. A gap counts as a pause. */
export function neighboursOf(
  units: readonly Unit[],
  index: number,
): Pick<Context, 'leftPhone' | 'rightPhone'> {
  return {
    leftPhone: index === 0 || endsRun(units, index - 1) ? PAUSE_PHONE : units[index - 1].phone,
    rightPhone: endsRun(units, index) ? PAUSE_PHONE : units[index + 1].phone,
  };
}
