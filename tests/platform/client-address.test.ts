import fc from "fast-check";
import { clientAddress, PEER_HEADER, trustPeerHeader } from "@/lib/platform/client-address";
import { bareContext } from "../support/bare-context";

function behind(proxies: number) {
  const ctx = bareContext({ TRUSTED_PROXIES: String(proxies) });
  trustPeerHeader(ctx);
  return (peer: string, forwarded?: string) =>
    clientAddress(
      ctx,
      new Headers({ [PEER_HEADER]: peer, ...(forwarded && { "x-forwarded-for": forwarded }) }),
    );
}

test.each([
  ["203.0.113.7", "203.0.113.7"],
  ["203.0.113.7:5123", "203.0.113.7"],
  ["::ffff:203.0.113.7", "203.0.113.7"],
  ["[::ffff:cb00:7107]:443", "203.0.113.7"],
  ["2001:db8:1:2:aaaa:bbbb:cccc:dddd", "2001:db8:1:2::/64"],
  ["[2001:0DB8:1:2::9]:5123", "2001:db8:1:2::/64"],
  ["fe80::1%eth0.5", "fe80::/64"],
  ["not an address", "unknown"],
])("%s counts as %s", (peer, expected) => {
  expect(behind(0)(peer)).toBe(expected);
});

test("nothing that a caller writes in X-Forwarded-For changes its address", () => {
  const [direct, oneProxy, twoProxies] = [behind(0), behind(1), behind(2)];
  const forgery = fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), fc.string())).map((entries) => entries.join(","));
  fc.assert(
    fc.property(forgery, (forged) => {
      expect(direct("203.0.113.7", forged)).toBe("203.0.113.7");
      expect(oneProxy("192.0.2.1", `${forged}, 203.0.113.7`)).toBe("203.0.113.7");
      expect(twoProxies("192.0.2.1", `${forged}, 203.0.113.7, 192.0.2.2`)).toBe("203.0.113.7");
    }),
    { seed: 1 },
  );
});

test("a proxy that names no address counts as the caller", () => {
  expect([behind(1)("192.0.2.1"), behind(1)("192.0.2.1", "hidden")]).toEqual(["192.0.2.1", "192.0.2.1"]);
});

test("the peer header is ignored where no server of ours sets it", () => {
  expect(clientAddress(bareContext(), new Headers({ [PEER_HEADER]: "203.0.113.7" }))).toBe("unknown");
});

test("Vercel's header is believed only on Vercel", () => {
  const headers = new Headers({ "x-vercel-forwarded-for": "203.0.113.7", "x-forwarded-for": "192.0.2.1" });
  const ctx = bareContext();
  expect(clientAddress(ctx, headers)).toBe("unknown");
  expect(clientAddress({ ...ctx, settings: { ...ctx.settings, VERCEL: true } }, headers)).toBe("203.0.113.7");
});
