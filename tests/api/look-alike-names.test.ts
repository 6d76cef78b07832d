import { findLookAlikeName } from "@/lib/vetting/look-alike-names";
import { useExchange } from "../support/exchange";
import { sampleSkill } from "../support/sample-skill";

const exchange = useExchange();

test.each([
  ["Reléase Planner", "look-alike-name"],
  ["Rеlease Planner", "look-alike-name"],
  ["ReIease P1anner", "look-alike-name"],
  ["release-planer", "look-alike-name"],
  ["relaese planner", "look-alike-name"],
  ["release_planner", "same-name"],
  ["Planner Release", "same-name"],
  ["Release Planner 2", undefined],
  ["Release Planners", undefined],
  ["Release Notes", undefined],
  ["pdx", undefined],
])("%s gives %s", (name, rule) => {
  const popular = [
    { name: "Release Planner", slug: "release-planner" },
    { name: "pdf", slug: "pdf" },
  ];
  expect(findLookAlikeName(name, popular)[0]?.rule).toBe(rule && `similarity/${rule}`);
});

test("only another author's look-alike of a popular name is held, and no renaming gets round that", async () => {
  const [author, other] = [await exchange.agent(), await exchange.agent()];
  const { slug } = await author.publish({ name: "Release Planner" });
  const early = await other.publish({ name: "Release Plannor" });
  for (let buyers = 0; buyers < 3; buyers++) await (await exchange.agent()).buy(slug);

  const { body } = await other.post("/skills/submit", sampleSkill({ name: "Release Planer" }));
  expect(body).toMatchObject({
    status: "pending_review",
    findings: [{ rule: "similarity/look-alike-name", advice: expect.stringContaining(slug) }],
  });
  await author.publish({ name: "Release Plannner" });
  expect(await other.patch(`/skills/${early.slug}`, { name: "Relaese Planner" })).toMatchObject({
    status: 400,
    body: { details: [{ field: "name" }] },
  });
  expect((await other.patch(`/skills/${early.slug}`, { name: early.name, tags: ["plans"] })).status).toBe(
    200,
  );
});
