# The exchange with PostgreSQL and Redis. Its settings come from .env; see docs/operating.md.
services:
  exchange:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports: ["127.0.0.1:3000:3000"]
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      DATABASE_URL: postgres://exchange:${POSTGRES_PASSWORD:?set it in .env}@postgres/exchange
      REDIS_URL: redis://redis
    volumes: ["exchange:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: exchange
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: during its first start the image answers on its socket before it is ready.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "exchange"]
      interval: 2s
      retries: 30

  # It holds only rate-limit counters, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  exchange:
  postgres:
