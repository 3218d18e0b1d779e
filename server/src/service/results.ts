import { groupBy } from '../base/collections';
import type { Companions } from '../corpus/companions';
import type { Finding } from '../protocol/finding';
import { unalignedWord } from '../rules/profiles/aligners/unaligned-word';
import { byPosition } from './check/findings';
import { placeInCompanion } from './companions/place';
import type { Flag } from './models/flags';

/** What found it. Each source is replaced on its own, and they are merged for each file. */
type Source =
  'set-up' | 'pairing' | 'companions' | 'passage' | 'text' | 'corpus' | 'sound' | `model:${string}`;

/** The corpus's current findings. Files without any take no room. */
export class Results {
  private readonly findings = new Map<string, Map<Source, readonly Finding[]>>();
  private readonly flagByFinding = new WeakMap<Finding, Flag>();

  constructor(
    private readonly companions: Companions,
    private readonly isHidden: (flag: Flag) => boolean,
    private readonly onChange: (path: string) => void,
  ) {}

  /** The files that have findings to show, or to pass on to a companion text. */
  get paths(): string[] {
    const paths = [...this.findings.keys()];
    const texts = paths.flatMap((path) => this.companions.passageOf(path)?.source.path ?? []);
    return [...new Set([...paths, ...texts])].sort();
  }

  /** What is shown in a file. A companion text shows what was found in its passages. */
  of(path: string): Finding[] {
    const own = withoutRepeats(this.stored(path).filter(({ isInPassage }) => !isInPassage));
    const passedOn = [...this.companions.gridsOf(path).values()].flatMap((file) =>
      this.stored(file).flatMap((finding) => (finding.isInPassage ? this.placed(finding) : [])),
    );
    return own.concat(passedOn).sort(byPosition);
  }

  /** A grid's flags, wherever they are shown. */
  flagsOf(path: string): Flag[] {
    return this.stored(path)
      .sort(byPosition)
      .flatMap((finding) => this.flagByFinding.get(finding) ?? []);
  }

  /** A stored finding, in the file and on the line where it is shown. */
  placed(finding: Finding): Finding {
    const passage = finding.isInPassage ? this.companions.passageOf(finding.file) : undefined;
    return passage ? placeInCompanion(finding, passage) : finding;
  }

  /** Makes findings of flags, so that `flagsOf` can give them back. */
  adopt(flags: readonly Flag[]): Finding[] {
    for (const flag of flags) this.flagByFinding.set(flag.finding, flag);
    return flags.map((flag) => flag.finding);
  }

  set(path: string, source: Source, findings: readonly Finding[]): void {
    const sources = this.findings.get(path) ?? new Map<Source, readonly Finding[]>();
    if (findings.length > 0) this.findings.set(path, sources.set(source, findings));
    else if (!sources.delete(source)) return;
    if (sources.size === 0) this.findings.delete(path);
    this.announce(path);
  }

  /** Says that what a file shows has changed, and so may what it passes on. */
  announce(path: string): void {
    this.onChange(path);
    const passage = this.companions.passageOf(path);
    if (passage) this.onChange(passage.source.path);
  }

  /** Replaces one source's findings in all files but those that are spared. */
  setAll(source: Source, findings: readonly Finding[], spared: ReadonlySet<string> = new Set()): void {
    const byFile = groupBy(findings, ({ file }) => file);
    for (const path of new Set([...this.findings.keys(), ...byFile.keys()])) {
      if (!spared.has(path)) this.set(path, source, byFile.get(path) ?? []);
    }
  }

  /** Drops a file's findings from the sources that pass. */
  clear(path: string, passes: (source: Source) => boolean = () => true): void {
    for (const source of [...(this.findings.get(path)?.keys() ?? [])])
      if (passes(source)) this.set(path, source, []);
  }

  private stored(path: string): Finding[] {
    const sources = this.findings.get(path);
    if (!sources) return [];
    const all = [...sources].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, own]) => own);
    return all.filter((finding) => {
      const flag = this.flagByFinding.get(finding);
      return !flag || !this.isHidden(flag);
    });
  }
}

/** A flag on `spn` names its word, so a note on the word would only repeat it. */
function withoutRepeats(findings: Finding[]): Finding[] {
  const flagged = new Set(findings.flatMap(({ given, start }) => (given === 'spn' ? [start] : [])));
  return findings.filter(
    ({ rule, severity, start }) =>
      rule !== unalignedWord.id || severity !== unalignedWord.severity || !flagged.has(start),
  );
}
