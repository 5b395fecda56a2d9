/**
 * Meshes, ropes and quads in perspective.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './core.ts';

export { Mesh, type MeshGeometry, type MeshOptions, type PlaneOptions } from './mesh.ts';
export { PerspectiveQuad, type PerspectiveQuadOptions } from './perspective-quad.ts';
export { Rope, type RopeOptions } from './rope.ts';
export { Triangles, type TrianglesOptions } from './triangles.ts';
