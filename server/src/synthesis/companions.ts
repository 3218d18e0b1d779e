import type { SyntheticFile } from './example';

export const README_TITLE = '# Intona example corpus';

export function exampleReadme(files: readonly SyntheticFile[]): string {
  const rows = files.flatMap((file) => {
    const error = file.planted();
    if (!error) return [];
    const cells = [
      `${file.stem}.TextGrid`,
      error.tier,
      error.start.toFixed(3),
      error.description,
      error.rule,
    ];
    return [`| ${cells.join(' | ')} |`];
  });
  return `${README_TITLE}

**This corpus is synthetic.** Nobody spoke it and nobody labelled it: Intona's own small synthesiser made the
${files.length} sentences and their labels. It is for trying Intona out, and says nothing about real speech
or about accuracy on it. Change it as you like.

\`speaker-a\` and \`speaker-b\` speak something like Mandarin:

| Tier | Labels |
| --- | --- |
| words | Chinese characters |
| syllables | Pinyin, with the tone as spoken (after sandhi); 5 is the neutral tone |
| phones | Initials and toned finals; \`sil\` and \`sp\` are pauses |
| breaks | 1 prosodic word, 2 prosodic phrase, 3 intonation phrase, 4 sentence |
| prominence | \`S\` for a prominent syllable, \`0\` for a plain one |

\`speaker-c\` speaks something like English. Its tier \`accents\` has a ToBI pitch accent on each stressed syllable:
\`H*\` is a peak, \`L*\` a valley, and \`L*+H\` a valley with a peak after it.

\`tunes.melody\` shows the melody notation.

## Planted errors

| File | Tier | Time (s) | What is wrong | Rule |
| --- | --- | --- | --- | --- |
${rows.join('\n')}
`;
}

export const EXAMPLE_MELODIES = `! A contour is a line of letters: a-z rise by 1 to 26 semitones, A-Z fall, and = is level.
! Hover over one to see its shape and the most similar contours of the corpus.
b=C

! A contour can have a name.
high-level: =
rising: e
dipping: Dc
falling: H

! A pattern describes many contours, and can be looked for in the corpus.
$rise = [b-f]
$hat = $rise =? [C-Z]
`;
