import fc from "fast-check";
import { requireReceiverUrl } from "@/lib/events/webhooks/receiver";
import { pauseMs } from "@/lib/events/webhooks/schedule";
import { guardedRequest, setResolver } from "@/lib/platform/outbound";
import { isPublicAddress, problemWithUrl } from "@/lib/platform/public-address";
import { bareContext } from "../support/bare-context";
import { startReceiver, stopReceivers } from "../support/receiver";

afterEach(stopReceivers);

describe("judging a URL, which connects to nothing", () => {
  test.each(
    `localhost LOCALHOST. app.localhost printer.local db.internal intranet 127.1 0x7f.1 2130706433 0.0.0.0 10.1.2.3
    172.16.0.1 192.168.1.1 100.64.0.1 169.254.1.1 198.18.0.1 224.0.0.1 public.example@127.0.0.1 [::1] [::] [fd00::1]
    [fe80::1] [::ffff:127.0.0.1] [::127.0.0.1] [64:ff9b::a00:1] [2002:a00:1::]`.split(/\s+/),
  )("refuses %s", (host) => {
    expect(problemWithUrl(`https://${host}/`, false)).toContain("public address");
  });

  test("accepts public names and addresses, by https alone", () => {
    for (const host of ["hooks.example.com:8443", "172.32.0.1", "[2600::1]"]) {
      expect(problemWithUrl(`https://${host}/`, false)).toBeNull();
      expect(problemWithUrl(`http://${host}/`, false)).toContain("https://");
    }
    expect(problemWithUrl("file:///tmp/x", true)).toContain("https://");
    expect(() => requireReceiverUrl(bareContext(), "https://localhost/")).toThrow(
      /^developer_webhook: must be a public/,
    );
  });

  test("judges an IPv4 address alike when it is written as IPv6", () => {
    fc.assert(
      fc.property(fc.ipV4(), (address) => isPublicAddress(`::ffff:${address}`) === isPublicAddress(address)),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe("a guarded request", () => {
  const ctx = bareContext();
  setResolver(ctx, async (hostname) => (hostname === "receiver.example" ? ["127.0.0.1"] : []));
  const limits = { timeoutMs: 30_000, maxBodyBytes: 10, allowPrivate: true };

  test("reaches a private address, given or resolved, only where that is allowed", async () => {
    const receiver = await startReceiver((response) => response.end("0123456789"));
    for (const host of ["127.0.0.1", "receiver.example"]) {
      const url = `https://${host}:${receiver.port}/`;
      await expect(guardedRequest(ctx, { ...limits, url, allowPrivate: false })).rejects.toThrow(
        "was refused",
      );
    }
    expect(receiver.connections).toBe(0);
    const { body } = await guardedRequest(ctx, {
      ...limits,
      url: `http://receiver.example:${receiver.port}/`,
    });
    expect(body.toString()).toBe("0123456789");
  });

  test("ends at the size limit, the time limit, an unknown name and a switch of protocol", async () => {
    const { url } = await startReceiver((response) => response.write("01234567890"));
    await expect(guardedRequest(ctx, { ...limits, url })).rejects.toThrow("more than 10 bytes");
    await expect(guardedRequest(ctx, { ...limits, url, maxBodyBytes: 99, timeoutMs: 200 })).rejects.toThrow(
      "timed out",
    );
    await expect(guardedRequest(ctx, { ...limits, url: "https://nowhere.example/" })).rejects.toThrow(
      "found no address",
    );
    const switching = await startReceiver((response) =>
      response.writeHead(101, { connection: "upgrade", upgrade: "x" }).end(),
    );
    await expect(guardedRequest(ctx, { ...limits, url: switching.url })).rejects.toThrow("without an answer");
  });
});

test.each([
  [503, "120", 120_000],
  [503, "Thu, 01 Jan 2026 00:01:00 GMT", 60_000],
  [429, "99999999999", 86_400_000],
  [429, "soon", 5000],
  [500, undefined, 0],
])("a %s with Retry-After %s pauses for %s ms", (status, header, expected) => {
  expect(pauseMs(status, header, new Date("2026-01-01"))).toBe(expected);
});
