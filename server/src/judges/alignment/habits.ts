import type { Manner } from '../../languages/manner';
import type { Phone } from '../../prosody/speech';

/** The manners that an aligner treats alike. */
const GROUPS: Record<Manner, string> = {
  vowel: 'vowels',
  'nasal rhyme': 'vowels',
  glide: 'sonorants',
  liquid: 'sonorants',
  nasal: 'sonorants',
  'voiceless stop': 'obstruents',
  'voiced stop': 'obstruents',
  'glottal stop': 'obstruents',
  'voiceless affricate': 'obstruents',
  'voiced affricate': 'obstruents',
  sibilant: 'obstruents',
  'voiceless fricative': 'obstruents',
  'voiced fricative': 'obstruents',
  aspirate: 'obstruents',
  unknown: 'other phones',
};

/** Names a boundary's fault in words that its like share. A phone is undefined beyond the ends of its tier. */
export function habitOf(left: Phone | undefined, right: Phone | undefined, isWrittenLate: boolean): string {
  const plural = (phone?: Phone): string => (phone?.isNucleus ? 'vowels' : 'consonants');
  if (right?.kind !== 'speech')
    return `final ${plural(left)} ${isWrittenLate ? 'run into silence' : 'are cut short'}`;
  if (left?.kind !== 'speech')
    return `initial ${plural(right)} ${isWrittenLate ? 'start late' : 'start in silence'}`;
  return `${GROUPS[left.manner]} end ${isWrittenLate ? 'late' : 'early'} before ${GROUPS[right.manner]}`;
}
