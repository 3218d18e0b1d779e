// V8's defaults suit programs that run the same code for hours. A release that lacks a flag would complain of it.
import { setFlagsFromString } from 'node:v8';

const V8_RELEASE = parseInt(process.versions.v8);

/**
 * For the models, which are much code that runs briefly. Node 20 has only a slow optimising compiler, and it took a third
 * of their time. So it starts on a function later, and copies less of others into it. Later releases have a quick one too.
 */
export function optimiseSparingly(): void {
  if (V8_RELEASE > 11) return;
  setFlagsFromString('--interrupt-budget=300000');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
}

/** For a command. V8's nursery starts at half a megabyte, and collecting it while it grows costs a tenth of a check. */
export function growNurseryQuickly(): void {
  if (V8_RELEASE <= 12) setFlagsFromString('--semi-space-growth-factor=16');
}

/** V8 would let each thread's heap grow to four times what is in use before it collects. */
export function limitGarbage(percentOfUse: number): void {
  setFlagsFromString(`--heap-growing-percent=${percentOfUse}`);
  // Code whose objects once lasted, as in training, would go on making them in the old heap, where they pile up.
  setFlagsFromString('--no-allocation-site-pretenuring');
}

/**
 * For a process that stays all day, where every keystroke in a large grid leaves a copy of the text behind.
 * @param isTraining The workers' heaps then add up, so all get less room. With so little, an edit would take twice as long.
 */
export function keepHeapsSmall(isTraining: boolean): void {
  limitGarbage(isTraining ? 15 : 80);
  // Only workers, which start later, heed this one.
  setFlagsFromString('--max-semi-space-size=4');
}
