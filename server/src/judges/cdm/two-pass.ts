// The paper's 3.2.2: tri-phones decode the speech without its transcription, and a CDTM rescores their syllables.
import type { Cancellation } from '../../base/cancel';
import { firstWhere } from '../../base/numbers';
import type { TimeRange } from '../../base/units';
import { NO_TONE } from '../../models/cdm/context';
import type { CdmModel } from '../../models/cdm/model';
import { buildPhoneLoop } from '../../models/cdm/phone-loop';
import { recognisePhones, type RecognisedPhone } from '../../models/cdm/recognise';
import { boundaryTime } from '../../signal/acoustics';
import { heldOut } from './comparison';
import type { Outcome } from '../metrics';
import { type Folds, required } from '../judge';
import { labellingOf, tonesOf, utteranceOf } from './contexts';
import { recogniseTones, type Transcript } from './decode';
import { canModel, type HeardTake, soundOf } from './sound';
import { trainCdmFolds } from './train';
import { finalStart, type Unit } from './units';

export interface TwoPassOutcome {
  readonly first: Outcome;
  readonly second: Outcome;
  /** Whether the first pass got the syllable's initial and final right. */
  readonly isBaseRight: boolean;
}

interface DecodedSyllable extends TimeRange {
  readonly initial: string;
  readonly final: string;
  readonly tone: number;
}

/**
 * Both passes' results for each toned syllable of the `tested` takes. A syllable is matched with the decoded one that
 * covers the middle of its final; where there is none, it counts as recognised with no tone.
 */
export function twoPassOutcomes(
  folds: Folds,
  tested: Folds,
  toneModels: readonly CdmModel[],
  cancellation: Cancellation,
): TwoPassOutcome[] {
  const utterances = folds.map((takes) =>
    takes
      .filter(canModel)
      .map((take) => utteranceOf(take, 'triphone', labellingOf(take, toneModels[0].tones))),
  );
  const systems = required(trainCdmFolds(folds, 'triphone', cancellation)).map((triphones, fold) => ({
    triphones,
    loop: buildPhoneLoop(triphones, utterances.toSpliced(fold, 1).flat()),
    tones: toneModels[fold],
  }));
  return heldOut(tested, systems, cancellation, ({ triphones, loop, tones }, take) => {
    const transcript = transcriptOf(recognisePhones(triphones, loop, soundOf(take)));
    return compare(
      take,
      tonesOf(take, tones.tones),
      transcript.syllables,
      recogniseTones(tones, take, transcript),
    );
  });
}

function transcriptOf(phones: readonly RecognisedPhone[]): Transcript & { syllables: DecodedSyllable[] } {
  const syllables: DecodedSyllable[] = [];
  const units: Unit[] = [];
  for (const { phone, part, tone, from, to } of phones) {
    if (part === 'pause') continue;
    const unit = {
      phone,
      part,
      start: boundaryTime(from),
      end: boundaryTime(to),
      syllable: syllables.length,
    };
    const before = units.at(-1);
    const initial = before?.part === 'initial' ? before : undefined;
    units.push(unit);
    if (part === 'final') {
      syllables.push({
        start: (initial ?? unit).start,
        end: unit.end,
        initial: initial?.phone ?? '',
        final: phone,
        tone,
      });
    }
  }
  return { syllables, units };
}

function compare(
  take: HeardTake,
  given: readonly number[],
  decoded: readonly DecodedSyllable[],
  rescored: readonly number[],
): TwoPassOutcome[] {
  return take.speech.syllables.flatMap((reference, syllable) => {
    if (given[syllable] === NO_TONE) return [];
    const middle = (finalStart(take.speech, reference) + reference.end) / 2;
    const at = firstWhere(decoded.length, (index) => decoded[index].end > middle);
    const match = at < decoded.length && decoded[at].start <= middle ? decoded[at] : undefined;
    return {
      first: { given: given[syllable], predicted: match?.tone ?? NO_TONE },
      second: { given: given[syllable], predicted: match ? rescored[at] : NO_TONE },
      isBaseRight: match?.initial === reference.initial && match.final === reference.final,
    };
  });
}
