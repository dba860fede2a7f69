# Three nodes behind HAProxy. From the project's root, with a password of letters and digits:
#   POSTGRES_PASSWORD=… docker compose -f docker/compose.cluster.yaml up --build
name: gridhall-cluster

x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    GRIDHALL_STORE: postgresql://gridhall:${POSTGRES_PASSWORD:?choose a password}@postgres/gridhall
    GRIDHALL_BUS: nats://nats
    # HAProxy's address, below. Not the whole network, whose gateway can be any client.
    GRIDHALL_TRUSTED_PROXY: 172.30.70.2
    GRIDHALL_PROXY_PROTOCOL: both
  depends_on:
    postgres:
      condition: service_healthy
    nats:
      condition: service_started
  read_only: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node1: *node
  node2: *node
  node3: *node

  haproxy:
    image: haproxy:2.8
    ports:
      # Drop "127.0.0.1:" to let other machines connect.
      - "127.0.0.1:7070:7070"
      - "127.0.0.1:7080:7080"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    networks:
      default:
        ipv4_address: 172.30.70.2
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: gridhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is off while the image makes its database.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, gridhall]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # It carries racks and tokens, so its port stays inside this network.
  nats:
    image: nats:2.10
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        # Docker numbers the other containers from the upper half.
        - subnet: 172.30.70.0/24
          ip_range: 172.30.70.128/25

volumes:
  database:
