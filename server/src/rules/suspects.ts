import type { RuleInfo } from './rule';

export const JUDGE_NAMES = ['break', 'tone', 'alignment', 'prominence'] as const;
export type JudgeName = (typeof JUDGE_NAMES)[number];

/** A model's opinion is `info`: it shows in the editor, and never fails a build unless intona.json says so. */
export const suspectRules: Record<JudgeName, RuleInfo> = {
  break: {
    id: 'suspect-break',
    severity: 'info',
    why: "Pauses, lengthening, pitch reset and the text around this juncture point to another break level, according to a model trained on the corpus's other files.",
    fix: 'Writes the suggested level, in the form that the file uses. Never safe.',
  },
  tone: {
    id: 'suspect-tone',
    severity: 'info',
    why: "The syllable's F0 and context point to another tone, and sandhi does not explain it, according to a model trained on the corpus's other files.",
    fix: 'Writes the suggested tone. Never safe.',
  },
  alignment: {
    id: 'suspect-alignment',
    severity: 'info',
    why: "A boundary is at the wrong time, a pause holds speech, a word holds silence, or a duration is impossible, according to a model trained on the corpus's other files.",
    fix: 'Moves the boundary, where a better time is known. Never safe.',
  },
  prominence: {
    id: 'suspect-prominence',
    severity: 'info',
    why: "The word's F0, duration and loudness contradict its prominence label, according to a model trained on the corpus's other files.",
    fix: 'Changes the label, where the tier allows it. Never safe.',
  },
};
