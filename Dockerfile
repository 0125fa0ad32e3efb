# See "In a container" in docs/hosting.md.
FROM python:3.11-slim

COPY scripts/requirements/run.txt /src/
RUN pip install --no-cache-dir --requirement /src/run.txt

COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY rulesets /src/rulesets
COPY data /src/data
RUN pip install --no-cache-dir --no-deps --no-build-isolation /src \
    && rm -r /src \
    && useradd --uid 10001 spacegm \
    && install -d -o spacegm -m 700 /data

USER spacegm
WORKDIR /data
VOLUME /data
ENV SPACEGM_DATABASE=/data/spacegm.db
ENTRYPOINT ["spacegm"]
CMD ["serve"]
