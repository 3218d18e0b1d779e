import type { Vega } from '../vega/main';
import { element } from './dom';

const { src, nonce } = document.currentScript as HTMLScriptElement;
let loading: Promise<Vega> | undefined;

export function loadVega(): Promise<Vega> {
  return (loading ??= new Promise((resolve, reject) => {
    const onload = (): void => resolve((window as unknown as { vega: Vega }).vega);
    const onerror = (): void => reject(new Error('The chart library could not be loaded.'));
    document.head.append(element('script', { nonce, src: new URL('vega.js', src).href, onload, onerror }));
  }));
}
