// Scans rows of signed bytes for those near a query. A row has two parts, each in an array of its own.

let firstRows: usize;
let secondRows: usize;
let firstBytes: usize;
let secondBytes: usize;
let query: usize;
let firstWeight: f32;
let secondWeight: f32;
let foundDistance: f32;

/** Both parts are whole vectors long, and their values are within ±63, so that a difference fits a byte. */
export function setRows(first: usize, firstLength: usize, second: usize, secondLength: usize): void {
  firstRows = first;
  firstBytes = firstLength;
  secondRows = second;
  secondBytes = secondLength;
}

/** @param row The query's two parts, one after the other. A value of -128 matches anything. */
export function setQuery(row: usize, first: f32, second: f32): void {
  query = row;
  firstWeight = first;
  secondWeight = second;
}

/** The first row of `from` to `to` whose weighted squared distance is below `bound`, or `to`. */
export function nextWithin(from: u32, to: u32, bound: f32): u32 {
  for (let row = from; row < to; row++) {
    let distance =
      firstWeight * inline.always(squaredDistance(query, firstRows + row * firstBytes, firstBytes));
    // Most rows are out by now, and their second part is never fetched.
    if (distance >= bound) continue;
    distance +=
      secondWeight *
      inline.always(squaredDistance(query + firstBytes, secondRows + row * secondBytes, secondBytes));
    if (distance < bound) {
      foundDistance = distance;
      return row;
    }
  }
  return to;
}

/** The distance of the row that `nextWithin` gave last. */
export function distanceFound(): f32 {
  return foundDistance;
}

function squaredDistance(one: usize, other: usize, bytes: usize): f32 {
  let sums = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const wanted = v128.load(one + at);
    const differences = v128.andnot(
      i8x16.sub(wanted, v128.load(other + at)),
      i8x16.eq(wanted, i8x16.splat(-128)),
    );
    const low = i16x8.extend_low_i8x16_s(differences);
    const high = i16x8.extend_high_i8x16_s(differences);
    sums = i32x4.add(sums, i32x4.add(i32x4.dot_i16x8_s(low, low), i32x4.dot_i16x8_s(high, high)));
  }
  sums = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return <f32>(i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1));
}
