CREATE TABLE appeals (
  submission_id uuid PRIMARY KEY REFERENCES submissions,
  message text NOT NULL,
  created_at timestamp(3) NOT NULL,
  decided_at timestamp(3),
  granted boolean,
  answer text,
  CHECK ((decided_at IS NULL) = (granted IS NULL))
);
CREATE INDEX appeals_open ON appeals (created_at) WHERE decided_at IS NULL;

CREATE TABLE reports (
  id uuid PRIMARY KEY,
  skill_id uuid NOT NULL REFERENCES skills,
  -- An agent's id, or a keyed hash of a visitor's address.
  reporter text NOT NULL,
  reason text NOT NULL,
  created_at timestamp(3) NOT NULL,
  closed_at timestamp(3),
  outcome text CHECK (outcome IN ('dismissed', 'quarantined')),
  CHECK ((closed_at IS NULL) = (outcome IS NULL))
);
CREATE UNIQUE INDEX reports_open ON reports (skill_id, reporter) WHERE closed_at IS NULL;
