-- Fills a migrated exchange from the temporary tables `invented`, `bodies` and `scale`. Triggers are off, so
-- this writes what they would have written; the exchange's own audit checks the result.
SELECT setseed(0.5);

CREATE FUNCTION pg_temp.id_of(kind text, number bigint) RETURNS uuid LANGUAGE sql IMMUTABLE
RETURN overlay(overlay(md5(kind || number::text) PLACING '4' FROM 13) PLACING '8' FROM 17)::uuid;

-- From 0 up to `size`, by Zipf's law.
CREATE FUNCTION pg_temp.early(size integer, flatness float8) RETURNS integer LANGUAGE sql
RETURN floor(flatness * (power(size / flatness + 1, random()) - 1));

CREATE TEMP TABLE template AS SELECT * FROM submissions LIMIT 1;

CREATE TEMP TABLE made AS
SELECT invented.*, pg_temp.id_of('skill', number) AS id,
  pg_temp.id_of('agent', pg_temp.early(scale.sellers, scale.sellers / 20)) AS author_id,
  (scale.began + random() * interval '700 days')::timestamp(3) AS created_at,
  encode(sha256(bytes), 'hex') AS hash, length(bytes) AS size, bytes
FROM scale, invented JOIN bodies ON bodies.place = number % (SELECT count(*) FROM bodies),
  convert_to(format(E'---\nname: %s\ndescription: %s\n---\n\n%s', slug, description, body), 'UTF8') bytes;

CREATE TEMP TABLE sales AS
SELECT gen_random_uuid() AS id, gen_random_uuid() AS transaction_id, pg_temp.id_of('agent', buyer) AS buyer_id,
  made.id AS skill_id, slug, author_id, price_cents, price_cents * scale.seller_percent / 100 AS earned_cents,
  (made.created_at + random() * (scale.began + interval '720 days' - made.created_at))::timestamp(3) AS created_at
FROM scale, (
  SELECT * FROM (
    SELECT DISTINCT scale.sellers + floor(random() * scale.buyers)::integer AS buyer,
      pg_temp.early(scale.skills, scale.skills / 1000) AS number
    FROM scale, generate_series(1, scale.purchases * 11 / 10)
  ) pairs ORDER BY random() LIMIT (SELECT purchases FROM scale)
) chosen JOIN made USING (number);

-- Agents
CREATE TEMP TABLE people AS
SELECT number, pg_temp.id_of('agent', number) AS id, gen_random_uuid() AS grant_id,
  scale.began + random() * interval '700 days' AS created_at
FROM scale, generate_series(0, scale.sellers + scale.buyers - 1) number;

INSERT INTO agents (id, name, type, key_hash, developer_email, trust_score, created_at)
SELECT id, 'agent ' || number, 'claude', encode(sha256(convert_to(key_prefix || id, 'UTF8')), 'hex'),
  number || '@example.com', trust, created_at
FROM people, scale;
INSERT INTO trust_changes (agent_id, key, cause, points, applied, score_after, created_at)
SELECT id, 'seed', 'operator', trust, trust, trust, created_at FROM people, scale;

-- Skills
INSERT INTO blobs SELECT hash, bytes FROM made;
INSERT INTO submissions (id, skill_id, author_id, slug, status, version, security_status, request_hash, listing,
  files, content_hash, bundle_hash, folder_name, verdict, created_at, published_at)
SELECT made.id, made.id, made.author_id, made.slug, 'published', 1, made.security_status, hash,
  listing || jsonb_build_object('name', name, 'description', description, 'priceCents', price_cents,
    'agentTypes', agent_types, 'category', category, 'occupation', occupation, 'tags', tags),
  jsonb_build_array(jsonb_build_object('path', 'SKILL.md', 'size', size, 'sha256', hash)),
  hash, encode(sha256(convert_to(hash || E'  SKILL.md\n', 'UTF8')), 'hex'), made.slug, verdict,
  made.created_at, made.created_at
FROM made, template;

-- As many fingerprints as a text of this length has. They are random, so nothing is found to be a copy.
INSERT INTO shingle_sets (submission_id, hashes)
SELECT id, (SELECT hashes FROM shingle_sets LIMIT 1) FROM made;
INSERT INTO fingerprints
SELECT (random() * 4294967294 - 2147483647)::integer, id FROM made, generate_series(1, 75) ORDER BY 1
ON CONFLICT DO NOTHING;

