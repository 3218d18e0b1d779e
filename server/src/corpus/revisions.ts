/**
 * Counts the changes to a corpus. Work notes the revision at which it began, and what it found in a file counts only
 * if that file has not changed since. So the order in which results arrive never matters.
 */
export class Revisions {
  current = 0;
  onChange: (path: string) => void = () => undefined;
  private startedAt = 0;
  private readonly changedAt = new Map<string, number>();

  /** A revision later than all before it, for work that begins now. */
  next(): number {
    return ++this.current;
  }

  /** For work that reads every file anew: from now on, nothing that began before it counts. */
  startOver(): number {
    return (this.startedAt = this.next());
  }

  /** Call when anything that a file's findings follow from has changed: its text, sound, settings or models. */
  touch(path: string): void {
    this.changedAt.set(path, this.next());
    this.onChange(path);
  }

  isUnchangedSince(revision: number, path: string): boolean {
    return Math.max(this.startedAt, this.changedAt.get(path) ?? 0) <= revision;
  }

  changedSince(revision: number): string[] {
    return [...this.changedAt.keys()].filter((path) => !this.isUnchangedSince(revision, path));
  }
}
