/** A notification turns `[text](command:...)` into a link, and messages quote people's labels and file names. */
export function inert(message: string): string {
  return message.replaceAll('](', ']\u200b(');
}
