import { checkFunction, checkObject, checkOptions } from '../internal/check.ts';
import { core } from '../internal/core.ts';
import { checkCoreHasParticles } from './core.ts';
import { clockWatchers, emit, listen } from '../internal/listeners.ts';
import { ask, configure, forward, tell } from '../internal/properties.ts';
import { boolean, nullable, number, point, whole } from '../internal/shapes.ts';
import { SceneNode, slotOf, type NodeOptions } from '../node.ts';
import type { Point } from '../types.ts';
import { writeConfig } from './config-shape.ts';
import type { EmitterConfig } from './config.ts';
import { PARTICLE_NUMBERS, editEach, readDead, readParticle } from './particle.ts';
import type { DeadParticle, Particle } from './particle.ts';
import { reelCode, type Reel } from './reel.ts';
import { sceneOf } from '../internal/scene-of.ts';
import { sendAll } from './writers.ts';

/** Starting values for an emitter's properties. */
export interface EmitterOptions
  extends NodeOptions, Partial<Pick<Emitter, 'emitting' | 'paused' | 'timeScale' | 'source'>> {}

/** What an {@link Emitter}'s listeners are given. */
export interface EmitterEvents {
  /** A particle was born. What a listener changes in it is kept. */
  birth: Particle;
  /** A particle died, of age or in a death zone. */
  death: DeadParticle;
  /** Its `duration` or `stopAfter` was reached. */
  stop: undefined;
  /** Its last particle died, and it is not emitting. */
  complete: undefined;
}

const CHANNEL = 'emitter_property';
/** The first two are in the order of the core's `EmitterEvent`. */
const EVENTS = ['stop', 'complete', 'birth', 'death'] as const;

/** The emitters that have had listeners. */
const heard = new Set<WeakRef<Emitter>>();

/**
 * A node that bears particles as the scene's clock moves.
 *
 * They live in the node's own coordinates, so moving the node carries them along. To leave a trail, move
 * its {@link source} or have it {@link follow} another node.
 */
export class Emitter extends SceneNode {
  /** What its particles choose among. */
  readonly reels: readonly Reel[];
  #config: EmitterConfig;
  /** How many listeners each event has. */
  #listeners?: Record<keyof EmitterEvents, number>;

  /** Whether its flow is on. Setting it to true starts the flow afresh. */
  declare emitting: boolean;
  /** While true, the scene's clock does not move it. */
  declare paused: boolean;
  /** Seconds on its own clock for each on the scene's. */
  declare timeScale: number;
  /** Where particles are born: from its origin, or from the node that it follows. */
  declare source: Point;
  /** How many particles are alive, counting those that are delayed or held. */
  declare readonly aliveCount: number;

