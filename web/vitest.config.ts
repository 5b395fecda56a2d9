import { fileURLToPath } from 'node:url';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { launchOptions, type Backend } from '../tools/browser.ts';

const source = (path: string) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

function inChromium(backend: Backend): TestProjectInlineConfiguration {
  const { args = [], ...launch } = launchOptions(backend);
  const provider = playwright({ launchOptions: { ...launch, args: [...args, '--js-flags=--expose-gc'] } });
  return {
    extends: true,
    test: {
      name: backend,
      include: ['tests/browser/*.test.ts'],
      provide: { backend },
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider,
        instances: [{ browser: 'chromium' }],
      },
    },
  };
}

export default defineConfig({
  // Tests read the installed fonts.
  server: { fs: { allow: ['..', '/usr/share/fonts'] } },
  resolve: {
    alias: {
      'quadrille/effects': source('effects/index.ts'),
      'quadrille/filters': source('filters/index.ts'),
      'quadrille/extern': source('extern/index.ts'),
      'quadrille/procedural': source('procedural/index.ts'),
      'quadrille/painting': source('painting/index.ts'),
      'quadrille/panorama': source('panorama/index.ts'),
      'quadrille/particles': source('particles/index.ts'),
      'quadrille/inspector': source('inspector/index.ts'),
      'quadrille/lighting': source('lighting/index.ts'),
      'quadrille/meshes': source('meshes/index.ts'),
      'quadrille/shaders': source('shaders/index.ts'),
      'quadrille/shapes': source('shapes/index.ts'),
      'quadrille/text': source('text/index.ts'),
      'quadrille/tiles': source('tiles/index.ts'),
      quadrille: source('index.ts'),
    },
  },
  test: {
    // Software GPUs on a busy machine are slow, and each takes every core by itself.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    fileParallelism: false,
    // A broken core makes every test wait out its time limit.
    bail: 5,
    projects: [
      inChromium('webgl2'),
      inChromium('webgpu'),
      { extends: true, test: { name: 'pages', include: ['tests/pages/*.test.ts'] } },
    ],
  },
});
