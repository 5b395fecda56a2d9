/** What an extern's code is given. */

/**
 * The target's colour starts clear, its depth at 1 and its stencil at 0. Colour is 8-bit RGBA, sRGB-encoded and
 * premultiplied. Up in clip space is up on screen.
 */
export interface ExternFrameBase {
  /** The target's pixels across. */
  readonly width: number;
  /** The target's pixels down. */
  readonly height: number;
  /**
   * Whether whatever the code made before is of no use here: it has not run yet, or last ran on a context or
   * device that is lost or is another renderer's.
   */
  readonly isNewDevice: boolean;
}

/** The context is in its default state, with the target bound and the viewport over it. It may be left in any. */
export interface WebGl2Frame extends ExternFrameBase {
  readonly backend: 'webgl2';
  /** The renderer's own. */
  readonly gl: WebGL2RenderingContext;
  /** The target, which is deleted when the code returns. */
  readonly framebuffer: WebGLFramebuffer;
}

/** The code submits its commands to the device's queue before it returns. */
export interface WebGpuFrame extends ExternFrameBase {
  readonly backend: 'webgpu';
  /** The renderer's own. */
  readonly device: GPUDevice;
  /** A render attachment of the format `rgba8unorm`. Its `sampleCount` is 4 if the extern is antialiased. */
  readonly color: GPUTexture;
  /** The same, of the format `depth24plus-stencil8`. */
  readonly depthStencil: GPUTexture;
  /** Begins a pass that draws over what both attachments hold. */
  beginPass(encoder: GPUCommandEncoder): GPURenderPassEncoder;
}

/** Its `backend` tells which. */
export type ExternFrame = WebGl2Frame | WebGpuFrame;

/** Fills an extern's target. */
export type ExternCode = (frame: ExternFrame) => void;

/** @internal */
export function webGpuFrame(
  base: ExternFrameBase,
  device: GPUDevice,
  color: GPUTexture,
  depthStencil: GPUTexture,
): WebGpuFrame {
  const beginPass = (encoder: GPUCommandEncoder) =>
    encoder.beginRenderPass({
      colorAttachments: [{ view: color.createView(), loadOp: 'load', storeOp: 'store' }],
      depthStencilAttachment: {
        view: depthStencil.createView(),
        depthLoadOp: 'load',
        depthStoreOp: 'store',
        stencilLoadOp: 'load',
        stencilStoreOp: 'store',
      },
    });
  return { ...base, backend: 'webgpu', device, color, depthStencil, beginPass };
}