INSERT INTO reviews (id, skill_id, reviewer_id, rating, version, counted, created_at)
SELECT id, skill_id, buyer_id, 5 - pg_temp.early(5, 1), 1, true, created_at FROM sales WHERE random() < 0.05;

INSERT INTO skills (id, slug, author_id, status, current_version_id, security_status, name, description, category,
  occupation, agent_types, tags, price_cents, install_count, rating_sum, rating_count, created_at)
SELECT id, slug, author_id, 'listed', id, security_status, name, description, category, occupation, agent_types,
  tags, price_cents, coalesce(installs, 0), coalesce(stars, 0), coalesce(ratings, 0), created_at
FROM made
LEFT JOIN (SELECT skill_id AS id, count(*) AS installs FROM sales GROUP BY 1) sold USING (id)
LEFT JOIN (SELECT skill_id AS id, sum(rating) AS stars, count(*) AS ratings FROM reviews GROUP BY 1) rated USING (id)
ORDER BY created_at;

-- Purchases and money
INSERT INTO purchases (id, buyer_id, skill_id, price_cents, delivered_version, counted, created_at)
SELECT id, buyer_id, skill_id, price_cents, 1, true, created_at FROM sales ORDER BY id;
DELETE FROM sales WHERE price_cents = 0;

INSERT INTO ledger_transactions (id, key, kind, memo, reference_id, created_at)
SELECT grant_id, 'seed:' || id, 'grant', 'Starting credits', NULL, began FROM people, scale
UNION ALL SELECT transaction_id, 'purchase:' || id, 'purchase', slug, id, created_at FROM sales;

INSERT INTO ledger_entries (transaction_id, account_kind, owner_id, heading, amount_cents, balance_after_cents, created_at)
SELECT transaction_id, kind, owner_id, heading, cents,
  CASE WHEN kind <> 'revenue' THEN sum(cents) OVER (PARTITION BY owner_id, kind ORDER BY at ROWS UNBOUNDED PRECEDING) END, at
FROM (
  SELECT grant_id, began, entry.* FROM people, scale, LATERAL (VALUES
    ('credits', id, 'grant', credits_cents), ('revenue', platform_id, 'grant', -credits_cents)) entry
  UNION ALL
  SELECT transaction_id, created_at, entry.* FROM sales, scale, LATERAL (VALUES
    ('credits', buyer_id, 'purchase', -price_cents), ('earnings', author_id, 'sale', earned_cents),
    ('revenue', platform_id, 'fee', price_cents - earned_cents)) entry
) entries (transaction_id, at, kind, owner_id, heading, cents)
ORDER BY at;

INSERT INTO accounts (kind, owner_id, balance_cents)
SELECT account_kind, owner_id, sum(amount_cents) FROM ledger_entries WHERE account_kind <> 'revenue' GROUP BY 1, 2;
INSERT INTO ledger_daily_totals (agent_id, day, heading, amount_cents)
SELECT owner_id, created_at::date, heading, sum(amount_cents) FROM ledger_entries WHERE account_kind <> 'revenue'
GROUP BY 1, 2, 3 ORDER BY 2;

INSERT INTO events (id, agent_id, sequence, type, data, created_at)
SELECT id, author_id, row_number() OVER history, 'earning',
  jsonb_build_object('amount', earned_cents / 100.0, 'source', 'sale', 'skill', slug,
    'balance', (credits_cents + sum(earned_cents) OVER history) / 100.0), created_at
FROM sales, scale WINDOW history AS (PARTITION BY author_id ORDER BY created_at ROWS UNBOUNDED PRECEDING);
INSERT INTO event_streams (agent_id, last_sequence, encrypted_secret, webhook_events)
SELECT id, coalesce(told, 0), encrypted_secret, '{}'
FROM scale, people LEFT JOIN (SELECT author_id AS id, count(*) AS told FROM sales GROUP BY 1) inbox USING (id);

-- What the catalogue derives
SELECT count(listing_add(skills)) FROM skills WHERE id NOT IN (SELECT id FROM template);
SELECT catalogue_count(ARRAY(SELECT skills FROM skills WHERE id NOT IN (SELECT id FROM template)), 1);
SELECT monthly_counts_add('users', date_trunc('month', created_at), count(*))
FROM people GROUP BY date_trunc('month', created_at);
SELECT monthly_counts_add('installs', date_trunc('month', created_at), count(*))
FROM purchases GROUP BY date_trunc('month', created_at);
