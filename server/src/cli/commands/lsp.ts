import { Command } from '@commander-js/extra-typings';
import { createConnection } from 'vscode-languageserver/node';
import { serve } from '../../lsp/serve';

export default new Command()
  .option('--stdio', 'talk over standard input and output (the default)')
  .option('--clientProcessId <id>', 'end when this process does')
  .action(() => serve(createConnection(process.stdin, process.stdout)));
