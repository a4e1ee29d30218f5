about: YDB empties a consumer's codec list only by dropping the consumer.
answers:
  written_from:
    - Topics
database: true
steps:
  - run: schema apply --schema-file gzip.yaml --auto-approve
    statements: |
      CREATE TOPIC `case_dir/clicks` (CONSUMER `reports` WITH (supported_codecs = 'raw,gzip'));
  - run: schema apply --schema-file any.yaml --auto-approve
    statements: |
      ALTER TOPIC `case_dir/clicks` DROP CONSUMER `reports`;
      ALTER TOPIC `case_dir/clicks` ADD CONSUMER `reports`;
