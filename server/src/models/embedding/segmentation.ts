import type { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import { sum } from '../../base/numbers';
import { Random } from '../../base/random';
import { LETTERS } from '../../melody/letters';
import type { TrainingOptions } from './model';

/** A segment's key is its letters as a number in base 54. Nine of them fit a double exactly. */
export const LONGEST_SEGMENT = 9;
const BASE = LETTERS.length + 1;
/** 24 times the paper's vocabulary. */
const MOST_TYPES = 2_000_000;

export const SENTENCE_END = -1;
const TOO_RARE = -2;
export const CHUNK_TOKENS = 16_384;
/** About 100 MB. */
const MOST_KEPT_CHUNKS = 3000;

const SPACE = 0;
const LINE_END = BASE;
const DIGIT_OF_CHARACTER = Uint8Array.from({ length: 128 }, (_, code) =>
  code === 10 ? LINE_END : LETTERS.indexOf(String.fromCharCode(code)) + 1,
);

type Options = Pick<
  TrainingOptions,
  'shortestSegment' | 'longestSegment' | 'segmentations' | 'minCount' | 'seed'
>;

/**
 * The "text" of multiple random segmentation (melody paper, 2.3).
 * Our choices: lengths are uniform, a short last piece is kept, and no segment crosses a space.
 */
export class SegmentedText {
  /** The most frequent comes first. A token is an index into these. */
  readonly segments: string[];
  readonly counts: Uint32Array;
  readonly tokenCount: number;
  private readonly digits: Uint8Array;
  /** Types are numbered as they first occur. */
  private readonly typeOfKey = new Map<number, number>();
  private readonly tokenOfType: Int32Array;
  /** A longer text is cut again from its seed on each reading, so that memory stays bounded. */
  private readonly keptChunks?: Int32Array[];

  /** @param codes Letters and spaces: one contour, the paper's sentence, in each. */
  constructor(
    codes: readonly string[],
    private readonly options: Options,
    private readonly cancellation: Cancellation,
  ) {
    this.digits = new TextEncoder().encode(`${codes.join('\n')}\n`).map((byte) => DIGIT_OF_CHARACTER[byte]);
    const counts: number[] = [];
    let kept: Int32Array[] | undefined = [];
    for (const chunk of this.cut()) {
      for (const type of chunk) if (type !== SENTENCE_END) counts[type] = (counts[type] ?? 0) + 1;
      if (kept && kept.push(chunk) > MOST_KEPT_CHUNKS) kept = undefined;
    }
    this.keptChunks = kept;

    const keys = [...this.typeOfKey.keys()];
    const types = [...counts.keys()]
      .filter((type) => counts[type] >= options.minCount)
      .sort((a, b) => counts[b] - counts[a] || keys[a] - keys[b]);
    this.tokenOfType = new Int32Array(keys.length).fill(TOO_RARE);
    types.forEach((type, token) => (this.tokenOfType[type] = token));
    this.segments = types.map((type) => segmentOfKey(keys[type]));
    this.counts = Uint32Array.from(types, (type) => counts[type]);
    this.tokenCount = sum(this.counts);
  }

  /** Visits the tokens in order, in chunks of whole sentences. A sentence longer than a chunk is split. */
  read(visit: (tokens: Int32Array, wordCount: number) => void): void {
    const tokens = new Int32Array(CHUNK_TOKENS);
    for (const chunk of this.keptChunks ?? this.cut()) {
      this.cancellation.check();
      let [length, wordCount] = [0, 0];
      for (let at = 0; at < chunk.length; at++) {
        const token = chunk[at] === SENTENCE_END ? SENTENCE_END : this.tokenOfType[chunk[at]];
        if (token !== TOO_RARE) tokens[length++] = token;
        if (token >= 0) wordCount++;
      }
      visit(tokens.subarray(0, length), wordCount);
    }
  }

  private *cut(): Iterable<Int32Array> {
    const random = new Random(this.options.seed);
    const chunk = new Int32Array(CHUNK_TOKENS);
    for (let pass = 0; pass < Math.max(1, this.options.segmentations); pass++) {
      for (const cursor = { at: 0 }; cursor.at < this.digits.length;) {
        this.cancellation.check();
        yield chunk.slice(0, this.fillChunk(chunk, cursor, random));
      }
    }
  }

  private fillChunk(chunk: Int32Array, cursor: { at: number }, random: Random): number {
    const { digits } = this;
    const { shortestSegment, longestSegment, segmentations } = this.options;
    let { at } = cursor;
    let length = 0;
    while (at < digits.length && length < CHUNK_TOKENS - 1) {
      if (digits[at] === SPACE) {
        at++;
      } else if (digits[at] === LINE_END) {
        at++;
        if (length > CHUNK_TOKENS / 2) break;
        chunk[length++] = SENTENCE_END;
      } else {
        const extra = random.below(longestSegment - shortestSegment + 1);
        const end = at + (segmentations === 0 ? LONGEST_SEGMENT : shortestSegment + extra);
        let key = 0;
        while (at < end && digits[at] !== SPACE && digits[at] !== LINE_END) key = key * BASE + digits[at++];
        chunk[length++] = this.typeOfKey.get(key) ?? this.addType(key);
      }
    }
    cursor.at = at;
    if (length === 0 || chunk[length - 1] !== SENTENCE_END) chunk[length++] = SENTENCE_END;
    return length;
  }

  private addType(key: number): number {
    const type = this.typeOfKey.size;
    if (type === MOST_TYPES) {
      throw new UserError('There are over 2,000,000 different segments. Use a shorter longest segment.');
    }
    this.typeOfKey.set(key, type);
    return type;
  }
}

function segmentOfKey(key: number): string {
  let segment = '';
  for (let rest = key; rest > 0; rest = (rest - (rest % BASE)) / BASE) {
    segment = LETTERS[(rest % BASE) - 1] + segment;
  }
  return segment;
}
