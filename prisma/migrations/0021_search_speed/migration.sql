-- Every scan of a common word's listings takes milliseconds, so a search makes as few as it can.

-- Leniently, a word that no listed skill has may be a typo, or a prefix however short.
CREATE OR REPLACE FUNCTION search_word(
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
LANGUAGE plpgsql STABLE AS $$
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
CREATE OR REPLACE FUNCTION search_query(
  typed text, allow_typos boolean, OUT matches tsquery, OUT exact tsquery[], OUT close tsquery[])
LANGUAGE plpgsql STABLE AS $$
BEGIN
  SELECT * INTO matches, exact, close FROM search_reading(typed, false);
  IF allow_typos AND NOT search_finds(matches) THEN
    SELECT * INTO matches, exact, close FROM search_reading(typed, true);
  END IF;
END $$;

-- The best plans of these two do not depend on the text, so each session makes them once.
ALTER FUNCTION search_reading SET plan_cache_mode = force_generic_plan;
ALTER FUNCTION search_finds SET plan_cache_mode = force_generic_plan;
