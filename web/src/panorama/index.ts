/**
 * Panoramas that are brighter than white, for the filters that light a picture by one. Their reader is fetched on
 * first use.
 *
 * @packageDocumentation
 */

export { loadPanorama, panoramaFromFloats, type FloatPixels } from './panorama.ts';
