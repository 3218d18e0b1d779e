import { basename, extname } from 'node:path';
import { FORMATS } from '../formats';

export type FileKind = 'grid' | 'audio' | 'pitch' | 'melody';

/** These are paired too, so that people are told why they are not used. */
const REFUSED_AUDIO = ['m4a', 'aac', 'wma', 'caf', 'au', 'amr', 'w64', 'webm', 'mp4', 'mov', 'mkv'];

/** In order of preference, where one stem has several. */
export const EXTENSIONS: Record<FileKind, readonly string[]> = {
  grid: FORMATS.flatMap(({ extensions, isImported }) => (isImported ? [] : extensions)),
  audio: ['wav', 'flac', 'aiff', 'aif', 'aifc', 'ogg', 'oga', 'opus', 'mp3', 'sph', 'nist', ...REFUSED_AUDIO],
  pitch: ['pitchtier', 'pitch'],
  melody: ['melody'],
};

const KIND_BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, extensions]) =>
    extensions.map((name) => [name, kind as FileKind]),
  ),
);

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

export function kindOf(path: string): FileKind | undefined {
  return KIND_BY_EXTENSION.get(extensionOf(path));
}

/** The file's name without its extension. */
export function stemOf(path: string): string {
  return basename(path, extname(path));
}
