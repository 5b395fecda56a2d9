import { Sprite, Texture, type Renderer } from 'quadrille';
import * as filters from 'quadrille/filters';
import { ColorMatrix, Parallel } from 'quadrille/filters';
import { expect, test } from 'vitest';
import * as library from '../../src/generated/filters.ts';
import { expectError, open, picture, texture } from './harness.ts';

const bad = (value: unknown) => value as never;

function add(renderer: Renderer, art: string, ...own: filters.Filter[]): Sprite {
  return renderer.scene.add(new Sprite(texture(art), { origin: 0, filters: own }));
}

test('every class of the library draws, and takes back what it gives', async () => {
  const renderer = await open(48, 48, { background: '#404060' });
  const data = new Uint8ClampedArray(27 * 27 * 4).map((_, at) =>
    at % 4 === 3 ? 255 : 40 + ((at * at) % 211),
  );
  const art = Texture.fromPixels(new ImageData(data, 27));
  const sprite = renderer.scene.add(new Sprite(art, { origin: 0, x: 10, y: 10 }));
  const bare = (await renderer.readPixels()).data;
  // These do nothing by default.
  const options: Record<string, object> = {
    Adjustment: { gamma: 2 },
    Hsl: { hue: 1 },
    ColorLookup: { table: art },
    CombineColorMatrix: { texture: art },
    ColorReplace: { tolerance: 0.8 },
    Shockwave: { radius: 8, wavelength: 12 },
    ColorKey: { threshold: 0.8 },
    Displacement: { map: art },
    Wipe: { progress: 0.5 },
    Shine: { progress: 0.5 },
    ImageLight: { environment: art },
  };
  expect(Object.keys(library).length).toBeGreaterThanOrEqual(32);
  for (const [name, Type] of Object.entries(library)) {
    const filter = new Type(bad(options[name]));
    sprite.filters = [filter];
    const { data: shown } = await renderer.readPixels();
    expect(shown.filter((value, at) => Math.abs(value - bare[at]) > 8).length, name).toBeGreaterThan(20);

    const copy = new Type();
    for (const [key, { set }] of Object.entries(Object.getOwnPropertyDescriptors(Type.prototype))) {
      if (set) Reflect.set(copy, key, Reflect.get(filter, key));
    }
    sprite.filters = [copy];
    expect((await renderer.readPixels()).data, name).toEqual(shown);
  }
});

test('fields have their defaults, and each type of field reads back', async () => {
  await open();
  expect(new filters.Outline()).toMatchObject({ thickness: 1, color: 0, knockout: false, enabled: true });
  expect(new filters.Glitch()).toMatchObject({ slices: 8, fill: 'extend' });
  const map = texture('RG');
  const given = [
    [filters.Outline, { color: '#10203040', thickness: 2.5, knockout: true }],
    [filters.Threshold, { edge1: 0.25, edge2: [0, 0.5, 1, 0], invert: [true, false, false, true] }],
    [filters.Threshold, { invert: true }],
    [filters.Displacement, { amount: { x: 1, y: 2 }, mapSize: 3, edges: 'clamp' }],
    [filters.MaskShape, { shape: 'rectangle', fit: 'cover' }],
    [
      filters.Convolution,
      {
        kernel: [
          [1, 2, 3],
          [4, 5, 6],
          [7, 8, 9],
        ],
      },
    ],
  ] as const;
  for (const [Type, fields] of given) expect(new Type(bad(fields))).toMatchObject(fields);
  const light = new filters.ImageLight({ normalMap: map });
  expect([light.environment, light.normalMap]).toEqual([null, map]);
  const half = new ColorMatrix({ amount: 0.5 }).negative();
  expect(new filters.CombineColorMatrix({ ownMatrix: half }).ownMatrix).toEqual([
    [0, 0, 0, 0, 0.5],
    [0, 0, 0, 0, 0.5],
    [0, 0, 0, 0, 0.5],
    [0, 0, 0, 1, 0],
  ]);
});

test('an edit reaches every list that has the filter', async () => {
  const renderer = await open(4, 2);
  const replace = new filters.ColorReplace({ original: 'red', replacement: 'blue' });
  add(renderer, 'RG', replace);
  add(renderer, 'GR', new Parallel({ top: [replace] })).y = 1;
  expect(await picture(renderer)).toBe('BG../GB..');
  replace.replacement = 'yellow';
  expect(await picture(renderer)).toBe('YG../GY..');
  replace.enabled = false;
  expect(await picture(renderer)).toBe('RG../GR..');
});

test('an outline pads itself, and a wipe swaps in its texture', async () => {
  const renderer = await open(5, 1);
  const sprite = add(renderer, 'R', new filters.Outline({ color: 'white' }));
  sprite.x = 2;
  expect(await picture(renderer)).toBe('.WRW.');
  const wipe = new filters.Wipe({ progress: 5 / 12, softness: 0, texture: texture('GGBBB') });
  renderer.scene.camera.filters.push(wipe);
  expect(await picture(renderer)).toBe('GGRW.');
  wipe.texture = null;
  expect(await picture(renderer)).toBe('..RW.');
});

test('a filter that uses the clock follows it, and outlasts a lost context', async () => {
  const renderer = await open(4, 1);
  add(renderer, 'RRRR', new filters.Shine({ angle: 0, width: 0.25, color: 'lime', duration: 5 }));
  renderer.scene.advance(1);
  expect(await picture(renderer)).toBe('YRRR');
  renderer.loseContext();
  await renderer.recover();
  renderer.scene.advance(2);
  expect(await picture(renderer)).toBe('RRYR');
});

test('what is wrong is refused by name, and changes nothing', async () => {
  const renderer = await open();
  const glitch = new filters.Glitch({ slices: 3 });
  await expectError(() => (glitch.slices = 1.5), 'invalid', 'slices');
  await expectError(() => (glitch.fill = bad('loop')), 'invalid', 'fill', 'wrap');
  await expectError(() => new filters.Twist(bad({ offset: 3 })), 'invalid', 'offset');
  await expectError(() => new filters.Quantize({ steps: bad([1, 2]) }), 'invalid', 'steps');
  expect(glitch).toMatchObject({ slices: 3, fill: 'extend' });
  add(renderer, 'RG', new filters.ColorLookup({ table: texture('RGB') }));
  expect(() => renderer.render()).toThrow(/color_lookup/);
});
