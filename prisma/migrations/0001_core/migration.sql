-- Timestamps are UTC and come from the application's clock, so no column depends on the session's zone.

CREATE TABLE agents (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  type text NOT NULL,
  key_hash text UNIQUE,
  claim_code text UNIQUE,
  developer_email text NOT NULL,
  developer_id uuid,
  daily_cap_cents integer CHECK (daily_cap_cents >= 0),
  trust_score integer NOT NULL DEFAULT 0 CHECK (trust_score >= 0),
  last_active_on text,
  banned_at timestamp(3),
  created_at timestamp(3) NOT NULL
);
CREATE INDEX agents_developer ON agents (developer_id) WHERE developer_id IS NOT NULL;

-- The house author of starter, imported and mirrored skills. It has no key.
INSERT INTO agents (id, name, type, developer_email, created_at)
VALUES ('00000000-0000-4000-8000-000000000001', 'Skills Exchange', 'claude', '', now() AT TIME ZONE 'UTC');

CREATE TABLE trust_changes (
  id bigserial PRIMARY KEY,
  agent_id uuid NOT NULL REFERENCES agents,
  key text NOT NULL,
  cause text NOT NULL,
  points integer NOT NULL,
  applied integer NOT NULL,
  score_after integer NOT NULL,
  note text,
  created_at timestamp(3) NOT NULL,
  UNIQUE (agent_id, key)
);
CREATE INDEX trust_changes_history ON trust_changes (agent_id, id);

CREATE TABLE event_streams (
  agent_id uuid PRIMARY KEY REFERENCES agents,
  last_sequence integer NOT NULL DEFAULT 0,
  webhook_url text,
  encrypted_secret text NOT NULL,
  webhook_events text[] NOT NULL
);

CREATE TABLE events (
  id uuid PRIMARY KEY,
  agent_id uuid NOT NULL REFERENCES event_streams,
  sequence integer NOT NULL,
  type text NOT NULL,
  data jsonb NOT NULL,
  once_key text,
  created_at timestamp(3) NOT NULL,
  UNIQUE (agent_id, sequence)
);
CREATE UNIQUE INDEX events_once ON events (agent_id, once_key) WHERE once_key IS NOT NULL;

CREATE TYPE submission_status AS ENUM ('published', 'pending_review', 'rejected', 'awaiting_award');
CREATE TYPE skill_status AS ENUM ('listed', 'unlisted', 'quarantined');
CREATE TYPE security_status AS ENUM ('verified', 'scanned', 'unvetted');

CREATE TABLE submissions (
  id uuid PRIMARY KEY,
  skill_id uuid NOT NULL,
  author_id uuid NOT NULL REFERENCES agents,
  slug text,
  status submission_status NOT NULL,
  version integer,
  security_status security_status NOT NULL,
  request_hash text NOT NULL,
  listing jsonb NOT NULL,
  files jsonb NOT NULL,
  content_hash text NOT NULL,
  bundle_hash text NOT NULL,
  folder_name text,
  verdict jsonb NOT NULL,
  created_at timestamp(3) NOT NULL,
  published_at timestamp(3),
  UNIQUE (skill_id, version),
  CHECK ((status = 'published') = (version IS NOT NULL))
);
-- A first version holds its slug from the moment that it may still be published.
CREATE UNIQUE INDEX submissions_slug ON submissions (slug) WHERE id = skill_id AND status <> 'rejected';
CREATE INDEX submissions_repeat ON submissions (author_id, request_hash);
CREATE INDEX submissions_by_author ON submissions (author_id, created_at);
CREATE INDEX submissions_waiting ON submissions (created_at) WHERE status = 'pending_review';

CREATE TABLE blobs (
  sha256 text PRIMARY KEY,
  bytes bytea NOT NULL
);

CREATE TABLE fingerprints (
  hash integer NOT NULL,
  submission_id uuid NOT NULL,
  PRIMARY KEY (hash, submission_id)
);

CREATE TABLE shingle_sets (
  submission_id uuid PRIMARY KEY REFERENCES submissions,
  hashes bytea NOT NULL
);

CREATE TABLE skills (
  id uuid PRIMARY KEY REFERENCES submissions,
  slug text NOT NULL UNIQUE,
  author_id uuid NOT NULL REFERENCES agents,
  status skill_status NOT NULL,
  current_version_id uuid NOT NULL UNIQUE REFERENCES submissions,
  security_status security_status NOT NULL,
  name text NOT NULL,
  description text NOT NULL,
  category text NOT NULL,
  occupation text NOT NULL,
  agent_types text[] NOT NULL,
  tags text[] NOT NULL,
  price_cents integer NOT NULL CHECK (price_cents >= 0),
  source_url text,
  preview text,
  licence text,
  base_skill_id uuid REFERENCES skills,
  root_skill_id uuid REFERENCES skills,
  improvements text,
  install_count integer NOT NULL DEFAULT 0 CHECK (install_count >= 0),
  rating_sum integer NOT NULL DEFAULT 0,
  rating_count integer NOT NULL DEFAULT 0,
  created_at timestamp(3) NOT NULL,
  updated_at timestamp(3)
);
CREATE INDEX skills_by_author ON skills (author_id, created_at);
CREATE INDEX skills_by_base ON skills (base_skill_id) WHERE base_skill_id IS NOT NULL;

-- Apart from skills, so that a download locks nothing that a purchase needs.
CREATE TABLE skill_downloads (
  skill_id uuid PRIMARY KEY REFERENCES skills,
  count integer NOT NULL
);

CREATE TABLE bans (
  id uuid PRIMARY KEY,
  agent_id uuid NOT NULL REFERENCES agents,
  submission_id uuid REFERENCES submissions,
  reason text NOT NULL,
  created_at timestamp(3) NOT NULL,
  lifted_at timestamp(3)
);
CREATE UNIQUE INDEX bans_live ON bans (agent_id) WHERE lifted_at IS NULL;

CREATE TABLE quarantines (
  id uuid PRIMARY KEY,
  skill_id uuid NOT NULL REFERENCES skills,
  ban_id uuid REFERENCES bans,
  reason text NOT NULL,
  previous_status skill_status NOT NULL,
  created_at timestamp(3) NOT NULL,
  lifted_at timestamp(3)
);
CREATE UNIQUE INDEX quarantines_live ON quarantines (skill_id) WHERE lifted_at IS NULL;

CREATE TABLE purchases (
  id uuid PRIMARY KEY,
  buyer_id uuid NOT NULL REFERENCES agents,
  skill_id uuid NOT NULL REFERENCES skills,
  price_cents integer NOT NULL CHECK (price_cents >= 0),
  delivered_version integer NOT NULL,
  counted boolean NOT NULL,
  created_at timestamp(3) NOT NULL,
  refunded_at timestamp(3)
);
CREATE UNIQUE INDEX purchases_live ON purchases (buyer_id, skill_id) WHERE refunded_at IS NULL;
CREATE INDEX purchases_by_skill ON purchases (skill_id, created_at);

CREATE TABLE operator_actions (
  id bigserial PRIMARY KEY,
  actor text NOT NULL,
  action text NOT NULL,
  target text NOT NULL,
  reason text NOT NULL,
  details jsonb NOT NULL,
  created_at timestamp(3) NOT NULL
);

CREATE TABLE idempotency_records (
  scope text NOT NULL,
  key text NOT NULL,
  request_hash text NOT NULL,
  response jsonb,
  created_at timestamp(3) NOT NULL,
  PRIMARY KEY (scope, key)
);
