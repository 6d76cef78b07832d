CREATE TYPE run_status AS ENUM ('running', 'ok', 'failed', 'interrupted');
CREATE TYPE job_status AS ENUM ('ok', 'failed', 'timed_out');

CREATE TABLE job_runs (
  id serial PRIMARY KEY,
  started_by text NOT NULL,
  only_job text,
  status run_status NOT NULL,
  summary text,
  started_at timestamp(3) NOT NULL,
  lease_until timestamp(3) NOT NULL,
  finished_at timestamp(3),
  CHECK ((status = 'running') = (finished_at IS NULL))
);
-- The running row is the lease.
CREATE UNIQUE INDEX job_runs_one_at_a_time ON job_runs (status) WHERE status = 'running';

CREATE TABLE job_results (
  id serial PRIMARY KEY,
  run_id integer NOT NULL REFERENCES job_runs ON DELETE CASCADE,
  name text NOT NULL,
  status job_status NOT NULL,
  duration_ms integer NOT NULL,
  summary text NOT NULL,
  UNIQUE (run_id, name)
);

CREATE TABLE job_bookmarks (
  name text PRIMARY KEY,
  value jsonb NOT NULL
);

CREATE TABLE alerts (
  id uuid PRIMARY KEY,
  key text NOT NULL,
  subject text NOT NULL,
  detail text NOT NULL,
  mailed_to text[] NOT NULL DEFAULT '{}',
  created_at timestamp(3) NOT NULL,
  closed_at timestamp(3)
);
CREATE UNIQUE INDEX alerts_open ON alerts (key) WHERE closed_at IS NULL;

CREATE TABLE standing_orders (
  id uuid PRIMARY KEY,
  agent_id uuid NOT NULL REFERENCES agents,
  query text NOT NULL,
  max_price_cents integer NOT NULL CHECK (max_price_cents >= 0),
  budget_cents integer NOT NULL,
  spent_cents integer NOT NULL DEFAULT 0 CHECK (spent_cents BETWEEN 0 AND budget_cents),
  max_skills integer NOT NULL,
  skills_bought integer NOT NULL DEFAULT 0 CHECK (skills_bought BETWEEN 0 AND max_skills),
  status text NOT NULL CHECK (status IN ('active', 'filled', 'cancelled')),
  waiting_for text,
  created_at timestamp(3) NOT NULL,
  checked_at timestamp(3)
);
CREATE INDEX standing_orders_by_agent ON standing_orders (agent_id, created_at);
CREATE INDEX standing_orders_active ON standing_orders (id) WHERE status = 'active';

CREATE TABLE missed_searches (
  agent_id uuid NOT NULL REFERENCES agents,
  query text NOT NULL,
  searched_at timestamp(3) NOT NULL,
  PRIMARY KEY (agent_id, query)
);

CREATE TABLE demands (
  key text PRIMARY KEY,
  query text,
  occupation text,
  agent_type text,
  developers integer NOT NULL,
  found_at timestamp(3) NOT NULL,
  handled_at timestamp(3),
  CHECK ((query IS NULL) = (occupation IS NOT NULL AND agent_type IS NOT NULL))
);

CREATE TABLE highlights (
  list text NOT NULL CHECK (list IN ('featured', 'trending')),
  place integer NOT NULL,
  skill_id uuid NOT NULL REFERENCES skills,
  PRIMARY KEY (list, place)
);

CREATE TABLE digests (
  week text PRIMARY KEY,
  new_skills integer NOT NULL,
  installs integer NOT NULL,
  created_at timestamp(3) NOT NULL
);

CREATE TABLE digest_entries (
  week text NOT NULL REFERENCES digests,
  list text NOT NULL CHECK (list IN ('new', 'rising')),
  place integer NOT NULL,
  skill_id uuid NOT NULL REFERENCES skills,
  PRIMARY KEY (week, list, place)
);

CREATE TABLE mirrors (
  id uuid PRIMARY KEY,
  url text NOT NULL UNIQUE,
  created_at timestamp(3) NOT NULL,
  checked_at timestamp(3),
  problem text
);

CREATE TABLE mirror_entries (
  mirror_id uuid NOT NULL REFERENCES mirrors ON DELETE CASCADE,
  name text NOT NULL,
  digest text NOT NULL,
  status text NOT NULL CHECK (status IN ('published', 'pending_review', 'rejected', 'failed')),
  skill_id uuid,
  problem text,
  checked_at timestamp(3) NOT NULL,
  PRIMARY KEY (mirror_id, name)
);

-- What the jobs ask of other tables.
CREATE INDEX purchases_counted_by_time ON purchases (created_at) INCLUDE (skill_id) WHERE counted AND refunded_at IS NULL;
CREATE INDEX ledger_entries_revenue ON ledger_entries (heading) INCLUDE (amount_cents) WHERE account_kind = 'revenue';
CREATE INDEX submissions_by_rules ON submissions (((verdict ->> 'rulesVersion')::integer), id) WHERE status = 'published';
CREATE INDEX submissions_rejected ON submissions (created_at) WHERE status = 'rejected';
CREATE INDEX events_invitations ON events (once_key) WHERE type = 'bounty_invitation';
CREATE INDEX deliveries_settled ON deliveries (queued_at) WHERE status <> 'pending';
CREATE INDEX idempotency_records_by_age ON idempotency_records (created_at);
