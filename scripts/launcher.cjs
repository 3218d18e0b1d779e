// dist/launcher.js: runs the bundle, with the bytecode that the build saved if this V8 accepts it.
// That halves the start-up time. Node 22's module.enableCompileCache can replace this once Node 20 is dropped.
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Script } = require('node:vm');

const filename = join(__dirname, 'intona.js');
const bytecodePath = join(__dirname, 'intona.bytecode');
const script = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: existsSync(bytecodePath) ? readFileSync(bytecodePath) : undefined,
});

module.exports = { script, bytecodePath, entries: script.runInThisContext()(require, filename) };
