import { groupBy } from '../../base/collections';
import type { Corpus } from '../../corpus/corpus';
import type { Inventory } from '../../corpus/inventory';
import type { Finding } from '../../protocol/finding';
import { unalignedWord } from '../../rules/profiles/aligners/unaligned-word';
import { byPosition } from '../check/findings';
import { placeInCompanion } from '../companions/place';
import type { Flag } from '../models/flags';

/** These findings are about which files there are, so they outlast a change to any one of them. */
const CORPUS_SOURCES = ['set-up', 'pairing', 'companions'] as const;
type Source =
  (typeof CORPUS_SOURCES)[number] | 'text' | 'comparison' | 'sound' | 'failure' | `model:${string}`;
type Found = Finding | Flag;

const isFlag = (found: Found): found is Flag => 'finding' in found;
const findingOf = (found: Found): Finding => (isFlag(found) ? found.finding : found);
const isOfCorpus = (source: Source): boolean => CORPUS_SOURCES.some((known) => known === source);

/** The current findings of each file, by what found them. Files without any take no room. */
export class Results {
  private readonly found = new Map<string, Map<Source, readonly Found[]>>();
  private readonly setAllAt = new Map<Source, number>();

  constructor(
    private readonly corpus: Corpus,
    private readonly inventory: Inventory,
    private readonly isHidden: (flag: Flag) => boolean,
    private readonly onChange: (path: string) => void = () => undefined,
  ) {}

  /** The files that have findings to show, or to pass on to a companion text. */
  get paths(): string[] {
    const paths = [...this.found.keys()];
    const texts = paths.flatMap((path) => this.corpus.companions.passageOf(path)?.source.path ?? []);
    return [...new Set([...paths, ...texts])].sort();
  }

  /** What is shown in a file. A companion text shows what was found in its passages. */
  of(path: string): Finding[] {
    const findingsOf = (file: string): Finding[] => this.stored(file).map(findingOf);
    const own = withoutRepeats(findingsOf(path).filter(({ isInPassage }) => !isInPassage));
    const passedOn = [...this.corpus.companions.gridsOf(path).values()].flatMap((file) =>
      findingsOf(file).flatMap((finding) => (finding.isInPassage ? this.placed(finding) : [])),
    );
    return own.concat(passedOn).sort(byPosition);
  }

  /** A grid's flags, wherever they are shown. */
  flagsOf(path: string): Flag[] {
    return this.stored(path)
      .filter(isFlag)
      .sort((a, b) => byPosition(a.finding, b.finding));
  }

  /** The findings that are not shown because their labels are the corpus's conventions. */
  conventions(): Finding[] {
    return this.labelled().filter(({ tier, label }) => this.inventory.isConvention(tier, label));
  }

  /** Call when the corpus's labels have been counted anew. */
  announceLabelled(): void {
    for (const path of new Set(this.labelled().map(({ file }) => file))) this.announce(path);
  }

  /** A stored finding, in the file and on the line where it is shown. */
  placed(finding: Finding): Finding {
    const passage = finding.isInPassage ? this.corpus.companions.passageOf(finding.file) : undefined;
    return passage ? placeInCompanion(finding, passage) : finding;
  }

  /** Stores what work that began at `revision` found in a file. It is lost if the file has changed since. */
  set(path: string, source: Source, found: readonly Found[], revision: number): void {
    if (this.corpus.revisions.isUnchangedSince(revision, path)) this.replace(path, source, found);
  }

  /** `set` for every file, with nothing for those that are not named. It also loses to a later call's. */
  setAll(source: Source, found: readonly Found[], revision = this.corpus.revisions.current): void {
    if (revision < (this.setAllAt.get(source) ?? 0)) return;
    this.setAllAt.set(source, revision);
    const byFile = groupBy(found, (each) => findingOf(each).file);
    for (const path of new Set([...this.found.keys(), ...byFile.keys()]))
      this.set(path, source, byFile.get(path) ?? [], isOfCorpus(source) ? Infinity : revision);
  }

  /** Drops what was found in a file as it was. */
  drop(path: string): void {
    for (const source of this.found.get(path)?.keys() ?? [])
      if (!isOfCorpus(source)) this.replace(path, source, []);
  }

  /** Says that what a file shows has changed, and so may what it passes on. */
  announce(path: string): void {
    this.onChange(path);
    const passage = this.corpus.companions.passageOf(path);
    if (passage) this.onChange(passage.source.path);
  }

  private labelled(): Finding[] {
    const all = [...this.found.values()].flatMap((sources) => sources.get('text') ?? []);
    return all.map(findingOf).filter(({ label }) => label !== undefined);
  }

  private replace(path: string, source: Source, found: readonly Found[]): void {
    const sources = this.found.get(path) ?? new Map<Source, readonly Found[]>();
    if (found.length > 0) this.found.set(path, sources.set(source, found));
    else if (!sources.delete(source)) return;
    if (sources.size === 0) this.found.delete(path);
    this.announce(path);
  }

  private stored(path: string): Found[] {
    return [...(this.found.get(path) ?? [])]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([, own]) =>
        own.filter(
          (found) =>
            !(isFlag(found) ? this.isHidden(found) : this.inventory.isConvention(found.tier, found.label)),
        ),
      );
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
