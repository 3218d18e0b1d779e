import { setFlagsFromString } from 'node:v8';

/**
 * For a process that stays all day. V8 lets each thread's heap grow to four times what is in use before it collects,
 * and every keystroke in a large grid leaves a copy of the text behind. This halves the peak, for a tenth more time.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--heap-growing-percent=15');
  // Only workers, which start later, heed this one.
  setFlagsFromString('--max-semi-space-size=4');
}
