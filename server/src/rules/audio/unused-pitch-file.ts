import { defineRule, type TextContext } from '../rule';

export interface UnusedPitchFile {
  /** From the grid's folder. */
  readonly name: string;
  readonly cause: string;
}

export const unusedPitchFile = defineRule<TextContext & { readonly unused: readonly UnusedPitchFile[] }>({
  id: 'unused-pitch-file',
  severity: 'info',
  why: "A PitchTier or Pitch file has the grid's name, but was made from another recording, or from a channel or a mix on which nobody is measured. The F0 is tracked from the recording instead.",
  *check({ grid, unused }) {
    for (const { name, cause } of unused)
      yield { span: grid.endTimeSpan, message: `${name} is not used: ${cause}` };
  },
});
