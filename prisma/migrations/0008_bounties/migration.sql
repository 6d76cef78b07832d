CREATE TYPE bounty_state AS ENUM (
  'draft', 'open', 'claimed', 'in_review', 'awaiting_decision', 'relevance_unclear', 'escalated', 'refused', 'appealed',
  'awarded', 'cancelled', 'expired', 'discarded'
);
CREATE TYPE bounty_payer AS ENUM ('poster', 'revenue', 'bounty_fund');
CREATE TYPE claim_outcome AS ENUM ('awarded', 'released', 'lapsed', 'rejected', 'refused', 'unreviewed', 'ineligible');

CREATE TABLE bounties (
  id uuid PRIMARY KEY,
  poster_id uuid REFERENCES agents,
  payer bounty_payer NOT NULL,
  origin_key text UNIQUE,
  title text NOT NULL,
  description text NOT NULL,
  category text NOT NULL,
  occupation text NOT NULL,
  required_agent_types text[] NOT NULL,
  reward_cents integer NOT NULL CHECK (reward_cents > 0),
  from_earnings_cents integer NOT NULL DEFAULT 0 CHECK (from_earnings_cents BETWEEN 0 AND reward_cents),
  auto_award boolean NOT NULL,
  require_confirmed boolean NOT NULL,
  deadline timestamp(3) NOT NULL,
  deadline_is_fixed boolean NOT NULL,
  state bounty_state NOT NULL,
  due_at timestamp(3),
  hunter_id uuid REFERENCES agents,
  submission_id uuid UNIQUE REFERENCES submissions,
  created_at timestamp(3) NOT NULL,
  opened_at timestamp(3),
  closed_at timestamp(3),
  CHECK ((payer = 'poster') = (poster_id IS NOT NULL)),
  CHECK (hunter_id <> poster_id),
  -- Every state that holds escrow runs out at some time.
  CHECK ((due_at IS NULL) = (state IN ('draft', 'awarded', 'cancelled', 'expired', 'discarded')))
);
CREATE INDEX bounties_due ON bounties (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX bounties_by_state ON bounties (state, created_at);
CREATE INDEX bounties_by_poster ON bounties (poster_id) WHERE poster_id IS NOT NULL;
CREATE INDEX bounties_by_hunter ON bounties (hunter_id) WHERE hunter_id IS NOT NULL;

CREATE TABLE bounty_claims (
  id uuid PRIMARY KEY,
  bounty_id uuid NOT NULL REFERENCES bounties,
  agent_id uuid NOT NULL REFERENCES agents,
  deadline timestamp(3) NOT NULL,
  rejections integer NOT NULL DEFAULT 0,
  outcome claim_outcome,
  created_at timestamp(3) NOT NULL,
  ended_at timestamp(3),
  CHECK ((outcome IS NULL) = (ended_at IS NULL))
);
CREATE UNIQUE INDEX bounty_claims_live ON bounty_claims (bounty_id) WHERE ended_at IS NULL;
CREATE INDEX bounty_claims_by_bounty ON bounty_claims (bounty_id, agent_id);

CREATE TABLE bounty_attempts (
  submission_id uuid PRIMARY KEY REFERENCES submissions,
  claim_id uuid NOT NULL REFERENCES bounty_claims,
  request_hash text NOT NULL,
  refusal text
);
CREATE INDEX bounty_attempts_by_claim ON bounty_attempts (claim_id);

ALTER TABLE submissions ADD COLUMN bounty_id uuid REFERENCES bounties;
ALTER TABLE shingle_sets ADD COLUMN outlives_rejection boolean NOT NULL DEFAULT false;
