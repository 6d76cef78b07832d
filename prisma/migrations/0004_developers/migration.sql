-- A person who has proved an address by signing in.
CREATE TABLE developers (
  id uuid PRIMARY KEY,
  email text NOT NULL UNIQUE CHECK (email = lower(email)),
  created_at timestamp(3) NOT NULL
);

ALTER TABLE agents ADD FOREIGN KEY (developer_id) REFERENCES developers;

-- The four tables below belong to the sign-in library, Better Auth, which fixes their columns.
CREATE TABLE sign_in_users (
  id text PRIMARY KEY,
  name text NOT NULL,
  email text NOT NULL UNIQUE,
  email_verified boolean NOT NULL,
  image text,
  created_at timestamp(3) NOT NULL,
  updated_at timestamp(3) NOT NULL
);

CREATE TABLE sign_in_sessions (
  id text PRIMARY KEY,
  user_id text NOT NULL REFERENCES sign_in_users ON DELETE CASCADE,
  token text NOT NULL UNIQUE,
  ip_address text,
  user_agent text,
  expires_at timestamp(3) NOT NULL,
  created_at timestamp(3) NOT NULL,
  updated_at timestamp(3) NOT NULL
);
CREATE INDEX sign_in_sessions_by_user ON sign_in_sessions (user_id);

CREATE TABLE sign_in_links (
  id text PRIMARY KEY,
  identifier text NOT NULL,
  value text NOT NULL,
  expires_at timestamp(3) NOT NULL,
  created_at timestamp(3) NOT NULL,
  updated_at timestamp(3) NOT NULL
);
CREATE INDEX sign_in_links_by_identifier ON sign_in_links (identifier);

-- For passwords and OAuth, so it stays empty. The library checks that it exists.
CREATE TABLE sign_in_accounts (
  id text PRIMARY KEY,
  user_id text NOT NULL REFERENCES sign_in_users ON DELETE CASCADE,
  account_id text NOT NULL,
  provider_id text NOT NULL,
  access_token text,
  refresh_token text,
  id_token text,
  access_token_expires_at timestamp(3),
  refresh_token_expires_at timestamp(3),
  scope text,
  password text,
  created_at timestamp(3) NOT NULL,
  updated_at timestamp(3) NOT NULL
);
