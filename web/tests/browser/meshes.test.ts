import { Sprite } from 'quadrille';
import { ColorMatrix } from 'quadrille/effects';
import { Mesh, PerspectiveQuad, Rope } from 'quadrille/meshes';
import { expect, test } from 'vitest';
import { expectError, open, picture, texture } from './harness.ts';

const UVS = [0, 0, 1, 0, 0, 1, 1, 1];

test('each edit of a mesh reaches the picture', async () => {
  const renderer = await open();
  const mesh = renderer.scene.add(new Mesh(texture('RG/BW'), { x: 1, y: 1 }));
  expect(await picture(renderer)).toBe('RG../BW..');
  const wide = {
    positions: [-1, -1, 3, -1, -1, 1, 3, 1],
    uvs: UVS,
    indices: Uint16Array.of(0, 1, 2, 3, 1, 2),
  };
  const steps: [() => unknown, string][] = [
    [() => mesh.setPositions(Float32Array.of(3, -1, 1, -1, 3, 1, 1, 1)), '..GR/..WB'],
    [() => mesh.setGeometry(wide), 'RRGG/BBWW'],
    [() => mesh.setUvs([2, 0, 0, 1, 2, 1], 1), 'RGGG/BWWW'],
    [() => (mesh.repeats = true), 'RGRG/BWBW'],
    [() => mesh.setColors([1, 2, 3, 4].flatMap(() => [255, 255, 0, 255])), 'RGRG/.Y.Y'],
    [() => (mesh.texture = texture('W')), 'YYYY/YYYY'],
    [() => mesh.setPositions([NaN, 0], 3), 'YYY./Y...'],
  ];
  for (const [edit, expected] of steps) {
    edit();
    expect(await picture(renderer), String(edit)).toBe(expected);
  }
});

test('a mesh is measured, picked, masked and filtered', async () => {
  const renderer = await open();
  const mesh = renderer.scene.add(
    new Mesh(texture('RRRR/RRRR'), { x: 2, y: 1, columns: 2, softEdges: false }),
  );
  expect([mesh.vertexCount, mesh.softEdges, mesh.texture.width]).toEqual([6, false, 4]);
  expect([...mesh.getPositions()]).toEqual([-2, -1, 0, -1, 2, -1, -2, 1, 0, 1, 2, 1]);
  expect(mesh.bounds).toEqual({ x: 0, y: 0, width: 4, height: 2 });
  expect([mesh.triangleAt({ x: 1.9, y: 0.9 }), mesh.triangleAt({ x: 3, y: 0 })]).toEqual([3, null]);
  expect(renderer.scene.pick({ x: 1, y: 1 })).toBe(mesh);

  mesh.mask = renderer.scene.add(new Sprite(texture('WW/WW'), { x: 2, y: 1 }));
  mesh.filters.push(new ColorMatrix().negative());
  mesh.tint = 0;
  expect(await picture(renderer)).toBe('.WW./.WW.');
});

test('a rope follows its points and its settings', async () => {
  const renderer = await open();
  const rope = renderer.scene.add(new Rope(texture('RG/BW'), { points: [0, 1, 2, 1, 4, 1] }));
  expect([await picture(renderer), rope.vertexCount]).toEqual(['RRGG/BBWW', 6]);
  const steps: [() => unknown, string][] = [
    [() => (rope.repeats = true), 'RGRG/BWBW'],
    [() => (rope.vertical = true), 'GWGW/RBRB'],
    [() => (rope.points = [3, 0, 3, 2]), '..RG/..BW'],
    [() => (rope.texture = texture('YYYY')), '.YYY/.YYY'],
    [() => (rope.thickness = 6), 'YYYY/YYYY'],
    [() => (rope.points = []), '..../....'],
  ];
  for (const [edit, expected] of steps) {
    edit();
    expect(await picture(renderer), String(edit)).toBe(expected);
  }
});

test('a quad in perspective gives its near half more room', async () => {
  const renderer = await open(8, 1);
  const quad = renderer.scene.add(new PerspectiveQuad(texture('RG')));
  expect(quad.corners[3]).toEqual({ x: 1, y: 0.5 });
  quad.corners = [
    { x: 0, y: -8.5 },
    { x: 8, y: -2.5 },
    { x: 0, y: 9.5 },
    { x: 8, y: 3.5 },
  ];
  expect(await picture(renderer)).toBe('RRRRRRGG');
});

test('bad geometry is refused and changes nothing', async () => {
  const renderer = await open();
  const [art, triangle] = [texture('RG/BW'), { positions: UVS, uvs: UVS, indices: [0, 1, 2] }];
  const mesh = renderer.scene.add(new Mesh(art, { x: 1, y: 1 }));
  await expectError(
    () => mesh.setGeometry({ ...triangle, indices: [0, 1, 4] }),
    'out-of-range',
    '4 vertices',
  );
  await expectError(() => mesh.setGeometry({ ...triangle, indices: [0, 1] }), 'invalid', 'multiple of 3');
  await expectError(() => mesh.setGeometry({ ...triangle, indices: Float32Array.of(0, 1, 1.5) }), 'invalid');
  await expectError(() => mesh.setGeometry({ ...triangle, uvs: [0, 0] }), 'invalid', 'one UV for each');
  await expectError(() => mesh.setPositions([0, 0], 4), 'out-of-range');
  await expectError(() => mesh.setColors([0, 0, 0, 0], 2 ** 32 - 1), 'out-of-range');
  await expectError(() => new Mesh(art, { columns: 2 ** 31, rows: 2 ** 31 }), 'limit');
  await expectError(() => new Mesh(art, { rows: 0 }), 'invalid');
  await expectError(() => new Rope(art, { points: [1] }), 'invalid', 'multiple of 2');
  expect(await picture(renderer)).toBe('RG../BW..');
  mesh.destroy();
  await expectError(() => mesh.setPositions([0, 0]), 'destroyed');
});
