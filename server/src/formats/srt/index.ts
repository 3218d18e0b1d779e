import { readCues, withoutMarkup } from '../cues';
import type { Format } from '../format';
import { linesOf, listedGrid } from '../listing';
import { Report } from '../located';

/** Other angle brackets are text, as in `<unk>`. */
const MARKUP = /<\/?(?:[biu]|font)(?: [^<>]*)?>|\{\\[^{}]*\}/gi;

/** SubRip subtitles. */
export const srt: Format = {
  id: 'srt',
  name: 'SRT',
  extensions: ['srt'],
  isImported: true,
  read(text) {
    const report = new Report();
    const cues = readCues(linesOf(text), '00:01:02,500', report);
    return listedGrid(
      text,
      cues.map((cue) => ({ ...cue, label: withoutMarkup(cue.label, MARKUP, report) })),
      report,
    );
  },
};
