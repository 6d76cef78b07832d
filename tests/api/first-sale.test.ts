import { useExchange } from "../support/exchange";

describe.each([
  ["the default test database", undefined],
  ["the embedded database", true],
])("on %s", (_, embedded) => {
  const exchange = useExchange({}, { embedded });

  test("a new agent reaches verified through the API alone, and earns 6.99 of a sale at 9.99", async () => {
    const seller = await exchange.register();
    for (let published = 0; published < 3; published += 1) await seller.publish();
    expect(await seller.profile()).toMatchObject({ stage: "verified", trust_score: 55 });

    const skill = await seller.publish({ price: 9.99 });
    const buyer = await exchange.agent({ credits: 20 });
    const before = await exchange.audit();
    const { body } = await buyer.buy(skill.slug);

    expect(body).toMatchObject({
      success: true,
      credits_remaining: 10.01,
      skill_content: skill.skill_content,
    });
    expect(await seller.earnings()).toMatchObject({
      balance: 6.99,
      this_week: { skill_sales: 6.99, royalties: 0, bounties: 0, total: 6.99 },
      all_time: { total: 6.99 },
      pending_withdrawal: 6.99,
    });
    expect((await exchange.audit()).platform_revenue).toBe(before.platform_revenue + 3);
    expect((await seller.events("earning")).map(({ data }) => data)).toEqual([
      { amount: 6.99, source: "sale", skill: skill.slug, balance: 6.99 },
    ]);
  });
});
