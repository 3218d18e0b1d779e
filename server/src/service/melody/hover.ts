import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../base/errors';
import { commandLink, escapeMarkdown } from '../../base/markdown';
import { shorten } from '../../base/text';
import { formatMs, stToHz } from '../../base/units';
import { sparkline, textSparkline } from '../../charts/sparkline';
import type { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { stemOf } from '../../corpus/file-kinds';
import type { SourceText } from '../../corpus/source-text';
import { uriOf } from '../../corpus/uris';
import { lettersOf } from '../../melody/letters';
import type { Melody } from '../../melody/melody';
import { semitonesOf } from '../../melody/notation/editing';
import { WHOLE_FILE, type ContourLine } from '../../melody/notation/lines';
import { outlineOf } from '../../melody/shape';
import { measuredFrames } from '../../melody/stylise';
import { codeTier } from '../../melody/tiers';
import { nounFor } from '../../melody/units';
import { updatedCode } from '../../melody/written-code';
import type { ItemRef } from '../../prosody/speech';
import type { Take } from '../../prosody/take';
import type { Neighbour } from './contour-index';
import type { Contour } from './contours';
import { exampleIn, exampleOfCode, exampleOfLine, isSearchable, type Example } from './examples';
import { LONGEST_SHOWN_CODE, measureFor, neighboursOf, placeOf } from './search';
import { annotationFor, resolveSource } from './sources';

const HOVER_NEIGHBOURS = 5;
const LARGE_PICTURE = { width: 160, height: 40 };
const LONGEST_SPELT_CODE = 8;
const LONGEST_SHOWN_LABEL = 32;
/** Five neighbours stand side by side, because VS Code cuts a hover off at about twelve lines. */
const LONGEST_CELL = 16;
/** Long enough to fetch a source's F0 from the cache, and too short to notice. */
const SOURCE_WAIT_MS = 15;
const PENDING_F0 = '*F0 is still being tracked.*';

/** The melody part of an interval's hover, in Markdown. It never waits, and names what is pending. */
export function melodySection(
  corpus: Corpus,
  annotation: Annotation,
  { tier, item }: ItemRef,
): string | undefined {
  const { grid, layout, config, path } = annotation;
  const { starts, ends, labels } = grid.tiers[tier];
  const range = { start: starts[item], end: ends[item] };
  if (!(range.end >= range.start)) return undefined;
  const isCode = layout.roles.some((roles) => codeTier(grid.tiers, roles, config)?.index === tier);
  const takes = takesAtHand(corpus, annotation);
  const written = isCode && isSearchable(labels[item]) ? exampleOfCode(labels[item]) : undefined;
  return describe(corpus, path, written, takes && exampleIn(takes, range, tier), !takes);
}

/** The hover of a contour in a `.melody` file: its source's melody if that is at hand, and else its code's. */
export async function contourHover(
  corpus: Corpus,
  document: SourceText,
  line: ContourLine,
): Promise<string | undefined> {
  const { path } = document;
  const written = isSearchable(line.code) ? exampleOfLine(document, line) : undefined;
  const source = line.source === undefined ? undefined : resolveSource(corpus.workspace, path, line.source);
  // The line's diagnostic says why a source cannot be read.
  const annotation = source && attempt(() => annotationFor(corpus, source));
  if (annotation) await Promise.race([corpus.sound(annotation), sleep(SOURCE_WAIT_MS)]);
  const takes = annotation ? corpus.readyTakes(annotation) : [];
  const heard = takes && exampleIn(takes, line.range ?? WHOLE_FILE);
  const sections = [heard && describeSource(heard.contour), describe(corpus, path, written, heard, !takes)];
  return sections.filter(Boolean).join('\n\n') || undefined;
}

/** Starts the analysis if it has to, so that the next hover has it. */
function takesAtHand(corpus: Corpus, annotation: Annotation): Take[] | undefined {
  const takes = corpus.readyTakes(annotation);
  if (!takes) void corpus.sound(annotation);
  return takes;
}

function describe(
  corpus: Corpus,
  path: string,
  written: Example | undefined,
  heard: Example | undefined,
  isPending: boolean,
): string | undefined {
  const example = heard?.contour.code ? heard : written;
  if (!example) return isPending ? PENDING_F0 : heard && 'No F0 here.';

  const { contour, melody } = example;
  const outline = melody ? outlineOf(melody.contour, contour, LARGE_PICTURE.width) : contour.outline;
  const isOutdated =
    written && melody && updatedCode(written.contour.code, [melody.slopes(contour)]) !== undefined;
  const facts = [
    melody && describeRange(melody, contour),
    `melody ${describeCode(contour.code)}`,
    isOutdated && `written as ${describeCode(written.contour.code)}`,
    isPending && PENDING_F0,
  ];
  const picture = sparkline([{ values: outline }], LARGE_PICTURE);
  return [
    `![${melody ? 'F0 contour' : 'The contour that the code describes'} ${textSparkline(outline, 16)}](${picture}) ${facts.filter(Boolean).join(' · ')}`,
    ...describeNeighbours(corpus, path, example),
  ].join('\n\n');
}

function describeSource(contour: Contour): string {
  const place = placeOf(contour);
  return [
    commandLink(shorten(contour.label, LONGEST_SHOWN_LABEL) || '(no label)', 'intona.reveal', place),
    formatMs(contour.end - contour.start),
    commandLink('Play', 'intona.play', place),
    commandLink('Show F0', 'intona.showF0', place),
  ].join(' · ');
}

function describeRange({ contour }: Melody, range: Contour): string {
  const { from, to } = measuredFrames(contour, range);
  let [low, high] = [Infinity, -Infinity];
  for (let frame = from; frame < to; frame++) {
    if (contour.st[frame] < low) low = contour.st[frame];
    if (contour.st[frame] > high) high = contour.st[frame];
  }
  return `F0 ${Math.round(stToHz(low))}–${Math.round(stToHz(high))} Hz (${(high - low).toFixed(1)} st)`;
}

/** A valid code has nothing that could leave its backticks. */
function describeCode(code: string): string {
  const shown = `\`${shorten(code.trim().replace(/\s+/g, ' '), LONGEST_SHOWN_CODE)}\``;
  return lettersOf(code).length <= LONGEST_SPELT_CODE ? `${shown} (${semitonesOf(code)} st)` : shown;
}

function describeNeighbours(corpus: Corpus, path: string, example: Example): string[] {
  const { neighbours, unit, measureName, pending } = neighboursOf(
    corpus,
    example,
    measureFor(corpus, path),
    HOVER_NEIGHBOURS,
  );
  const remark = pending ? [`*Neighbours in other files are missing: ${escapeMarkdown(pending)}.*`] : [];
  if (neighbours.length === 0)
    return pending
      ? remark
      : [`*There is no other ${escapeMarkdown(nounFor(unit))} with F0 to compare with.*`];
  const columns = neighbours.map((neighbour) => neighbourCells(corpus, neighbour));
  const rows = columns[0].map((_, row) => `| ${columns.map((cells) => cells[row]).join(' | ')} |`);
  const { contour, melody } = example;
  const more = commandLink('more…', 'intona.findSimilar', melody ? placeOf(contour) : { code: contour.code });
  return [
    `Most similar ${escapeMarkdown(nounFor(unit))}s, by ${measureName} (${more}):`,
    rows.join('\n'),
    ...remark,
  ];
}

/** A column of a Markdown table, headed by the picture. */
function neighbourCells(corpus: Corpus, neighbour: Neighbour): string[] {
  const { path, start, outline, code, similarity } = neighbour;
  const [label, name] = [neighbour.label, stemOf(path)].map((text) => shorten(text, LONGEST_CELL));
  const head = [`![${textSparkline(outline)}](${sparkline([{ values: outline, colour: 'green' }])})`, ':-:'];
  const likeness = `\`${shorten(code, LONGEST_SPELT_CODE)}\` ${similarity.toFixed(2)}`;
  // A plain link, which also serves editors that lack our commands.
  const link = (text: string, anchor = ''): string => `[${escapeMarkdown(text)}](<${uriOf(path)}${anchor}>)`;
  if (corpus.isMelody(path)) {
    return [...head, escapeMarkdown(label), likeness, link(`${name}:${start + 1}`, `#L${start + 1}`)];
  }
  return [
    ...head,
    commandLink(label || '(no label)', 'intona.reveal', placeOf(neighbour)),
    likeness,
    `${link(name)} ${commandLink(`▶ ${start.toFixed(1)} s`, 'intona.play', placeOf(neighbour))}`,
  ];
}
