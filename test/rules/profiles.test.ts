import { describe, expect, test } from 'vitest';
import { profileRules } from '../../server/src/rules/profiles';
import { synthesiseCorpus } from '../../server/src/synthesis/example';
import { readGridFile } from '../../server/src/textgrid/file';
import { writeGrid } from '../../server/src/textgrid/write';
import { checkRule, problemsIn } from '../support/check-rule';
import { grid } from '../support/grids';
import { intervals } from './support';

const check = (id: string, marked: string, expected = {}) =>
  checkRule(
    profileRules.find((rule) => rule.id === id),
    marked,
    expected,
  );
const oneWord = (word: string, phones: string[], names = ['words', 'phones']) =>
  grid({ [names[0]]: [`0 ${phones.length / 10} "${word}"`], [names[1]]: intervals(...phones) });

describe('MFA and FAVE', () => {
  test('a speaker needs both tiers', () => {
    const tiers = {
      'A - words': intervals('a'),
      'A - phones': intervals('AH0'),
      'B - words': intervals('a'),
    };
    check('speaker-tier-unpaired', grid(tiers).replace('"B - words"', '⟦"B - words"⟧'), {
      messages: ['There is no tier "B - phones" to go with this one'],
    });
  });

  test('a word edge cannot cut a phone', () =>
    check(
      'word-edge-inside-phone',
      grid({ words: ['0 ⟦0.14⟧ "ma"', '0.14 0.4 "no"'], phones: intervals(...'mano') }),
      {
        messages: ['"ma" ends inside the phone "a", 40 ms from its edge'],
      },
    ));

  test('ARPAbet is checked, and other phone sets are not', () => {
    check('arpabet-unknown-phone', oneWord('cats', ['K', 'AE1', '⟦T1⟧', 'S', 'sp', 'spn', 'AH0', '⟦ah0⟧']), {
      messages: [/is not an ARPAbet phone/, /did you mean "AH0"/],
    });
    check('arpabet-unknown-phone', oneWord('cats', ['k', 'æ', 't', 's']));
    check('arpabet-unknown-phone', oneWord('cats', ['K', 'AE1', 'T', 'S', 'XX']), {
      config: { labels: { allowed: { phones: ['XX'] } } },
    });
  });

  test('a word that was aligned as noise is reported, unless it is one', () =>
    check(
      'mfa-unaligned-word',
      grid({ words: intervals('⟦zyx⟧', '<unk>'), phones: intervals('spn', 'spn') }),
    ));

  test("FAVE's noises and doubts pass, and a misspelt noise does not", () =>
    check(
      'fave-unknown-noise',
      grid({
        'A - phone': intervals('AY1', 'sp', 'AY1', 'sp'),
        'A - word': intervals('I', '{BR}', '((EYE))', '⟦{LG⟧'),
      }),
      { messages: [/did you mean "\{LG\}"/] },
    ));
});

describe('WebMAUS', () => {
  test('SAMPA passes, and a misspelt tag does not', () =>
    check(
      'maus-unknown-tag',
      oneWord('ab', ['<p:>', '?', '{', 'b_<', '<usb>', '⟦<ubs>⟧'], ['ORT-MAU', 'MAU']),
    ));

  test('the two word tiers share their edges', () =>
    check(
      'maus-word-tiers-differ',
      grid({
        'ORT-MAU': intervals('ab', 'zu'),
        'KAN-MAU': ['0 ⟦0.13⟧ "?ap"', '0.13 0.2 "tsu:"'],
        MAU: intervals('a', 'u'),
      }),
    ));
});

describe('Mandarin', () => {
  const phones = (...labels: string[]) => oneWord('中文', labels);

  test.each([
    ['CSMSC', 'sil zh iii4 z ii5 l iou2 h uei4 uai4 b o1 j van3 w anr2 sp1'],
    ['AISHELL', 'sh ix4 s iy4 r iz4 l iu4 d ui4 c un2 n v3 x vn2 er4 aa ai4 EY1'],
    ['MFA', 'zh o1 ng sh ii4 uo3 va2 n d ue1 n x io1 ng n a3 r'],
  ])("%s's spellings pass", (_, labels) => {
    const file = readGridFile(Buffer.from(phones(...labels.split(' '))));
    expect(problemsIn(profileRules, file, { config: { profiles: ['mandarin'] } })).toEqual([]);
  });

  test('a phone must be an initial or a toned final', () =>
    check('mandarin-unknown-phone', phones('zh', 'ong1', 'uen2', 'm', '⟦ang⟧', 'h', '⟦aoo3⟧', 'a1'), {
      messages: ['The final "ang" needs a tone from 1 to 5', /did you mean "ao3"/],
    }));

  test('an initial needs a final that it can take', () =>
    check(
      'mandarin-impossible-syllable',
      phones('⟦j⟧', 'a1', '⟦b⟧', 'ong2', '⟦zh⟧', 'sil', 'q', 'van2', 'zh', 'er4'),
      {
        messages: [/make no Mandarin/, /make no Mandarin/, 'No final follows the initial "zh"'],
      },
    ));

  test('a whole syllable must exist and have a tone', () => {
    const sound = [
      'sil',
      'zhong1',
      'wen2',
      'nü3',
      'lve4',
      'zher4',
      'ma0',
      'sp1',
      'ni3',
      'hao3',
      'shi4',
      'de5',
    ];
    check('mandarin-unknown-syllable', grid({ pinyin: intervals(...sound, '⟦bong1⟧', '⟦ma7⟧') }));
  });

  test("tone letters are one of MFA's contours, on the nucleus", () =>
    check('mandarin-tone-letters', phones('n', 'i˨˩˦', 'ts', 'z̩˥', 'ə', '⟦n˩⟧', '⟦a˨˩⟧', 't', 'ə')));

  test('a syllable and its final agree, but for sandhi', () =>
    check(
      'mandarin-tones-differ',
      grid({
        syllables: ['0 0.2 ⟦"ma1"⟧', '0.2 0.4 "ni3"', '0.4 0.6 "bu4"'],
        phones: intervals('m', 'a4', 'n', 'i2', 'b', 'u2'),
      }),
    ));

  test('the example corpus follows its profile', () => {
    const files = synthesiseCorpus({ files: 20 }).map((file) => writeGrid(file.trueGrid(), 'short'));
    expect(files.flatMap((text) => problemsIn(profileRules, readGridFile(Buffer.from(text))))).toEqual([]);
  });
});
