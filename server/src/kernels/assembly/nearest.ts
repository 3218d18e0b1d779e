// Scans rows of signed bytes for those near a query. A row has two parts, each in an array of its own.

let firstRows: usize;
let secondRows: usize;
let firstBytes: usize;
let secondBytes: usize;
let query: usize;
let comparedFrom: usize;
let comparedTo: usize;
let bandWidth: i32;
let firstWeight: f32;
let secondWeight: f32;
let foundDistance: f32;

/** Both parts are whole vectors long. The second's values are within ±63, so that a difference fits a byte. */
export function setRows(first: usize, firstLength: usize, second: usize, secondLength: usize): void {
  firstRows = first;
  firstBytes = firstLength;
  secondRows = second;
  secondBytes = secondLength;
}

/**
 * @param row The lower edge of a band for the first part, its upper edge, and then the second part.
 * @param from With `to`, the whole vectors of the second part that are compared.
 */
export function setQuery(row: usize, first: f32, second: f32, from: usize, to: usize): void {
  query = row;
  comparedFrom = from;
  comparedTo = to;
  bandWidth = widthWith(row);
  firstWeight = first;
  secondWeight = second;
}

/** The first row of `from` to `to` whose weighted distance is below `bound`, or `to`. */
export function nextWithin(from: u32, to: u32, bound: f32): u32 {
  for (let row = from; row < to; row++) {
    let distance = firstWeight * <f32>(inline.always(widthWith(firstRows + row * firstBytes)) - bandWidth);
    // Most rows are out by now, and their second part is never fetched.
    if (distance >= bound) continue;
    distance += secondWeight * inline.always(squaredDistance(secondRows + row * secondBytes));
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

/** The band's summed width, once it is widened to hold a row. It grows by as much as the row lies outside. */
function widthWith(row: usize): i32 {
  let sums = i16x8.splat(0);
  for (let at: usize = 0; at < firstBytes; at += 16) {
    const values = v128.load(row + at);
    const low = i8x16.min_s(values, v128.load(query + at));
    const high = i8x16.max_s(values, v128.load(query + firstBytes + at));
    sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(i8x16.sub(high, low)));
  }
  return inline.always(sumOfLanes(i32x4.extadd_pairwise_i16x8_s(sums)));
}

function squaredDistance(row: usize): f32 {
  let sums = i32x4.splat(0);
  for (let at = comparedFrom; at < comparedTo; at += 16) {
    const differences = i8x16.sub(v128.load(query + 2 * firstBytes + at), v128.load(row + at));
    const low = i16x8.extend_low_i8x16_s(differences);
    const high = i16x8.extend_high_i8x16_s(differences);
    sums = i32x4.add(sums, i32x4.add(i32x4.dot_i16x8_s(low, low), i32x4.dot_i16x8_s(high, high)));
  }
  return <f32>inline.always(sumOfLanes(sums));
}

function sumOfLanes(lanes: v128): i32 {
  const pairs = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}
