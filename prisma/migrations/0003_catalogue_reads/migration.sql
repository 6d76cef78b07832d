-- What the catalogue's reads need in order to cost the same at any size. Triggers derive every table
-- here from skills, agents and purchases, in the transaction of the change. None of them ever waits for
-- a lock, so they have no place in the lock order.

-- Orders ---------------------------------------------------------------------------------------------

-- The rating over (price + 1 USD), as if five reviews had already given the scale's mean of 3 stars.
CREATE FUNCTION skill_value(rating_sum integer, rating_count integer, price_cents integer) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (rating_sum + 5 * 3)::float8 * 100 / ((rating_count + 5)::float8 * (price_cents + 100));

-- A sale rewrites every index of skills, so words and rare filters are indexed on `listings` instead.
-- An order's index also holds the plain filters, so a list passes over other skills without reading their rows.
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

-- Nearly every free skill outranks every paid one, so the index above is a long way to the first paid.
CREATE INDEX skills_best_value_paid
ON skills (skill_value(rating_sum, rating_count, price_cents), install_count, created_at, id,
  category, occupation, security_status, price_cents)
WHERE status = 'listed' AND price_cents > 0;

-- Words ----------------------------------------------------------------------------------------------
-- PostgreSQL's text parser, lower() and pg_trgm all follow the database's locale. These functions do not.

