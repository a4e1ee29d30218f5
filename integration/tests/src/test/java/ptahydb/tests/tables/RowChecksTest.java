package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that a change would fail on, or alter, stop its whole batch before the first write. */
class RowChecksTest {
  private static final String TABLE = "CREATE TABLE t (id Int32 NOT NULL, %s, PRIMARY KEY (%s));";
  private static final String BYSTANDER = "CREATE TABLE a (id Int32 NOT NULL, PRIMARY KEY (id));";
  private static final Rig RIG = new Rig(Rig.NEWEST, "EnableAddUniqueIndex");

  @AfterAll
  static void close() {
    RIG.close();
  }

  @AfterEach
  void empty() {
    RIG.operator.tables().forEach(table -> RIG.operator.run("DROP TABLE " + table));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Utf8 | NULL; NULL; 'x' | v Utf8 NOT NULL | id | "v" holds NULL in 2 rows
          Utf8 | '7'; 'secret'; NULL | v Int64 | id | exactly to Int64 in 1 row
          Int64 | 5000000000; 1 | v Int32 | id | exactly to Int32 in 1 row
          Double | 1.5; 2.0; 2.25 | v Int32 | id | exactly to Int32 in 2 rows
          Double | 0.1; 0.5 | v Float | id | exactly to Float in 1 row
          Int64 | 9007199254740993; 1 | v Double | id | exactly to Double in 1 row
          Int32 | 0; 1; 2 | v Bool | id | exactly to Bool in 1 row
          Decimal(22,9) | Decimal('1.005', 22, 9) | v Decimal(10,2) | id | exactly to Decimal(10,2) in 1 row
          Utf8 | '19.90'; '0.125' | v Decimal(10,2) | id | exactly to Decimal(10,2) in 1 row
          Timestamp | Timestamp('2030-01-01T10:00:00Z') | v Date | id | exactly to Date in 1 row
          Json | Json('{"a":1,"a":2}'); Json('[1]') | v JsonDocument | id | exactly to JsonDocument in 1 row
          Uuid | NULL | v Int32 | id | cast column "v" from Uuid to Int32
          Int32 | NULL; NULL; 3 | v Int32 | v | 2 rows have duplicates under the new primary key ("v")
          Utf8 | '1'; '01'; '2' | v Int32 NOT NULL | v | 2 rows have duplicates under the new primary key
          Int32 | 4; 4; 4; NULL; NULL | v Int64, INDEX u GLOBAL UNIQUE ON (v) | id | 3 rows have duplicates under unique index "u" ("v")
          Int32 | 4; 4; NULL; NULL | v Int32, INDEX u GLOBAL UNIQUE ON (v) | id | 2 rows have duplicates under unique index "u"
          Int32 | 4; 5 | v Int32, w Int32 DEFAULT 1, INDEX u GLOBAL UNIQUE ON (w) | id | 2 rows have duplicates under unique index "u" ("w")
          """)
  void refusesRowsThatDoNotFit(String type, String values, String parts, String key, String cause) {
    fill(type, values);
    int writes = RIG.writes();

    assertThatThrownBy(() -> RIG.rebuild(BYSTANDER + TABLE.formatted(parts, key)))
        .hasMessageContainingAll("NOT_STARTED", "table \"t\"", cause)
        .hasMessageNotContaining("secret");

    assertThat(RIG.writes()).isEqualTo(writes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Double | 2.0; NULL | v Int32 | 2 NULL
          Double | 0.5; Double('nan') | v Float | 0.5 nan
          Utf8 | '19.90'; '3' | v Decimal(10,2) | 19.9 3
          Decimal(22,9) | Decimal('0.1', 22, 9) | v Double | 0.1
          Timestamp | Timestamp('2030-01-01T00:00:00Z') | v Date | 2030-01-01
          Int32 | NULL; NULL; 1 | v Int64, INDEX u GLOBAL UNIQUE ON (v) | NULL NULL 1
          Int32 | 1; 1 | v Int32, w Int32, INDEX u GLOBAL UNIQUE ON (v, w) | 1 1
          """)
  void takesRowsThatDo(String type, String values, String parts, String kept) {
    fill(type, values);

    RIG.rebuild(TABLE.formatted(parts, "id"));

    assertThat(RIG.operator.run("SELECT CAST(v AS String) FROM t"))
        .containsExactly(kept.split(" "));
  }

  @Test
  void aFileFailsItsCopyRatherThanRound() {
    fill("Double", "1.5");
    List<String> text = RIG.plan(RIG.load(TABLE.formatted("v Int32", "id")), true).preview();

    assertThatThrownBy(() -> RIG.operator.runEach(text)).hasMessageContaining("does not convert");

    assertThat(RIG.operator.run("SELECT v FROM t")).containsExactly("1.5");
  }

  private static void fill(String type, String values) {
    RIG.operator.run(TABLE.formatted("v " + type, "id"));
    int id = 0;
    for (String value : values.split("; ", -1)) {
      RIG.operator.run("INSERT INTO t (id, v) VALUES (%d, %s)".formatted(++id, value));
    }
  }
}
