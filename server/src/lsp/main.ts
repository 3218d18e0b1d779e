import { createConnection } from 'vscode-languageserver/node';
import { withinAddressLimit } from '../host/memory';
import { optimiseSparingly } from '../host/v8-flags';
import { serve } from './serve';

optimiseSparingly();
withinAddressLimit(() => serve(createConnection()));
