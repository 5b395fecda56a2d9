/** The engines that are measured in a browser. To add one, export a `StartEngine` and list it here. */

import type { Backend } from '../../tools/browser.ts';
import type { StartEngine } from './engine.ts';

export interface Contender {
  engine: 'quadrille' | 'phaser' | 'pixi';
  backend: Backend;
  /** Lazy, so that a page fetches only its own engine. */
  load(): Promise<{ start: StartEngine }>;
}

export const CONTENDERS: Contender[] = [
  { engine: 'phaser', backend: 'webgl2', load: () => import('./phaser.ts') },
  { engine: 'pixi', backend: 'webgl2', load: () => import('./pixi.ts') },
  { engine: 'quadrille', backend: 'webgl2', load: () => import('./quadrille.ts') },
  { engine: 'quadrille', backend: 'webgpu', load: () => import('./quadrille.ts') },
];

export function idOf({ engine, backend }: Contender): string {
  return `${engine}-ts-${backend}`;
}