  static {
    forward(
      this.prototype,
      CHANNEL,
      { emitting: boolean, paused: boolean, timeScale: number, source: point },
      { aliveCount: whole },
    );

    // All is read before any listener runs, since a listener may move the clock again.
    clockWatchers.push((scene) => {
      if (heard.size === 0) return;
      const [events, due] = [core.emitter_events(), [] as (() => void)[]];
      for (const reference of heard) {
        const emitter = reference.deref();
        if (!emitter || emitter.destroyed) heard.delete(reference);
        else if (sceneOf(emitter) === scene) due.push(emitter.#gather(events));
      }
      for (const dispatch of due) dispatch();
    });
  }

  constructor(reels: Reel | readonly Reel[], config: EmitterConfig = {}, options?: EmitterOptions) {
    checkCoreHasParticles();
    const [all, out] = [[reels].flat(), [] as number[]];
    const [codes, copy] = [
      Float64Array.from(all, (reel) => reelCode(reel, 'reels')),
      writeConfig(config, 'config', out),
    ];
    sendAll(out, 'config');
    super(core.create_emitter(codes));
    this.reels = Object.freeze(all);
    this.#config = copy;
    configure(this, options);
  }

  /**
   * What it does, as frozen data that `JSON.stringify` saves whole. When it is set, the living keep what
   * they were born with, and take the new curves and surroundings.
   */
  get config(): EmitterConfig {
    return this.#config;
  }
  set config(config: EmitterConfig) {
    const out: number[] = [];
    const copy = writeConfig(config, 'config', out);
    sendAll(out, 'config');
    tell(CHANNEL, this, 'config', []);
    this.#config = copy;
  }

  /** Changes part of its {@link config}, such as where a well is. */
  configure(changes: EmitterConfig): void {
    this.config = { ...this.#config, ...checkObject(changes, 'changes') };
  }

  /** Starts its flow afresh, with all of its `duration` and `stopAfter` to come. */
  start(): void {
    this.emitting = true;
  }

  /** Stops its flow. The living live on. */
  stop(): void {
    this.emitting = false;
  }

  /**
   * Bears particles now, whether or not it is emitting: at its source, or as if that were `at`. `edit` may
   * change each, such as to colour this burst alone.
   */
  burst(count: number, at?: Point | null, edit?: (particle: Particle) => void): void {
    const given = [...whole.write(count, 'count'), ...nullable(point).write(at ?? null, 'at')];
    const isWatched = edit === undefined ? this.#listeners?.birth : checkFunction(edit, 'edit');
    const earlier = isWatched ? ask(CHANNEL, this, 'newbornCount', whole) : undefined;
    tell(CHANNEL, this, 'burst', given);
    if (earlier !== undefined) this.#announce(core.particles_of(this._id, 'newborn', earlier), edit);
  }

  /** Runs it for some seconds at once. Listeners are told nothing of them. */
  fastForward(seconds: number): void {
    tell(CHANNEL, this, 'fastForward', number.write(seconds, 'seconds'));
  }

  /** Removes every particle, and reports none of them. */
  clear(): void {
    tell(CHANNEL, this, 'clear', []);
  }

  /**
   * Has particles born where another node is, plus the {@link source}. With `hidesWithTarget` the emitter is
   * not drawn while that node, or a container above it, is hidden. `null` ends it.
   */
  follow(target: SceneNode | null, options: { hidesWithTarget?: boolean } = {}): void {
    const { hidesWithTarget = false } = checkOptions(options, ['hidesWithTarget']);
    const slot = target === null ? [0] : [1, slotOf(target, 'target')];
    tell(CHANNEL, this, 'follow', [...slot, ...boolean.write(hidesWithTarget, 'hidesWithTarget')]);
  }

  /** Copies of the living particles, oldest first. */
  particles(): Readonly<Particle>[] {
    return readAll(core.particles_of(this._id, 'living', 0), readParticle);
  }

  /** Visits the living particles, and keeps what is changed. */
  editParticles(edit: (particle: Particle) => void): void {
    this.#edit('living', core.particles_of(this._id, 'living', 0), checkFunction(edit, 'edit'));
  }

  /** Listens to it. Returns a function that stops listening. */
  on<Name extends keyof EmitterEvents>(
    event: Name,
    listener: (detail: EmitterEvents[Name]) => void,
  ): () => void {
    void this.paused; // Throws if it was destroyed.
    let stopListening: (() => void) | undefined = listen(this, EVENTS, event, listener);
    this.#count(event, 1);
    return () => {
      if (stopListening && !this.destroyed) this.#count(event, -1);
      stopListening = void stopListening?.();
    };
  }

  #count(event: keyof EmitterEvents, change: number): void {
    if (!this.#listeners) heard.add(new WeakRef(this));
    const listeners = (this.#listeners ??= { birth: 0, death: 0, stop: 0, complete: 0 });
    listeners[event] += change;
    tell(CHANNEL, this, 'reports', [listeners.birth + listeners.death]);
  }

  /** Reads what happened when the clock last moved, and returns a function that tells the listeners. */
  #gather(events: Uint32Array): () => void {
    const born = this.#listeners?.birth ? core.particles_of(this._id, 'newborn', 0) : undefined;
    const dead = this.#listeners?.death ? readAll(core.particles_of(this._id, 'dead', 0), readDead) : [];
    const kinds = events.filter((_, at) => at % 2 === 1 && events[at - 1] === this._id);
    return () => {
      try {
        if (born) this.#announce(born);
      } catch (error) {
        reportError(error);
      }
      for (const particle of dead) if (!this.destroyed) emit(this, 'death', particle);
      for (const kind of kinds) if (!this.destroyed) emit(this, EVENTS[kind], undefined);
    };
  }

  #announce(born: Float64Array, edit?: (particle: Particle) => void): void {
    this.#edit('newborn', born, (particle) => {
      edit?.(particle);
      if (!this.destroyed) emit(this, 'birth', particle);
    });
  }

  #edit(cohort: 'living' | 'newborn', numbers: Float64Array, edit: (particle: Particle) => void): void {
    const changed = editEach(numbers, edit);
    if (changed.length > 0 && !this.destroyed) core.amend_particles(this._id, cohort, changed);
  }
}

function readAll<T>(numbers: Float64Array, read: (numbers: Float64Array, at: number) => T): T[] {
  return Array.from({ length: numbers.length / PARTICLE_NUMBERS }, (_, index) =>
    read(numbers, index * PARTICLE_NUMBERS),
  );
}
