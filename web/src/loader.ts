import { Animation } from './animation.ts';
import type { Atlas, AtlasOptions } from './atlas.ts';
import { QuadrilleError } from './error.ts';
import { checkArray, checkObject, checkOptions } from './internal/check.ts';
import { decodeImage, fetchFile, loadError, nameOf, type FileSource } from './internal/files.ts';
import { suppliers } from './internal/supplies.ts';
import type { Renderer } from './renderer.ts';
import { Texture, textureId, type GridOptions, type TextureOptions } from './texture.ts';

/** Fetches and decodes files. Each failure names the file and the cause. */
export class Loader {
  readonly #renderer: Renderer;

  /** @internal */
  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** An image in any format that the browser decodes, PNG, JPEG and WebP among them. */
  async texture(source: FileSource, options: TextureOptions = {}): Promise<Texture> {
    const limit = this.#renderer.limits.textureSize;
    const image = await decodeImage(await fetchFile(source), nameOf(source), limit);
    try {
      return Texture._hold(image, options);
    } catch (cause) {
      throw cause instanceof QuadrilleError ? loadError(cause.code, nameOf(source), cause) : cause;
    }
  }

  /** An image cut into equal frames, row by row. */
  async grid(source: FileSource, options: GridOptions & TextureOptions): Promise<Texture[]> {
    const { sampling, resolution, ...grid } = checkObject(options, 'options');
    const sheet = await this.texture(source, { sampling, resolution });
    try {
      return sheet.grid(grid);
    } finally {
      sheet.destroy();
    }
  }

  /** A TexturePacker, Starling, libGDX, Spine or Aseprite atlas with its images and related files; an Aseprite file; or a GIF. */
  async atlas(source: FileSource, options: AtlasOptions = {}): Promise<Atlas> {
    const { pages = [] } = checkOptions(options, ['sampling', 'pages']);
    Array.from(checkArray(pages, 'pages'), textureId);
    const { loadAtlas } = await import('./internal/atlas-files.ts').catch((cause: unknown) => {
      throw loadError('fetch', 'the atlas parser', cause);
    });
    return loadAtlas(source, options, this, Texture, Animation, suppliers);
  }
}
