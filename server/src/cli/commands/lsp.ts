import type { Command } from 'commander';
import { createConnection } from 'vscode-languageserver/node';
import { serve } from '../../lsp/serve';

export default function lsp(command: Command): void {
  command
    .option('--stdio', 'talk over standard input and output (the default)')
    .option('--clientProcessId <id>', 'end when this process does')
    .action(() => serve(createConnection(process.stdin, process.stdout)));
}
