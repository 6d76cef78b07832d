/** Amounts are whole cents everywhere but on the wire and on the page. */
export function toUsd(cents: number): number {
  return cents === 0 ? 0 : cents / 100;
}

export function toCents(usd: number): number {
  // Adding zero turns -0 into 0.
  return Math.round(usd * 100) + 0;
}

export function isWholeCents(usd: number): boolean {
  return toCents(usd) / 100 === usd;
}

export function formatUsd(cents: number): string {
  return `${toUsd(cents).toFixed(2)} USD`;
}
