import type { Config } from '../base/config';
import type { GridData } from '../textgrid/grid';
import { findBreakForm, readBreaks } from './breaks';
import {
  type DraftPhone,
  type DraftSyllable,
  type DraftWord,
  EMPTY_RUN,
  type Interval,
  runsWithin,
} from './draft';
import { isNoise, mayBeWord, readWritten } from './labels';
import { derivePhrases } from './phrases';
import { isPitchAccent, isProminentLabel, markProminence } from './prominence';
import type { Layout, Phrase, Roles, Speech } from './speech';
import { syllabify } from './syllabify';
import { spreadText } from './syllable-text';
import { NO_PHONES, type PhoneTier, syllablesOfIntervals, syllablesOfRuns } from './syllables';
import { TierSample } from './tier-sample';
import { findToneTier, markToneBearers, readTones } from './tones';
import { type IntervalsOf, splitByTurns, wholeTiers } from './turns';

const PAUSE = { base: 'sil', isNucleus: false, manner: 'unknown' } as const;

/** Each speaker's phones, syllables, words and phrases. There is always at least one Speech. */
export function buildSpeeches(grid: GridData, layout: Layout, config: Config): Speech[] {
  const all = wholeTiers(grid);
  return layout.roles.flatMap((roles) => {
    const { speakerTier, isPause } = layout;
    const turns =
      speakerTier !== undefined && roles.speaker === '' ? [...splitByTurns(all, speakerTier, isPause)] : [];
    const speakers = turns.length > 0 ? turns : [[roles.speaker, all] as const];
    return speakers.map(([speaker, intervalsOf]) =>
      new SpeechBuilder(grid, layout, roles, intervalsOf).build(speaker, config),
    );
  });
}

export class SpeechBuilder {
  constructor(
    private readonly grid: GridData,
    private readonly layout: Layout,
    private readonly roles: Roles,
    private readonly intervalsOf: IntervalsOf,
  ) {}

  /** @param syllableCount Of the whole grid, where the intervals are only some. */
  build(speaker: string, config: Config, syllableCount?: number): Speech {
    const { grid, roles } = this;
    const { language, profiles } = this.layout;
    const toneTier = language.tones && findToneTier(grid, roles, config);
    const phoneTier = this.readPhones();
    const wordIntervals = this.spokenWords(phoneTier.phones);
    const words = readWords(wordIntervals, phoneTier.phones);
    const syllables = this.readSyllables(phoneTier, words, wordIntervals, toneTier);
    link(phoneTier.phones, syllables, words);
    measurePauses(phoneTier.phones, syllables, grid.end);

    if (roles.characters !== roles.words) spreadText(this.spoken(roles.characters), syllables, language);
    spreadText(wordIntervals, syllables, language);
    const units = { phones: phoneTier.phones, syllables, words };
    if (language.tones)
      readTones(grid, units, language.tones, toneTier === undefined ? [] : this.intervalsOf(toneTier));
    const breakForm = findBreakForm(grid, this.layout, roles, syllableCount ?? syllables.length);
    if (breakForm) readBreaks(breakForm, syllables, this.intervalsOf);
    this.readProminence(words, config);

    const phrases = this.phrasesOf({ breakForm, language, syllables, words });
    return { speaker, roles, language, profiles, breakForm, toneTier, ...units, phrases };
  }

  /** The speaker's intervals of a tier, without pauses. */
  private spoken(tier: number | undefined): readonly Interval[] {
    if (tier === undefined || this.grid.tiers[tier].kind === 'point') return [];
    return this.intervalsOf(tier).filter((interval) => !this.layout.isPause(interval.label));
  }

  /** "Silence" is a word where speech sounds lie under it. */
  private spokenWords(phones: readonly DraftPhone[]): readonly Interval[] {
    const tier = this.roles.words;
    const spoken = this.spoken(tier);
    const doubtful = tier === undefined ? [] : this.intervalsOf(tier).filter(({ label }) => mayBeWord(label));
    const runs = runsWithin(doubtful, phones);
    const said = doubtful.filter(
      (_word, at) =>
        phones.slice(runs[at].from, runs[at].to).filter(({ kind }) => kind === 'speech').length >= 2,
    );
    return said.length > 0 ? [...spoken, ...said].sort((a, b) => a.start - b.start) : spoken;
  }

  private readPhones(): PhoneTier {
    const tier = this.roles.phones;
    if (tier === undefined || this.grid.tiers[tier].kind === 'point') return NO_PHONES;
    const sample = new TierSample(this.grid.tiers[tier], this.layout.isPause);
    if (sample.labels.length === 0 && sample.tier.labels.every((label) => label === '')) return NO_PHONES;
    const { phoneSetOf, tones, script } = this.layout.language;
    const set = phoneSetOf(sample.labels);
    const phones = this.intervalsOf(tier).map(({ start, end, item, label }): DraftPhone => {
      const kind = this.layout.isPause(label) ? 'pause' : isNoise(label) ? 'noise' : 'speech';
      const { base, isNucleus, manner } = kind === 'pause' ? PAUSE : set.classOf(label);
      return {
        start,
        end,
        tier,
        item,
        label,
        base,
        kind,
        isNucleus: isNucleus && kind === 'speech',
        manner: kind === 'speech' ? manner : 'unknown',
        syllable: -1,
      };
    });
    if (tones && !script) markToneBearers(phones, tones.notation);
    return { phones, set };
  }

