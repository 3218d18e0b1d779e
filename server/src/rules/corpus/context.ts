import type { Inventory } from '../../corpus/inventory';
import type { TextContext } from '../rule';

export interface CorpusContext extends TextContext {
  readonly inventory: Inventory;
}
