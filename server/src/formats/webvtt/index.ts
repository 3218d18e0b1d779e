import type { Grid } from '../../textgrid/grid';
import { readCues, withoutMarkup } from '../cues';
import type { Format } from '../format';
import { linesOf, listedGrid } from '../listing';
import { NOWHERE, Report } from '../located';

const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/;
const ENTITIES: Record<string, string | undefined> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: '\u00a0',
  lrm: '\u200e',
  rlm: '\u200f',
};

export const webVtt: Format = { id: 'vtt', name: 'WebVTT', extensions: ['vtt'], isImported: true, read };

function read(text: string): Grid {
  const report = new Report();
  if (!/^\s*WEBVTT\b/.test(text)) report.malformed(NOWHERE, 'The file does not begin with WEBVTT');
  // The header, comments and styles run up to the next blank line.
  let [isAside, startsBlock] = [false, true];
  const lines = linesOf(text).map((line) => {
    if (startsBlock) isAside = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/.test(line.text);
    if (line.text.includes('-->')) isAside = false;
    if (isAside && line.text.startsWith('NOTE')) report.losses.add('The notes are left out');
    startsBlock = line.text === '';
    return isAside ? { ...line, text: '' } : line;
  });
  const items = readCues(lines, '00:01:02.500', report).flatMap((cue) =>
    cue.label.split(/(?=<v[.\s])/).map((turn) => ({
      ...cue,
      speaker: decoded(VOICE.exec(turn)?.[1].trim() ?? cue.speaker ?? ''),
      label: decoded(withoutMarkup(turn.replace(VOICE, '').replace('</v>', ''), /<[^<>]*>/g, report)),
    })),
  );
  return listedGrid(text, items, report);
}

function decoded(text: string): string {
  return text.replace(/&(?:([a-z]+)|#(x[\da-f]{1,5}|\d{1,6}));/gi, (whole, name?: string, code?: string) =>
    name
      ? (Object.hasOwn(ENTITIES, name) && ENTITIES[name]) || whole
      : String.fromCodePoint(Number(`0${code}`)),
  );
}
