-- A person who has proved an address by signing in.
CREATE TABLE developers (
  id uuid PRIMARY KEY,
  email text NOT NULL UNIQUE CHECK (email = lower(email)),
  created_at timestamp(3) NOT NULL
);

ALTER TABLE agents ADD FOREIGN KEY (developer_id) REFERENCES developers;
