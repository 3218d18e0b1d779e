/**
 * Praat's TextGrid text formats: long, short and chronological.
 *
 * Praat tells a word's type by its first character, and skips any word that is not a number, a string or a
 * flag. Long and short are therefore one grammar, in which keys such as `xmin` may stand anywhere.
 */

const NON_SPACE = '[^\\p{White_Space}]';

/** `intervals [3]:` is no data either, but as a token it lets an item's node begin on its first line. */
const heading = (word) => new RegExp(`${word}[ \\t]*\\[[0-9]+\\]:?`);

export default grammar({
  name: 'textgrid',

  extras: ($) => [/\p{White_Space}/u, $.comment, $.equals, $.key],

  inline: ($) => [$._time, $._count, $._domain, $._tier_identity, $._interval_body, $._point_body],

  rules: {
    source_file: ($) => optional(choice($._grid, $._chronological_grid)),

    _grid: ($) => seq($.header, repeat(choice($.interval_tier, $.point_tier))),

    header: ($) => seq($.file_type, $.object_class, $._domain, $.flag, optional(field('size', $._count))),

    interval_tier: ($) =>
      seq(
        optional($.tier_heading),
        field('class', alias($._interval_class, $.tier_class)),
        $._tier_identity,
        field('size', $._count),
        repeat($.interval),
      ),

    point_tier: ($) =>
      seq(
        optional($.tier_heading),
        field('class', alias($._point_class, $.tier_class)),
        $._tier_identity,
        field('size', $._count),
        repeat($.point),
      ),

    interval: ($) => seq(optional($.item_heading), $._interval_body),

    point: ($) => seq(optional($.item_heading), $._point_body),

    _chronological_grid: ($) =>
      seq(
        alias($.chronological_header, $.header),
        repeat($.tier_declaration),
        repeat(choice(alias($.numbered_interval, $.interval), alias($.numbered_point, $.point))),
      ),

    chronological_header: ($) =>
      seq(alias($._chronological_type, $.file_type), $._domain, field('size', $._count)),

    tier_declaration: ($) =>
      seq(field('class', alias(choice($._interval_class, $._point_class), $.tier_class)), $._tier_identity),

    numbered_interval: ($) => seq(field('tier', alias($._number, $.tier_number)), $._interval_body),

    numbered_point: ($) => seq(field('tier', alias($._number, $.tier_number)), $._point_body),

    _tier_identity: ($) => seq(field('name', alias($.label, $.tier_name)), $._domain),
    _interval_body: ($) => seq($._domain, field('label', $.label)),
    _point_body: ($) => seq(field('time', $._time), field('label', $.label)),
    _domain: ($) => seq(field('start', $._time), field('end', $._time)),
    _time: ($) => alias($._number, $.time),
    _count: ($) => alias($._number, $.count),

    label: ($) =>
      seq('"', repeat(choice($._characters, $.escaped_quote, $.trigraph)), token.immediate(prec(1, '"'))),

    // These outrank comments and keys, which mean nothing inside a string.
    _characters: () => token.immediate(prec(1, /[^"\\]+|\\/)),
    escaped_quote: () => token.immediate(prec(1, '""')),
    trigraph: () => token.immediate(prec(1, /\\([!#-~]|"")([ !#-~]|"")/)),

    file_type: () => /"ooTextFile[^"\r\n]*"/,
    _chronological_type: () => '"Praat chronological TextGrid text file"',
    object_class: () => /"TextGrid( 0)?"/,
    _interval_class: () => '"IntervalTier"',
    _point_class: () => /"(Text|Mark)Tier"/,
    tier_heading: () => heading('item'),
    item_heading: () => heading('(intervals|points)'),
    flag: () => /<[A-Za-z]*>/,
    equals: () => '=',

    // Praat takes the whole word, whatever follows the digits: `1.5e-3`, `3/2`, `150%`. It skips a lone plus.
    _number: () => new RegExp(`[0-9\\-]${NON_SPACE}*|\\+${NON_SPACE}+`, 'u'),
    // A key that began with a backslash could outgrow half a trigraph and swallow its label's closing quote.
    key: () => new RegExp(`[^\\p{White_Space}0-9+\\-"<!\\\\]${NON_SPACE}*|\\+`, 'u'),
    comment: () => /![^\r\n]*/,
  },
});
