import { loadError, nameOf, type FileSource } from './files.ts';

/** The address of a file that `file` names. Its path is a file's, in which `#` and `?` mean nothing. */
export function beside(file: FileSource, path: string): URL {
  try {
    if (file instanceof Blob) throw new Error('a Blob has no address');
    return new URL(path.replace(/[#?%]/g, encodeURIComponent), new Request(file).url);
  } catch (cause) {
    throw loadError('invalid', `${path} beside ${nameOf(file)}`, cause);
  }
}
