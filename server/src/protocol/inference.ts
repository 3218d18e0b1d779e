/** Something that was understood about a corpus without being stated. The Corpus view shows it, and corrects it. */
export interface Inference {
  topic: 'speakers' | 'recordings' | 'roles' | 'language';
  /** What it is about, where a topic has several: "words", "breaks". */
  subject?: string;
  /** What was concluded, in a few words. */
  value: string;
  /** Why: "the tier's name, in 50 files", or "stated in intona.json". */
  ground: string;
  /** The other answers that a person may give. */
  corrections: Correction[];
}

/** A value for the setting at `key` in `intona.json`. Without a `value` or a `prompt`, the setting is removed. */
export interface Correction {
  label: string;
  detail?: string;
  key: string[];
  value?: unknown;
  /** Asks for a text, which becomes the value. */
  prompt?: string;
}
