import { Container, Sprite } from 'quadrille';
import { Tile, TileLayer, Tilemap, Tileset, loadCsv, setParallax } from 'quadrille/tiles';
import { expect, test } from 'vitest';
import { expectError, file, open, picture, serve, texture } from './harness.ts';

const grid = { width: 1, height: 1 };
const colors = (options = {}) =>
  new Tileset(texture('RGBY').grid({ frameWidth: 1, frameHeight: 1 }), options);

test('each edit reaches the picture', async () => {
  const renderer = await open();
  const layer = renderer.scene.add(
    new TileLayer(colors(), { grid, rows: [[1, 2, 0], Uint32Array.of(0, 3, 4)] }),
  );
  const steps: [() => void, string][] = [
    [() => {}, 'RG../.BY.'],
    [() => layer.put(2, 0, 3), 'RGB./.BY.'],
    [() => layer.swap(3, 1), 'BGR./.RY.'],
    [() => layer.replace(2, 4), 'BYR./.RY.'],
    [() => layer.setColor(1, 0, 'lime'), 'BGR./.RY.'],
    [() => layer.copy({ x: 0, y: 0, width: 2, height: 1 }, { x: 0, y: 1 }), 'BGR./BGY.'],
    [() => (layer.wrapX = true), 'BGRB/BGYB'],
    [() => layer.resize(2, 1), 'BGBG/....'],
    [() => layer.fill(1, { x: -3, y: 0, width: 4, height: 9 }), 'RGRG/....'],
    [() => layer.putBlock([0, 2]), '.G.G/....'],
    [() => layer.randomize([[3, 0], 1], { x: 0, y: 0, width: 1, height: 1 }), 'RGRG/....'],
  ];
  for (const [edit, expected] of steps) {
    edit();
    expect(await picture(renderer), String(edit)).toBe(expected);
  }
  expect([layer.get(-1, 0), layer.getColor(1, 0), layer.size]).toEqual([
    2,
    0x00ff00,
    { width: 2, height: 1 },
  ]);
});

test('tilesets give ids, flips, animation and properties', async () => {
  const renderer = await open(6, 2);
  const first = new Tileset([texture('RG/BW')], { properties: { 0: { solid: true } } });
  const second = new Tileset(
    new Map([
      [3, texture('Y')],
      [5, texture('W')],
    ]),
    {
      firstId: 10,
      fit: 'stretch',
      animations: {
        3: [
          [3, 1],
          [5, 1],
        ],
      },
    },
  );
  const layer = renderer.scene.add(new TileLayer([first, second], { grid: { width: 2, height: 2 } }));
  layer.putBlock([1 | Tile.FLIP_X, Tile.turned(1, 1), 13], { x: 0, y: 0, width: 3, height: 1 });
  expect(await picture(renderer)).toBe('GRBRYY/WBWGYY');
  renderer.scene.time = 1.5;
  expect(await picture(renderer)).toBe('GRBRWW/WBWGWW');
  expect([layer.get(0, 0), Tile.id(layer.get(1, 0))]).toEqual([Tile.flipped(1, true), 1]);
  expect([0, 2, 3].map((x) => layer.properties(x, 0))).toEqual([{ solid: true }, undefined, undefined]);
  expect([layer.size, layer.area]).toEqual([null, { x: 0, y: 0, width: 3, height: 1 }]);
});

test('conversions and rays use the grid and the node', async () => {
  await open();
  const layer = new TileLayer(colors(), {
    grid: { width: 20, height: 10, shape: 'isometric' },
    x: 100,
    size: { width: 9, height: 9 },
  });
  layer.put(2, 0, 4);
  expect([layer.cellAt({ x: 88, y: 3 }), layer.cellCenter(2, 0)]).toEqual([
    { x: -1, y: 0 },
    { x: 120, y: 15 },
  ]);
  expect(layer.cellCorners(0, 0).map(({ x, y }) => [x, y])).toEqual([
    [100, 0],
    [110, 5],
    [100, 10],
    [90, 5],
  ]);
  const [hit, ...others] = layer.tilesAlong({ x: 115, y: -100 }, { x: 115, y: 100 });
  expect([hit.cell, hit.tile, hit.point.y, others]).toEqual([{ x: 2, y: 0 }, 4, expect.closeTo(12.5), []]);

  const hexagons = new TileLayer(colors(), {
    grid: { width: 8, height: 6, shape: 'hexagonal', staggerAxis: 'x', staggerIndex: 'even', hexSide: 4 },
  });
  expect([hexagons.cellCenter(0, 0), hexagons.cellCenter(1, 0)]).toEqual([
    { x: 4, y: 6 },
    { x: 10, y: 3 },
  ]);

  const shuffled = [5, 5, 6].map((seed) => {
    layer.putBlock(Array.from({ length: 81 }, (_, at) => at % 5));
    layer.shuffle(layer.area, seed);
    return layer.getBlock().join();
  });
  expect(shuffled.map((tiles) => tiles === shuffled[0])).toEqual([true, true, false]);
});

