import { randomUUID } from "node:crypto";
import { inBackground } from "@/lib/platform/background";
import type { Context } from "@/lib/platform/context";
import type { Developer } from "@/lib/platform/generated/client";
import { type Mail, sendMail } from "@/lib/platform/mail";
import type { Transaction } from "@/lib/platform/transaction";
import type { Agent } from "./agent";

export type { Developer };

/** Only for an address that its owner has proved by signing in. */
export async function findOrCreateDeveloper(ctx: Context, email: string): Promise<Developer> {
  const known = await ctx.db.developer.findUnique({ where: { email } });
  if (known) return known;
  const data = { id: randomUUID(), email, createdAt: ctx.clock.now() };
  await ctx.db.developer.createMany({ data, skipDuplicates: true });
  return ctx.db.developer.findUniqueOrThrow({ where: { email } });
}

/** Sends once the transaction has committed. An address that is merely claimed is a stranger's, and gets nothing. */
export function mailDeveloper(tx: Transaction, agent: Agent, mail: Omit<Mail, "to">): void {
  if (agent.developerId === null) return;
  tx.afterCommit(() =>
    inBackground(tx, "mailing a developer", (ctx) => sendMail(ctx, { ...mail, to: agent.developerEmail })),
  );
}
