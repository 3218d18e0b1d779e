import type { EditReport } from './overview';

export interface AlignRequests {
  /** Gives every transcript of the corpus its words and phones. No tier that is there changes. */
  'intona/align': {
    params: { dictionaryUri?: string };
    result: EditReport & {
      /** Where the phones came from: "the dictionary". */
      source: string;
      /** The words whose phones are unknown, the commonest first. */
      missingWords: readonly (readonly [word: string, count: number])[];
    };
  };
}
