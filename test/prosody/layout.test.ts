import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inferLayout } from '../../server/src/prosody/layout';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { readGrid } from '../../server/src/textgrid/read';
import { takeOf } from '../support/breaks';
import { grid } from '../support/grids';
import { rowsFrom } from './rows';

const WORDS = rowsFrom('she had your suit', 0.25);
const PHONES = rowsFrom('SH IY1 HH AE1 Y ER0 S UW1', 0.125);

function rolesOf(tiers, config = {}) {
  const data = readGrid(grid(tiers));
  return inferLayout(data, config).roles.map((roles) =>
    Object.fromEntries(
      Object.entries(roles).flatMap(([role, tier]) =>
        typeof tier === 'number'
          ? [[role, data.tiers[tier].name]]
          : role === 'speaker' && tier
            ? [[role, tier]]
            : [],
      ),
    ),
  );
}

test.each([
  ['words', 'phones'],
  ['ORT-MAU', 'MAU'],
  ['Wörter', 'Laute'],
  ['mots', 'phonèmes'],
  ['词', '音素'],
  ['tier 1', 'tier 2'],
  ['', 'kerros'],
])('tiers "%s" and "%s" are words and phones', (words, phones) => {
  expect(
    rolesOf([
      [phones, PHONES],
      [words, WORDS],
    ]),
  ).toEqual([{ words, phones }]);
});

test("SPPAS's and EMU's tiers are not always what their names say", () => {
  const sppas = {
    IPUs: ['0 1 "ipu_1"'],
    Transcription: ['0 1 "She had your suit."'],
    Tokens: ['0 0.8 "she\nhad\nyour\nsuit"', '0.8 1 "#"'],
    Phones: ['0 1 "S-i: h-{-d j-@ s-u:-t"'],
    PhonAlign: PHONES,
    TokensAlign: WORDS,
    PronTokAlign: rowsFrom('SH-IY1 HH-AE1 Y-ER0 S-UW1', 0.25),
  };
  expect(rolesOf(sppas)).toEqual([{ phrases: 'Transcription', words: 'TokensAlign', phones: 'PhonAlign' }]);
  expect(rolesOf({ 'sentence-phonemes': sppas.Phones, 'sentence-text': sppas.Transcription })).toEqual([
    { phrases: 'sentence-text' },
  ]);
  expect(rolesOf({ Word: rowsFrom('F C F C', 0.25), Text: WORDS, Phonetic: PHONES })).toEqual([
    { words: 'Text', phones: 'Phonetic' },
  ]);
});

test('speakers come from tier names', () => {
  const speakers = (names) =>
    rolesOf(names.map((name, at) => [name, at % 2 ? PHONES : WORDS])).map(({ speaker }) => speaker);
  expect(speakers(['Ann - words', 'Ann - phones', 'Jo-Bo - words', 'Jo-Bo - phones'])).toEqual([
    'Ann',
    'Jo-Bo',
  ]);
  expect(speakers(['A_word', 'A_phone', 'B_word', 'B_phone'])).toEqual(['A', 'B']);
  expect(speakers(['words (A)', 'phones (A)', 'words (B)', 'phones (B)'])).toEqual(['A', 'B']);
});

test("CHILDES's tiers are speakers, though MOT spells a French word", () => {
  const turns = { CHI: ['0 0.5 "want that one"', '0.5 1 ""'], MOT: ['0 0.5 ""', '0.5 1 "here you are"'] };
  expect(rolesOf(turns)).toEqual([
    { speaker: 'CHI', phrases: 'CHI' },
    { speaker: 'MOT', phrases: 'MOT' },
  ]);
});

test.each([
  ['ORT-MAU-$', 'MAU-$'],
  ['$_word-txt-fr', '$_phones'],
])('each speaker has a tier %s and a tier %s', (words, phones) => {
  const turns = { A: [WORDS.slice(0, 2), PHONES.slice(0, 4)], B: [WORDS.slice(2), PHONES.slice(4)] };
  const names = (speaker) => [words, phones].map((name) => name.replace('$', speaker));
  const tiers = Object.entries(turns).flatMap(([speaker, rows]) =>
    names(speaker).map((name, at) => [name, rows[at]]),
  );
  expect(rolesOf(tiers).map(({ words, phones }) => [words, phones])).toEqual(['A', 'B'].map(names));
});

test.each([
  ['turns', 'SPEAKER_00 SPEAKER_01', 1],
  ['participant', 'Ann Bo Ann Bo', 1],
  ['participant', 'yes no well', undefined],
  ['focus', 'F1 F2 F1 F2', undefined],
])('a tier "%s" with %s is speaker tier %s', (name, labels, tier) => {
  const data = readGrid(grid({ words: WORDS, [name]: rowsFrom(labels, 0.25) }));
  expect(inferLayout(data, {}).speakerTier).toBe(tier);
});

test('the configuration wins over a name', () => {
  expect(rolesOf({ words: WORDS, checked: WORDS }, { tiers: { words: 'checked' } })).toEqual([
    { words: 'checked' },
  ]);
});

