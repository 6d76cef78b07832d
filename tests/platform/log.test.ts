import { bareContext } from "../support/bare-context";

test.each([
  ["svc_agent_0123abcd", "svc_agent_[hidden]"],
  ["whsec_ab+cd/ef==", "whsec_[hidden]"],
  ["sk_live_abc123", "sk_live_[hidden]"],
  ["rk_test_abc123", "rk_test_[hidden]"],
  ["postgres://app:hunter2@db.example/app", "postgres://app:[hidden]@db.example/app"],
  ["postgres://app:hun@ter2@db.example/app", "postgres://app:[hidden]@db.example/app"],
  ["redis://:hunter2@cache.example", "redis://:[hidden]@cache.example"],
  ["first line\nsvc_agent_0123abcd", "first line\nsvc_agent_[hidden]"],
  ["/skills?key=Bearer%20svc_agent_0123abcd", "/skills?key=Bearer%20svc_agent_[hidden]"],
  ["https://example.com:8443/@someone", "https://example.com:8443/@someone"],
])("%j is logged as %j in a message, a field, a child's field and an error", (text, masked) => {
  const { log, logged } = bareContext();
  log.child({ bound: text }).error({ nested: { text }, err: new Error(text) }, text);
  expect(JSON.parse(logged.join(""))).toMatchObject({
    level: "error",
    msg: masked,
    bound: masked,
    nested: { text: masked },
    err: { message: masked, stack: expect.stringContaining(masked) },
  });
});