  private readSyllables(
    phoneTier: PhoneTier,
    words: readonly DraftWord[],
    wordIntervals: readonly Interval[],
    toneTier: number | undefined,
  ): DraftSyllable[] {
    const { language } = this.layout;
    const isSyllable = (interval: Interval): boolean =>
      !isNoise(interval.label) && interval.end > interval.start;
    const marked = this.spoken(this.roles.syllables).filter(isSyllable);
    if (marked.length > 0) return syllablesOfIntervals(marked, phoneTier, language);
    if (phoneTier.phones.length > 0) {
      const wordStarts = new Set(words.map((word) => word.phones.from));
      return syllablesOfRuns(syllabify(phoneTier.phones, phoneTier.set, wordStarts), phoneTier);
    }
    // Without phones, characters or tones stand for syllables, as do words that carry ToBI breaks or one tone each.
    const { characters, words: wordTier, breaks } = this.roles;
    const units = this.spoken(characters ?? toneTier).filter(isSyllable);
    if (characters !== undefined) return syllablesOfIntervals(units, phoneTier, language);
    // A tone's name must not pass for the syllable's spelling.
    if (units.length > 0)
      return syllablesOfIntervals(
        units.map((unit) => ({ ...unit, label: '' })),
        phoneTier,
        language,
      );
    if (wordTier === undefined) return [];
    const sample = new TierSample(this.grid.tiers[wordTier], this.layout.isPause);
    const areSyllables = language.script
      ? sample.isCharacters || sample.isPinyin
      : sample.share((label) => language.tones?.notation.split(label, 1) !== undefined) >= 0.8;
    const isMarked = breaks !== undefined || wordIntervals.some(({ label }) => readWritten(label).mark);
    return isMarked || areSyllables
      ? syllablesOfIntervals(wordIntervals.filter(isSyllable), phoneTier, language)
      : [];
  }

  private readProminence(words: readonly DraftWord[], config: Config): void {
    const read = (tier: number | undefined, isMark: (label: string) => boolean): void => {
      // A tier that is still blank says nothing, not that every word is plain.
      if (tier === undefined || this.grid.tiers[tier].labels.every((label) => this.layout.isPause(label)))
        return;
      markProminence(
        words,
        this.intervalsOf(tier).filter(({ label }) => isMark(label)),
      );
    };
    read(this.roles.tones, isPitchAccent);
    read(this.roles.prominence, (label) => isProminentLabel(label, config));
  }

  phrasesOf(speech: Parameters<typeof derivePhrases>[0]): Phrase[] {
    const phrases = this.spoken(this.roles.phrases).map(({ start, end, label }) => ({
      start,
      end,
      text: label.trim(),
    }));
    return phrases.length > 0 ? phrases : derivePhrases(speech);
  }
}

function readWords(intervals: readonly Interval[], phones: readonly DraftPhone[]): DraftWord[] {
  const runs = phones.length > 0 ? runsWithin(intervals, phones) : [];
  return intervals.map(({ start, end, tier, item, label }, index) => ({
    start,
    end,
    tier,
    item,
    text: readWritten(label).text,
    punctuation: readWritten(label).punctuation,
    phones: runs[index] ?? EMPTY_RUN,
    syllables: EMPTY_RUN,
    isProminent: undefined,
    prominenceMarks: undefined,
  }));
}

function link(
  phones: readonly DraftPhone[],
  syllables: readonly DraftSyllable[],
  words: readonly DraftWord[],
): void {
  syllables.forEach(({ phones: { from, to } }, syllable) => {
    for (let index = from; index < to; index++) phones[index].syllable = syllable;
  });
  runsWithin(words, syllables).forEach((run, word) => {
    words[word].syllables = run;
    for (let index = run.from; index < run.to; index++) syllables[index].word = word;
  });
}

/** Noise and phones outside any syllable fill a gap, and are no part of the pause. */
function measurePauses(
  phones: readonly DraftPhone[],
  syllables: readonly DraftSyllable[],
  gridEnd: number,
): void {
  syllables.forEach((syllable, index) => {
    const next = syllables.at(index + 1);
    let silentSec = (next?.start ?? gridEnd) - syllable.end;
    for (let at = syllable.phones.to; at < (next?.phones.from ?? phones.length); at++) {
      if (phones[at].kind !== 'pause') silentSec -= phones[at].end - phones[at].start;
    }
    syllable.pauseAfterSec = silentSec > 1e-6 ? silentSec : 0;
  });
}
