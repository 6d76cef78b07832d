CREATE TABLE judgements (
  content_hash text PRIMARY KEY,
  answer jsonb NOT NULL,
  created_at timestamp(3) NOT NULL
);

CREATE TABLE judge_days (
  day text PRIMARY KEY,
  calls integer NOT NULL
);
