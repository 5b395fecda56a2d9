/** One engine with one scene, alone in its page. The runner calls the public methods. */

import type { Counts, Engine } from '../engines/engine.ts';
import type { Contender } from '../engines/index.ts';
import { paintSheets } from '../scenes/art.ts';
import { HEIGHT, WIDTH, type Scene } from '../scenes/catalog.ts';
import { buildEffects, effectSheets } from '../scenes/effects.ts';
import { buildLighting, litSheets } from '../scenes/lighting.ts';
import { buildMeshes } from '../scenes/meshes.ts';
import { buildVectors } from '../scenes/vectors.ts';
import { seedParticles } from '../scenes/particles.ts';
import { buildProcedural } from '../scenes/procedural.ts';
import { buildSprites } from '../scenes/sprites.ts';
import { moveSwarm, seedSwarm } from '../scenes/swarm.ts';
import { buildText, seedText } from '../scenes/text.ts';
import { moveTiles, seedTiles } from '../scenes/tiles.ts';
import { countGl } from './count-gl.ts';

/** The native benchmark takes its picture of the same frame, so that the two can be compared. */
const PICTURE_FRAME = 5;

/** A run of frames lasts at least this long and has at least this many. */
const RUN_MS = 1000;
const RUN_FRAMES = 10;
/** Where a frame takes seconds, the run ends after this long instead. */
const LONGEST_RUN_MS = 8000;

export interface Sample {
  cpuMs: number;
  frameMs: number;
}

export interface Opening {
  /** From an engine that has started until the scene's first frame is finished. */
  buildMs: number;
  /** From navigation until the same moment. */
  firstFrameMs: number;
}

export class Session {
  private readonly pixel = new Uint8Array(4);

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGLRenderingContext | null,
    private readonly engine: Engine,
    private readonly update: () => void,
  ) {}

  static async open(contender: Contender, scene: Scene): Promise<{ session: Session; opening: Opening }> {
    // The canvas stays out of the document, so that compositing takes no time from the engine.
    const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
    const engine = await (await contender.load()).start(canvas, contender.backend, scene);
    const gl =
      contender.backend === 'webgpu' ? null : (canvas.getContext('webgl2') ?? canvas.getContext('webgl'));
    const build = seed(scene);

    const start = performance.now();
    const update = await build(engine);
    const session = new Session(canvas, gl, engine, update);
    await session.timeFrame();
    const firstFrameMs = performance.now();
    return { session, opening: { buildMs: firstFrameMs - start, firstFrameMs } };
  }

  /** A PNG, in Base64. It must be asked for straight after opening. */
  picture(): string {
    for (let frame = 1; frame < PICTURE_FRAME; frame++) this.drawFrame();
    return this.canvas.toDataURL().split(',')[1];
  }

  async timeRun(): Promise<Sample[]> {
    const start = performance.now();
    const samples = [];
    while (performance.now() - start < (samples.length < RUN_FRAMES ? LONGEST_RUN_MS : RUN_MS)) {
      await nextTask();
      samples.push(await this.timeFrame());
    }
    return samples;
  }

  /** Draws one more frame, after which nothing may be timed. */
  count(): Counts | undefined {
    return this.gl ? countGl(this.gl, () => this.drawFrame()) : this.engine.counts?.();
  }

  private drawFrame(): void {
    this.update();
    this.engine.render();
  }

  private async timeFrame(): Promise<Sample> {
    const { gl } = this;
    const start = performance.now();
    this.drawFrame();
    const cpuMs = performance.now() - start;
    if (gl) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.pixel);
    else await webGpuIdle(this.canvas);
    return { cpuMs, frameMs: performance.now() - start };
  }
}

/** Makes the scene's data, which is not timed. What it returns builds the scene, and gives what moves it on. */
function seed(scene: Scene): (engine: Engine) => Promise<() => void> {
  if (scene.lighting) {
    const [tiles, all] = [scene.map && seedTiles(scene.map), litSheets(scene, paintSheets(scene))];
    return async (engine) => {
      const scroll = tiles && moveTiles(tiles, engine.tileStage!(tiles));
      const move = buildLighting(scene, all, engine.lightStage!(scene, all, tiles?.sheet));
      return () => {
        move();
        scroll?.();
      };
    };
  }
  if (scene.map) {
    const tiles = seedTiles(scene.map);
    return async (engine) => moveTiles(tiles, engine.tileStage!(tiles));
  }
  if (scene.text) {
    const text = seedText(scene);
    return async (engine) => buildText(text, await engine.textStage!(text));
  }
  if (scene.generated) return async (engine) => buildProcedural(scene.generated!, engine.addGenerator!);
  const sheets = paintSheets(scene);
  if (scene.swarm) {
    const swarm = seedSwarm(scene);
    return async (engine) => moveSwarm(swarm, engine.swarmStage!(swarm, sheets[0]));
  }
  if (scene.particles) {
    const particles = seedParticles(scene);
    return async (engine) => {
      engine.particleStage!(particles, sheets[0]);
      return () => {};
    };
  }
  if (scene.effect) {
    const all = effectSheets(scene, sheets);
    return async (engine) => buildEffects(scene, all, engine.effectStage!(scene, all));
  }
  if (scene.vectors) return async (engine) => buildVectors(scene, sheets, engine.vectorStage!(scene));
  if (scene.mesh) return async (engine) => buildMeshes(scene, sheets, engine.meshStage!(scene, sheets));
  return async (engine) => buildSprites(scene, sheets, await engine.spriteStage(scene, sheets));
}

/** Waits as a read-back would, which needs a usage that the engine may not have given its canvas. */
async function webGpuIdle(canvas: HTMLCanvasElement): Promise<void> {
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  await context.getConfiguration()!.device.queue.onSubmittedWorkDone();
}

/** Lets the browser do its work between frames, without waiting for a timer or the display. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', resolve);
    port1.start();
    port2.postMessage(null);
  }).finally(() => port1.close());
}
