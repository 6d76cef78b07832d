CREATE TYPE top_up_status AS ENUM ('open', 'processing', 'paid', 'failed', 'expired');
CREATE TYPE dispute_outcome AS ENUM ('open', 'lost', 'won');
CREATE TYPE hold_status AS ENUM ('held', 'released', 'clawed_back', 'refunded');
CREATE TYPE payout_status AS ENUM ('reserved', 'paid', 'failed');

CREATE TABLE top_ups (
  id uuid PRIMARY KEY,
  agent_id uuid NOT NULL REFERENCES agents,
  session_id text NOT NULL UNIQUE,
  payment_intent_id text UNIQUE,
  status top_up_status NOT NULL,
  amount_cents integer NOT NULL CHECK (amount_cents > 0),
  refunded_cents integer NOT NULL DEFAULT 0,
  credited_cents integer NOT NULL DEFAULT 0 CHECK (credited_cents BETWEEN 0 AND amount_cents),
  last_read_begun integer NOT NULL DEFAULT 0,
  last_read_applied integer NOT NULL DEFAULT 0,
  check_at timestamp(3),
  created_at timestamp(3) NOT NULL,
  credited_at timestamp(3)
);
CREATE INDEX top_ups_by_agent ON top_ups (agent_id, created_at);
CREATE INDEX top_ups_to_check ON top_ups (check_at) WHERE check_at IS NOT NULL;

CREATE TABLE card_disputes (
  id text PRIMARY KEY,
  top_up_id uuid NOT NULL REFERENCES top_ups,
  amount_cents integer NOT NULL,
  outcome dispute_outcome NOT NULL
);
CREATE INDEX card_disputes_by_top_up ON card_disputes (top_up_id);

CREATE TABLE dispute_holds (
  id uuid PRIMARY KEY,
  dispute_id text NOT NULL REFERENCES card_disputes,
  purchase_id uuid NOT NULL REFERENCES purchases,
  agent_id uuid NOT NULL REFERENCES agents,
  source text NOT NULL CHECK (source IN ('sale', 'royalty')),
  amount_cents integer NOT NULL CHECK (amount_cents > 0),
  status hold_status NOT NULL,
  created_at timestamp(3) NOT NULL,
  resolved_at timestamp(3)
);
CREATE INDEX dispute_holds_by_dispute ON dispute_holds (dispute_id);
CREATE INDEX dispute_holds_by_purchase ON dispute_holds (purchase_id);

CREATE TABLE payout_accounts (
  developer_id uuid PRIMARY KEY REFERENCES developers,
  stripe_account_id text NOT NULL UNIQUE,
  country text NOT NULL,
  status text NOT NULL,
  checked_at timestamp(3) NOT NULL
);

CREATE TABLE payouts (
  id uuid PRIMARY KEY,
  developer_id uuid NOT NULL REFERENCES developers,
  month text NOT NULL,
  earned_by timestamp(3) NOT NULL,
  status payout_status NOT NULL,
  amount_cents integer NOT NULL CHECK (amount_cents > 0),
  destination text NOT NULL,
  idempotency_key text NOT NULL UNIQUE,
  lease_number integer NOT NULL DEFAULT 0,
  leased_until timestamp(3),
  transfer_id text UNIQUE,
  reversed_cents integer NOT NULL DEFAULT 0 CHECK (reversed_cents BETWEEN 0 AND amount_cents),
  failure text,
  check_at timestamp(3),
  created_at timestamp(3) NOT NULL,
  settled_at timestamp(3),
  CHECK ((status = 'paid') = (transfer_id IS NOT NULL))
);
CREATE UNIQUE INDEX payouts_one_a_month ON payouts (developer_id, month) WHERE status <> 'failed';
CREATE INDEX payouts_by_developer ON payouts (developer_id, created_at);
CREATE INDEX payouts_to_check ON payouts (check_at) WHERE check_at IS NOT NULL;

CREATE TABLE payout_shares (
  payout_id uuid NOT NULL REFERENCES payouts,
  agent_id uuid NOT NULL REFERENCES agents,
  amount_cents integer NOT NULL CHECK (amount_cents > 0),
  PRIMARY KEY (payout_id, agent_id)
);
CREATE INDEX payout_shares_by_agent ON payout_shares (agent_id);

CREATE TABLE stripe_transfers (
  id text PRIMARY KEY,
  payout_id uuid NOT NULL REFERENCES payouts,
  amount_cents integer NOT NULL,
  reversed_cents integer NOT NULL,
  destination text NOT NULL
);

CREATE TABLE payout_halt (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  reason text NOT NULL,
  created_at timestamp(3) NOT NULL
);

CREATE INDEX purchases_by_buyer ON purchases (buyer_id, created_at);
