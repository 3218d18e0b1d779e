// Words that the sound does not bear out, wherever their boundaries are put: a wrong transcript. The measure is Witt and
// Young's goodness of pronunciation: how much better some other phone fits a phone's frames.
import { clamp, deviation, mean, quantile, sigmoid, sum } from '../../base/numbers';
import { formatMs } from '../../base/units';
import { ALL_SPEECH, densitiesOf, type PhoneModels, statesOf } from '../../models/aligner/phone-models';
import type { Placed, Utterance } from '../../models/aligner/utterance';
import type { Take } from '../../prosody/take';
import { FRAME_STEP_SEC } from '../../signal/acoustics';
import { mention } from '../../textgrid/spelling';
import { type Fault, stretchFault } from './fault';
import { logLength } from './lengths';
import type { PhoneUnit } from './realign';

/** How the words of a corpus usually fit. */
export interface WordNorms {
  /** Words that fit their own phones better than this are not looked into, which saves most of the time. */
  readonly doubtfulFit: number;
  /** Of the phones' misfits. */
  readonly mean: number;
  readonly deviation: number;
  /** For each of `scoresOf`: its median, and how far its ninth decile lies above that. */
  readonly scales: readonly { readonly median: number; readonly spread: number }[];
}

export interface HeardWord {
  /** An index into the take's words. */
  readonly word: number;
  /** The mean log-likelihood ratio of its own phones against all speech. */
  readonly fit: number;
  readonly phones: readonly { readonly misfit: number; readonly frames: number; readonly usualSec: number }[];
}

export interface Decoded {
  readonly take: Take;
  readonly utterance: Utterance<PhoneUnit>;
  readonly path: readonly Placed<PhoneUnit>[];
  readonly models: PhoneModels;
  readonly usual: readonly number[];
}

/** The limits of what one frame says, in nats. */
const FRAME = { fit: 10, leastMisfit: -3, mostMisfit: 12 };
const USUAL_FRAMES = 8;
/** A phone of half its usual length counts as much as one deviation of misfit. */
const SQUEEZE_WEIGHT = 1.4;
const DOUBTFUL_SHARE = 0.35;
/** Fewer words do not tell what is usual. */
const FEWEST_WORDS = 100;
/** A word is as likely wrong as right at so many spreads above the median. */
const SCORE = { even: 2.3, logOddsPerSpread: 4 };
/** Shorter words are mostly function words, which are often said otherwise than a dictionary has them. */
const FULL_WORD_SEC = 0.28;
/** Above a boundary's, which a wrong word explains. */
const MOST_SUSPICION = 0.9993;
/** A word this much shorter or longer than its phones usually are was squeezed in, or covers other speech too. */
const LENGTH_RATIO = { squeezed: 0.65, stretched: 1.5 };

/** The words of a take that fit no better than `doubtfulFit`. */
export function hearWords(
  { take, utterance, path, models, usual }: Decoded,
  doubtfulFit = Infinity,
): HeardWord[] {
  const { sound } = utterance;
  const middles = [...(models.numbers.members.get(1)?.members.values() ?? [])].flatMap(({ members }) =>
    Array.from(members.values(), ({ value }) => value),
  );
  const placed = new Map(path.map((own) => [own.unit.phone, own]));

  return take.speech.words.flatMap(({ phones: { from, to } }, word) => {
    const own = take.speech.phones.slice(from, to).flatMap(({ kind }, at) => {
      const phone = kind === 'speech' && placed.get(from + at);
      if (!phone) return [];
      const [densities, ofAll] = densitiesOf(models).best(
        [statesOf(models, phone.unit), ALL_SPEECH],
        sound,
        phone,
      );
      return {
        phone,
        densities,
        fit: meanLead(densities, ofAll, -FRAME.fit, FRAME.fit),
        usualSec: usual[from + at],
      };
    });
    const fit = mean(own.map((phone) => phone.fit));
    if (own.length === 0 || fit > doubtfulFit) return [];
    const phones = own.map(({ phone, densities, usualSec }) => ({
      misfit: meanLead(
        densitiesOf(models).best([middles], sound, phone)[0],
        densities,
        FRAME.leastMisfit,
        FRAME.mostMisfit,
      ),
      frames: densities.length,
      usualSec,
    }));
    return { word, fit, phones };
  });
}

