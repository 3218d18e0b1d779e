import type { Take } from '../../prosody/take';

/** Break levels, phones and tones mean something else in each language, so each has its own models. */
export type Family = string;

export function familyOf(take: Take): Family {
  return take.speech.language.id;
}
