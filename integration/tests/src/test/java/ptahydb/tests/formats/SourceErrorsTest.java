package ptahydb.tests.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.schema.Validation;

/** An error names the file, the position, the key and what it takes, and never the value. */
class SourceErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          topics: {a: {retension_period: hunter2}}                       | .yaml:1:14: topic "a": unknown key "retension_period"; did you mean retention_period?
          topics: {a: {retention_period: hunter2}}                       | .yaml:1:32: topic "a": invalid retention_period: takes an ISO 8601 duration
          topics: {a: {consumers: {ё: {importent: hunter2}}}}            | .yaml:1:31: topic "a": invalid consumers: "ё": unknown key "importent"; did you mean important?
          secrets: {s: {value: hunter2}}                                 | .yaml:1:15: secret "s": unknown key "value"; did you mean value_env?
          secrets: {s: {value:hunter2}}                                  | unknown key "value..."
          tables: {t: {key_bloom_filter: hunter2}}                       | .yaml:1:32: table "t": invalid key_bloom_filter: takes ENABLED or DISABLED
          tables: {t: {platform: {ydb: {row_deletion_colum: hunter2}}}}  | .yaml:1:31: table "t": platform.ydb: unknown key "row_deletion_colum"; did you mean row_deletion_column?
          tables: {t: {column_store: {partition: hunter2}}}              | did you mean partitions?
          tables: {t: {column_families: {c: {compression: hunter2}}}}    | invalid compression: takes one of off, lz4
          CREATE TOPIC a WITH (retension_period = 'hunter2')             | did you mean retention_period?
          CREATE TABLE t (a Int8, PRIMARY KEY (a)) WITH (KEY_BLOOM_FILTR = 'hunter2') | did you mean KEY_BLOOM_FILTER?
          CREATE TABLE t (a Int8, PRIMARY KEY (a)); ALTER TABLE t ALTER INDEX i SET (x = 'hunter2') | .yql:1:69: no statement before this gives table "t" a global index "i"
          """)
  void aBadSettingIsNamed(String source, String expected) {
    assertThatThrownBy(() -> Rig.load(Rig.offline(Rig.NEWEST), source))
        .hasMessageContaining(expected)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FAMILY f ()                                                          | COLUMN | famil
          INDEX i GLOBAL USING fulltext_plain ON (a) WITH (tokenizer = standard) | COLUMN | column table
          INDEX i LOCAL USING bloom_filter ON (a)                              | ROW    | column table
          """)
  void yqlCannotGiveATableThePartsOfTheOtherStore(String part, String store, String cause) {
    String table =
        "CREATE TABLE t (id Uint64 NOT NULL, a Utf8, PRIMARY KEY (id), %s) WITH (STORE = %s)"
            .formatted(part, store);
    var target = Rig.offline(Rig.NEWEST);

    assertThat(String.join("\n", Validation.problems(target, Rig.load(target, table), false)))
        .contains("\"t\"", cause);
  }
}
