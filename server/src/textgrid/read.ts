import type { Grid, SyntaxFault, TextForm } from './grid';
import { endOfLine } from './lines';
import { readHeader, type Header } from './reader/header';
import { LenientScanner } from './reader/lenient-scanner';
import { Recovery } from './reader/recover';
import { Scanner, type Storage } from './reader/scanner';
import { readStrictly } from './reader/strict';
import { mention } from './spelling';

/**
 * Reads a TextGrid in any text form. A text that Praat reads in full is read in one pass, as Praat does it.
 * Any other is read again, leniently, for all that can be recovered and for the place of every fault.
 */
export function readGrid(text: string, storage: Storage = '8-bit'): Grid {
  const header = readHeader(text);
  if (header.className !== 'TextGrid') return emptyGrid(text, header.faults[0] ?? otherClass(text, header));
  const form = formOf(text, header);

  const scanner = new Scanner(text, header.end, storage);
  const sound = readStrictly(scanner, form);
  if (sound) return { text, form, faults: header.faults.concat(scanner.faults), ...sound };

  const recovery = new Recovery(new LenientScanner(text, header.end, storage), form);
  const body = recovery.read();
  const faults = header.faults.concat(recovery.faults).sort((a, b) => a.span.start - b.span.start);
  return { text, form, faults, ...body };
}

/** Stands for a file from which nothing could be read. */
export function emptyGrid(text: string, fault: SyntaxFault): Grid {
  const span = { start: 0, end: 0 };
  const spans = { startTimeSpan: span, endTimeSpan: span, countSpan: span };
  return { text, form: 'long', faults: [fault], start: 0, end: 0, tiers: [], ...spans };
}

const KEYED_OPENING = /(?:\s|![^\r\n]*[\r\n])*[a-z]+ *=/iy;

function formOf(text: string, header: Header): TextForm {
  if (header.isChronological) return 'chronological';
  KEYED_OPENING.lastIndex = 0;
  const opening = text.slice(header.end, header.end + 2000);
  return KEYED_OPENING.test(opening) || /^[^"]*\bclass *= *"/.test(opening) ? 'long' : 'short';
}

function otherClass(text: string, { className = '', end }: Header): SyntaxFault {
  const span = { start: 0, end: endOfLine(text, end) };
  const advice = className === 'Collection' ? ': open it in Praat, and save each TextGrid by itself' : '';
  return {
    kind: 'header',
    span,
    message: `This file holds a ${mention(className)}, not a TextGrid${advice}`,
  };
}
