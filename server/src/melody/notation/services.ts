import {
  createDefaultCoreModule,
  createDefaultSharedCoreModule,
  DefaultScopeComputation,
  EmptyFileSystem,
  inject,
  URI,
  type AstNodeDescription,
  type LangiumCoreServices,
  type ParseResult,
} from 'langium';
import { lazy } from '../../base/collections';
import type { MelodyFile } from './generated/ast';
import { MelodyGeneratedModule, MelodyGeneratedSharedModule } from './generated/module';

/** Langium picks the language by the extension, and never sees a real file. */
const DOCUMENT_URI = URI.parse('memory:/document.melody');

/** A pattern is known in its own file only. */
class FileScopeComputation extends DefaultScopeComputation {
  override async collectExportedSymbols(): Promise<AstNodeDescription[]> {
    return [];
  }
}

const services = lazy(() => {
  const shared = inject(createDefaultSharedCoreModule(EmptyFileSystem), MelodyGeneratedSharedModule);
  const melody: LangiumCoreServices = inject(createDefaultCoreModule({ shared }), MelodyGeneratedModule, {
    references: { ScopeComputation: (all: LangiumCoreServices) => new FileScopeComputation(all) },
  });
  shared.ServiceRegistry.register(melody);
  return melody;
});

let lastBuild: Promise<unknown> = Promise.resolve();

export function parseLine(line: string): ParseResult<MelodyFile> {
  return services().parser.LangiumParser.parse<MelodyFile>(`${line}\n`);
}

/** Parses lines and links their references. Builds take turns, because they share one URI. */
export function linkLines(lines: readonly string[]): Promise<MelodyFile> {
  const { LangiumDocumentFactory, DocumentBuilder } = services().shared.workspace;
  const build = lastBuild.then(async () => {
    const document = LangiumDocumentFactory.fromString<MelodyFile>(`${lines.join('\n')}\n`, DOCUMENT_URI);
    await DocumentBuilder.build([document]);
    return document.parseResult.value;
  });
  lastBuild = build.catch(() => undefined);
  return build;
}
