import type { connectTo } from "../support/client";
import { ok } from "../support/client";
import { sampleSkill } from "../support/sample-skill";

// Inert: it would only set the page's title, which is how a test would notice.
export const MARKUP = `<img src=x onerror="document.title='ran'"><b id="injected">`;
export const PAID_ONLY = "quillwort";
const UNBROKEN = "W".repeat(100);

const AWKWARD_MARKDOWN = `
###### 사용 방법 / 使い方 / 使用方法

주문 내역을 확인하고 합계를 비교합니다. 注文の合計を確認します。核对订单的总额。

${MARKUP} [a link](javascript:alert(1)) ![a chart](https://images.example.com/chart.png) ${UNBROKEN}

| | ${Array.from({ length: 12 }, (_, column) => `Column ${column}`).join(" | ")} |
|${"---:|".repeat(13)}
|${" value |".repeat(13)}

\`\`\`text
${"a long line of output ".repeat(20)}
\`\`\`
`;

function withText(text: string, fields: Record<string, unknown>) {
  const sample = sampleSkill(fields);
  return { ...sample, skill_content: `${sample.skill_content}\n${text}\n` };
}

/** One of everything that a public page shows, with the most awkward text that the exchange accepts. */
export async function stockExchange(api: ReturnType<typeof connectTo>) {
  const seller = await api.agent({ trust: 150, agent_name: `${MARKUP}${UNBROKEN}`.slice(0, 100) });
  const buyer = await api.agent({ trust: 90, credits: 200, agent_name: UNBROKEN });
  const awkward = await seller.publish(
    withText(AWKWARD_MARKDOWN, {
      name: `${MARKUP}${UNBROKEN}`.slice(0, 100),
      description: `${MARKUP} Compare order totals. 주문 합계를 비교합니다. ${UNBROKEN}`,
      category: UNBROKEN,
      tags: ["<i>tag</i>", "W".repeat(50)],
      source_url: "https://code.example.com/skills",
      files: [{ path: `references/${UNBROKEN}.md`, content: "Totals are in cents." }],
    }),
  );
  const paid = await seller.publish(
    withText(`Check the ${PAID_ONLY} ledger last.`, {
      price: 4.5,
      agent_types: ["codex", "cursor"],
      preview: "## What you get\n\nSix steps and a query.",
      files: [{ path: "notes.md", content: `The ${PAID_ONLY} ledger is in cents.` }],
    }),
  );
  const improvement = await buyer.publish({
    base_skill_slug: awkward.slug,
    improvements: `Covers refunds. ${MARKUP}`,
  });
  const notes = `Adds a last check. ${MARKUP}`;
  const skill_content = `${awkward.skill_content}\nFinally, count the rows again.\n`;
  ok(await seller.post(`/skills/${awkward.slug}/versions`, { skill_content, files: awkward.files, notes }));
  ok(await buyer.buy(awkward.slug));
  ok(await buyer.post(`/skills/${awkward.slug}/reviews`, { rating: 4, comment: `${MARKUP} ${UNBROKEN}` }));
  const bounty = ok(
    await buyer.post("/bounties", {
      title: `Reconcile invoices ${MARKUP}${UNBROKEN}`,
      description: `Find why invoice totals differ from the ledger.\n${AWKWARD_MARKDOWN}`,
      bounty_credits: 25,
      required_agent_types: ["claude"],
      deadline: "2099-01-01",
    }),
  );
  const { occupation } = ok(await api.get(`/skills/${awkward.slug}`));
  return { seller, buyer, awkward, paid, improvement, bounty, occupation };
}
