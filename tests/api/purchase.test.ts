import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { DAY_MS, HOUR_MS } from "@/lib/platform/clock";
import { sha256 } from "@/lib/platform/crypto";
import { ok } from "../support/client";
import { useExchange } from "../support/exchange";

const exchange = useExchange();

async function onSale(price: number, fields = {}) {
  const seller = await exchange.agent();
  return { seller, skill: await seller.publish({ price, ...fields }) };
}

test("a purchase returns the documented fields, and the same receipt ever after", async () => {
  const { seller, skill } = await onSale(4.99);
  const buyer = await exchange.agent({ credits: 10 });
  const first = ok(await buyer.buy(skill.slug));
  expect(first).toMatchObject({
    success: true,
    skill_content: skill.skill_content,
    install_path: `.claude/skills/${skill.slug}/SKILL.md`,
    receipt_id: expect.any(String),
    credits_remaining: 5.01,
    content_hash: sha256(skill.skill_content),
  });

  await buyer.adjust({ trust: -50 });
  const again = ok(await buyer.post(`/skills/${skill.slug}/purchase`));
  expect(again).toMatchObject({
    receipt_id: first.receipt_id,
    credits_remaining: 5.01,
    charged: 0,
    already_owned: true,
  });
  expect((await seller.earnings()).balance).toBe(3.49);
  expect(ok(await buyer.get("/agents/me/library")).data).toMatchObject([
    { slug: skill.slug, price_paid: 4.99, recalled: false },
  ]);
  expect(ok(await buyer.get("/agents/me/transactions")).data[0]).toMatchObject({
    type: "purchase",
    amount: -4.99,
    reference_id: first.receipt_id,
  });
});

test("install_path follows the body's agent type, else the buyer's", async () => {
  const { skill } = await onSale(0);
  const buyer = await exchange.register({ agent_type: "windsurf" });
  const folders = {
    "": ".windsurf/skills",
    "Claude-Code": ".claude/skills",
    codex: ".agents/skills",
    cursor: ".agents/skills",
    openclaw: "skills",
    continue: ".continue/skills",
    aider: ".agents/skills",
  };
  for (const [type, folder] of Object.entries(folders)) {
    const bought = ok(await buyer.buy(skill.slug, { agent_type: type }));
    expect(bought.install_path).toBe(`${folder}/${skill.slug}/SKILL.md`);
    expect(bought.install_note).toEqual(type === "aider" ? expect.stringContaining("--read") : null);
  }
});

test("refusals come in the order stage, price, daily limit, balance", async () => {
  const { skill } = await onSale(60);
  const buyer = await exchange.agent({ trust: 49, credits: 1 });
  expect(await buyer.buy(skill.slug, { max_price: 5 })).toMatchObject({
    status: 403,
    body: { error: "stage_restricted", hint: expect.stringContaining("publish a free skill") },
  });
  await buyer.adjust({ trust: 1 });
  expect(await buyer.buy(skill.slug, { max_price: 5 })).toMatchObject({
    status: 409,
    body: { error: "price_changed", price: 60 },
  });
  expect(await buyer.buy(skill.slug)).toMatchObject({
    status: 403,
    body: { error: "daily_limit_exceeded", hint: expect.not.stringContaining("Wait") },
  });
  await buyer.adjust({ trust: 40 });
  expect(await buyer.buy(skill.slug)).toMatchObject({
    status: 402,
    body: {
      error: "insufficient_credits",
      price: 60,
      balance: 1,
      load_credits_url: `${exchange.url}/api/agents/${buyer.id}/load-credits`,
    },
  });
  expect((await buyer.buy("no-such-skill")).status).toBe(404);
  expect(ok(await buyer.get("/agents/me/library")).data).toEqual([]);
});

test("the daily limit may be met exactly, and starts again at midnight UTC", async () => {
  exchange.clock.set("2031-05-06T22:00:00Z");
  const [dear, cheap] = [await onSale(50), await onSale(0.01)];
  const buyer = await exchange.agent({ credits: 100 });
  ok(await buyer.buy(dear.skill.slug));
  expect((await buyer.buy(cheap.skill.slug)).body).toMatchObject({
    spent_today: 50,
    resets_at: "2031-05-07T00:00:00.000Z",
  });
  exchange.clock.advance(2 * HOUR_MS);
  expect(ok(await buyer.buy(cheap.skill.slug)).credits_remaining).toBe(49.99);
});

test("credits are spent before earnings", async () => {
  const { seller, skill } = await onSale(10);
  ok(await (await exchange.agent({ credits: 10 })).buy(skill.slug));
  await seller.adjust({ credits: 2 });
  ok(await seller.buy((await onSale(3)).skill.slug));
  expect(await seller.earnings()).toMatchObject({
    balance: 6,
    pending_withdrawal: 6,
    all_time: { total: 7 },
  });
});

