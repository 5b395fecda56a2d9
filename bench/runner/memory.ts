/** Measures a page's memory. */

import type { Page } from 'playwright-core';

declare global {
  interface Performance {
    measureUserAgentSpecificMemory(): Promise<{ bytes: number }>;
  }
}

/** Without this flag, a measurement waits for the next garbage collection. */
export const EAGER_MEASUREMENT_FLAG = '--enable-blink-features=ForceEagerMeasureMemory';

export async function memoryBytes(page: Page): Promise<number> {
  const { bytes } = await page.evaluate(() => performance.measureUserAgentSpecificMemory());
  return bytes + (await wasmBytes(page));
}

/** The browser's measurement leaves out WebAssembly's memories, so the debugger finds them. */
async function wasmBytes(page: Page): Promise<number> {
  const debug = await page.context().newCDPSession(page);
  const prototype = await debug.send('Runtime.evaluate', { expression: 'WebAssembly.Memory.prototype' });
  const memories = await debug.send('Runtime.queryObjects', {
    prototypeObjectId: prototype.result.objectId!,
  });
  const total = await debug.send('Runtime.callFunctionOn', {
    objectId: memories.objects.objectId,
    functionDeclaration:
      'function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0); }',
  });
  return total.result.value as number;
}
