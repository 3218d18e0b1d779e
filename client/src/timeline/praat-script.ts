import type { Place } from '../../../server/src/protocol/place';

/** The files by which the editor and Praat's script talk, in a folder of their own. */
export const PRAAT_FILES = {
  script: 'open.praat',
  given: 'given.TextGrid',
  /** The grid as Praat read it, and as Praat last saved it. */
  opened: 'opened.TextGrid',
  saved: 'saved.TextGrid',
  /** Praat makes this once a save is complete, and the editor removes it once it has the changes. */
  offer: 'offer.txt',
  /** Praat makes this when the script has been stopped. */
  done: 'done.txt',
};

/** Longer sound is opened as a LongSound, which Praat does not hold in memory, and cannot make of Ogg. */
const LONGEST_IN_MEMORY_SEC = 600;
const MARGIN_SEC = 1;
const ANSWER_WAIT_SEC = 10;

interface Recording {
  readonly path: string;
  readonly durationSec: number;
  readonly praatLagSec?: number;
}

/**
 * The script that opens a copy of a grid at a range, and the files that it reads, by name. A person's texts reach
 * Praat through those files and never stand in the script, where Praat would expand `'name$'` even inside a string.
 */
export function praatFiles(
  grid: { name: string; text: string },
  sound: Recording | undefined,
  { start, end, tier = 0 }: Omit<Place, 'uri'>,
): Record<string, string | Uint8Array> {
  const { script, given, opened, saved, offer, done } = PRAAT_FILES;
  const text = `folder$ = defaultDirectory$ + "/"
grid = Read from file: "${given}"
Rename: readFile$ ("name.txt")
Save as text file: "${opened}"
first = Get start time
last = Get end time
start = max (first, min (last, ${Number(start)}))
end = max (first, min (last, ${Number(end)}))
${sound ? `${openSound(sound)}\nplusObject: grid\nView & Edit` : 'View & Edit alone'}
editor: grid
  for tier to ${Number(tier)}
    nocheck Select next tier
  endfor
  Zoom: max (first, start - ${MARGIN_SEC}), min (last, end + ${MARGIN_SEC})
  Select: start, end
endeditor

# A Praat can wait in only one script, so the first one serves every grid that is listed in this table.
nocheck selectObject: "Table Intona"
isServed = numberOfSelected ("Table")
if not isServed
  Create Table with column names: "Intona", 0, "grid folder"
endif
list = selected ("Table")
Append row
Set numeric value: object [list].nrow, "grid", grid
Set string value: object [list].nrow, "folder", folder$
selectObject: grid
if not isServed
  state$ = "Save sends your changes to VS Code."
  repeat
    beginPause: "Intona"
      comment: state$
    clicked = endPause: "Stop", "Save", 2, 1
    state$ = "Saved. Save again after further changes."
    for row to object [list].nrow
      folder$ = object$ [list, row, "folder"]
      if clicked = 1
        nocheck writeFile: folder$ + "${done}", "done"
      else
        @offer: object [list, row, "grid"]
      endif
    endfor
  until clicked = 1
  removeObject: list
endif

procedure offer: .grid
  selectObject: list
  nocheck selectObject: .grid
  if numberOfSelected ("TextGrid")
    .name$ = selected$ ("TextGrid")
    .isTaken = 0
    if fileReadable (folder$ + "${opened}")
      Save as text file: folder$ + "${saved}"
      writeFile: folder$ + "${offer}", "saved"
      .waited = 0
      while not .isTaken and .waited < ${ANSWER_WAIT_SEC}
        sleep (0.1)
        .waited += 0.1
        .isTaken = not fileReadable (folder$ + "${offer}")
      endwhile
    endif
    if not .isTaken
      state$ = "NOT saved: VS Code did not take " + .name$ + ". Try again, or use the File menu."
    endif
  endif
endproc
`;
  return {
    [script]: text,
    [given]: asUtf16(grid.text),
    'name.txt': asUtf16(grid.name),
    'sound.txt': asUtf16(sound?.path ?? ''),
  };
}

/** Leaves the sound selected, on the grid's clock: a boundary that is set by it would otherwise be off. */
export function openSound({ path, durationSec, praatLagSec }: Recording): string {
  const isLong = durationSec > LONGEST_IN_MEMORY_SEC && !/\.(ogg|oga|opus)$/i.test(path);
  if (!praatLagSec) return `${isLong ? 'Open long sound file' : 'Read from file'}: readFile$ ("sound.txt")`;
  return `late = Read from file: readFile$ ("sound.txt")
Extract part: ${Number(praatLagSec)}, ${Number(praatLagSec + durationSec)}, "rectangular", 1, "no"
removeObject: late`;
}

/** With a byte order mark, which Praat reads alike whatever its preferences say. */
function asUtf16(text: string): Uint8Array {
  return Buffer.from(`\ufeff${text}`, 'utf16le');
}