test("a model's drafts get no role, whatever they hold", () => {
  const drafts = {
    'draft breaks': ['0.25 "1"', '0.5 "3"', '1 "4"'],
    'draft prominence': rowsFrom('S 0 0 S', 0.25),
    'draft tones': WORDS,
  };
  expect(rolesOf({ phones: PHONES, ...drafts })).toEqual([{ phones: 'phones' }]);
  expect(rolesOf({ phones: PHONES, mine: drafts['draft breaks'] })).toEqual([
    { phones: 'phones', breaks: 'mine' },
  ]);
});

test("PoLaR's points are no breaks, and a blank tier keeps the role of its name", () => {
  const tiers = { words: WORDS, Points: ['0.25 "0"', '0.5 "0"'], prom: ['0 1 ""'] };
  expect(rolesOf(tiers)).toEqual([{ words: 'words', prominence: 'prom' }]);
});

test.each([
  ['1 3 1 4', 'x', true],
  ['0 1 1 3-', 'x', true],
  ['3 4 2 3', 'x', false],
  ['1 1 1 1', 'x', false],
  ['1 2 3 4', 'x', false],
  ['1 3 1 4', 'rating', false],
  ['3 4 2 3', 'breaks', true],
])('the points %s on a tier "%s" are breaks: %s', (marks, name, areBreaks) => {
  const points = marks.split(' ').map((mark, at) => `${(at + 1) / 4} "${mark}"`);
  const [roles] = rolesOf({ words: rowsFrom('she had your suit', 0.25), [name]: points });
  expect(roles.breaks).toBe(areBreaks ? name : undefined);
});

test('chosen segments do not displace the phones', () => {
  expect(rolesOf({ segment: ['0 0.5 "C"', '0.5 1 "V"'], phones: PHONES })).toEqual([{ phones: 'phones' }]);
});

test("the Seoul Corpus's two spellings are no speakers", () => {
  const [words, utterance] = [WORDS, ['0 1 "she had your suit"']];
  const tiers = {
    'pWord.prono.': words,
    'utt.prono.': utterance,
    'pWord.ortho.': words,
    'utt.ortho.': utterance,
  };
  expect(inferLayout(readGrid(grid(tiers)), {}).roles.map(({ speaker }) => speaker)).toEqual(['']);
});

test.each([
  ['これ は ペン です', []],
  ['she had your suit', ['mae-tobi']],
])('boundary tones without phrase accents under "%s" have the profiles %j', (words, profiles) => {
  const tiers = { words: rowsFrom(words, 0.25), tones: ['0.2 "H-"', '0.6 "H*"', '1 "L%"'] };
  expect(inferLayout(readGrid(grid(tiers)), {}).profiles).toEqual(profiles);
});

test('a transcript is no tier of prosodic phrases', () => {
  const isProsodic = (tiers, config = {}) =>
    inferLayout(readGrid(grid({ words: WORDS, phones: PHONES, ...tiers })), config).roles[0].phraseLevels
      ?.length > 0;
  const halves = ['0 0.5 "she had"', '0.5 1 "your suit"'];
  expect(isProsodic({ mine: ['0 1 "she had your suit"'] })).toBe(false);
  expect(isProsodic({ mine: ['0 0.5 "She had."', '0.5 1 "Your suit."'] })).toBe(false);
  expect(isProsodic({ text: halves })).toBe(false);
  expect(isProsodic({ mine: halves })).toBe(true);
  expect(isProsodic({ text: halves }, { tiers: { phrases: 'text' } })).toBe(true);
  expect(isProsodic({ mine: halves }, { tiers: { transcript: 'mine' } })).toBe(false);
});

const FIRST = ['0 0.5 "she had it"', '0.5 1 ""'];
const SECOND = ['0 0.5 ""', '0.5 1 "your dark suit"'];

test.each([
  [{ 'tx@FA1': FIRST, 'xds@FA1': ['0 1 "A"'], 'tx@MA1': SECOND }, ['FA1', 'FA1', 'MA1']],
  [{ 'words@CHI': WORDS }, ['CHI']],
  [{ 'word - ann': WORDS, 'notes - ann': FIRST, 'odd - one': FIRST }, ['ann', 'ann', '']],
  [{ 'TB-doc': FIRST, 'NTB-doc': FIRST, 'TB-l1': SECOND, 'NTB-l1': SECOND }, ['doc', 'doc', 'l1', 'l1']],
  [{ 'Speaker 1 text': FIRST, 'Speaker 2 text': SECOND }, ['Speaker 1', 'Speaker 2']],
  [{ text1: FIRST, text2: SECOND }, ['1', '2']],
  [{ Mary: FIRST, John: SECOND, comments: SECOND }, ['Mary', 'John', '']],
  [{ s1: FIRST, s2: SECOND }, ['s1', 's2']],
  [{ Samoan: FIRST, English: FIRST }, ['', '']],
  [{ auto_words: WORDS, auto_phones: PHONES, manual_words: WORDS, manual_phones: PHONES }, ['', '', '', '']],
])('the speakers of the tiers %o', (tiers, speakers) => {
  expect(inferLayout(readGrid(grid(tiers)), {}).tiers.map(({ speaker }) => speaker)).toEqual(speakers);
});

test('chosen segments are no phones, comments no phrases, and accents may lie on intervals', () => {
  const tiers = {
    words: WORDS,
    nuclei: [
      '0 0.1 "i"',
      '0.1 0.3 ""',
      '0.3 0.4 "t"',
      '0.4 0.6 ""',
      '0.6 0.7 "a"',
      '0.7 0.9 ""',
      '0.9 1 "s"',
    ],
    comments: ['0 0.5 "very quiet"', '0.5 1 "a door slams"'],
    edges: ['0 "%"', '0.5 ">"', '1 "L%"'],
    phono: ['0 0.5 "L*H"', '0.5 1 "^[H*]"'],
  };
  expect(rolesOf(tiers)).toEqual([{ words: 'words', tones: 'phono' }]);
  expect(rolesOf(tiers, { tiers: { tones: null } })).toEqual([{ words: 'words' }]);
});

test("EasyAlign's ortho holds utterances, and SPPAS's tiers have their roles", () => {
  expect(rolesOf({ ortho: ['0 1 "she had your suit"'], words: WORDS })).toEqual([
    { phrases: 'ortho', words: 'words' },
  ]);
  expect(rolesOf({ PhonAlign: PHONES, TokensAlign: WORDS })).toEqual([
    { words: 'TokensAlign', phones: 'PhonAlign' },
  ]);
});

test.each([
  'sil',
  'SP',
  'AP',
  'br',
  '{BR}',
  '<p:>',
  '+',
  '#',
  '!SIL',
  'sil_S',
  '[SIL]',
  '<breath>',
  '(0.4)',
  'pau',
])('%s among phones is a pause', (mark) => {
  const { phones } = takeOf(grid({ phones: rowsFrom(`SH IY1 ${mark} HH AE1`, 0.125) })).speech;
  expect(phones.map(({ kind }) => kind)).toEqual(['speech', 'speech', 'pause', 'speech', 'speech']);
});

test("SPPAS's marks among words are pauses, and words that look like its marks are not", () => {
  const { words } = takeOf(grid({ words: rowsFrom('dummy + AP laugh', 0.25), phones: PHONES })).speech;
  expect(words.map(({ text }) => text)).toEqual(['dummy', 'AP', 'laugh']);
});

test('AP and + are labels on a tier of categories', () => {
  const { isPause } = inferLayout(readGrid(grid({ phones: PHONES, kind: ['0 0.5 "AP"', '0.5 1 "+"'] })), {});
  expect(['AP', '+'].some(isPause)).toBe(false);
});

test.each([
  ['n i3 h ao3', true],
  ['d i u d a d ao', true],
  ['zh ong1 zh ong1', true],
  ['n i˨˩˦ x aw˨˩˦ ʂ ʐ̩˥˩', true],
  ['sh iy hh ae d ao l', false],
  ['n o q a t a t u s u', false],
  ['p r i m a s t a n ie r a', false],
])('the phones "%s" are Mandarin: %s', (labels, isMandarin) => {
  expect(takeOf(grid({ phones: rowsFrom(labels, 0.125) })).speech.profiles.includes('mandarin')).toBe(
    isMandarin,
  );
});

test('neither the names nor the order of the tiers change what is read', () => {
  const files = synthesiseCorpus({ files: 20 });
  const read = ({ speech }) =>
    speech.syllables.map(({ text, initial, final, tone, breakAfter, end }) => [
      text,
      initial,
      final,
      tone.value,
      breakAfter,
      end,
    ]);
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
  fc.assert(
    fc.property(fc.constantFrom(...files), orders, (file, order) => {
      const data = file.grid();
      const tiers = order.map((tier, at) => ({ ...data.tiers[tier], name: `T${at}` }));
      expect(read(takeOf({ ...data, tiers }))).toEqual(read(takeOf(data)));
    }),
  );
});

test("IViE's tiers have their roles, and are not held to ToBI's labels", () => {
  const phonological = ['0.1 "L*"', '0.3 "^H*"', '0.5 "0%"', '0.7 "H*"', '1 "0%"'];
  const tiers = { orthographic: rowsFrom('no no no no', 0.25), phonological };
  expect(rolesOf(tiers)).toEqual([{ words: 'orthographic', tones: 'phonological' }]);
  expect(inferLayout(readGrid(grid(tiers)), {}).profiles).toEqual([]);
});

test.each([
  ['k ay rr ae s p a n dd ee n t sch uu', true],
  ['ky o o sh i ts u n i ch a N', true],
  ['it is to be on the way as we go', false],
  ['HH LL HL LH HH LL', false],
])('whether "%s" is taken for phones', (labels, arePhones) => {
  expect(rolesOf({ labels: rowsFrom(labels, 0.125) })[0].phones).toBe(arePhones ? 'labels' : undefined);
});