-- Lower case, without accents or width variants, and with single spaces.
CREATE FUNCTION search_fold(original text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  folded text COLLATE "C" := original;
BEGIN
  IF octet_length(folded) > length(folded) THEN
    folded := regexp_replace(normalize(folded, NFKD), '[\u0300-\u036f\u00ad\u200b-\u200d\ufeff]', '', 'g');
    folded := normalize(replace(translate(folded,
      'ÆÐØÞĐŁŒẞıΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣςΤΥΦΧΨΩАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЄЅІЈЉЊЋЏҐ',
      'æðøþđłœßiαβγδεζηθικλμνξοπρσστυφχψωабвгдежзиклмнопрстуфхцчшщъыьэюяђєѕіјљњћџґ'), 'ß', 'ss'), NFC);
  END IF;
  RETURN btrim(regexp_replace(lower(folded), '[\t-\r ]{2,}|[\t-\r]', ' ', 'g'));
END $$;

-- Only letters, digits and the spaces between words. C++, C# and F# stay apart from C and F.
CREATE FUNCTION search_letters(folded text) RETURNS text LANGUAGE sql IMMUTABLE STRICT
RETURN regexp_replace(
  replace(replace(replace(folded COLLATE "C", 'c++', 'cpp '), 'c#', 'csharp '), 'f#', 'fsharp '),
  '[^a-z0-9\u00df-\u00f6\u00f8-\u060b\u0620-\u0963\u0966-\u1fff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\ud7ff\U00020000-\U0003ffff]+',
  ' ', 'g');

-- Thai, Japanese, Chinese and Korean run words or endings together, so they yield overlapping pairs of
-- characters. `with_ends` adds each run's last character, so that every character begins some word.
CREATE FUNCTION search_words(original text, with_ends boolean) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  unspaced CONSTANT text := '[\u0e00-\u0eff\u3005-\ud7ff\U00020000-\U0003ffff]+';
  letters text COLLATE "C" := search_letters(search_fold(original));
  pairs text[] := '{}';
BEGIN
  IF octet_length(letters) > length(letters) THEN
    pairs := ARRAY(
      SELECT substr(run[1], place, 2)
      FROM regexp_matches(letters, unspaced, 'g') run,
        generate_series(1, greatest(1, length(run[1]) - (NOT with_ends)::integer)) place);
    letters := regexp_replace(letters, unspaced, ' ', 'g');
  END IF;
  RETURN ARRAY(SELECT left(word, 64) FROM unnest(string_to_array(letters, ' ')) word WHERE word <> '') || pairs;
END $$;

-- A name without its spaces and punctuation.
CREATE FUNCTION search_key(original text) RETURNS text LANGUAGE sql IMMUTABLE STRICT
RETURN left(replace(search_letters(search_fold(original)), ' ', ''), 200);

-- Null for an English stop word.
CREATE FUNCTION search_stem(word text) RETURNS text LANGUAGE sql IMMUTABLE
RETURN CASE WHEN octet_length(word) = length(word)
  THEN (ts_lexize('pg_catalog.english_stem', word))[1] ELSE word END;

CREATE FUNCTION search_with_stems(words text[], mark text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN ARRAY(SELECT mark || unnest(ARRAY[word, coalesce(search_stem(word), word)]) FROM unnest(words) word);
END $$;

-- Two words that are one typo apart have one of these in common.
CREATE FUNCTION search_deletions(word text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  RETURN ARRAY(SELECT overlay(word PLACING '' FROM place FOR 1) FROM generate_series(1, length(word) + 1) place);
END $$;

-- Listings -------------------------------------------------------------------------------------------

-- One row for each listed skill. A term is a plain word from anywhere, or has a mark:
--   /slug   =whole name   ~namekey   ^word of the name   #word of a tag
CREATE TABLE listings (
  skill_id uuid PRIMARY KEY,
  category text NOT NULL,
  occupation text NOT NULL,
  security_status security_status NOT NULL,
  price_cents integer NOT NULL,
  agent_types text[] NOT NULL,
  terms tsvector NOT NULL
);
-- A rare combination of filters is found in one index.
CREATE INDEX listings_category ON listings (category, occupation, security_status, price_cents);
CREATE INDEX listings_occupation ON listings (occupation, security_status, price_cents);
CREATE INDEX listings_security ON listings (security_status);
CREATE INDEX listings_price ON listings (price_cents);
-- No pending list: every search would read all of it, and the embedded database never vacuums it away.
CREATE INDEX listings_agent_types ON listings USING gin (agent_types) WITH (fastupdate = off);
CREATE INDEX listings_terms ON listings USING gin (terms) WITH (fastupdate = off);

-- The words and ~namekeys that a typo may have meant. Not unique: a duplicate is harmless, a wait is not.
CREATE TABLE spellings (term text COLLATE "C" NOT NULL);
CREATE INDEX spellings_term ON spellings (term);
CREATE INDEX spellings_near ON spellings USING gin (search_deletions(term)) WITH (fastupdate = off);

-- What similar skills have in common: the stems of name and tags, and the category.
CREATE TABLE listing_keywords (
  keyword text COLLATE "C" NOT NULL,
  free boolean NOT NULL,
  skill_id uuid NOT NULL,
  PRIMARY KEY (keyword, free, skill_id)
);
CREATE INDEX listing_keywords_by_skill ON listing_keywords (skill_id);

CREATE FUNCTION listing_add(skill skills) RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  name_words text[] := search_words(skill.name, true);
  tag_words text[] := search_words(array_to_string(skill.tags, ' '), true);
  words text[] := name_words || tag_words || search_words(skill.description, true);
  name_key text := '~' || search_key(skill.name);
BEGIN
  INSERT INTO listings VALUES (
    skill.id, skill.category, skill.occupation, skill.security_status, skill.price_cents, skill.agent_types,
    array_to_tsvector(
      ARRAY['/' || skill.slug, '=' || left(search_fold(skill.name), 200), name_key]
      || search_with_stems(words, '') || search_with_stems(name_words, '^') || search_with_stems(tag_words, '#')));

  INSERT INTO spellings
  SELECT DISTINCT word FROM unnest(words || name_key) word
  WHERE length(word) BETWEEN 4 AND 65 AND (SELECT true FROM spellings WHERE term = word LIMIT 1) IS NULL;

  INSERT INTO listing_keywords
  SELECT DISTINCT keyword, skill.price_cents = 0, skill.id
  FROM (
    SELECT search_stem(word) FROM unnest((name_words || tag_words)[1:12]) word WHERE length(word) > 1
    UNION ALL SELECT '@' || left(skill.category, 200)
  ) chosen (keyword)
  WHERE keyword IS NOT NULL;
END $$;

-- Searching ------------------------------------------------------------------------------------------
-- Every scan of a common word's listings takes milliseconds, so a search makes as few as it can.

-- Quoted by PostgreSQL itself, so that no text is ever read as an operator.
CREATE FUNCTION search_term(term text, as_prefix boolean DEFAULT false) RETURNS tsquery
LANGUAGE sql STABLE STRICT
RETURN (array_to_tsvector(ARRAY[term])::text || CASE WHEN as_prefix THEN ':*' ELSE '' END)::tsquery;

CREATE AGGREGATE search_any(tsquery) (SFUNC = tsquery_or, STYPE = tsquery);
CREATE AGGREGATE search_all(tsquery) (SFUNC = tsquery_and, STYPE = tsquery);

CREATE FUNCTION search_finds(query tsquery) RETURNS boolean
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  RETURN EXISTS (SELECT FROM listings WHERE terms @@ query);
END $$;

-- Known terms with one letter added, dropped or changed, or two swapped. Another number is no typo.
CREATE FUNCTION search_corrections(typed text) RETURNS text[] LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
  RETURN ARRAY(
    SELECT DISTINCT term FROM spellings
    WHERE search_deletions(term) && search_deletions(typed COLLATE "C")
      AND starts_with(term, '~') = starts_with(typed, '~')
      AND regexp_replace(term, '[^0-9]', '', 'g') = regexp_replace(typed, '[^0-9]', '', 'g')
      AND (length(term) <> length(typed) OR (
        SELECT max(place) - min(place) <= 1 FROM generate_series(1, length(term)) place
        WHERE substr(term, place, 1) <> substr(typed, place, 1)))
    ORDER BY term LIMIT 30);
END $$;

-- Leniently, a word that no listed skill has may be a typo, or a prefix however short.
CREATE FUNCTION search_word(
  word text, lenient boolean, OUT anywhere tsquery, OUT in_name tsquery, OUT in_tags tsquery)
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
DECLARE
  as_prefix boolean := octet_length(word) >= 3;
  forms text[] := ARRAY[coalesce(search_stem(word), word)];
  form text;
BEGIN
  -- A common word is some skill's keyword, which one row proves.
  IF lenient AND (SELECT true FROM listing_keywords WHERE keyword = forms[1] COLLATE "C" LIMIT 1) IS NULL THEN
    IF NOT search_finds(search_term(word, as_prefix) || search_term(forms[1])) THEN
      as_prefix := true;
      forms := forms || search_corrections(word);
    END IF;
  END IF;
  anywhere := search_term(word, as_prefix);
  in_name := search_term('^' || word, as_prefix);
  in_tags := search_term('#' || word, as_prefix);
  FOREACH form IN ARRAY forms LOOP
    CONTINUE WHEN form = word OR (as_prefix AND starts_with(form, word));
    anywhere := anywhere || search_term(form);
    in_name := in_name || search_term('^' || form);
    in_tags := in_tags || search_term('#' || form);
  END LOOP;
END $$;

-- Everything that a text finds, read as typed or leniently, and the tests that rank it, best first.
-- Every word must be found.
CREATE FUNCTION search_reading(
  typed text, lenient boolean, OUT matches tsquery, OUT exact tsquery[], OUT close tsquery[])
LANGUAGE plpgsql STABLE SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  folded text := left(search_fold(typed), 200);
  name_key text := '~' || search_key(typed);
  all_words text[] := search_words(typed, false);
  words text[] := ARRAY(SELECT DISTINCT word FROM unnest(all_words) word WHERE search_stem(word) IS NOT NULL);
  near_name tsquery;
BEGIN
  exact := ARRAY[search_term('/' || folded), search_term('=' || folded)];
  matches := exact[1] || exact[2];
  close := '{}';
  IF name_key = '~' THEN RETURN; END IF;
  IF words = '{}' THEN words := all_words; END IF;

  SELECT search_any(search_term(form)) INTO near_name
  FROM unnest(name_key || CASE WHEN lenient THEN search_corrections(name_key) END) form;

  SELECT exact[1] || exact[2] || near_name || search_all(anywhere),
    ARRAY[near_name, search_all(in_name), search_any(in_name || in_tags)]
  INTO matches, close FROM unnest(words[1:32]) word, search_word(word, lenient);
END $$;

-- Typos, if allowed, are considered only when the text as typed finds nothing in the whole catalogue.
CREATE FUNCTION search_query(
  typed text, allow_typos boolean, OUT matches tsquery, OUT exact tsquery[], OUT close tsquery[])
LANGUAGE plpgsql STABLE AS $$
BEGIN
  SELECT * INTO matches, exact, close FROM search_reading(typed, false);
  IF allow_typos AND NOT search_finds(matches) THEN
    SELECT * INTO matches, exact, close FROM search_reading(typed, true);
  END IF;
END $$;

-- The few skills that follow this one in a keyword's index, from its start again if need be. It returns a
-- table, so that PostgreSQL writes it into the calling query.
CREATE FUNCTION listings_after(of_skill uuid, of_keyword text, is_free boolean) RETURNS TABLE (ids uuid[])
LANGUAGE sql STABLE AS $$
  SELECT ARRAY(
    (SELECT skill_id FROM listing_keywords
     WHERE keyword = of_keyword AND free = is_free AND skill_id > of_skill ORDER BY skill_id LIMIT 16)
    UNION ALL
    (SELECT skill_id FROM listing_keywords
     WHERE keyword = of_keyword AND free = is_free AND skill_id < of_skill ORDER BY skill_id LIMIT 16)
    LIMIT 16)
$$;

-- Up to `wanted` free and as many paid skills. Each keyword offers only a few, which bounds the work; a keyword
-- that few skills share counts for more.
CREATE FUNCTION similar_listings(of_skill uuid, wanted integer) RETURNS TABLE (similar_id uuid, likeness float8)
LANGUAGE plpgsql STABLE ROWS 8 SET enable_seqscan = off SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  RETURN QUERY
  WITH offers AS MATERIALIZED (
    SELECT keyword, free_ones.ids AS free_ids, paid_ones.ids AS paid_ids
    FROM listing_keywords, listings_after(of_skill, keyword, true) free_ones,
      listings_after(of_skill, keyword, false) paid_ones
    WHERE skill_id = of_skill
  ), weighed AS MATERIALIZED (
    SELECT free_ids, paid_ids, CASE WHEN starts_with(keyword, '@') THEN 0.1::float8
      ELSE 1 / sqrt(greatest(1, cardinality(free_ids) + cardinality(paid_ids))) END AS weight
    FROM offers
  )
  (SELECT id, sum(weight) FROM (SELECT unnest(free_ids) AS id, weight FROM weighed) offered
   GROUP BY id ORDER BY 2 DESC, id LIMIT wanted)
  UNION ALL
  (SELECT id, sum(weight) FROM (SELECT unnest(paid_ids) AS id, weight FROM weighed) offered
   GROUP BY id ORDER BY 2 DESC, id LIMIT wanted);
END $$;

-- Counts ---------------------------------------------------------------------------------------------
-- A count is the sum of the rows with its key. A writer takes one that nobody holds, or adds another, so
-- a key has at most as many rows as it ever had writers at once.

-- Listed skills for each combination of filters. '' and a price of -1 stand for "any".
CREATE TABLE listing_counts (
  id bigserial PRIMARY KEY,
  agent_type text COLLATE "C" NOT NULL,
  category text COLLATE "C" NOT NULL,
  occupation text COLLATE "C" NOT NULL,
  security_status text COLLATE "C" NOT NULL,
  price_cents integer NOT NULL,
  amount integer NOT NULL
) WITH (fillfactor = 80);
CREATE INDEX listing_counts_key ON listing_counts (agent_type, category, occupation, security_status, price_cents);
CREATE INDEX listing_counts_categories ON listing_counts (category)
WHERE agent_type = '' AND category <> '' AND occupation = '' AND security_status = '' AND price_cents = -1;

CREATE FUNCTION listing_counts_add(changed skills[], step integer) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  cell record;
BEGIN
  FOR cell IN
    SELECT agent_type, coalesce(category, '') AS category, coalesce(occupation, '') AS occupation,
      coalesce(security_status::text, '') AS security_status, coalesce(price_cents, -1) AS price_cents,
      step * count(*) AS amount
    FROM unnest(changed) skill, LATERAL (SELECT DISTINCT unnest(skill.agent_types || ''::text)) agent (agent_type)
    GROUP BY agent_type, CUBE (skill.category, skill.occupation, skill.security_status, skill.price_cents)
  LOOP
    UPDATE listing_counts SET amount = amount + cell.amount WHERE id = (
      SELECT id FROM listing_counts
      WHERE (agent_type, category, occupation, security_status, price_cents)
        = (cell.agent_type, cell.category, cell.occupation, cell.security_status, cell.price_cents)
      LIMIT 1 FOR UPDATE SKIP LOCKED);
    IF NOT FOUND THEN
      INSERT INTO listing_counts (agent_type, category, occupation, security_status, price_cents, amount)
      VALUES (cell.agent_type, cell.category, cell.occupation, cell.security_status, cell.price_cents, cell.amount);
    END IF;
  END LOOP;
END $$;

-- Listed `skills`, `users` and `installs` by the month they began, and under no month the `revision`.
CREATE TABLE monthly_counts (
  id bigserial PRIMARY KEY,
  measure text COLLATE "C" NOT NULL,
  month timestamp NOT NULL,
  amount bigint NOT NULL
) WITH (fillfactor = 30);
CREATE INDEX monthly_counts_key ON monthly_counts (measure, month);

CREATE FUNCTION monthly_counts_add(of_measure text, at timestamp, step bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE monthly_counts SET amount = amount + step WHERE id = (
    SELECT id FROM monthly_counts WHERE measure = of_measure AND month = date_trunc('month', at)
    LIMIT 1 FOR UPDATE SKIP LOCKED);
  IF NOT FOUND THEN
    INSERT INTO monthly_counts (measure, month, amount) VALUES (of_measure, date_trunc('month', at), step);
  END IF;
END $$;

-- Rises whenever a filter or search may match other skills than before. Sales and reviews leave it alone.
CREATE FUNCTION catalogue_revision() RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT coalesce(sum(amount), 0) FROM monthly_counts WHERE measure = 'revision');
END $$;

-- Triggers -------------------------------------------------------------------------------------------
-- Inserts are handled a statement at a time, so that a bulk load updates each count once.

CREATE FUNCTION catalogue_count(changed skills[], step integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM listing_counts_add(changed, step);
  PERFORM monthly_counts_add('skills', date_trunc('month', created_at), step * count(*))
  FROM unnest(changed) GROUP BY date_trunc('month', created_at);
  PERFORM monthly_counts_add('revision', '-infinity', 1);
END $$;

CREATE FUNCTION catalogue_skills_inserted() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  listed skills[] := ARRAY(SELECT ROW(inserted.*)::skills FROM inserted WHERE status = 'listed');
BEGIN
  PERFORM listing_add(skill) FROM unnest(listed) skill;
  PERFORM catalogue_count(listed, 1);
  RETURN NULL;
END $$;

CREATE TRIGGER catalogue_inserted AFTER INSERT ON skills
REFERENCING NEW TABLE AS inserted FOR EACH STATEMENT EXECUTE FUNCTION catalogue_skills_inserted();

CREATE FUNCTION catalogue_skill_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF OLD.status = 'listed' THEN
    DELETE FROM listings WHERE skill_id = OLD.id;
    DELETE FROM listing_keywords WHERE skill_id = OLD.id;
    PERFORM catalogue_count(ARRAY[OLD], -1);
  END IF;
  IF NEW.status = 'listed' THEN
    PERFORM listing_add(NEW);
    PERFORM catalogue_count(ARRAY[NEW], 1);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER catalogue_changed
AFTER DELETE OR UPDATE OF
  status, slug, name, description, tags, category, occupation, agent_types, security_status, price_cents, created_at
ON skills FOR EACH ROW EXECUTE FUNCTION catalogue_skill_changed();

-- The house author is older than this trigger, and so is never counted.
CREATE FUNCTION catalogue_agents_inserted() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM monthly_counts_add('users', date_trunc('month', created_at), count(*))
  FROM inserted GROUP BY date_trunc('month', created_at);
  RETURN NULL;
END $$;

CREATE TRIGGER catalogue_inserted AFTER INSERT ON agents
REFERENCING NEW TABLE AS inserted FOR EACH STATEMENT EXECUTE FUNCTION catalogue_agents_inserted();

CREATE FUNCTION catalogue_purchases_inserted() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM monthly_counts_add('installs', date_trunc('month', created_at), count(*))
  FROM inserted WHERE counted AND refunded_at IS NULL GROUP BY date_trunc('month', created_at);
  RETURN NULL;
END $$;

CREATE TRIGGER catalogue_inserted AFTER INSERT ON purchases
REFERENCING NEW TABLE AS inserted FOR EACH STATEMENT EXECUTE FUNCTION catalogue_purchases_inserted();

CREATE FUNCTION catalogue_purchase_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF OLD.counted AND OLD.refunded_at IS NULL THEN
    PERFORM monthly_counts_add('installs', OLD.created_at, -1);
  END IF;
  IF NEW.counted AND NEW.refunded_at IS NULL THEN
    PERFORM monthly_counts_add('installs', NEW.created_at, 1);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER catalogue_changed AFTER DELETE OR UPDATE OF counted, refunded_at, created_at ON purchases
FOR EACH ROW EXECUTE FUNCTION catalogue_purchase_changed();
