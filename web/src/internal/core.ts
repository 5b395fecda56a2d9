/** The page's one WebAssembly core: choosing it, fetching it, and answering its calls. */

import type * as Bindings from '../../wasm/webgl2/quadrille_web.js';
import { QuadrilleError, type ErrorCode } from '../error.ts';
import type { Backend } from '../types.ts';
import { viewColumns } from './columns.ts';
import { imageToUpload, releaseImage } from './images.ts';

export type Core = typeof Bindings;
export type Device = Core['Renderer']['prototype'];

export let core = new Proxy({} as Core, {
  get() {
    throw new QuadrilleError('not-ready', 'await Renderer.create() before making scenes, nodes or textures');
  },
});
export let memory: WebAssembly.Memory;

/** Both paths are written out, for bundlers to find. `larger-core.ts` replaces the first. */
export const MODULES: Record<Backend, () => [Promise<unknown>, URL]> = {
  webgl2: () => [
    import('../../wasm/sprites/quadrille_web.js'),
    new URL('../../wasm/sprites/quadrille_web_bg.wasm', import.meta.url),
  ],
  webgpu: () => [
    import('../../wasm/webgpu/quadrille_web.js'),
    new URL('../../wasm/webgpu/quadrille_web_bg.wasm', import.meta.url),
  ],
};
export const BACKENDS = Object.keys(MODULES) as Backend[];

let loading: Promise<Backend> | undefined;

/** Loads the first of `wanted` that the browser offers, unless the page has a core already. */
export async function loadCore(wanted: readonly Backend[] | undefined): Promise<Backend> {
  // A failure leaves the page free to try again.
  const load = () => choose(wanted ?? ['webgl2']).then(instantiate);
  const backend = await (loading = loading?.catch(load) ?? load());
  if (wanted && !wanted.includes(backend)) {
    throw new QuadrilleError(
      'backend-mismatch',
      `this page draws with ${backend}, and cannot also use ${wanted}`,
    );
  }
  return backend;
}

const sleepers: (() => void)[] = [];

/** Sees one of the core's futures through to its end. */
export async function settle<T>(task: Core['Task']['prototype']): Promise<T> {
  try {
    for (;;) {
      const woken = new Promise<void>((wake) => sleepers.push(wake));
      const outcome = task.poll();
      if (outcome !== undefined) return outcome;
      await woken;
    }
  } finally {
    task.free();
  }
}

async function choose(wanted: readonly Backend[]): Promise<Backend> {
  for (const backend of wanted) {
    // Trying WebGL2 costs a context, which is wasted if there is nothing else to choose.
    const isOffered = backend === 'webgpu' ? await hasWebGpu() : backend === wanted.at(-1) || hasWebGl2();
    if (isOffered) return backend;
  }
  throw new QuadrilleError('no-adapter', `this browser has no adapter for ${wanted.join(' or ')}`);
}

async function hasWebGpu(): Promise<boolean> {
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  return Boolean(await gpu?.requestAdapter().catch(() => null));
}

function hasWebGl2(): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('webgl2');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

async function instantiate(backend: Backend): Promise<Backend> {
  const [glue, url] = MODULES[backend]();
  try {
    const [bindings, response] = await Promise.all([glue as Promise<Core>, fetch(url)]);
    ({ memory } = await bindings.default({ module_or_path: response }));
    core = bindings;
  } catch (cause) {
    throw new QuadrilleError('fetch', `cannot load ${url}: ${cause}`, { cause });
  }

  let memoryGrew = () => {};
  core.connect({
    error: (code: ErrorCode, message: string) => new QuadrilleError(code, message),
    wake: () => sleepers.splice(0).forEach((wake) => wake()),
    image: imageToUpload,
    releaseImage,
    columnsMoved(capacity: number, lent: Uint32Array) {
      const addresses = lent.slice();
      memoryGrew = () => viewColumns(memory.buffer, capacity, addresses);
      memoryGrew();
    },
    memoryGrew: () => memoryGrew(),
  });
  return backend;
}
