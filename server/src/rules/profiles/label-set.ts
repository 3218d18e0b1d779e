/** The labels that a profile allows on a tier. */
export interface Vocabulary {
  readonly name: string;
  /** True for pauses and noises too. */
  isLegal(label: string): boolean;
  /** The usual labels, each with its meaning where that needs saying. */
  labels(): ReadonlyMap<string, string | undefined>;
}
