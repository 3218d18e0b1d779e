// A jury's network and combiners must be fitted to evidence about files that the evidence's sources never saw, and a
// fold's own labels must reach none of them. So there is a sequence model and a CDPM for each pair of groups to leave
// out: it serves both folds, and each fold calibrates on the other's files.
import type { Cancellation } from '../../base/cancel';
import { getOrAdd } from '../../base/collections';
import { clamp, sigmoid, sum } from '../../base/numbers';
import type { CdmModel } from '../../models/cdm/model';
import { averageCrfs, type Crf, type CrfOptions, trainCrf } from '../../models/classifiers/segment-crf';
import type { Take } from '../../prosody/take';
import { sampleTakes } from '../cross-fitting';
import type { Folds } from '../judge';
import { canModel } from '../cdm/sound';
import { trainOnGroups } from '../cdm/train';
import { type Example, trainCombiners } from './combiner';
import { type FirstPass, firstPass, neighboursOf } from './evidence';
import { habitsOf, leansAround, type Surprises } from './habits';
import type { Jury } from './jury';
import { classesOf } from './levels';
import { trainPhrasing } from './networks';
import { makeReader, read, type Reader, shapeOf } from './reading';
import { fitToneLevels, soundRows, type ToneLevels } from './sound';

/** The combiners' two dozen weights need no more than this. */
const MAX_CALIBRATION_SYLLABLES = 25_000;
/** The sound of so many syllables of each group trains the CDPMs, and of so many calibrates them. */
const MAX_CDM_SYLLABLES = 10_000;
const MAX_HEARD_SYLLABLES = 3000;

/** A training file as a model that never saw it finds it. */
interface Case {
  readonly pass: FirstPass;
  readonly classes: Uint8Array;
  readonly sound?: Float32Array;
}

/**
 * @param groups At least three, none empty.
 * @param exclusions For each jury, the groups that it must know nothing of.
 */
export function trainJuries(
  groups: Folds,
  exclusions: readonly (readonly number[])[],
  cancellation: Cancellation,
): Jury[] {
  const witnesses = new Witnesses(groups, exclusions, cancellation);
  return exclusions.map((leftOut) => witnesses.juryWithout(leftOut));
}

/** A small corpus can afford more passes, and needs them. */
function crfOptions(junctureCount: number): CrfOptions {
  return { epochs: clamp(Math.round(20_000 / junctureCount), 2, 6), rate: 0.06, inertia: 0.2 };
}

class Witnesses {
  private readonly reader: Reader;
  private readonly classes = new Map<Take, Uint8Array>();
  private readonly crfs = new Map<string, Crf<Float32Array>>();
  private readonly cdms = new Map<string, CdmModel>();
  private readonly toneLevels: ToneLevels;

  constructor(
    private readonly groups: Folds,
    exclusions: readonly (readonly number[])[],
    private readonly cancellation: Cancellation,
  ) {
    const takes = groups.flat();
    this.reader = makeReader(takes, cancellation);
    for (const take of takes) this.classes.set(take, classesOf(this.reader.scale, take));

    const choices = exclusions.flatMap((leftOut) =>
      this.without(leftOut).map((group) => this.without([...leftOut, group])),
    );
    const distinct = [...new Map(choices.map((chosen) => [chosen.join(), chosen])).values()];
    const heard = groups.map((own) => sampleTakes(own.filter(canModel), MAX_CDM_SYLLABLES));
    this.toneLevels = fitToneLevels(heard.flat().filter(canModel));
    const cdms = trainOnGroups(heard, distinct, 'position', cancellation, {
      recipe: { passes: [0] },
    });
    if (!('missing' in cdms)) distinct.forEach((chosen, at) => this.cdms.set(chosen.join(), cdms[at]));
  }

  juryWithout(leftOut: readonly number[]): Jury {
    const { reader, toneLevels } = this;
    const stepCount = reader.scale.labels.length - 1;
    const known = this.without(leftOut);
    const sources = known.map((group) => this.without([...leftOut, group]));
    const cases = known.flatMap((group, at) => this.casesOf(this.groups[group], sources[at]));

    const { networks, logits } = trainPhrasing(cases, reader.scale, this.cancellation);
    const habits = habitsOf(
      cases.map((own, at) => surprisesOf(own, logits[at] ?? own.pass.sequence)),
      stepCount,
    );
    const calibrating = new Set(
      sampleTakes(
        cases.map(({ pass }) => pass.reading.take),
        MAX_CALIBRATION_SYLLABLES,
      ),
    );
    const examples = cases.flatMap(({ pass, sound, classes }, at): Example[] => {
      if (!sound && !calibrating.has(pass.reading.take)) return [];
      const leans = leansAround(habits, pass.reading.take.path, stepCount);
      const neighbours = neighboursOf(pass, classes);
      return [{ classes, evidence: { pass, network: logits[at], leans, sound, neighbours } }];
    });
    const cdm = this.cdms.get(sources[0].join());
    const countOf = (hasWords: boolean): number =>
      sum(cases.map(({ pass, classes }) => (pass.reading.text.hasWords === hasWords ? classes.length : 0)));
    return {
      reader,
      crf: averageCrfs(sources.map((chosen) => this.crfOf(chosen))),
      networks,
      habits,
      listener: cdm && { cdm, toneLevels },
      combiners: trainCombiners(examples, stepCount),
      withWords: countOf(true),
      withoutWords: countOf(false),
    };
  }

  private without(leftOut: readonly number[]): number[] {
    return [...this.groups.keys()].filter((group) => !leftOut.includes(group));
  }

  private labelsOf(take: Take): Uint8Array {
    return getOrAdd(this.classes, take, () => classesOf(this.reader.scale, take));
  }

  private crfOf(chosen: readonly number[]): Crf<Float32Array> {
    return getOrAdd(this.crfs, chosen.join(), () => {
      const chains = chosen
        .flatMap((group) => this.groups[group])
        .map((take) => ({ chain: read(this.reader, take).chain, classes: this.labelsOf(take) }));
      const options = crfOptions(sum(chains.map(({ chain }) => chain.length)));
      return trainCrf(chains, shapeOf(this.reader), options, this.cancellation);
    });
  }

  private casesOf(takes: readonly Take[], sources: readonly number[]): Case[] {
    const [crf, cdm] = [this.crfOf(sources), this.cdms.get(sources.join())];
    const heard = new Set(sampleTakes(takes.filter(canModel), MAX_HEARD_SYLLABLES));
    return takes.map((take) => {
      this.cancellation.check();
      const sound =
        cdm && heard.has(take) && canModel(take) ? soundRows(take, this.toneLevels, cdm) : undefined;
      return { pass: firstPass(crf, read(this.reader, take)), classes: this.labelsOf(take), sound };
    });
  }
}

function surprisesOf({ pass: { reading, stepCount }, classes }: Case, logits: Float32Array): Surprises {
  const surprises = new Float64Array(2 * stepCount);
  classes.forEach((given, index) => {
    for (let step = 0; step < stepCount && step <= given; step++) {
      const share = sigmoid(logits[index * stepCount + step]);
      surprises[2 * step] += Number(given > step) - share;
      surprises[2 * step + 1] += share * (1 - share);
    }
  });
  return { path: reading.take.path, surprises };
}
