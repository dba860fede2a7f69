# From the project's root: docker build -f docker/Dockerfile -t gridhall .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY .ci/install-packages .ci/
RUN .ci/install-packages build
COPY . .
RUN ./run build && cmake --install build --prefix /opt/gridhall --strip
# The libraries' package names change from one release to the next, so ask which ones were linked.
RUN objdump -p build/gridhall | awk '$1 == "NEEDED" { print "*-linux-gnu*/" $2 }' \
    | xargs dpkg-query --search | grep -v diversion | cut -d: -f1 | sort -u > /opt/runtime-packages

FROM ${BASE}
COPY --from=build /opt/runtime-packages /tmp/
RUN apt-get update \
    && xargs -a /tmp/runtime-packages apt-get install --yes --no-install-recommends \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin gridhall \
    && install -d -o gridhall -g gridhall /data
COPY --from=build /opt/gridhall /usr/local
COPY docker/health-check /usr/local/bin/gridhall-health-check

USER 10001:10001
ENV GRIDHALL_BIND=0.0.0.0 GRIDHALL_DATA=/data
VOLUME /data
EXPOSE 7070 7080
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["gridhall-health-check"]
ENTRYPOINT ["gridhall"]
CMD ["serve"]
