import type { Cancellation } from '../../base/cancel';
import { UserError } from '../../base/errors';
import { Random } from '../../base/random';
import { LETTERS } from '../../melody/letters';
import type { TrainingOptions } from './model';

/** A segment's key is its letters as a number in base 54. Nine of them fit a double exactly. */
export const LONGEST_SEGMENT = 9;
const BASE = LETTERS.length + 1;
/** 24 times the paper's vocabulary. */
const MOST_TYPES = 2_000_000;

export const SENTENCE_END = -1;
export const CHUNK_TOKENS = 16_384;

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
 * The "text" of multiple random segmentation (melody paper, 2.3). It is cut afresh from its seed on each
 * reading, so memory does not grow with the number of segmentations.
 * Our choices: lengths are uniform, a short last piece is kept, and no segment crosses a space.
 */
export class SegmentedText {
  /** The most frequent comes first. A token is an index into these. */
  readonly segments: string[];
  readonly counts: Uint32Array;
  readonly tokenCount: number;
  private readonly digits: Uint8Array;
  private readonly tokenOfKey = new Map<number, number>();

  /** @param codes Letters and spaces: one contour, the paper's sentence, in each. */
  constructor(
    codes: readonly string[],
    private readonly options: Options,
    private readonly cancellation: Cancellation,
  ) {
    this.digits = new TextEncoder().encode(`${codes.join('\n')}\n`).map((byte) => DIGIT_OF_CHARACTER[byte]);
    const types = this.countTypes()
      .filter(({ count }) => count >= options.minCount)
      .sort((a, b) => b.count - a.count || a.key - b.key);
    types.forEach(({ key }, token) => this.tokenOfKey.set(key, token));
    this.segments = types.map(({ key }) => segmentOfKey(key));
    this.counts = Uint32Array.from(types, ({ count }) => count);
    this.tokenCount = types.reduce((total, { count }) => total + count, 0);
  }

  /** Visits the tokens in order, in chunks of whole sentences. A sentence longer than a chunk is split. */
  read(visit: (tokens: Int32Array, wordCount: number) => void): void {
    const chunk = new Int32Array(CHUNK_TOKENS);
    let [length, wordCount] = [0, 0];
    const flush = (): void => {
      visit(chunk.subarray(0, length), wordCount);
      length = wordCount = 0;
    };
    this.cut((key) => {
      const token = key === SENTENCE_END ? key : this.tokenOfKey.get(key);
      if (token === undefined) return;
      chunk[length++] = token;
      if (token !== SENTENCE_END) wordCount++;
      if (length === CHUNK_TOKENS - 1) chunk[length++] = SENTENCE_END;
      if (length > CHUNK_TOKENS / 2 && chunk[length - 1] === SENTENCE_END) flush();
    });
    flush();
  }

  private countTypes(): { key: number; count: number }[] {
    const types = new Map<number, { key: number; count: number }>();
    this.cut((key) => {
      const type = types.get(key);
      if (type) type.count++;
      else if (key !== SENTENCE_END) types.set(key, { key, count: 1 });
      if (types.size > MOST_TYPES) {
        throw new UserError('There are over 2,000,000 different segments. Use a shorter longest segment.');
      }
    });
    return [...types.values()];
  }

  private cut(emit: (key: number) => void): void {
    const { digits } = this;
    const { shortestSegment, longestSegment, segmentations, seed } = this.options;
    const random = new Random(seed);
    for (let pass = 0; pass < Math.max(1, segmentations); pass++) {
      for (let at = 0; at < digits.length;) {
        if (digits[at] === LINE_END) {
          this.cancellation.check();
          emit(SENTENCE_END);
        }
        if (digits[at] === LINE_END || digits[at] === SPACE) {
          at++;
          continue;
        }
        const length =
          segmentations === 0
            ? LONGEST_SEGMENT
            : shortestSegment + random.below(longestSegment - shortestSegment + 1);
        let key = 0;
        for (const end = at + length; at < end && digits[at] !== SPACE && digits[at] !== LINE_END; at++) {
          key = key * BASE + digits[at];
        }
        emit(key);
      }
    }
  }
}

function segmentOfKey(key: number): string {
  let segment = '';
  for (let rest = key; rest > 0; rest = (rest - (rest % BASE)) / BASE) {
    segment = LETTERS[(rest % BASE) - 1] + segment;
  }
  return segment;
}
