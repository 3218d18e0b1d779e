/** A fault in the user's input or set-up. Its message names the cause and is shown without a stack trace. */
export class UserError extends Error {
  override readonly name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why a file, or a part of it, could not be used or changed. */
export interface Failure {
  readonly path: string;
  readonly cause: string;
}

/** An action's result or, after a UserError, what `instead` makes of its cause. Other errors pass on. */
export function attempt<T, Instead = undefined>(
  action: () => T,
  instead?: (cause: string) => Instead,
): T | Instead {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return instead?.(error.message) as Instead;
  }
}

/** An action's result. Its failure becomes a UserError of "`outcome`: cause". */
export function orRefuse<T>(outcome: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new UserError(`${outcome}: ${messageOf(error)}`, { cause: error });
  }
}
