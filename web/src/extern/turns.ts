/** Gives each extern of a frame its turn with the device. The core is not being called meanwhile. */

import type { Device } from '../internal/core.ts';
import { deviceWatchers } from '../internal/listeners.ts';
import { WeakTable } from '../internal/weak-table.ts';
import type { Renderer } from '../renderer.ts';
import type { Scene } from '../scene.ts';
import { webGpuFrame, type ExternCode, type ExternFrame } from './frame.ts';

interface Drawer {
  readonly draw: ExternCode;
  readonly destroyed: boolean;
}

type Turn = [callback: number, width: number, height: number, isNewDevice: boolean, ...objects: unknown[]];

/** They are held weakly, as an extern in no container is garbage. */
export const drawers = new WeakTable<Drawer>(() => deviceWatchers.push(takeTurns));

/** Code that throws is reported, as a listener is, and the frame goes on. */
function takeTurns(renderer: Renderer, device: Device, scene?: Scene): void {
  const count = device.begin(scene?._id);
  for (let index = 0; index < count; index++) {
    const turn = device.extern_turn(index) as Turn | undefined;
    const drawer = turn && drawers.get(turn[0]);
    try {
      if (drawer && !drawer.destroyed) drawer.draw(frameOf(renderer, turn));
    } catch (error) {
      reportError(error);
    }
    if (renderer.destroyed) return;
  }
  if (scene?.destroyed) device.abandon();
}

function frameOf({ backend }: Renderer, [, width, height, isNewDevice, ...objects]: Turn): ExternFrame {
  const base = { width, height, isNewDevice };
  if (backend === 'webgpu') return webGpuFrame(base, ...(objects as [GPUDevice, GPUTexture, GPUTexture]));
  const [gl, framebuffer] = objects as [WebGL2RenderingContext, WebGLFramebuffer];
  return { ...base, backend, gl, framebuffer };
}
