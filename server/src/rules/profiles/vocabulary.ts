import type { Profile } from '../../base/config';
import { isNoise } from '../../prosody/labels';
import type { Layout } from '../../prosody/speech';
import type { Tier } from '../../textgrid/grid';
import { labelsWhere } from '../item-problem';
import { allowedLabels } from '../labels/label-not-allowed';
import { onEach, type PartRule, type Rule, type TextContext } from '../rule';
import { arpabetOf } from './aligners/arpabet';
import { forLatestGrid } from './latest-grid';
import { pinyinPhonesOf, pinyinSyllablesOf } from '../../languages/mandarin/rules/vocabularies';
import { BREAK_LABELS, breakMeaning, DIALECT_NAMES, parseTones, toneLabels } from './tobi/labels';
import { dialectOf } from './tobi/transcription';
import type { Vocabulary } from './label-set';

type Follower = { tier: Tier; vocabulary: Vocabulary };

const vocabulariesOf = forLatestGrid(({ grid, layout }) =>
  grid.tiers.map((tier) => findVocabulary(layout, tier)),
);

/** Undefined where the grid's profiles say nothing of the tier, or its labels follow none of their sets. */
export function vocabularyOf(context: TextContext, tier: Tier): Vocabulary | undefined {
  return vocabulariesOf(context)[tier.index];
}

function findVocabulary(layout: Layout, tier: Tier): Vocabulary | undefined {
  const { profiles } = layout;
  const role = layout.tiers[tier.index].role;
  const isSound = (label: string): boolean => !layout.isPause(label) && !isNoise(label);

  const dialect = dialectOf(layout);
  if (dialect && role === 'tones') {
    const isLegal = (label: string): boolean => parseTones(label, dialect) !== undefined;
    return { name: DIALECT_NAMES[dialect], isLegal, labels: () => toneLabels(dialect) };
  }
  if (dialect && role === 'breaks') {
    const isLegal = (label: string): boolean => breakMeaning(label, dialect) !== undefined;
    return { name: DIALECT_NAMES[dialect], isLegal, labels: () => BREAK_LABELS[dialect] };
  }
  if (layout.language.id === 'mandarin') {
    if (role === 'phones') return pinyinPhonesOf(tier, isSound) ?? pinyinSyllablesOf(tier, isSound);
    return role === 'syllables' || role === 'words' ? pinyinSyllablesOf(tier, isSound) : undefined;
  }
  const isAligned = profiles.includes('mfa') || profiles.includes('fave');
  return isAligned && role === 'phones' ? arpabetOf(tier, isSound) : undefined;
}

/** A rule on each tier that follows the vocabulary of this name, but for those whose labels intona.json lists. */
export function vocabularyRule(name: string, rule: PartRule<Follower>): Rule {
  const followers = (context: TextContext): Follower[] =>
    context.grid.tiers.flatMap((tier) => {
      const vocabulary = vocabularyOf(context, tier);
      return vocabulary?.name === name && !allowedLabels(context.config, tier.name)
        ? { tier, vocabulary }
        : [];
    });
  return onEach(followers, rule);
}

/** Each speaker's tier in a role, where the grid has a profile. */
export function tiersIn(role: 'words' | 'phones', profile: Profile): (context: TextContext) => Tier[] {
  return ({ grid, layout }) =>
    layout.profiles.includes(profile)
      ? layout.roles.flatMap((roles) => grid.tiers[roles[role] ?? -1] ?? [])
      : [];
}

/** Padded labels have a rule of their own, and are judged as if trimmed. */
export function illegalItems(tier: Tier, { isLegal }: Vocabulary): number[] {
  return labelsWhere(tier, (label) => !isLegal(label) && !isLegal(label.trim())).map(([item]) => item);
}
