/** Finds and launches Chromium, and serves it pages. Shared by the browser tests and the benchmark. */

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type LaunchOptions } from 'playwright-core';
import sirv from 'sirv';

export type Backend = 'webgl2' | 'webgpu';

const DRIVER_FLAGS: Record<Backend, string[]> = {
  // The system's own driver, which on Linux with no GPU is Mesa's llvmpipe.
  webgl2: [
    '--use-gl=angle',
    `--use-angle=${process.platform === 'linux' ? 'gl-egl' : 'default'}`,
    '--ignore-gpu-blocklist',
  ],
  // With fewer flags an adapter is offered, but the canvas stays blank.
  webgpu: [
    '--use-angle=swiftshader',
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-webgpu-adapter=swiftshader',
  ],
};

/** The program named by `CHROMIUM`, or else the first Chromium or Chrome on `PATH`. */
export function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const program = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!program) throw new Error('Chromium was not found: install it, or set CHROMIUM to its path.');
  return program;
}

/** Playwright's options for a headless Chromium in which `backend` works even with no GPU. */
export function launchOptions(backend: Backend): LaunchOptions {
  return { executablePath: findChromium(), args: [...DRIVER_FLAGS[backend], '--disable-quic'] };
}

export function launchBrowser(backend: Backend): Promise<Browser> {
  return chromium.launch(launchOptions(backend));
}

/** Cross-origin isolation gives a page the fine timer and the memory measurement. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export interface Site {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a folder, cross-origin isolated, on a free loopback port. */
export async function serveFolder(folder: string): Promise<Site> {
  const sendFile = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Headers(ISOLATION_HEADERS));
    sendFile(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
