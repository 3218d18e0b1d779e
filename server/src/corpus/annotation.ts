import type { Config } from '../base/config';
import { UserError } from '../base/errors';
import { applyEdits, type SpanEdit } from '../base/span';
import { formatOf, readFile } from '../formats';
import type { Format, JoinedGrid } from '../formats/format';
import { editedSpeeches, type SpokenGrid } from '../prosody/edited-speech';
import { inferLayout } from '../prosody/layout';
import type { Layout, Speech } from '../prosody/speech';
import { buildSpeeches } from '../prosody/structure';
import type { GridChange } from '../protocol/grid-change';
import type { Grid, GridFile, SyntaxFault } from '../textgrid/grid';
import { SourceText } from './source-text';
import type { Workspace } from './workspace';

/** One version of one grid, with what follows from it. It never changes, so results can be keyed by it. */
export class Annotation extends SourceText {
  readonly grid: Grid;
  private inferredLayout?: Layout;
  private builtSpeeches?: readonly Speech[];
  /** The last version whose speech was built, until this one's is. */
  private earlier?: SpokenGrid;

  /** @param before The version before an edit, whose speech may largely serve this one too. */
  constructor(
    path: string,
    readonly file: GridFile,
    readonly config: Config,
    before?: Annotation,
  ) {
    super(path, file.grid.text);
    this.grid = file.grid;
    if (before?.config !== config) return;
    this.earlier = before.builtSpeeches
      ? { grid: before.grid, speeches: before.builtSpeeches }
      : before.earlier;
  }

  static load(workspace: Workspace, path: string, config: Config): Annotation {
    return new Annotation(path, readFile(path, workspace.read(path), config.encoding), config);
  }

  /** For a worker that is handed an editor's text. It is only read, so how it is stored does not matter. */
  static ofText(path: string, text: string, config: Config): Annotation {
    return new Annotation(
      path,
      { grid: formatOf(path, text).read(text, 'utf-8'), encoding: 'utf-8', hasBom: false },
      config,
    );
  }

  get format(): Format {
    return formatOf(this.path, this.text);
  }

  get layout(): Layout {
    return (this.inferredLayout ??= inferLayout(this.grid, this.config));
  }

  get speeches(): readonly Speech[] {
    const { earlier, grid, layout, config } = this;
    this.earlier = undefined;
    return (this.builtSpeeches ??=
      (earlier && editedSpeeches(earlier, grid, layout, config)) ?? buildSpeeches(grid, layout, config));
  }

  /** The smallest edits of the text that make these changes. Throws a UserError if they cannot be made. */
  editsFor(changes: readonly GridChange[]): SpanEdit[] {
    if (changes.length === 0) return [];
    const { edit } = this.format;
    if (!edit) throw new UserError(this.whyReadOnly ?? '');
    return edit(this.grid, changes);
  }

  /** The first fault of syntax for which the tiers may not be all that the file was meant to hold. */
  get fault(): SyntaxFault | undefined {
    return this.grid.faults.find(({ isHarmless }) => !isHarmless);
  }

  get whyReadOnly(): string | undefined {
    const { edit, name } = this.format;
    return edit ? undefined : `${name} files are read-only here. Convert to a TextGrid to edit.`;
  }

  /** The grid with the tiers of its passage in a companion text. Undefined if it has none that fits. */
  join(passage: string | undefined): JoinedGrid | undefined {
    return passage === undefined ? undefined : this.format.companion?.join(this, passage);
  }

  /** A view of this annotation with more for rules to look at. */
  with<Extra extends object>(extra: Extra): Annotation & Extra {
    return Object.assign(Object.create(this) as Annotation, extra);
  }

  withEdits(edits: readonly SpanEdit[]): Annotation {
    return edits.length > 0 ? this.withText(applyEdits(this.text, edits)) : this;
  }

  withText(text: string): Annotation {
    return new Annotation(
      this.path,
      { ...this.file, grid: this.format.read(text, this.file.encoding) },
      this.config,
    );
  }
}
