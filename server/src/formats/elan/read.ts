import type { XmlElement } from '@rgrove/parse-xml';
import type { Grid } from '../../textgrid/grid';
import { mention } from '../../textgrid/spelling';
import { tidyTime } from '../listing';
import { locatedGrid, NOWHERE, Report } from '../located';
import { brokenConstraints } from './constraints';
import { timeOrigin } from './media';
import { Times } from './times';
import { attribute, contentSpan, elementsAt, openingTag, parseEaf } from './xml';

const NOBODY = /^\[?(?:none|unknown|unspecified)\]?$/i;
const MOST_NESTING = 100;

/** The tiers keep their ids as names, and their times are those of the linked recording. */
export function readEaf(text: string): Grid {
  const report = new Report();
  const root = parseEaf(text, report);
  if (!root) return locatedGrid(text, [], report);
  const units = attribute(elementsAt(root, 'HEADER').at(0), 'TIME_UNITS') || 'milliseconds';
  if (units !== 'milliseconds')
    report.malformed(NOWHERE, `Its times are in ${mention(units)}, and only milliseconds are read`);

  const elements = elementsAt(root, 'TIER');
  const byId = new Map(elements.map((element) => [attribute(element, 'TIER_ID'), element]));
  const parts = elements.map((element) => ({
    element,
    lineage: lineageOf(element, byId),
    annotations: elementsAt(element, 'ANNOTATION', undefined),
  }));
  const complain = (element: XmlElement, message: string, isHarmless = false): unknown =>
    report.faults.push({
      kind: isHarmless ? 'constraint' : 'malformed',
      span: openingTag(text, element),
      message,
      isHarmless,
    });
  const times = new Times(
    elementsAt(root, 'TIME_ORDER', 'TIME_SLOT'),
    parts.toSorted((a, b) => a.lineage.length - b.lineage.length),
    complain,
  );
  const origin = timeOrigin(root);
  const tiers = parts.map(({ element, lineage, annotations }) => {
    const items = annotations.flatMap((annotation) => {
      const range = times.of(annotation);
      if (!range) return [];
      const value = elementsAt(annotation, 'ANNOTATION_VALUE').at(0);
      const [start, end] = [range.start, range.end].map((ms) => tidyTime((origin + ms) / 1000));
      const span = { start: annotation.start, end: annotation.end };
      return {
        element: annotation,
        start,
        end,
        label: value?.text ?? '',
        span,
        labelSpan: value && contentSpan(value),
      };
    });
    return {
      element,
      name: attribute(element, 'TIER_ID'),
      // A dependent tier divides or glosses its parent's speech, whoever is entered for it.
      speaker: lineage
        .map((tier) => attribute(tier, 'PARTICIPANT').trim())
        .findLast((name) => name && !NOBODY.test(name)),
      hasEstimatedTimes: items.some((item) => times.isEstimated(item.element)),
      span: openingTag(text, element),
      items: items.sort((a, b) => a.start - b.start),
    };
  });
  for (const [element, message] of brokenConstraints(root, tiers)) complain(element, message, true);

  const note = (what: string, names: string[]): unknown =>
    names.length > 0 &&
    report.losses.add(`${what} ${names.slice(0, 5).map(mention).join(', ')}${names.length > 5 ? '…' : ''}`);
  const namesWhere = (holds: (tier: (typeof tiers)[number]) => unknown): string[] =>
    tiers.filter(holds).map(({ name }) => name);
  note(
    'A TextGrid has no parent tiers, so nothing ties these to theirs:',
    namesWhere(({ element }) => attribute(element, 'PARENT_REF')),
  );
  note(
    'Annotations without times of their own share their parent evenly on',
    namesWhere((tier) => tier.hasEstimatedTimes),
  );
  note(
    'A TextGrid has no participants, so they are lost on',
    namesWhere(({ name, speaker }) => speaker && !name.includes(speaker)),
  );
  note(
    'A TextGrid cannot tell an empty annotation from none, as on',
    namesWhere(({ items }) => items.some(({ label }) => label === '')),
  );
  note(
    'A TextGrid has no controlled vocabularies, such as',
    elementsAt(root, 'CONTROLLED_VOCABULARY').map((each) => attribute(each, 'CV_ID')),
  );
  if (origin > 0)
    report.losses.add(`The times are the recording's, in which ELAN's begin at ${origin / 1000} s`);
  report.losses.add(
    "A TextGrid has no place for linked media, tier types, annotators or the header's properties",
  );
  return locatedGrid(text, tiers, report);
}

/** A tier, its parent, and so on. */
function lineageOf(tier: XmlElement, byId: ReadonlyMap<string, XmlElement>): XmlElement[] {
  const lineage = [tier];
  while (lineage.length < MOST_NESTING) {
    const id = attribute(lineage.at(-1), 'PARENT_REF');
    const parent = id && byId.get(id);
    if (!parent) break;
    lineage.push(parent);
  }
  return lineage;
}
