# From the project's root: docker compose -f docker/compose.yaml up --build
name: gridhall

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: gridhall
    ports:
      # Drop "127.0.0.1:" to let other machines connect.
      - "127.0.0.1:7070:7070"
      - "127.0.0.1:7080:7080"
    volumes:
      - data:/data
      # For: docker compose exec server gridhall backup /backups/NAME
      - backups:/backups
    read_only: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  backups:
  data:
