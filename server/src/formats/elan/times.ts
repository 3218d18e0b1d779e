import type { XmlElement } from '@rgrove/parse-xml';
import { getOrAdd, groupBy } from '../../base/collections';
import type { TimeRange } from '../../base/units';
import { mention } from '../../textgrid/spelling';
import { numberIn } from '../listing';
import { attribute } from './xml';

type Complain = (element: XmlElement, message: string, isHarmless?: boolean) => void;

interface AnnotatedTier {
  /** Its element, its parent's, and so on. */
  readonly lineage: readonly XmlElement[];
  readonly annotations: readonly XmlElement[];
}

/** A chain of references is as long as the tiers are nested. */
const MOST_DEPTH = 100;

/**
 * The times of a file's annotations, in milliseconds. As in ELAN, the parts of a symbolic subdivision, and annotations
 * between unaligned time slots, share their stretch evenly.
 */
export class Times {
  private readonly slots = new Map<string, number | undefined>();
  private readonly unaligned = new Set<string>();
  private readonly parents = new Map<XmlElement, XmlElement | undefined>();
  private readonly places = new Map<XmlElement, { index: number; count: number }>();
  private readonly known = new Map<XmlElement, TimeRange | undefined>();

  /** @param tiers Parents before their children. */
  constructor(
    slots: readonly XmlElement[],
    tiers: readonly AnnotatedTier[],
    private readonly complain: Complain,
  ) {
    for (const slot of slots) this.addSlot(slot);
    this.findParents(tiers);
    for (const { annotations } of tiers) {
      this.spreadChains(annotations);
      this.placeParts(annotations);
    }
    this.spread([...this.slots.keys()]);
  }

  /** Undefined where the file gives it none, which is complained of once. */
  of(annotation: XmlElement, depth = 0): TimeRange | undefined {
    if (this.known.has(annotation)) return this.known.get(annotation);
    const range =
      annotation.name === 'REF_ANNOTATION' ? this.ofPart(annotation, depth) : this.ofAligned(annotation);
    this.known.set(annotation, range);
    return range;
  }

  /** Whether its times are no more than an even share. */
  isEstimated(annotation: XmlElement): boolean {
    const parent = this.known.get(annotation) && this.parents.get(annotation);
    if (annotation.name !== 'REF_ANNOTATION' || !parent)
      return slotsOf(annotation).some((id) => this.unaligned.has(id));
    return (this.places.get(annotation)?.count ?? 1) > 1 || this.isEstimated(parent);
  }

  /** A reference is sought on the parent tier first, so an id that another tier repeats costs nothing. */
  private findParents(tiers: readonly AnnotatedTier[]): void {
    const inFile = new Map<string, XmlElement>();
    const byTier = new Map<XmlElement | undefined, Map<string, XmlElement>>();
    for (const { lineage, annotations } of tiers) {
      const own = getOrAdd(byTier, lineage[0], () => new Map<string, XmlElement>());
      for (const annotation of annotations) {
        const id = attribute(annotation, 'ANNOTATION_ID');
        if (inFile.has(id))
          this.complain(annotation, `Another annotation has the id ${mention(id)}`, !own.has(id));
        for (const index of [inFile, own]) getOrAdd(index, id, () => annotation);
      }
    }
    for (const { lineage, annotations } of tiers) {
      for (const part of annotations.filter(({ name }) => name === 'REF_ANNOTATION')) {
        const id = attribute(part, 'ANNOTATION_REF');
        this.parents.set(part, byTier.get(lineage.at(1))?.get(id) ?? inFile.get(id));
      }
    }
  }

  private addSlot(slot: XmlElement): void {
    const [id, value] = [attribute(slot, 'TIME_SLOT_ID'), attribute(slot, 'TIME_VALUE').trim()];
    const time = numberIn(value);
    if (this.slots.has(id)) return this.complain(slot, `Another time slot has the id ${mention(id)}`);
    if (value !== '' && !(time >= 0)) this.complain(slot, `${mention(value)} is no time in milliseconds`);
    this.slots.set(id, time >= 0 ? time : undefined);
    if (!(time >= 0)) this.unaligned.add(id);
  }

  private ofAligned(annotation: XmlElement): TimeRange | undefined {
    const ids = slotsOf(annotation);
    const [start, end] = ids.map((id) => this.slots.get(id));
    if (start !== undefined && end !== undefined) return { start, end };
    const id = ids[start === undefined ? 0 : 1];
    return void this.complain(
      annotation,
      `The time slot ${mention(id)} ${this.slots.has(id) ? 'has no time' : 'does not exist'}`,
    );
  }

  private ofPart(annotation: XmlElement, depth: number): TimeRange | undefined {
    const id = attribute(annotation, 'ANNOTATION_REF');
    const parent = this.parents.get(annotation);
    if (!parent)
      return void this.complain(
        annotation,
        `It refers to the annotation ${mention(id)}, which does not exist`,
      );
    if (depth === MOST_DEPTH) return void this.complain(annotation, 'Its references run in a circle');
    const whole = this.of(parent, depth + 1);
    const { index, count } = this.places.get(annotation) ?? { index: 0, count: 1 };
    if (!whole || count === 1) return whole;
    return { start: between(whole, index, count), end: between(whole, index + 1, count) };
  }

  /** Follows each run of annotations that hand their slots on, from one time that is known to the next. */
  private spreadChains(annotations: readonly XmlElement[]): void {
    const next = new Map(annotations.map(slotsOf));
    for (const first of [...next.keys()].filter((id) => this.slots.get(id) !== undefined)) {
      const chain = [first];
      for (let id = next.get(first); id !== undefined && this.slots.has(id); id = next.get(id)) {
        next.delete(chain[chain.length - 1]);
        chain.push(id);
        if (this.slots.get(id) !== undefined) break;
      }
      this.spread(chain);
    }
  }

  private spread(ids: readonly string[]): void {
    let from: { at: number; start: number } | undefined;
    ids.forEach((id, at) => {
      const end = this.slots.get(id);
      if (end === undefined) return;
      for (let inner = (from?.at ?? at) + 1; from && inner < at; inner++)
        this.slots.set(ids[inner], between({ start: from.start, end }, inner - from.at, at - from.at));
      from = { at, start: end };
    });
  }

  /** Orders the parts of each parent by their links, or else as they stand. */
  private placeParts(annotations: readonly XmlElement[]): void {
    const parts = annotations.filter(({ name }) => name === 'REF_ANNOTATION');
    for (const siblings of groupBy(parts, (part) => attribute(part, 'ANNOTATION_REF')).values()) {
      const after = new Map(siblings.map((part) => [attribute(part, 'PREVIOUS_ANNOTATION'), part]));
      const linked = new Set<XmlElement>();
      for (
        let part = after.get('');
        part && !linked.has(part);
        part = after.get(attribute(part, 'ANNOTATION_ID'))
      )
        linked.add(part);
      const ordered = linked.size === siblings.length ? [...linked] : siblings;
      ordered.forEach((part, index) => this.places.set(part, { index, count: siblings.length }));
    }
  }
}

function slotsOf(annotation: XmlElement): [string, string] {
  return [attribute(annotation, 'TIME_SLOT_REF1'), attribute(annotation, 'TIME_SLOT_REF2')];
}

function between({ start, end }: TimeRange, index: number, count: number): number {
  return index === count ? end : start + ((end - start) * index) / count;
}
