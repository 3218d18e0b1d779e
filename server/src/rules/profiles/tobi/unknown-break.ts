import { illegalLabel } from '../../item-problem';
import { allowedLabels } from '../../labels/label-not-allowed';
import { BREAK_LABELS, breakMeaning, DIALECT_NAMES } from './labels';
import { tobiRule } from './transcription';

export const unknownBreak = tobiRule({
  id: 'tobi-unknown-break',
  severity: 'warning',
  why: 'The label is not a break index of MAE-ToBI (0 to 4, with `-` for doubt and `p` for disfluency) or of GToBI (`2r`, `2t`, 3, 4).',
  fix: 'Changes it to the nearest legal index. Unsafe.',
  *check({ breaks, dialect }, context) {
    if (!breaks || allowedLabels(context.config, breaks.name)) return;
    for (const [item, label] of breaks.labels.entries()) {
      if (label.trim() === '' || breakMeaning(label, dialect)) continue;
      const fault = `is not a ${DIALECT_NAMES[dialect]} break index`;
      yield illegalLabel(breaks, item, fault, BREAK_LABELS[dialect].keys());
    }
  },
});
