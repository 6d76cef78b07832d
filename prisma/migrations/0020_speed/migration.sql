-- An order's index also holds the plain filters, so a list passes over other skills without reading their rows.
DROP INDEX skills_popular, skills_newest, skills_best_value, skills_best_value_paid;
CREATE INDEX skills_popular
ON skills (install_count, created_at, id, category, occupation, security_status, price_cents)
WHERE status = 'listed';
CREATE INDEX skills_newest
ON skills (created_at, id, category, occupation, security_status, price_cents)
WHERE status = 'listed';
CREATE INDEX skills_best_value
ON skills (skill_value(rating_sum, rating_count, price_cents), install_count, created_at, id,
  category, occupation, security_status, price_cents)
WHERE status = 'listed';
CREATE INDEX skills_best_value_paid
ON skills (skill_value(rating_sum, rating_count, price_cents), install_count, created_at, id,
  category, occupation, security_status, price_cents)
WHERE status = 'listed' AND price_cents > 0;

-- A rare combination of filters is found in one index.
DROP INDEX listings_category, listings_occupation;
CREATE INDEX listings_category ON listings (category, occupation, security_status, price_cents);
CREATE INDEX listings_occupation ON listings (occupation, security_status, price_cents);
