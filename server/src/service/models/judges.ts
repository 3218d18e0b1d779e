import type { Take } from '../../prosody/take';

/** Mandarin break levels and phones mean something else than other languages' do, so each has its own models. */
export type Family = 'mandarin' | 'other';

export function familyOf(take: Take): Family {
  return take.speech.profiles.includes('mandarin') ? 'mandarin' : 'other';
}
