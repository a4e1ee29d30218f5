# The YDB release lines, newest first; the first is what an offline command plans for by default.
# A line is best_effort until the live suite has passed against that server.
- line: "26.2"
  support: best_effort
  image: ydbplatform/local-ydb:26.2.1.14
  unprobed: The live suite has run against the sandbox only.
  note: Column defaults change in place.
- line: "26.1"
  support: best_effort
  image: ydbplatform/local-ydb:26.1
  unprobed: The live suite has run against the sandbox only.
  note: A column can be added with a default.
- line: "25.4"
  support: best_effort
  image: ydbplatform/local-ydb:25.4
  unprobed: The live suite has run against the sandbox only.
  note: Topic consumers take an availability period.
- line: "25.3"
  support: best_effort
  image: ydbplatform/local-ydb:25.3
  unprobed: The live suite has run against the sandbox only.
  note: JsonDocument and DyNumber columns take defaults.
- line: "25.2"
  support: best_effort
  image: ydbplatform/local-ydb:25.2
  unprobed: The live suite has run against the sandbox only.
  note: Wide date types and any Decimal precision are on by default.
- line: "25.1"
  support: best_effort
  image: ydbplatform/local-ydb:25.1.4.7
  unprobed: The live suite has run against the sandbox only.
  note: Dates use the narrow types, and Decimal is (22,9) only.
