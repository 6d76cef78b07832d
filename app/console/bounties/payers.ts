import type { Bounty } from "@/lib/bounties/bounty";

export const PAYERS: Record<Bounty["payer"], string> = {
  poster: "Its poster",
  revenue: "Platform revenue",
  bounty_fund: "The bounty fund",
};
