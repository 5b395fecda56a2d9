/**
 * Lights, normal maps and shadows.
 *
 * Import this before the page's first `Renderer.create`, which then fetches a core that can draw them.
 *
 * @packageDocumentation
 */

import './accessors.ts';

export type { SelfShadow } from './accessors.ts';
export { ShadowCaster, setSolid, type CasterShape, type SolidTiles } from './casters.ts';
export { ConeLight, DirectionalLight, Light, type ConeLightOptions, type LightOptions } from './lights.ts';
export { setMaps, type Maps } from './maps.ts';
export { PointLight, type PointLightOptions } from './point-light.ts';
