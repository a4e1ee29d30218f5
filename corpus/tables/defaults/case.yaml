about: Each default is written as the one literal of its value, and reads back as that value.
answers:
  written_from:
    - Common column semantics
    - Native row-table creation
database: true
steps:
  - run: schema apply --schema-file schema.yaml --auto-approve
    statements: |
      CREATE TABLE `case_dir/settings` (
          `id` Uint64 NOT NULL,
          `flag` Bool DEFAULT true,
          `tiny` Int8 DEFAULT -128t,
          `plain` Int32 DEFAULT 5,
          `big` Int64 DEFAULT 9223372036854775807l,
          `byte` Uint8 DEFAULT 255ut,
          `word` Uint32 DEFAULT 7u,
          `huge` Uint64 DEFAULT 18446744073709551615ul,
          `single` Float DEFAULT Float('0.1'),
          `million` Double DEFAULT Double('1e+06'),
          `money` Decimal(22,9) DEFAULT Decimal('-1.5', 22, 9),
          `label` Utf8 DEFAULT 'it\'s новый'u,
          `blank` Utf8 DEFAULT ''u,
          `raw` String DEFAULT 'abc',
          `tree` Json DEFAULT Json('[1]'),
          `guid` Uuid DEFAULT Uuid('0a1b2c3d-4e5f-6071-8293-a4b5c6d7e8f9'),
          `day` Date DEFAULT Date('2031-05-06'),
          `second` Datetime DEFAULT Datetime('2031-05-06T07:00:00Z'),
          `instant` Timestamp DEFAULT Timestamp('2031-05-06T07:00:00.25Z'),
          `span` Interval DEFAULT Interval('P1DT2H'),
          PRIMARY KEY (`id`)
      );
