import type { ToneText } from '../../languages/lexicon';
import { lexiconOf } from '../../languages/lexicons';
import type { Take } from '../../prosody/take';
import { inStepWithSound } from '../alignment/lag';
import { canModel } from '../cdm/sound';
import { type Contours, contoursOf } from './contour';
import { contextKeys } from './counts';

/** What is measured and looked up about a take's syllables, before any model. It holds no tone. */
export interface Observation {
  /** In step with its sound, so its times may differ from the grid's. */
  readonly take: Take;
  readonly text: ToneText;
  readonly keys: ReturnType<typeof contextKeys>;
  /** Undefined without F0. */
  readonly contours?: Contours;
}

export function observe(written: Take, lag = 0): Observation {
  const take = inStepWithSound(written, lag);
  const text = lexiconOf(take.speech.language.id).lookUp(take.speech);
  return {
    take,
    text,
    keys: contextKeys(text, take.speech),
    contours: canModel(take) ? contoursOf(take, text.onsets) : undefined,
  };
}