test('sprites sort among rows, and parallax is about the middle of the view', async () => {
  const renderer = await open(2, 4);
  const world = renderer.scene.add(new Container({ sortByY: true }));
  world.add(new TileLayer(new Tileset([texture('R/R/R')]), { grid, rows: [[0], [0], [1]], sortRows: true }));
  const walker = world.add(new Sprite(texture('GG'), { origin: { x: 0, y: 1 }, y: 2 }));
  expect(await picture(renderer)).toBe('R./RG/R./..');
  walker.y = 3;
  expect(await picture(renderer)).toBe('R./R./GG/..');
  setParallax(world, { x: 1, y: 0.5 });
  expect(await picture(renderer)).toBe('../R./R./GG');
});

test('mistakes are refused by name', async () => {
  await open();
  const layer = new TileLayer(colors(), { grid, size: { width: 2, height: 2 } });
  await expectError(() => layer.put(0, 0, 9), 'out-of-range', 'no tile 9');
  await expectError(() => layer.put(2, 0, 1), 'out-of-range', '(2, 0)');
  await expectError(() => layer.put(0.5, 0, 1), 'invalid', 'x must be a whole number');
  await expectError(() => layer.put(0, 0, -1), 'invalid', 'tile', '-1');
  await expectError(() => layer.resize(1e5, 1e5), 'limit', '100000x100000');
  await expectError(() => new TileLayer(colors(), { grid, rows: [[1, 2], [1]] }), 'invalid', 'as many tiles');
  await expectError(() => new TileLayer(colors(), { grid: { width: 0, height: 1 } }), 'invalid', 'width');
  await expectError(
    () => new TileLayer(colors({ animations: { 0: [[7, 1]] } }), { grid }),
    'out-of-range',
    'no tile 7',
  );
  layer.destroy();
  await expectError(() => layer.get(0, 0), 'destroyed');
});

const MAP = `<map orientation="orthogonal" width="3" height="2" tilewidth="1" tileheight="1" backgroundcolor="#0000ff">
  <tileset firstgid="1" source="sets\\a #1.tsx"/>
  <layer name="Ground" width="3" height="2"><data encoding="csv">1,2,3,0,0,1</data></layer>
  <objectgroup name="Things"><object id="4" name="__proto__" gid="2" x="0" y="2" width="2" height="1"/></objectgroup>
</map>`;
const TILESET = `<tileset name="A" tilewidth="1" tileheight="1"><image source="../art.png" trans="ffffff"/>
  <tile id="1" type="Grass"><properties><property name="speed" type="float" value="0.5"/></properties></tile>
</tileset>`;

test('a map brings its tilesets, colour keys, objects and properties', async () => {
  const renderer = await open();
  serve({ 'town.tmx': MAP, 'sets/a #1.tsx': TILESET, 'maps/art.png': await file('RGW') });
  const map = renderer.scene.add(await Tilemap.load(renderer, 'maps/town.tmx?v=2'));
  expect(await picture(renderer)).toBe('RGB./GGR.');
  expect(map.objects).toMatchObject([
    { id: '4', name: '__proto__', class: 'Grass', position: [0, 2], properties: { speed: 0.5 } },
  ]);
  expect([map.tiles('Ground').properties(1, 0), map.sprite(4)?.scaleX]).toEqual([{ speed: 0.5 }, 2]);
  await expectError(() => map.tiles('Grund'), 'not-found', 'Ground');
  await expectError(() => map.tiles('Things'), 'invalid', 'Things');

  map.sortAmong('Ground').add(new Sprite(texture('YYYY'), { origin: 0 }));
  expect(await picture(renderer)).toBe('RGYY/GGR.');
});

test('a broken map names the file, the layer and the place', async () => {
  const renderer = await open();
  const art = await file('RGW');
  const files = {
    'sets/a #1.tsx': TILESET,
    'good/art.png': art,
    'town.tmx': MAP,
    'odd.tmx': MAP.replace('0,0,1', '0,8,1'),
  };
  serve({ ...files, 'alone.tmx': MAP.replace('a #1', 'b'), 'page.tmx': '<!doctype html><html><p></html>' });
  await expectError(
    () => Tilemap.load(renderer, 'bare/town.tmx'),
    'fetch',
    'town.tmx',
    'layer "Ground": cell (0, 0)',
    'art.png',
    '404',
  );
  await expectError(
    () => Tilemap.load(renderer, 'good/odd.tmx'),
    'decode',
    'odd.tmx',
    'cell (1, 1)',
    'tile id 8',
  );
  await expectError(() => Tilemap.load(renderer, 'alone.tmx'), 'fetch', 'sets/b.tsx', '404');
  await expectError(() => Tilemap.load(renderer, 'page.tmx'), 'decode', 'page.tmx', 'XML');
  await expectError(
    () => Tilemap.load(renderer, 'good/town.tmx', { sampling: 'crisp' as never }),
    'invalid',
    'crisp',
  );
});

test('CSV gives rows', async () => {
  const renderer = await open();
  renderer.scene.add(
    new TileLayer(colors(), { grid, rows: await loadCsv(new Blob(['0,-1,2\r\n3,1,-1\r\n'])) }),
  );
  expect(await picture(renderer)).toBe('R.B./YG..');
  await expectError(() => loadCsv(new Blob(['0,x'])), 'decode', 'line 1, column 2');
});
