import type { XmlElement } from '@rgrove/parse-xml';
import { firstWhere } from '../../base/numbers';
import { mention } from '../../textgrid/spelling';
import type { LocatedItem } from '../located';
import { attribute, elementsAt } from './xml';

interface ElanTier {
  readonly element: XmlElement;
  readonly name: string;
  /** In time order. */
  readonly items: readonly (LocatedItem & { readonly element: XmlElement })[];
}

/** Where the tiers break what their types promise. ELAN keeps to it, but scripts and merges need not. */
export function* brokenConstraints(
  root: XmlElement,
  tiers: readonly ElanTier[],
): Iterable<[XmlElement, string]> {
  const indexOf = (name: string, id: string): Map<string, XmlElement> =>
    new Map(elementsAt(root, name).map((element) => [attribute(element, id), element]));
  const [types, vocabularies] = [
    indexOf('LINGUISTIC_TYPE', 'LINGUISTIC_TYPE_ID'),
    indexOf('CONTROLLED_VOCABULARY', 'CV_ID'),
  ];
  const byName = new Map(tiers.map((tier) => [tier.name, tier]));
  for (const tier of tiers) {
    const [parentName, typeName] = ['PARENT_REF', 'LINGUISTIC_TYPE_REF'].map((name) =>
      attribute(tier.element, name),
    );
    const [parent, type] = [parentName ? byName.get(parentName) : undefined, types.get(typeName)];
    if (parentName && !parent)
      yield [tier.element, `Its parent, the tier ${mention(parentName)}, does not exist`];
    if (!type) yield [tier.element, `Its type ${mention(typeName)} is not defined`];
    if (parent) yield* outsideParent(tier, parent);
    if (attribute(type, 'CONSTRAINTS') === 'Symbolic_Association') yield* secondAssociations(tier);
    const vocabulary = vocabularies.get(attribute(type, 'CONTROLLED_VOCABULARY_REF'));
    if (vocabulary) yield* outsideVocabulary(tier, vocabulary);
  }
}

function* outsideParent({ items }: ElanTier, parent: ElanTier): Iterable<[XmlElement, string]> {
  for (const { element, start, end, label } of items) {
    const next = firstWhere(parent.items.length, (at) => parent.items[at].start > start);
    if (element.name !== 'REF_ANNOTATION' && !(end <= parent.items[next - 1]?.end))
      yield [
        element,
        `${mention(label)} does not lie within an annotation of its parent tier, ${mention(parent.name)}`,
      ];
  }
}

function* secondAssociations({ items }: ElanTier): Iterable<[XmlElement, string]> {
  const parents = new Set<string>();
  for (const { element, label } of items) {
    const id = attribute(element, 'ANNOTATION_REF');
    if (id && parents.has(id))
      yield [element, `${mention(label)} is a second association with one annotation`];
    parents.add(id);
  }
}

function* outsideVocabulary({ items }: ElanTier, vocabulary: XmlElement): Iterable<[XmlElement, string]> {
  // An external vocabulary is not fetched, and the copy in the file may be out of date.
  if (attribute(vocabulary, 'EXT_REF')) return;
  const entries = [
    ...elementsAt(vocabulary, 'CV_ENTRY'),
    ...elementsAt(vocabulary, 'CV_ENTRY_ML', 'CVE_VALUE'),
  ];
  const legal = new Set(entries.map(({ text }) => text));
  for (const { element, label } of legal.size > 0 ? items : []) {
    if (label !== '' && !legal.has(label))
      yield [
        element,
        `${mention(label)} is not in the vocabulary ${mention(attribute(vocabulary, 'CV_ID'))}`,
      ];
  }
}
