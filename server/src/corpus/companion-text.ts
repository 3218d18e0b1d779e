import { firstWhere } from '../base/numbers';
import type { Span } from '../base/span';
import type { CompanionFormat, PassageSpan } from '../formats/format';
import type { Storing } from '../textgrid/encoding';
import { SourceText } from './source-text';

export interface Passage extends PassageSpan {
  readonly source: CompanionText;
}

/** A text that holds a passage for each of many grids, at one moment. */
export class CompanionText extends SourceText {
  readonly passages: readonly Passage[];
  readonly strays: readonly Span[];
  readonly isRecognised: boolean;
  private readonly byId: Map<string, Passage>;

  constructor(
    path: string,
    text: string,
    readonly storing: Storing,
    readonly format: CompanionFormat,
  ) {
    super(path, text);
    const { passages, strays, isRecognised } = format.split(text);
    this.passages = passages.map((passage) => ({ ...passage, source: this }));
    this.strays = strays;
    this.isRecognised = isRecognised;
    this.byId = new Map(this.passages.toReversed().map((passage) => [passage.id, passage]));
  }

  /** The first passage with this id. */
  passage(id: string): Passage | undefined {
    return this.byId.get(id);
  }

  passageAt(offset: number): Passage | undefined {
    const { passages } = this;
    const passage = passages.at(firstWhere(passages.length, (index) => passages[index].end >= offset));
    return passage && passage.start <= offset ? passage : undefined;
  }
}
