import { insert } from '../base/span';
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
  scanner.isWary = true;
  const accepted = readStrictly(scanner, form);
  const acceptedFaults = accepted ? scanner.faults.filter(({ span }) => span.start < scanner.gapStart) : [];
  const known = header.faults.concat(acceptedFaults, tooShort(text, form, storage));
  if (accepted && scanner.kind === 'end') return { text, form, faults: known, ...accepted };

  const recovery = new Recovery(
    new LenientScanner(text, accepted ? scanner.gapStart : header.end, storage),
    form,
  );
  const body = accepted ? recovery.readOn(accepted) : recovery.read();
  const faults = known.concat(recovery.faults).sort((a, b) => a.span.start - b.span.start);
  return { text, form, faults, ...body };
}

/** Stands for a file from which nothing could be read. */
export function emptyGrid(text: string, fault: SyntaxFault): Grid {
  const span = { start: 0, end: 0 };
  const spans = { startTimeSpan: span, endTimeSpan: span, countSpan: span };
  return { text, form: 'long', faults: [fault], start: 0, end: 0, tiers: [], ...spans };
}

/** Praat does not recognise a smaller file as a chronological grid. */
export const LEAST_CHRONOLOGICAL_BYTES = 100;

function tooShort(text: string, form: TextForm, storage: Storage): SyntaxFault[] {
  if (form !== 'chronological' || text.length >= LEAST_CHRONOLOGICAL_BYTES) return [];
  const size = storage === 'utf-16' ? 2 * text.length + 2 : Buffer.byteLength(text);
  if (size >= LEAST_CHRONOLOGICAL_BYTES) return [];
  const end = endOfLine(text, 0);
  const edits = [insert(end, ' ! Praat needs a chronological file of at least 100 bytes.')];
  const message = 'Praat refuses the file: it does not recognise a chronological grid of under 100 bytes';
  return [
    {
      kind: 'header',
      span: { start: 0, end },
      message,
      repair: { title: 'Pad it with a comment', isSafe: true, edits },
    },
  ];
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
