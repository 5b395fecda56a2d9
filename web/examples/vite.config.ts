import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';

export const EXAMPLES = readdirSync(import.meta.dirname, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['dist', 'node_modules'].includes(entry.name))
  .map(({ name }) => name);

export default defineConfig({
  base: './',
  build: {
    rolldownOptions: {
      input: ['.', ...EXAMPLES].map((name) => join(import.meta.dirname, name, 'index.html')),
    },
  },
});
