import { UserError } from '../../base/errors';
import type { Session } from '../session';

/** Recordings in a folder that is not trusted are not decoded. */
export function whyNoSound({ settings }: Session): string | undefined {
  if (!settings.isRestricted) return undefined;
  return 'Sound, F0 and charts are off in Restricted Mode. Trust this folder to turn them on.';
}

export function requireSound(session: Session): void {
  const cause = whyNoSound(session);
  if (cause) throw new UserError(cause);
}
