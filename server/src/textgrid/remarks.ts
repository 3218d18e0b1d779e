import type { Span } from '../base/span';
import type { Grid } from './grid';
import { readHeader } from './reader/header';
import { Scanner } from './reader/scanner';
import { tierComment } from './write';

const KEYS =
  /(?<!\S)(?:(?:xmin|xmax|size|class|name|text|number|time|mark|Object class) *=|tiers\?|\(empty\)|(?:item|intervals|points)(?: *\[\d*\])?:?)(?!\S)/g;
const TYPE_LINE =
  /^\ufeff*\s*(?:File type *= *)?"?(?:\w*TextFile(?: short)?|Praat chronological TextGrid text file)"?/;
/** Values with nothing but their usual keys between them. */
const PLAIN_RUN =
  /(?:\s+(?:(?:intervals|points) \[\d+\]:\s+)?(?:(?:xmin|xmax|text|number|mark) = )?(?:\d[\d.]*|"[^"]*")(?=\s)){1,100}/y;
const PRAAT_COMMENTS = ['! Time domain.', '! Number of tiers.'];

/** The comments and other words that Praat skips and would not write again. For a grid without faults. */
export function remarksOf(grid: Grid): (Span & { text: string })[] {
  const { text, form } = grid;
  const generated = new Set(
    form === 'chronological' ? [...PRAAT_COMMENTS, ...grid.tiers.map(({ name }) => tierComment(name))] : [],
  );
  const remarks: (Span & { text: string })[] = [];
  const collect = (start: number, end: number): void => {
    const gap = text.slice(start, end);
    if (!/\S/.test(gap.replace(KEYS, ''))) return;
    for (const line of gap.matchAll(/[^\s\0][^\r\n]*/g)) {
      const [keyed, ...comment] = line[0].split(/(?<!\S)(?=!)/);
      const words = keyed.startsWith('!') ? line[0] : keyed.replace(KEYS, '') + comment.join('');
      if (words.trim() === '' || generated.has(words.trim())) continue;
      remarks.push({
        start: start + line.index,
        end: start + line.index + line[0].length,
        text: words.trim(),
      });
    }
  };

  const header = readHeader(text);
  const typeEnd = TYPE_LINE.exec(text)?.[0].length ?? 0;
  collect(typeEnd, typeEnd + text.slice(typeEnd, header.end).replace(/"TextGrid(?: 0)?"$/, '').length);
  const scanner = new Scanner(text, header.end);
  const lastEnd = grid.tiers.reduce(
    (end, tier) =>
      Math.max(end, tier.span.end, tier.labels.length ? tier.labelSpan(tier.labels.length - 1).end : 0),
    grid.countSpan.end,
  );
  while (scanner.end < lastEnd) {
    PLAIN_RUN.lastIndex = scanner.end;
    if (PLAIN_RUN.test(text)) scanner.end = PLAIN_RUN.lastIndex;
    else if (scanner.next() === 'end') break;
    else collect(scanner.gapStart, scanner.start);
  }
  collect(lastEnd, text.length);
  return remarks;
}
