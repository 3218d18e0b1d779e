import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import type { Span } from '../../base/span';
import { NOWHERE, type Report } from '../located';

/** The root element, if the text is well-formed and an ELAN document. No DTD or entity is ever fetched. */
export function parseEaf(text: string, report: Report): XmlElement | undefined {
  try {
    const { root } = parseXml(text, { includeOffsets: true });
    if (root?.name === 'ANNOTATION_DOCUMENT') return root;
    report.malformed(NOWHERE, 'This is XML, but no ELAN file: its root is not ANNOTATION_DOCUMENT');
  } catch (error) {
    if (error instanceof RangeError)
      report.malformed(NOWHERE, 'The XML is nested too deeply for an ELAN file');
    else if (error instanceof XmlError) {
      // The library counts characters, and spans count UTF-16 units.
      const start = Array.from(text.slice(0, 2 * error.pos))
        .slice(0, error.pos)
        .join('').length;
      const cause = error.message.replace(/ \(line \d+, column [^]*/, '');
      report.malformed({ start, end: Math.min(text.length, start + 1) }, `This is not valid XML. ${cause}`);
    } else throw error;
  }
  return undefined;
}

/** The elements at the end of a path of names below this one. */
export function elementsAt(parent: XmlElement, ...path: (string | undefined)[]): XmlElement[] {
  return path.reduce(
    (elements, name) =>
      elements.flatMap(({ children }) =>
        children.filter(
          (child): child is XmlElement => child instanceof XmlElement && (name ?? child.name) === child.name,
        ),
      ),
    [parent],
  );
}

export function attribute(element: XmlElement | undefined, name: string): string {
  return element?.attributes[name] ?? '';
}

export function openingTag(text: string, { start }: XmlElement): Span {
  return { start, end: text.indexOf('>', start) + 1 };
}

/** What lies between an element's tags; the whole element where that is nothing. */
export function contentSpan({ start, end, children }: XmlElement): Span {
  return { start: children.at(0)?.start ?? start, end: children.at(-1)?.end ?? end };
}
