import type { Command } from 'commander';

export default function lsp(command: Command): void {
  command
    .option('--stdio', 'talk over standard input and output (the default)')
    .option('--clientProcessId <id>', 'end when this process does')
    .action(async () => {
      const { createConnection, ProposedFeatures } = await import('vscode-languageserver/node');
      const { serve } = await import('../../lsp/serve');
      serve(createConnection(ProposedFeatures.all, process.stdin, process.stdout));
    });
}
