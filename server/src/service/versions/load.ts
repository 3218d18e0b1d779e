import { resolve } from 'node:path';
import { orRefuse, UserError } from '../../base/errors';
import type { Span } from '../../base/span';
import { Annotation } from '../../corpus/annotation';
import type { Corpus } from '../../corpus/corpus';
import { readFile } from '../../formats';
import type { Format } from '../../formats/format';
import { lineNumberAt } from '../../textgrid/lines';

/** A version of a grid that may not lie where the grid does, as when git hands it over. */
export interface Version {
  /** For messages. */
  readonly name: string;
  readonly read: () => Uint8Array;
  /** In place of the one that its name suggests. */
  readonly format?: Format;
}

export function versionOnDisk(corpus: Corpus, path: string, name = path): Version {
  return { name, read: () => corpus.workspace.read(resolve(path)) };
}

/** Reads a version under the intona.json of `home`. Throws UserError if it is no TextGrid at all. */
export function loadVersion(corpus: Corpus, { name, read, format }: Version, home: string): Annotation {
  const config = corpus.config(home);
  const configFault = corpus.configFiles.of(home)[0]?.fault;
  if (configFault) throw new UserError(`The intona.json of ${name} has a fault. ${configFault.message}`);
  const file = orRefuse(`${name} cannot be read`, () => readFile(name, read(), config.encoding, format));
  const annotation = new Annotation(name, file, config);
  // A file of several recordings is for the caller to take apart.
  if (!(format ?? annotation.format).readEach) refuseIfNoGrid(annotation);
  return annotation;
}

/** A grid by its absolute path, with an editor's unsaved changes, under a name for messages. */
export function currentVersion(corpus: Corpus, path: string, name = corpus.nameOf(path)): Annotation {
  if (!corpus.isOpen(path)) return loadVersion(corpus, versionOnDisk(corpus, path, name), path);
  const { file, config } = corpus.annotation(path);
  return new Annotation(name, file, config);
}

export function refuseIfNoGrid(annotation: Annotation): void {
  const { faults, tiers } = annotation.grid;
  const fatal = faults.find(
    ({ kind, repair }) => ['header', 'unreadable', 'malformed'].includes(kind) && !repair,
  );
  if (!fatal || tiers.length > 0) return;
  throw new UserError(
    fatal.kind === 'malformed' ? describeAt(annotation, fatal) : `${annotation.path}: ${fatal.message}`,
  );
}

/** Why what was read may not be what the file's author meant. */
export function doubtsAbout(version: Annotation): string[] {
  const { fault } = version;
  const recovered = fault ? [`${describeAt(version, fault)}. What could be recovered is used.`] : [];
  return [...recovered, ...encodingDoubts(version)];
}

export function encodingDoubts({ path, file }: Annotation): string[] {
  const advice = 'If that is wrong, name its "encoding" in intona.json.';
  return file.isEncodingAssumed ? [`${path} is not UTF-8, and was read as ISO 8859-1. ${advice}`] : [];
}

/** "a.TextGrid:12: message". */
export function describeAt(
  { path, text }: Annotation,
  { span, message }: { span: Span; message: string },
): string {
  return `${path}:${lineNumberAt(text, span.start)}: ${message}`;
}
