// The plain items of a TextGrid: unsigned decimal times and a label on one line, with only keys and headings between
// them. Text is UTF-16 and ends in NUL. Whatever else it meets is left to the scanner, which knows all of Praat's rules.

const SPACE: u32 = 0x20;
const QUOTE: u32 = 0x22;
const POINT: u32 = 0x2e;
const ZERO: u32 = 0x30;
const OPENING_BRACKET: u32 = 0x5b;
const CLOSING_BRACKET: u32 = 0x5d;
/** More may not fit in 63 bits. */
const MOST_FIGURES = 18;
const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
]);

/**
 * Reads up to `most` items from the address `at`, and gives their number. Each gets two doubles in `times` and eight
 * offsets in `offsets`, laid out as in TextTier. The character at address 0 would have the offset `origin`.
 */
export function readItems(
  at: usize,
  origin: i32,
  isInterval: bool,
  most: i32,
  times: usize,
  offsets: usize,
): i32 {
  if (!isWordEnd(load<u16>(at))) return 0;
  let end: usize = 0;
  let afterEnd: usize = 0;
  for (let count = 0; count < most; count++) {
    const start = nextToken(at);
    // An interval starts where the last one ended, so every other number is known already.
    const isKnown = isInterval && count > 0 && isSameWord(start, end, afterEnd - end);
    if (isKnown) store<f64>(times, load<f64>(times - 8));
    const afterStart = isKnown ? start + afterEnd - end : readNumber(start, times);
    if (!afterStart) return count;
    end = isInterval ? nextToken(afterStart) : start;
    afterEnd = isInterval ? readNumber(end, times + 8) : afterStart;
    if (!afterEnd) return count;
    const label = nextToken(afterEnd);
    const afterLabel = skipLabel(label);
    if (!afterLabel) return count;
    v128.store(offsets, offsetsOf(origin, at, start, start, afterStart));
    v128.store(offsets, offsetsOf(origin, end, afterEnd, label, afterLabel), 16);
    at = afterLabel;
    times += 16;
    offsets += 32;
  }
  return most;
}

/** Of `count` items that `readItems` gave, how many in a row are headed `[first]`, `[first + 1]` and so on, or not at all. */
export function countNumbered(origin: i32, offsets: usize, count: i32, first: u32): i32 {
  for (let item = 0; item < count; item++, offsets += 32) {
    const gap = <usize>(2 * (load<i32>(offsets) - origin));
    let at = <usize>(2 * (load<i32>(offsets, 4) - origin));
    while (at > gap && load<u16>(at) !== CLOSING_BRACKET) at -= 2;
    if (at === gap) continue;
    for (let number = first + item; number > 0; number /= 10) {
      if (load<u16>((at -= 2)) !== ZERO + (number % 10)) return item;
    }
    if (load<u16>(at - 2) !== OPENING_BRACKET) return item;
  }
  return count;
}

function offsetsOf(origin: i32, a: usize, b: usize, c: usize, d: usize): v128 {
  return i32x4.add(i32x4.shr_u(i32x4(<i32>a, <i32>b, <i32>c, <i32>d), 1), i32x4.splat(origin));
}

function isWithin(codes: v128, first: i16, last: i16): v128 {
  return i16x8.le_u(i16x8.sub(codes, i16x8.splat(first)), i16x8.splat(last - first));
}

/** The first digit that opens a word, or the first character that no key or heading has. */
function nextToken(at: usize): usize {
  while (true) {
    const codes = v128.load(at);
    const opensWord = i16x8.le_u(v128.load(at - 2), i16x8.splat(<i16>SPACE));
    const isBlank = v128.or(i16x8.eq(codes, i16x8.splat(<i16>SPACE)), isWithin(codes, 0x09, 0x0d));
    const isInWord = v128.or(
      isWithin(codes, 0x3d, 0x7a),
      v128.andnot(isWithin(codes, 0x30, 0x3a), opensWord),
    );
    const stops = ~i16x8.bitmask(v128.or(isBlank, isInWord)) & 0xff;
    if (stops) return at + 2 * <usize>ctz(stops);
    at += 16;
  }
}

function isWordEnd(code: u32): bool {
  return code === SPACE || code - 0x09 <= 4;
}

/** Whether the word at `at` is the one at `known`, which has `size` bytes. */
function isSameWord(at: usize, known: usize, size: usize): bool {
  for (let done: usize = 0; done < size; done += 16) {
    const differences = i8x16.bitmask(i8x16.ne(v128.load(at + done), v128.load(known + done)));
    if (differences) return done + <usize>ctz(differences) >= size && isWordEnd(load<u16>(at + size));
  }
  return isWordEnd(load<u16>(at + size));
}

/** Gives the address after the number, or 0. */
function readNumber(start: usize, result: usize): usize {
  if (<u32>load<u16>(start) - ZERO > 9) return 0;
  let figures: i64 = 0;
  let point: usize = 0;
  let at = start;
  for (; ; at += 2) {
    const code = <u32>load<u16>(at);
    if (code - ZERO <= 9) figures = figures * 10 + (code - ZERO);
    else if (code === POINT && !point) point = at;
    else break;
  }
  if (!isWordEnd(load<u16>(at)) || <i32>((at - start) >> 1) - <i32>(point !== 0) > MOST_FIGURES) return 0;
  const value = quotient(figures, load<f64>(POWERS_OF_TEN + (point ? 4 * (at - point - 2) : 0)));
  store<f64>(result, value);
  return value >= 0 ? at : 0;
}

/** Correctly rounded, or -1 where it lies too near the middle between two doubles to tell. */
function quotient(figures: i64, power: f64): f64 {
  const high = <f64>figures;
  const first = high / power;
  // The quotient of two exact doubles is correctly rounded (Clinger 1990).
  if (<i64>high === figures) return first;
  // Otherwise it is corrected by its remainder, from an exact product (Dekker 1971).
  const product = first * power;
  const firstHigh = upperHalf(first);
  const powerHigh = upperHalf(power);
  const firstLow = first - firstHigh;
  const powerLow = power - powerHigh;
  const productError =
    firstHigh * powerHigh - product + firstHigh * powerLow + firstLow * powerHigh + firstLow * powerLow;
  const correction = (high - product - productError + <f64>(figures - <i64>high)) / power;
  const value = first + correction * (1 + 1e-9);
  return value === first + correction * (1 - 1e-9) ? value : -1;
}

function upperHalf(value: f64): f64 {
  const scaled = value * 134217729;
  return scaled - (scaled - value);
}

/** Gives the address after the label, or 0 where it has a quote or a character that Praat may read as another. */
function skipLabel(start: usize): usize {
  if (load<u16>(start) !== QUOTE || !isWordEnd(load<u16>(start - 2))) return 0;
  let at = start;
  while (true) {
    const code = <u32>load<u16>((at += 2));
    if (code === QUOTE) return isWordEnd(load<u16>(at, 2)) ? at + 2 : 0;
    if (code < SPACE || code === 0x85 || code >> 1 === 0x2028 >> 1 || code >> 11 === 0xd800 >> 11) return 0;
  }
}
