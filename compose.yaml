# Untried: no Docker engine was at hand when this was written. See docs/deploying.md.
services:
  ninelink:
    build: .
    restart: unless-stopped
    # Time for calls to the provider to end. One that is cut off has an unknown outcome.
    stop_grace_period: 60s
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      DATABASE_URL: postgresql://ninelink:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/ninelink
    volumes:
      # It holds master.key, without which the database does not open.
      - ninelink:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ninelink
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username ninelink
      interval: 3s
      retries: 20

volumes:
  ninelink:
  postgres:
