/** What kind of thing went wrong. */
export type ErrorCode =
  /** An argument or option has the wrong type, an unknown name, or a value that makes no sense. */
  | 'invalid'
  /** An index or a region lies outside what it refers to. */
  | 'out-of-range'
  /** The node, camera, scene, texture, animation or renderer was destroyed. */
  | 'destroyed'
  /** A container or a filter would hold itself, masks form a circle, or a texture is painted into itself. */
  | 'cycle'
  /** Something is larger than the device or Quadrille allows. */
  | 'limit'
  /** A file could not be fetched. */
  | 'fetch'
  /** A file is not the image or atlas that it should be. */
  | 'decode'
  /** An atlas has nothing by that name. */
  | 'not-found'
  /** No renderer has been created yet, or an entry point was not imported before the first one was. */
  | 'not-ready'
  /** The browser offers none of the back ends that were asked for. */
  | 'no-adapter'
  /** The page already uses another back end. */
  | 'backend-mismatch'
  /** The context or device is lost, and has not come back yet or took a painted texture with it. */
  | 'lost'
  /** The browser or its driver refused something. */
  | 'device';

/** Every error that the package throws. */
export class QuadrilleError extends Error {
  override readonly name = 'QuadrilleError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
