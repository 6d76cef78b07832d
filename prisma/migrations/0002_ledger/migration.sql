-- `revenue` and `stripe` have no row here: every sale would queue on it. Their balances are sums of entries.
CREATE TABLE accounts (
  kind text NOT NULL CHECK (kind IN ('credits', 'earnings', 'debt', 'held', 'escrow', 'reserve', 'bounty_fund')),
  owner_id uuid NOT NULL,
  balance_cents bigint NOT NULL,
  PRIMARY KEY (owner_id, kind),
  CONSTRAINT accounts_no_overdraft
    CHECK (CASE WHEN kind = 'debt' THEN balance_cents <= 0 ELSE balance_cents >= 0 END)
);

CREATE TABLE ledger_transactions (
  id uuid PRIMARY KEY,
  key text NOT NULL UNIQUE,
  kind text NOT NULL,
  memo text NOT NULL,
  reference_id uuid,
  created_at timestamp(3) NOT NULL
);
CREATE INDEX ledger_transactions_reference ON ledger_transactions (reference_id) WHERE reference_id IS NOT NULL;

CREATE TABLE ledger_entries (
  id bigserial PRIMARY KEY,
  transaction_id uuid NOT NULL REFERENCES ledger_transactions,
  account_kind text NOT NULL,
  owner_id uuid NOT NULL,
  heading text NOT NULL,
  amount_cents bigint NOT NULL CHECK (amount_cents <> 0),
  balance_after_cents bigint,
  created_at timestamp(3) NOT NULL
);
CREATE INDEX ledger_entries_by_owner ON ledger_entries (owner_id, id);
CREATE INDEX ledger_entries_by_transaction ON ledger_entries (transaction_id);

-- Daily limits and earnings read these, so their cost does not grow with an agent's history.
CREATE TABLE ledger_daily_totals (
  agent_id uuid NOT NULL,
  day date NOT NULL,
  heading text NOT NULL,
  amount_cents bigint NOT NULL,
  PRIMARY KEY (agent_id, day, heading)
);

CREATE FUNCTION ledger_apply_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.account_kind IN ('revenue', 'stripe') THEN
    NEW.balance_after_cents := NULL;
    RETURN NEW;
  END IF;

  -- Not one upsert: that would check a debit against a new, empty row.
  LOOP
    UPDATE accounts SET balance_cents = balance_cents + NEW.amount_cents
    WHERE owner_id = NEW.owner_id AND kind = NEW.account_kind
    RETURNING balance_cents INTO NEW.balance_after_cents;
    EXIT WHEN FOUND;
    INSERT INTO accounts (kind, owner_id, balance_cents) VALUES (NEW.account_kind, NEW.owner_id, 0)
    ON CONFLICT DO NOTHING;
  END LOOP;

  IF NEW.account_kind IN ('credits', 'earnings', 'debt', 'held') THEN
    INSERT INTO ledger_daily_totals AS total (agent_id, day, heading, amount_cents)
    VALUES (NEW.owner_id, NEW.created_at::date, NEW.heading, NEW.amount_cents)
    ON CONFLICT (agent_id, day, heading) DO UPDATE SET amount_cents = total.amount_cents + EXCLUDED.amount_cents;
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER apply_entry BEFORE INSERT ON ledger_entries
FOR EACH ROW EXECUTE FUNCTION ledger_apply_entry();

CREATE FUNCTION ledger_require_balance() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM inserted GROUP BY transaction_id HAVING sum(amount_cents) <> 0) THEN
    RAISE check_violation USING MESSAGE = 'the entries of a ledger transaction must sum to zero';
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER require_balance AFTER INSERT ON ledger_entries
REFERENCING NEW TABLE AS inserted FOR EACH STATEMENT EXECUTE FUNCTION ledger_require_balance();

CREATE FUNCTION ledger_refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE check_violation USING MESSAGE = TG_TABLE_NAME || ' cannot be edited: post a new ledger transaction';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_edit();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_transactions
FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse_edit();

-- A balance moves only from inside the trigger of an entry.
CREATE TRIGGER entries_only BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON accounts
FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION ledger_refuse_edit();

CREATE TRIGGER entries_only BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON ledger_daily_totals
FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION ledger_refuse_edit();
