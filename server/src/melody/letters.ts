const LARGEST_SLOPE_ST = 26;
export const LEVEL = '=';

/** The 53 letters, from the largest fall to the largest rise. Case is meaning: never fold it. */
export const LETTERS = 'ZYXWVUTSRQPONMLKJIHGFEDCBA=abcdefghijklmnopqrstuvwxyz';

/**
 * The letter of a movement: a to z rise, A to Z fall, "=" is level (melody paper, 2.2).
 * Our choices: halves round away from zero, and sizes above 26 semitones clamp.
 */
export function slopeLetter(rangeSt: number): string {
  const size = Math.min(LARGEST_SLOPE_ST, Math.round(Math.abs(rangeSt)));
  return LETTERS[LARGEST_SLOPE_ST + Math.sign(rangeSt) * size];
}

/** The signed semitones of one of the 53 letters. */
export function letterSt(letter: string): number {
  return LETTERS.indexOf(letter) - LARGEST_SLOPE_ST;
}

/** "+2", "0" or "−3". */
export function signedSt(st: number): string {
  return st > 0 ? `+${st}` : st < 0 ? `−${-st}` : '0';
}

/** "rise of 2 st", "level" or "fall of 3 st". */
export function describeLetter(letter: string): string {
  const st = letterSt(letter);
  return st === 0 ? 'level' : `${st > 0 ? 'rise' : 'fall'} of ${Math.abs(st)} st`;
}

/** The letters of a code, without its durations and spaces. */
export function lettersOf(code: string): string {
  return code.replace(/[^a-zA-Z=]+/g, '');
}
