services:
  cardnight:
    build: .
    env_file: .env
    environment:
      # Whatever .env says: a database anywhere else would go with the container.
      CARDNIGHT_DATABASE: /data/cardnight.db
    volumes:
      - data:/data
    # Docker doubles its wait after each quick failure, and the bot rations its own logins.
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    tmpfs: [/tmp]
    logging:
      driver: local

volumes:
  data:
