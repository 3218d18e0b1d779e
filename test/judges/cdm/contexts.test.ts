import { expect, test } from 'vitest';
import { sampleTakes } from '../../../server/src/judges/cross-fitting';
import { contextsOf, juncturesOf, labellingOf, prosodiesOf } from '../../../server/src/judges/cdm/contexts';
import { unitsOf } from '../../../server/src/judges/cdm/units';
import { generalLanguage } from '../../../server/src/languages/general';
import { readTypedPhrase } from '../../../server/src/service/charts/typed-phrase';
import { grid } from '../../support/grids';
import { takeOf } from '../../support/takes';
import { mandarin } from '../../../server/src/languages/mandarin';
import { spoken } from '../tone/support';

function contexts(take, focus) {
  return contextsOf(
    unitsOf(take.speech, focus),
    prosodiesOf(take.speech, labellingOf(take, mandarin.tones.names)),
  ).map(
    (c) =>
      `${c.leftPhone}-${c.phone}+${c.rightPhone} ${c.leftTone}${c.tone}${c.rightTone} SP${c.position} ${c.part}`,
  );
}

test('initials and finals get the seven factors, and no context crosses a pause', () => {
  expect(contexts(spoken('zhong1 wen2 ke4 , hao3'), 'tone')).toEqual([
    'sil-zh+ong 012 SP1 initial',
    'zh-ong+uen 012 SP1 final',
    'ong-uen+k 124 SP3 final',
    'uen-k+e 240 SP5 initial',
    'k-e+sil 240 SP5 final',
    'sil-h+ao 030 SP6 initial',
    'h-ao+sil 030 SP6 final',
  ]);
});

const timed = (labels: string, sec: number, at = 0) =>
  labels
    .split(' ')
    .map(
      (label, item) => `${((at + item) * sec).toFixed(1)} ${((at + item + 1) * sec).toFixed(1)} "${label}"`,
    );
const ENGLISH = {
  words: ['0 0.4 "steady"', '0.4 0.6 "go"', '0.6 0.8 "now"'],
  phones: ['0 0.1 "S"', '0.1 0.15 "T"', '0.15 0.2 "EH1"', ...timed('D IY0 G OW1 N AW1', 0.1, 2)],
};

test('English is modelled by its phones, without tones, and its words give positions', () => {
  expect(contexts(takeOf(grid(ENGLISH)), 'position').slice(0, 6)).toEqual([
    'sil-S+T 000 SP1 initial',
    'S-T+EH 000 SP1 initial',
    'T-EH+D 000 SP1 final',
    'EH-D+IY 000 SP4 initial',
    'D-IY+G 000 SP4 final',
    'IY-G+OW 000 SP6 initial',
  ]);
});

test('ToBI break indices give words and phrases', () => {
  const take = takeOf(grid({ ...ENGLISH, breaks: ['0.4 "3"', '0.6 "1"', '0.8 "4"'] }));
  expect(juncturesOf(take)).toEqual([0, 2, 1, 2]);
});

test('a sample of takes comes from all over the list', () => {
  const takes = Array.from({ length: 20 }, () => spoken('ni2 hao3'));
  expect(sampleTakes(takes, 8).map((take) => takes.indexOf(take))).toEqual([0, 5, 10, 15]);
  expect(sampleTakes(takes, 100)).toHaveLength(20);
});

test('the names of a tier of tones are typed after their syllables', () => {
  const read = readTypedPhrase('baHL loL(loH)', generalLanguage('other', ['H', 'HL', 'L']));
  expect(read.flatMap(({ choices }) => choices.map(({ final, tone }) => final + tone))).toEqual([
    'a2',
    'o3',
    'o1',
  ]);
});

test("a phrase is read in the paper's notation", () => {
  const read = readTypedPhrase('Zhang1 xing1(xing2, xing3, xing4) chén # he2 | ma*, li4', mandarin);
  expect(read.map(({ choices }) => choices.map(({ tone }) => tone).join(''))).toEqual([
    '1',
    '1234',
    '2',
    '2',
    '1234',
    '4',
  ]);
  expect(read.map(({ juncture }) => juncture)).toEqual([0, 0, 1, 2, 2, 0]);
  expect(read.findIndex(({ isBeforePause }) => isBeforePause)).toBe(4);
});

test.each([
  ['', 'Type a phrase'],
  ['ma', 'needs a tone'],
  ['hello1', 'is no syllable of mandarin'],
  ['ma1 <b>', 'has no meaning'],
  ['ma* li1(li2)', 'the same number of choices'],
  ['ma1 '.repeat(41), '40 syllables at most'],
])('the phrase "%s" is refused', (phrase, message) => {
  expect(() => readTypedPhrase(phrase, mandarin)).toThrow(message);
});