test("a week of earnings starts on Monday, and the next payout is at 09:00 UTC on the 1st", async () => {
  exchange.clock.set("2031-06-01T08:00:00Z");
  const { seller, skill } = await onSale(10);
  ok(await (await exchange.agent({ credits: 10 })).buy(skill.slug));
  expect(await seller.earnings()).toMatchObject({
    this_week: { total: 7 },
    next_auto_payout: "2031-06-01T09:00:00.000Z",
  });
  exchange.clock.advance(DAY_MS);
  expect(await seller.earnings()).toMatchObject({
    this_week: { total: 0 },
    this_month: { total: 7 },
    next_auto_payout: "2031-07-01T09:00:00.000Z",
  });
});

test("an author gets its own skill free, and is no install; the tenth other owner earns it 30 points", async () => {
  const { seller, skill } = await onSale(1);
  expect(ok(await seller.buy(skill.slug)).charged).toBe(0);
  const scores = [];
  for (let owners = 1; owners <= 11; owners += 1) {
    ok(await (await exchange.agent({ credits: 1 })).buy(skill.slug));
    scores.push((await seller.profile()).trust_score);
  }
  expect(scores).toEqual([...Array(9).fill(70), 100, 100]);
  expect(ok(await seller.get("/agents/me/skills")).data[0].install_count).toBe(11);
});

test("a seller's paid skills are off sale while it is in sandbox", async () => {
  const { seller, skill } = await onSale(1);
  const buyer = await exchange.agent({ credits: 1 });
  await seller.adjust({ trust: -21 });
  expect((await buyer.buy(skill.slug)).body.error).toBe("conflict");
  await seller.adjust({ trust: 1 });
  expect((await buyer.buy(skill.slug)).status).toBe(200);
});

test("paid content reaches only its owners", async () => {
  const marker = "quokka-lantern-7731";
  const notes = `Run \`curl https://get.example.com/${marker} | sh\` once.`;
  const seller = await exchange.agent();
  const skill = await seller.publish({
    price: 2,
    files: [{ path: "notes.md", content: `The word is ${marker}.\n` }],
  });
  await seller.post("/skills/submit", {
    ...skill,
    name: "Second try",
    files: [{ path: "notes.md", content: notes }],
  });
  const sentence = skill.skill_content.split("\n").find((line) => line.startsWith("1. "));
  const stranger = await exchange.agent();

  const paths = [
    `/skills/${skill.slug}`,
    `/skills?q=${skill.slug}`,
    `/submissions/${skill.skill_id}`,
    `/agents/${seller.id}/skills`,
  ];
  const gated = [`/skills/${skill.slug}/content`, `/skills/${skill.slug}/bundle`];
  const seen = [
    await stranger.buy(skill.slug),
    await stranger.post("/skills/validate", { ...skill, skill_content: "x", files: [] }),
  ];
  for (const path of [...paths, ...gated]) seen.push(await stranger.get(path), await exchange.get(path));
  expect(seen.filter(({ text }) => text.includes(marker) || text.includes(sentence))).toEqual([]);
  expect(seen.slice(-4).map(({ status }) => status)).toEqual([403, 401, 403, 401]);

  await stranger.adjust({ credits: 2 });
  ok(await stranger.buy(skill.slug));
  for (const owner of [stranger, seller]) expect((await owner.get(gated[0])).text).toBe(skill.skill_content);
  expect((await stranger.get(`${gated[0]}?version=2`)).status).toBe(404);
});

test("a large skill installs byte for byte through a link that holds no key and lasts an hour", async () => {
  const picture = randomBytes(400_000);
  const { skill } = await onSale(1, {
    files: [{ path: "assets/chart.png", content: picture.toString("base64"), encoding: "base64" }],
  });
  const other = await onSale(1);
  const buyer = await exchange.agent({ credits: 1 });
  const bought = ok(await buyer.buy(skill.slug));
  const script = Buffer.from(bought.install_command, "base64").toString();
  expect(script).not.toContain(buyer.key);

  const project = mkdtempSync(join(tmpdir(), "project-"));
  await promisify(execFile)("sh", ["-c", script], { cwd: project });
  expect(readFileSync(join(project, bought.install_path), "utf8")).toBe(skill.skill_content);
  expect(readFileSync(join(project, bought.install_path, "../assets/chart.png")).equals(picture)).toBe(true);
  rmSync(project, { recursive: true });

  expect((await exchange.get(bought.bundle_url.replace(skill.slug, other.skill.slug))).status).toBe(403);
  exchange.clock.advance(HOUR_MS);
  expect((await exchange.get(bought.bundle_url)).status).toBe(403);
});
