import type { BreakForm, TierReading } from '../prosody/speech';
import type { Annotation } from './annotation';

/** What is understood of one grid, as plain data. */
export interface GridOutline {
  readonly tiers: readonly TierReading[];
  /** The speakers that the grid itself names, and where. */
  readonly speakers: readonly {
    readonly name: string;
    readonly by: 'tier names' | 'participants' | 'a speaker tier';
  }[];
  readonly hasUnnamedSpeech: boolean;
  readonly breaks?: { readonly kind: BreakForm['kind']; readonly tiers: readonly string[] };
  readonly language: string;
  readonly hasTones: boolean;
}

/** @param speeches In place of the file's own, where a passage adds tiers to them. */
export function outlineGrid(annotation: Annotation, speeches = annotation.speeches): GridOutline {
  const { layout, format } = annotation;
  const form = speeches
    .filter(({ syllables }) => syllables.length > 0)
    .map(({ breakForm }) => breakForm)
    .find((own) => own && (own.kind !== 'tiers' || own.isProsodic));
  const tiers = form?.kind === 'tiers' ? form.levels : form ? [form] : [];
  const byTiers = annotation.grid.tiers.some(({ speaker }) => speaker) ? 'participants' : 'tier names';
  // A copy, as a slice of a name would keep the file's whole text alive.
  return structuredClone({
    tiers: layout.tiers,
    speakers: speeches.flatMap(({ speaker, roles }) =>
      speaker ? { name: speaker, by: roles.speaker ? byTiers : 'a speaker tier' } : [],
    ),
    hasUnnamedSpeech: speeches.some(({ speaker }) => speaker === ''),
    breaks: form && {
      kind: form.kind,
      tiers: tiers.map(({ tier }) => layout.tiers.at(tier)?.name ?? format.companion?.terms.text ?? ''),
    },
    language: layout.language.id,
    hasTones: speeches.some(({ syllables }) => syllables.some(({ tone }) => tone)),
  } as const);
}
