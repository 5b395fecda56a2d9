/** Counts what a frame asks of WebGL, by wrapping the methods of the context. */

import type { Counts } from '../engines/engine.ts';

/** The wrappers stay and slow the context down, so nothing may be timed afterwards. */
export function countGl(gl: WebGLRenderingContext, drawFrame: () => void): Counts {
  const counts = { draws: 0, passes: 0, reentries: 0, upload_bytes: 0 };
  const targets: unknown[] = [];
  const enterTarget = () => {
    const target: unknown = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    if (targets.at(-1) === target) return;
    if (targets.includes(target)) counts.reentries++;
    counts.passes = targets.push(target);
  };

  watch(gl, /^clear(Buffer.*)?$/, enterTarget);
  watch(gl, /^draw(Arrays|Elements|RangeElements)/, () => {
    enterTarget();
    counts.draws++;
  });
  watch(gl, /^bufferData$/, ([, data, , offset, length]) => {
    counts.upload_bytes += bufferBytes(data, offset, length);
  });
  watch(gl, /^bufferSubData$/, ([, , data, offset, length]) => {
    counts.upload_bytes += bufferBytes(data, offset, length);
  });
  watch(gl, /^(tex|compressedTex)(Sub)?Image[23]D$/, (args) => {
    counts.upload_bytes += args.reduce<number>((sum, arg) => sum + pixelBytes(arg), 0);
  });
  drawFrame();
  return counts;
}

function watch(context: object, names: RegExp, listener: (args: unknown[]) => void): void {
  const methods = context as Record<string, (...args: unknown[]) => unknown>;
  for (const name in methods) {
    if (!names.test(name)) continue;
    const original = methods[name];
    methods[name] = (...args) => {
      listener(args);
      return original.apply(context, args);
    };
  }
}

/** WebGL2 takes an offset and a length in elements, where a length of 0 means all the rest. */
function bufferBytes(data: unknown, offset: unknown = 0, length: unknown = 0): number {
  if (!data || typeof data === 'number') return 0;
  const { byteLength, BYTES_PER_ELEMENT = 1 } = data as { byteLength: number; BYTES_PER_ELEMENT?: number };
  return Number(length) * BYTES_PER_ELEMENT || byteLength - Number(offset) * BYTES_PER_ELEMENT;
}

function pixelBytes(argument: unknown): number {
  if (ArrayBuffer.isView(argument)) return argument.byteLength;
  const { width = 0, height = 0 } = (argument ?? {}) as Partial<ImageBitmap>;
  return 4 * width * height;
}
