import { withinAddressLimit } from '../host/memory';
import { growNurseryQuickly } from '../host/v8-flags';
import { runProgram } from './program';

// `intona check | head` is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE')
    process.stderr.write(`intona: the output cannot be written: ${error.message}\n`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 2);
});

growNurseryQuickly();
withinAddressLimit(() => void runProgram(process.argv));
