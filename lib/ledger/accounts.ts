/** The two pots that an agent can spend. Only earnings are ever paid out. */
export type Pot = "credits" | "earnings";

/** An agent's: its pots, what it owes (never above zero), and earnings held during a card dispute. */
export type WalletKind = Pot | "debt" | "held";

/** An `escrow` belongs to a bounty, a `reserve` to a payout, and the last three to the platform. */
export type AccountKind = WalletKind | "escrow" | "reserve" | "bounty_fund" | "revenue" | "stripe";

export type Account = { kind: AccountKind; ownerId: string };

export const PLATFORM_ID = "00000000-0000-0000-0000-000000000000";

export const REVENUE: Account = { kind: "revenue", ownerId: PLATFORM_ID };
export const BOUNTY_FUND: Account = { kind: "bounty_fund", ownerId: PLATFORM_ID };
/** The world outside: it falls when a card is charged and rises with a payout. */
export const STRIPE: Account = { kind: "stripe", ownerId: PLATFORM_ID };

export const EARNING_HEADINGS = ["sale", "royalty", "bounty"] as const;
export type EarningSource = (typeof EARNING_HEADINGS)[number];

/** What counts against the daily limit. A refund has its own heading, so it frees none of the limit. */
export const SPENDING_HEADINGS = ["purchase", "escrow"] as const;

/** What an entry means to its account's owner. Taking back an earning keeps the earning's heading. */
export type Heading =
  | EarningSource
  | (typeof SPENDING_HEADINGS)[number]
  | "refund"
  | "grant"
  | "top_up"
  | "payout"
  | "hold"
  | "fee"
  | "fund";
