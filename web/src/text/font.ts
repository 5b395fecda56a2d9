import { checkBoolean, checkNumber, checkObject, checkOptions } from '../internal/check.ts';
import { fetchFile, loadError, nameOf, type FileSource } from '../internal/files.ts';
import { fontsChanged, pageFonts } from './core.ts';
import { checkString } from './style.ts';

export interface FontOptions {
  /** By default it is given a name of its own. Files that are given one name are one family. */
  family?: string;
  /** Which of its family's faces it is. */
  weight?: number;
  italic?: boolean;
  /** Fixes axes of a variable font, as in `{ wdth: 75 }`. A style's `weight` and `italic` set the usual ones. */
  variations?: Record<string, number>;
}

let count = 0;

/** Adds a TTF, OTF, WOFF or WOFF2 file to the page's fonts. Gives its family's name, for a style's `font`. */
export async function loadFont(source: FileSource, options: FontOptions = {}): Promise<string> {
  const known = ['family', 'weight', 'italic', 'variations'];
  const { family = `Quadrille font ${++count}`, weight, italic, variations } = checkOptions(options, known);
  const descriptors: FontFaceDescriptors & { variationSettings?: string } = { weight: '1 1000' };
  if (weight !== undefined) descriptors.weight = `${checkNumber(weight, 'weight')}`;
  if (checkBoolean(italic ?? false, 'italic')) descriptors.style = 'italic';
  if (variations !== undefined) {
    const axes = Object.entries(checkObject(variations, 'variations'));
    descriptors.variationSettings =
      axes.map(([axis, value]) => `"${axis}" ${checkNumber(value, axis)}`).join() || 'normal';
  }
  checkString(family, 'family');
  const bytes = await (await fetchFile(source)).arrayBuffer();
  const face = await new FontFace(family, bytes, descriptors).load().catch((cause: unknown) => {
    const error = loadError(
      'decode',
      nameOf(source),
      `it is damaged or is not a font (${(cause as Error).message})`,
    );
    throw Object.assign(error, { cause });
  });
  pageFonts().add(face);
  // Only a face that claims a range of weights varies, and only one that claims none is made bolder.
  if (weight === undefined && !variesInWeight(family)) face.weight = 'normal';
  if (options.family !== undefined) fontsChanged();
  return family;
}

function variesInWeight(family: string): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  const [thin, heavy] = [1, 1000].map((weight) => {
    context.font = `${weight} 1000px ${JSON.stringify(family)}`;
    const { width, actualBoundingBoxRight } = context.measureText(' 0l');
    return `${width} ${actualBoundingBoxRight}`;
  });
  return thin !== heavy;
}
