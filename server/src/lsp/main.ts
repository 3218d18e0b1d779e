import { createConnection } from 'vscode-languageserver/node';
import { withinAddressLimit } from '../host/memory';
import { serve } from './serve';

withinAddressLimit(() => serve(createConnection()));
