import { illegalLabel, labelsWhere } from '../../item-problem';
import { allowedLabels } from '../../labels/label-not-allowed';
import { DIALECT_NAMES, isWellFormedTone, parseTones, toneLabels } from './labels';
import { tobiRule } from './transcription';

export const unknownTone = tobiRule({
  id: 'tobi-unknown-tone',
  severity: 'warning',
  why: 'The label is not a tone of MAE-ToBI or GToBI, whichever the grid follows. Well-formed tones of other ToBI systems pass, unless the grid has break indices or `intona.json` names the profile.',
  fix: 'Changes it to the nearest legal tone. Unsafe.',
  *check({ tones, dialect, isCertain }, context) {
    if (!tones || allowedLabels(context.config, tones.name)) return;
    const legal = [...toneLabels(dialect).keys()];
    const isIllegal = (label: string): boolean =>
      !parseTones(label, dialect) && (isCertain || !isWellFormedTone(label));
    for (const [item] of labelsWhere(tones, isIllegal))
      yield illegalLabel(tones, item, `is not a ${DIALECT_NAMES[dialect]} tone`, legal);
  },
});
