const UNLIMITED = "1000000000";

/** Requests are still counted and logged. Only what would refuse the load or run beside it is changed. */
export const SETTINGS = {
  APP_SECRET: "bench-app-secret",
  CRON_SECRET: "bench-cron-secret",
  OPERATOR_TOKEN: "bench-operator-token",
  RATE_LIMIT_IP: UNLIMITED,
  RATE_LIMIT_KEY: UNLIMITED,
  STARTER_SKILLS: "false",
  SCHEDULER: "false",
};
