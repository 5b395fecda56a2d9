import { QuadrilleError } from '../error.ts';

const LISTED_NAMES = 8;

export const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

/** Lists the names that sort next to the missing one, which catches most slips. */
export function notFound(holder: string, what: string, name: string, known: readonly string[]): never {
  const wanted = String(name);
  const place = known.filter((other) => naturalOrder(other, wanted) < 0).length;
  const near = known.slice(Math.max(0, place - LISTED_NAMES / 2)).slice(0, LISTED_NAMES);
  const hint = near.length > 0 ? `the nearest are ${JSON.stringify(near)}` : 'it has none at all';
  throw new QuadrilleError(
    'not-found',
    `the ${holder} has no ${what} named ${JSON.stringify(wanted)}; ${hint}`,
  );
}
