import type { ToneText } from '../../languages/lexicon';
import { lexiconOf } from '../../languages/lexicons';
import type { Take } from '../../prosody/take';
import { canModel } from '../cdm/sound';
import type { Features } from '../features';
import { contourFeatures } from './contour';
import { contextKeys } from './counts';

/** What is measured and looked up about a take's syllables, before any model. It holds no tone. */
export interface Observation {
  readonly take: Take;
  readonly text: ToneText;
  readonly keys: ReturnType<typeof contextKeys>;
  /** Undefined without F0. */
  readonly contours?: Features;
}

export function observe(take: Take): Observation {
  const text = lexiconOf(take.speech.language.id).lookUp(take.speech);
  return {
    take,
    text,
    keys: contextKeys(text),
    contours: canModel(take) ? contourFeatures(take, text.onsets) : undefined,
  };
}
