import type { TimeRange } from '../../../server/src/base/units';

export const SCRIPT_NAME = 'open.praat';

/** Longer sound is opened as a LongSound, which Praat does not hold in memory, and cannot make of Ogg. */
const LONGEST_IN_MEMORY_SEC = 600;
const MARGIN_SEC = 1;

/**
 * The script that opens a grid at a range, and the files that it reads, by name. Paths reach Praat through those
 * files and never stand in the script, where Praat would expand `'name$'` even inside a string.
 */
export function praatFiles(
  gridPath: string,
  sound: { path: string; durationSec: number } | undefined,
  { start, end }: TimeRange,
): Record<string, string | Uint8Array> {
  const isLong = sound && sound.durationSec > LONGEST_IN_MEMORY_SEC && !/\.(ogg|oga|opus)$/i.test(sound.path);
  const openSound = `sound = ${isLong ? 'Open long sound file' : 'Read from file'}: readFile$ ("sound.txt")`;
  const script = `gridPath$ = readFile$ ("grid.txt")
grid = Read from file: gridPath$
first = Get start time
last = Get end time
start = max (first, min (last, ${Number(start)}))
end = max (first, min (last, ${Number(end)}))
${sound ? `${openSound}\nplusObject: grid\nView & Edit` : 'View & Edit alone'}
editor: grid
  Zoom: max (first, start - ${MARGIN_SEC}), min (last, end + ${MARGIN_SEC})
  Select: start, end
endeditor
repeat
  beginPause: "Intona"
    comment: "Save writes the grid over its file, and Intona checks it again."
  clicked = endPause: "Close", "Save", 2, 1
  if clicked = 2
    selectObject: grid
    Save as text file: gridPath$
  endif
until clicked = 1
`;
  return { [SCRIPT_NAME]: script, 'grid.txt': asUtf16(gridPath), 'sound.txt': asUtf16(sound?.path ?? '') };
}

/** With a byte order mark, which Praat reads alike whatever its preferences say. */
function asUtf16(text: string): Uint8Array {
  return Buffer.from(`\ufeff${text}`, 'utf16le');
}
