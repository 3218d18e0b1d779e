import type { TaskContext } from '../../../corpus/jobs';
import { writtenUtterance } from '../../../judges/alignment/realign';
import { sliceTake } from '../../../judges/stretches';
import type { Aligner } from '../../../models/aligner/decode';
import { trainAligner } from '../../../models/aligner/train';
import type { Utterance } from '../../../models/aligner/utterance';
import { whyUnspeakable } from '../first-alignment';
import type { Job } from '../job';
import { loadJob, spokenUtterance } from '../parts';

/** Written boundaries are most of the way there. From transcripts, further passes move hardly any. */
const PASSES = { written: 3, flat: 4 };

/** Learns from the first `share` of each file, which bounds the work on very long recordings. */
export default async function trainAlignerTask(
  { jobs, share }: { jobs: Job[]; share: number },
  context: TaskContext,
): Promise<Aligner> {
  const utterances: Utterance[] = [];
  for (const job of jobs) {
    const { parts, durationSec } = await loadJob(context, job);
    for (const { take, transcript } of parts) {
      for (const spoken of transcript?.utterances.slice(0, Math.ceil(share * transcript.utterances.length)) ??
        [])
        if (transcript && !whyUnspeakable(take, spoken))
          utterances.push(spokenUtterance(take, spoken, transcript));
      if (transcript) continue;
      const start = take.speech.phones[0].start;
      const { speech, stretch } =
        share < 1 ? sliceTake(take, { start, end: start + share * durationSec }) : take;
      if (speech.phones.length > 0) utterances.push(writtenUtterance({ ...take, speech, stretch }));
    }
  }
  const isFlat = jobs.some(({ transcripts }) => transcripts.length > 0);
  return trainAligner(utterances, isFlat ? PASSES.flat : PASSES.written, context.cancellation);
}
