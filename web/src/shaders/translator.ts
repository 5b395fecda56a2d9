/** Turns source into plain data. The translator is fetched on first use. */

import type { SnippetData } from '../effects/shaded.ts';
import { QuadrilleError } from '../error.ts';
import { loadError } from '../internal/files.ts';

/** Something of a shader's that is set by name. */
export interface UniformInfo {
  /** As `tint`, `light.color` or `lights[1].color`. */
  readonly name: string;
  /** As `f32`, `vec3<f32>`, `array<i32, 4>` or `texture`. */
  readonly type: string;
  /** How many numbers it takes. A texture takes none. */
  readonly width: number;
}

/** @internal Rust's `UserShader`. */
export interface ShaderData {
  uniforms: UniformInfo[];
  parts: { snippet: SnippetData; members: { name: string; width: number }[] }[];
}

interface Fault {
  message: string;
  place: [line: number, column: number] | null;
}

/** A mistake in a shader's source. Its code is `invalid`. */
export class ShaderError extends QuadrilleError {
  /** From 1, unless the source is wrong as a whole. */
  readonly line: number | null;
  /** From 1, in characters. */
  readonly column: number | null;

  /** @internal */
  constructor(file: string, { message, place }: Fault) {
    super('invalid', `${[file, ...(place ?? [])].join(':')}: ${message}`);
    [this.line, this.column] = place ?? [null, null];
  }
}

const fetchTranslator = async () => {
  const translator = await import('../../wasm/translator/quadrille_web_translator.js');
  await translator.default();
  return translator;
};
let translatorReady: ReturnType<typeof fetchTranslator> | undefined;

/** The core keeps each for as long as the page lasts, so one source is given to it only once. */
const translations = new Map<string, ShaderData>();

/** @internal */
export async function translate(source: string, isGlsl: boolean, file: string): Promise<ShaderData> {
  translatorReady ??= fetchTranslator().catch((cause: unknown) => {
    translatorReady = undefined;
    throw loadError('fetch', 'the shader translator', cause);
  });
  const [translator, key] = [await translatorReady, `${isGlsl}${source}`];
  let outcome: ShaderData | Fault;
  try {
    outcome = translations.get(key) ?? JSON.parse(translator.translate(source, isGlsl));
  } catch {
    outcome = { message: 'the shader has something that cannot be translated', place: null };
  }
  if ('message' in outcome) throw new ShaderError(file, outcome);
  translations.set(key, outcome);
  return outcome;
}
