/** Has three.js draw an extern, with the context that Quadrille draws with. */

import type { ExternCode } from 'quadrille/extern';
import { SRGBColorSpace, WebGLRenderTarget, WebGLRenderer, type Camera, type Scene } from 'three';

/** three.js has this for WebXR, which also hands it a framebuffer. Its published types leave it out. */
interface TakesFramebuffers extends WebGLRenderer {
  setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void;
}

export function drawnByThree(scene: Scene, camera: Camera): ExternCode {
  // Marked as WebXR's, a target gets the tone mapping and the sRGB encoding that a canvas would.
  const target = Object.assign(new WebGLRenderTarget(1, 1, { colorSpace: SRGBColorSpace }), {
    isXRRenderTarget: true,
  });
  let three: TakesFramebuffers;
  return (frame) => {
    if (frame.backend !== 'webgl2') throw new Error("three.js's WebGLRenderer needs WebGL2");
    if (frame.isNewDevice) {
      three = new WebGLRenderer({ context: frame.gl }) as TakesFramebuffers;
      three.autoClear = false;
    }
    // It remembers the state that it last set.
    three.resetState();
    target.viewport.set(0, 0, frame.width, frame.height);
    three.setRenderTargetFramebuffer(target, frame.framebuffer);
    three.setRenderTarget(target);
    three.render(scene, camera);
  };
}
