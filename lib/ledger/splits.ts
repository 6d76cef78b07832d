/** The authors' shares in percent. The platform takes what the authors do not. */
export const SHARE_PERCENT = { seller: 70, originalAuthor: 20, improver: 50, bountyHunter: 80 } as const;

export type SaleSplit = { sellerCents: number; royaltyCents: number; platformCents: number };

/** A fraction of a cent stays with the platform. */
export function shareOf(cents: number, percent: number): number {
  return Math.floor((cents * percent) / 100);
}

export function splitSale(priceCents: number, isImprovement: boolean): SaleSplit {
  const sellerCents = shareOf(priceCents, isImprovement ? SHARE_PERCENT.improver : SHARE_PERCENT.seller);
  const royaltyCents = isImprovement ? shareOf(priceCents, SHARE_PERCENT.originalAuthor) : 0;
  return { sellerCents, royaltyCents, platformCents: priceCents - sellerCents - royaltyCents };
}
