# From the project's root: docker build -f docker/Dockerfile -t gridhall .
# For the image of a worker, add: --target worker
# The Debian or Ubuntu that builds the program and supplies its libraries.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY .ci/install-packages .ci/
RUN .ci/install-packages build
COPY . .
RUN ./run build
RUN cmake --install build --component server --prefix /image/usr/local --strip \
    && docker/make-root /image \
    && install -d -m 700 /volumes/data /volumes/backups

FROM ${BASE} AS worker
# What bots are built and run with. Add golang-go or cargo for Go or Rust.
ARG TOOLS="python3 nodejs g++ make default-jdk-headless"
COPY --from=build /image/var/lib/dpkg/status.d/ /tmp/libraries/
# A slim image lacks the folder in which the JDK links its manuals.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        bubblewrap ca-certificates $TOOLS $(ls /tmp/libraries) \
    && rm -r /tmp/libraries /var/lib/apt/lists/* \
    && useradd --uid 10002 --user-group --home-dir /nonexistent worker
COPY --from=build /image/usr/local/ /usr/local/

# An ordinary user needs no capability to make the sandbox's namespaces.
USER 10002:10002
ENTRYPOINT ["gridhall"]
CMD ["worker"]

FROM scratch AS server
COPY --from=build /image/ /
# A new volume takes its owner from the folder that it covers.
COPY --from=build --chown=10001:10001 /volumes/ /

USER 10001:10001
# The root may be read-only, so any temporary file of SQLite's goes in the volume.
ENV PATH=/usr/local/bin GRIDHALL_BIND=0.0.0.0 GRIDHALL_DATA=/data SQLITE_TMPDIR=/data
VOLUME /data
EXPOSE 7070 7080
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["gridhall", "health"]
ENTRYPOINT ["gridhall"]
CMD ["serve"]
