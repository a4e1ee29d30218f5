secrets:
  pg_password: {schema: app, value_env: PTAH_SECRET_PG_PASSWORD}
