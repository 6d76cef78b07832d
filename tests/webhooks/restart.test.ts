import { Webhook } from "standardwebhooks";
import { startBuiltServer, stopBuiltServers } from "../support/built-server";
import { connectTo } from "../support/client";
import { eventually } from "../support/loopback";
import { startReceiver, stopReceivers } from "../support/receiver";

afterAll(async () => {
  await stopBuiltServers();
  stopReceivers();
});

test("an event that was in flight at kill -9 arrives after the restart, on the embedded database", async () => {
  const server = await startBuiltServer({ WEBHOOK_ALLOW_PRIVATE: "true", STARTER_SKILLS: "false" });
  const receiver = await startReceiver(() => undefined);
  const api = connectTo(() => ({ url: server.url, operatorToken: server.operatorToken() }));
  const agent = await api.register({ developer_webhook: receiver.url });
  await agent.adjust({ trust: 50 });
  await eventually("the first attempt hangs", () => receiver.requests.length === 1);
  await server.stop("SIGKILL");

  receiver.answer = (response) => response.end();
  await startBuiltServer(server.settings);
  const { body, headers } = await eventually("the event arrives", () => receiver.requests[1]);
  expect(new Webhook(agent.registration.webhook_secret).verify(body, headers)).toMatchObject({
    id: receiver.requests[0]?.headers["webhook-id"],
    type: "stage_upgrade",
  });
});
