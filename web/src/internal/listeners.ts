/** Event listeners, kept apart from the objects that they listen to so that those stay small. */

import type { Renderer } from '../renderer.ts';
import type { Scene } from '../scene.ts';
import { checkChoice, checkFunction } from './check.ts';
import type { Device } from './core.ts';

type Listener = (detail: never) => void;

/** In the order of the kinds that the core's `events` gives. */
export const ANIMATION_EVENTS = [
  'animationstart',
  'animationframe',
  'animationrepeat',
  'animationcomplete',
] as const;

/** The slots of the nodes that have ever had a listener. The events of the rest are skipped cheaply. */
export const listenedSlots = new Set<number>();

/** Each is told of a scene whose clock has moved. */
export const clockWatchers: ((scene: object) => void)[] = [];

/** Each is told of a scene that is about to be drawn. */
export const frameWatchers: ((scene: { _id: number }) => void)[] = [];

/** Each is told, after those, of a device that is about to draw a scene, or with none what has been painted. */
export const deviceWatchers: ((renderer: Renderer, device: Device, scene?: Scene) => void)[] = [];

const subscriptions = new WeakMap<object, Set<[event: string, listener: Listener]>>();

export function listen(
  target: object,
  events: readonly string[],
  event: string,
  listener: Listener,
): () => void {
  checkChoice(event, events, 'event');
  const all = subscriptions.get(target) ?? new Set();
  const subscription: [string, Listener] = [event, checkFunction(listener, 'listener')];
  subscriptions.set(target, all.add(subscription));
  return () => void all.delete(subscription);
}

/** As in the DOM, a listener that throws is reported and the others still run. */
export function emit(target: object, event: string, detail: unknown): void {
  const all = subscriptions.get(target) ?? new Set();
  for (const subscription of Array.from(all)) {
    try {
      if (subscription[0] === event && all.has(subscription)) subscription[1](detail as never);
    } catch (error) {
      reportError(error);
    }
  }
}
