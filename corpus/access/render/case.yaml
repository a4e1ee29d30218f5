about: Principals come first and grants last, and a password stays out of the text.
answers:
  written_from:
    - Common objects
    - Offline schema rendering
steps:
  - run: schema render --dialect ydb --schema-file schema.yql
    statements: |
      CREATE USER `app` PASSWORD $PTAH_SECRET_PASSWORD_APP;
      CREATE GROUP `readers`;
      CREATE TOPIC `events`;
      ALTER GROUP `readers` ADD USER `app`;
      GRANT 'ydb.generic.read' ON `events` TO `readers`;
  - run: schema render --dialect ydb --server-version 25.4 --schema-file schema.yql
    refused: [events, absolute path]
