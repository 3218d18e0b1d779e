import { groupBy } from '../base/collections';
import type { Finding } from '../protocol/finding';
import { byPosition } from './check/findings';
import type { Flag } from './models/flags';

/** What found it. Each source is replaced on its own, and they are merged for each file. */
export type Source = 'set-up' | 'pairing' | 'text' | 'corpus' | 'sound' | `model:${string}`;

/** The corpus's current findings. Files without any take no room. */
export class Results {
  private readonly findings = new Map<string, Map<Source, readonly Finding[]>>();
  private readonly flagByFinding = new WeakMap<Finding, Flag>();

  constructor(
    private readonly isHidden: (flag: Flag) => boolean,
    private readonly onChange: (path: string) => void,
  ) {}

  get paths(): string[] {
    return [...this.findings.keys()].sort();
  }

  of(path: string): Finding[] {
    const all = [...(this.findings.get(path) ?? [])]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([, own]) => own);
    return all
      .filter((finding) => {
        const flag = this.flagByFinding.get(finding);
        return !flag || !this.isHidden(flag);
      })
      .sort(byPosition);
  }

  flagsOf(path: string): Flag[] {
    return this.of(path).flatMap((finding) => this.flagByFinding.get(finding) ?? []);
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
    this.onChange(path);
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
}
