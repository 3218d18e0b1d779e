import { unescape } from 'node:querystring';
import type { XmlElement } from '@rgrove/parse-xml';
import { numberIn } from '../listing';
import { Report } from '../located';
import { attribute, elementsAt, parseEaf } from './xml';

/** The paths that the linked recording may have, the likeliest first. Only the header is parsed. */
export function linkedMedia(text: string): string[] {
  const header = /^[^]*?<\/HEADER>/.exec(text)?.[0];
  const root = header && parseEaf(`${header}</ANNOTATION_DOCUMENT>`, new Report());
  const medium = root ? mainMedium(root) : undefined;
  const paths = ['RELATIVE_MEDIA_URL', 'MEDIA_URL'].flatMap((name) => pathsIn(attribute(medium, name)));
  // A project that has moved usually has its media beside it, and a video its sound as a WAV file.
  const near = paths.map((path) => path.replace(/^.*\//, ''));
  const all = [...paths.filter((path) => !/^(?:\/|\w:)/.test(path)), ...near, ...paths];
  return [
    ...new Set([...all.map((path) => path.replace(/\.(?:mp4|m4[av]|mpe?g|mov|avi)$/i, '.wav')), ...all]),
  ];
}

/** Where in the linked recording the annotations' time begins, in milliseconds. */
export function timeOrigin(root: XmlElement): number {
  return Math.max(0, numberIn(attribute(mainMedium(root), 'TIME_ORIGIN')) || 0);
}

function mainMedium(root: XmlElement): XmlElement | undefined {
  const media = elementsAt(root, 'HEADER', 'MEDIA_DESCRIPTOR');
  return media.find((medium) => attribute(medium, 'MIME_TYPE').startsWith('audio')) ?? media.at(0);
}

/** ELAN leaves spaces as they are, and other programs escape them. */
function pathsIn(url: string): string[] {
  const path = url.replaceAll('\\', '/').replace(/^file:(?:\/\/)?(?:\/(?=\w:|\.\.?\/))?/i, '');
  return path === '' ? [] : [path, unescape(path)];
}
