import { LRUCache } from 'lru-cache';
import { namesKindOfFile } from '../prosody/speaker-names';

export const MEDIA_FOLDER =
  /(^|[^a-z])(wav|wave|audio|sound|flac|mp3|recording|media|pitch|pitchtier|f0)s?($|[^a-z])/i;

const wordsByFolder = new LRUCache<string, readonly string[]>({
  max: 1000,
  memoMethod: (folder) =>
    folder
      .normalize()
      .toLowerCase()
      .split(/[-_. \\/]+/)
      .filter((word) => word && !namesKindOfFile(word) && !MEDIA_FOLDER.test(word)),
});

/** The words of a folder's path that may name a speaker or a session. */
export function tellingWords(folder: string): readonly string[] {
  return wordsByFolder.memo(folder);
}

export function wordsBeyond(folder: string, other: string): string[] {
  const theirs = tellingWords(other);
  return tellingWords(folder).filter((word) => !theirs.includes(word));
}

export function saysMore(folder: string, other: string): boolean {
  return wordsBeyond(folder, other).length > 0;
}
