import { lineNumberAt } from '../../server/src/textgrid/lines';

/** By tier: `start end label` for each labelled item. */
export const contents = ({ tiers }) =>
  Object.fromEntries(
    tiers.map(({ name, starts, ends, labels }) => [
      name,
      labels.flatMap((label, item) => (label ? `${starts[item]} ${ends[item]} ${label}` : [])),
    ]),
  );

export const faultsOf = ({ text, faults }) =>
  faults.map(({ span, message }) => `${lineNumberAt(text, span.start)}: ${message}`);
