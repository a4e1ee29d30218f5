about: A stated default equals an omitted one, a removed setting returns to its default, and an omitted node is dropped.
answers:
  written_from:
    - Coordination comparison
    - Native coordination planning and execution
    - Text units
database: true
steps:
  - run: schema apply --schema-file created.yaml --auto-approve
    statements: |
      CREATE COORDINATION NODE `case_dir/leader` WITH (self_check_period = Interval('PT3S'), read_consistency_mode = 'strict');
  - run: schema apply --schema-file created.sql --dry-run
    statements: ""
  - run: schema apply --schema-file changed.yaml --auto-approve
    statements: |
      ALTER COORDINATION NODE `case_dir/leader` SET (session_grace_period = Interval('PT20S'), read_consistency_mode = 'relaxed');
  - run: schema apply --schema-file empty.yaml --auto-approve
    statements: |
      DROP COORDINATION NODE `case_dir/leader`;
