ALTER TABLE event_streams
  ADD previous_secret text,
  ADD previous_secret_until timestamp(3),
  ADD paused_until timestamp(3),
  ADD disabled_at timestamp(3),
  ADD disabled_reason text,
  ADD CHECK ((disabled_at IS NULL) = (disabled_reason IS NULL));

CREATE TYPE delivery_status AS ENUM ('pending', 'delivered', 'failed', 'cancelled');

-- The outbox. While a sender holds the lease, due_at is the lease's end, so a crash needs no clean-up.
CREATE TABLE deliveries (
  event_id uuid PRIMARY KEY REFERENCES events ON DELETE CASCADE,
  agent_id uuid NOT NULL,
  status delivery_status NOT NULL DEFAULT 'pending',
  failures integer NOT NULL DEFAULT 0,
  lease_id uuid,
  queued_at timestamp(3) NOT NULL,
  due_at timestamp(3) NOT NULL,
  delivered_at timestamp(3)
);
CREATE INDEX deliveries_due ON deliveries (due_at) WHERE status = 'pending';
CREATE INDEX deliveries_pending_by_agent ON deliveries (agent_id, due_at) WHERE status = 'pending';
CREATE INDEX deliveries_done_by_agent ON deliveries (agent_id, delivered_at) WHERE delivered_at IS NOT NULL;

CREATE TABLE delivery_attempts (
  id bigserial PRIMARY KEY,
  event_id uuid NOT NULL REFERENCES deliveries ON DELETE CASCADE,
  started_at timestamp(3) NOT NULL,
  duration_ms integer NOT NULL,
  http_status integer,
  problem text
);
CREATE INDEX delivery_attempts_by_event ON delivery_attempts (event_id, id);
