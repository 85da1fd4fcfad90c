# Neo4j with Browser, and tieout with the demo. docs/compose.md has the line that writes .env.
name: tieout

services:
  neo4j:
    image: neo4j:2026.08.1
    ports:
      - 127.0.0.1:${TIEOUT_BROWSER_PORT:-7474}:7474
      - 127.0.0.1:${TIEOUT_BOLT_PORT:-7687}:7687
    # Every NEO4J_* variable becomes a setting, and an unknown one stops the start: so no env_file.
    environment:
      NEO4J_AUTH: neo4j/${TIEOUT_NEO4J_PASSWORD:?put a password in .env, as docs/compose.md shows}
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${TIEOUT_BOLT_PORT:-7687}
      # The rest is SETTINGS of tieout/graph/server/docker_image.py.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_server_http_x__forward_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      NEO4J_browser_remote__content__hostname__whitelist: 127.0.0.1
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; font-src 'self' data:;
        style-src 'self' 'unsafe-inline'; frame-ancestors 'none';
        base-uri 'none'; object-src 'none';
        connect-src 'self' ws://127.0.0.1:* http://127.0.0.1:* ws://localhost:*
      NEO4J_server_http__enabled__modules: BROWSER
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_size: 32M
      NEO4J_db_tx__log_rotation_retention__policy: 64M size
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      # HTTP is the last thing that Neo4j opens. cypher-shell would start a JVM for each check.
      test: [CMD, wget, --quiet, --no-proxy, --tries=1, --output-document=/dev/null, "http://127.0.0.1:7474/"]
      interval: 5s
      timeout: 10s
      start_period: 5m
    security_opt: [no-new-privileges:true]
    stop_grace_period: 60s
    restart: on-failure:3

  app:
    build: .
    ports:
      - 127.0.0.1:${TIEOUT_PORT:-8000}:8000
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${TIEOUT_NEO4J_PASSWORD:?put a password in .env, as docs/compose.md shows}
      TIEOUT_TOKEN: ${TIEOUT_TOKEN:?put a token in .env, as docs/compose.md shows}
      TIEOUT_BROWSER_URL: http://127.0.0.1:${TIEOUT_BROWSER_PORT:-7474}/browser/?dbms=bolt://neo4j@127.0.0.1:${TIEOUT_BOLT_PORT:-7687}
      # With no model, no LLM is called. TIEOUT_LLM_* of your shell do not reach the container.
      TIEOUT_LLM_MODEL: ${TIEOUT_OLLAMA_MODEL:-}
      TIEOUT_LLM_URL: http://llm:11434/v1
      TIEOUT_LLM_WINDOW: ${TIEOUT_OLLAMA_WINDOW:-16384}
      TIEOUT_LLM_PRICE: "0"
      TIEOUT_LLM_CONCURRENCY: "1"
      # Docker hands your proxy to every container, and prompts must not go through it.
      no_proxy: llm,localhost,127.0.0.1
    volumes:
      - app-data:/data
    depends_on:
      neo4j:
        condition: service_healthy
      llm-model:
        condition: service_completed_successfully
        required: false
    # The health check is the image's. Without init, Python as process 1 would ignore SIGTERM
    # while the demo loads.
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    stop_grace_period: 30s
    restart: on-failure:3

  # Ollama asks for no login, so it publishes no port.
  llm:
    profiles: [llm]
    image: &ollama ollama/ollama:0.32.6
    environment:
      OLLAMA_CONTEXT_LENGTH: ${TIEOUT_OLLAMA_WINDOW:-16384}
      OLLAMA_NO_CLOUD: "1"
    volumes:
      - llm-models:/root/.ollama
    healthcheck:
      test: [CMD, env, OLLAMA_HOST=127.0.0.1:11434, ollama, list]
      interval: 10s
      timeout: 10s
      start_period: 1m
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: on-failure:3

  # Has the server fetch the model if it lacks it, and ends. Compose would enforce a required
  # variable even with the profile off, so the shell does.
  llm-model:
    profiles: [llm]
    image: *ollama
    entrypoint: [sh, -c]
    command:
      - >-
        : "$${MODEL:?name a model as TIEOUT_OLLAMA_MODEL in .env}";
        ollama show "$$MODEL" >/dev/null 2>&1 || ollama pull "$$MODEL"
    environment:
      MODEL: ${TIEOUT_OLLAMA_MODEL:-}
      OLLAMA_HOST: llm:11434
      no_proxy: llm
      NO_PROXY: llm
    depends_on:
      llm:
        condition: service_healthy
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

volumes:
  neo4j-data:
  neo4j-logs:
  app-data:
  llm-models:
