import { UserError } from '../../base/errors';
import type { Annotation } from '../../corpus/annotation';
import { JOINED_TIERS, JoinedGrid, type Timed, writingOf } from '../../corpus/delivery/join';
import { stemOf } from '../../corpus/file-kinds';
import type { GridData, TierData } from '../../textgrid/grid';

/** A phone file and its sentence as one ordinary grid: phones, pinyin, characters, and breaks as points. */
export function deliveredGrid(annotation: Annotation, sentenceText: string | undefined): GridData {
  const { grid, layout, path } = annotation;
  const fault = grid.faults.find(({ isHarmless }) => !isHarmless);
  if (fault) throw new UserError(fault.message);
  if (sentenceText === undefined) throw new UserError('the prosody text has no sentence for it');
  const joined = JoinedGrid.of(annotation, sentenceText);
  if (!joined)
    throw new UserError('its characters, pinyin and phones do not match. "intona check" shows where');

  const { sentence, syllables } = joined;
  const opening = sentence.text.slice(sentence.written.start, sentence.characters[0].start);
  const marked = syllables.filter((syllable) => writingOf(sentence, syllable).level !== '');
  const times = marked.map(({ end }) => end);
  const extent = { start: grid.start, end: grid.end };
  const own = grid.tiers.map(({ kind, name, start, end, starts, ends, labels }, index) => {
    // Vendors name the tier after the file.
    const isNamedForFile = index === layout.roles[0].phones && name.includes(stemOf(path));
    return { kind, name: isNamedForFile ? 'phones' : name, start, end, starts, ends, labels };
  });
  const tiers: TierData[] = [
    ...own,
    intervalTier(grid, JOINED_TIERS.pinyin, syllables, ({ pinyin }) => pinyin?.text ?? ''),
    intervalTier(grid, JOINED_TIERS.characters, syllables, (syllable) => {
      const { characters, punctuation } = writingOf(sentence, syllable);
      return (syllable === syllables[0] ? opening : '') + characters + punctuation;
    }),
    {
      ...{ kind: 'point', name: 'breaks', ...extent, starts: times, ends: times },
      labels: marked.map((syllable) => writingOf(sentence, syllable).level),
    },
  ];
  return { ...extent, tiers };
}

/** The pauses between the syllables become empty intervals. */
function intervalTier(
  { start, end }: GridData,
  name: string,
  syllables: readonly Timed[],
  labelOf: (syllable: Timed) => string,
): TierData {
  const edges = [start];
  const labels: string[] = [];
  const extendTo = (time: number, label: string): void => {
    edges.push(time);
    labels.push(label);
  };
  for (const syllable of syllables) {
    if (syllable.start > edges[labels.length]) extendTo(syllable.start, '');
    if (syllable.end <= edges[labels.length])
      throw new UserError(`its phones run backwards at ${syllable.start} s`);
    extendTo(syllable.end, labelOf(syllable));
  }
  if (end > edges[labels.length]) extendTo(end, '');
  return { kind: 'interval', name, start, end, starts: edges.slice(0, -1), ends: edges.slice(1), labels };
}
