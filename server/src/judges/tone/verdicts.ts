import { argMax, sum } from '../../base/numbers';
import { TONES } from '../../models/cdm/context';
import { NEUTRAL_TONE } from '../../languages/mandarin/pinyin';
import type { Take } from '../../prosody/take';
import { canModel } from '../cdm/sound';
import { endsRun } from '../cdm/units';
import type { Assessment } from '../judge';
import { combine, suspicionOf } from './combiner';
import { explainTone } from './explain';
import { hasClearPitch } from './final-pitch';
import { gatherEvidence, listenersFor, type ToneModel } from './model';
import { conventionFor, excusedTones, fitsCharacter } from './sandhi';

/** Where the judge abstains, suspicion is scaled by this: such labels keep their order, and are never shown unasked. */
const ABSTENTION_SCALE = 0.5;

const WITHOUT_SOUND = { hasCharacter: true, hasSound: false };

export function judgeTones(model: ToneModel, take: Take, fold: number): Assessment[] {
  const { speech, grid } = take;
  const { leftOut, combiners, convention: detected } = model.juries[fold];
  const convention = conventionFor(detected, take.config);
  return gatherEvidence(model, take, leftOut).flatMap((evidence, index): Assessment[] => {
    const syllable = speech.syllables[index];
    if (!syllable.tone) return [];
    const { value: given, source } = syllable.tone;
    const expected = combine(combiners, evidence);
    const isHeard = evidence.hasSound && canModel(take) && hasClearPitch(take, index);
    const shares = isHeard || !evidence.hasSound ? expected : combine(combiners, evidence, WITHOUT_SOUND);

    const excused = excusedTones(speech, index, given, convention);
    const suggested = TONES[argMax(shares.map((share, at) => (excused.has(TONES[at]) ? -1 : share)))];
    // Where a weak tone 4 ends and the neutral tone begins is a matter of convention (Hu and Chu, 3.2.2).
    const isWeakFourth =
      given === NEUTRAL_TONE && suggested === 4 && index > 0 && !endsRun(speech.syllables, index - 1);
    const abstains = isWeakFourth || (!isHeard && fitsCharacter(speech, index, given));
    const suspicion = suspicionOf(sum(shares.filter((_share, at) => excused.has(TONES[at]))));
    const { starts, ends } = grid.tiers[source.tier];
    return [
      {
        ...source,
        start: starts[source.item],
        end: ends[source.item],
        given: String(given),
        suggested: String(suggested),
        suspicion: abstains ? ABSTENTION_SCALE * suspicion : suspicion,
        predicted: { label: String(TONES[argMax(expected)]), probability: Math.max(...expected) },
        explain: () =>
          explainTone({
            take,
            index,
            given,
            suggested,
            source,
            evidence,
            isHeard,
            cdm: listenersFor(model, leftOut).at(0)?.cdm,
          }),
      },
    ];
  });
}
