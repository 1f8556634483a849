FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/cardnight \
    && /opt/cardnight/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin cardnight \
    && install -d -o cardnight -g cardnight -m 700 /data
COPY --from=build /opt/cardnight /opt/cardnight
ENV PATH=/opt/cardnight/bin:$PATH CARDNIGHT_DATABASE=/data/cardnight.db
# A VACUUM makes a temporary copy of the database, and /tmp may be in memory.
ENV SQLITE_TMPDIR=/data
USER cardnight
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["cardnight", "health"]
ENTRYPOINT ["cardnight"]
CMD ["run"]