/** By how much some frames' log densities exceed others', within limits for each frame. */
function meanLead(densities: Float32Array, others: Float32Array, least: number, most: number): number {
  let total = 0;
  for (let at = 0; at < others.length; at++) total += clamp(densities[at] - others[at], least, most);
  return total / others.length;
}

/** Two standard scores. The first is high for a word that was squeezed in, the second for one that covers other speech. */
function scoresOf({ phones }: HeardWord, norms: Pick<WordNorms, 'mean' | 'deviation'>): number[] {
  const excesses = phones.map(({ misfit }) => (misfit - norms.mean) / norms.deviation);
  return [
    sum(
      phones.map(
        ({ frames, usualSec }, at) =>
          excesses[at] + SQUEEZE_WEIGHT * (logLength(usualSec) - logLength(frames * FRAME_STEP_SEC)),
      ),
    ),
    sum(phones.map(({ frames }, at) => excesses[at] * Math.sqrt(frames / USUAL_FRAMES))),
  ].map((total) => total / Math.sqrt(phones.length));
}

export function fitWordNorms(words: readonly HeardWord[]): WordNorms | undefined {
  if (words.length < FEWEST_WORDS) return undefined;
  const misfits = words.flatMap(({ phones }) => phones.map(({ misfit }) => misfit));
  const moments = { mean: mean(misfits), deviation: deviation(misfits) };
  const scores = words.map((word) => scoresOf(word, moments));
  const scales = [0, 1].map((kind) => {
    const [median, decile] = [0.5, 0.9].map((share) =>
      quantile(
        scores.map((own) => own[kind]),
        share,
      ),
    );
    return { median, spread: Math.max(1, decile - median) };
  });
  return {
    ...moments,
    scales,
    doubtfulFit: quantile(
      words.map(({ fit }) => fit),
      DOUBTFUL_SHARE,
    ),
  };
}

/** One fault for each run of doubtful words, as a mistake spreads to its neighbours. */
export function wrongWords(decoded: Decoded, norms: WordNorms): Fault[] {
  const runs: { first: number; last: number; score: number }[] = [];
  for (const heard of hearWords(decoded, norms.doubtfulFit)) {
    const usualSec = sum(heard.phones.map((phone) => phone.usualSec));
    const score =
      Math.sqrt(Math.min(1, usualSec / FULL_WORD_SEC)) *
      Math.max(
        ...scoresOf(heard, norms).map(
          (own, kind) => (own - norms.scales[kind].median) / norms.scales[kind].spread,
        ),
      );
    const run = runs.at(-1);
    if (run?.last === heard.word - 1 && Math.min(run.score, score) > SCORE.even)
      Object.assign(run, { last: heard.word, score: Math.max(run.score, score) });
    else runs.push({ first: heard.word, last: heard.word, score });
  }
  return runs.map(({ first, last, score }) =>
    wordFault(decoded, first, last, MOST_SUSPICION * sigmoid(SCORE.logOddsPerSpread * (score - SCORE.even))),
  );
}

function wordFault({ take, usual }: Decoded, first: number, last: number, suspicion: number): Fault {
  const words = take.speech.words.slice(first, last + 1);
  const phones = { from: words[0].phones.from, to: words[words.length - 1].phones.to };
  const spokenSec = sum(
    take.speech.phones
      .slice(phones.from, phones.to)
      .map(({ kind, start, end }) => (kind === 'speech' ? end - start : 0)),
  );
  const usualSec = sum(usual.slice(phones.from, phones.to));
  const given = words.map(({ text }) => text).join(' ');
  const [suggested, guess] =
    spokenSec < LENGTH_RATIO.squeezed * usualSec
      ? ['no word', 'it may not have been said']
      : spokenSec > LENGTH_RATIO.stretched * usualSec
        ? ['more words', 'a word may be missing from the transcript here']
        : ['another word', 'another word may have been said'];
  const fault = stretchFault(take, phones, { suggested, suspicion }, () => ({
    reason: `${mention(given)} does not sound like its phones, and lasts ${formatMs(spokenSec)} (usually ${formatMs(usualSec)}): ${guess}`,
  }));
  return { ...fault, tier: words[0].tier, item: words[0].item, given };
}
