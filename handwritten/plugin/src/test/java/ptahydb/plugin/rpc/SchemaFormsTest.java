package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.wire.SQLSchema;

/** What YDB takes and Ptah's own reader does not means what its plain form means. */
class SchemaFormsTest {
  private static SQLSchema meaning(String... documents) {
    SQLSchema schema = Loads.read(Loads.of(documents).setDatabasePath("/local"));
    assertThat(schema.getDiagnosticsList()).isEmpty();
    return schema.toBuilder().clearTraces().clearDeclarations().build();
  }

  /** The first column has an ALTER's actions, the others what a CREATE would say instead. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ADD COLUMN b Text, ADD c Int NOT NULL DEFAULT 1 | a Utf8, b Utf8, c Int32 NOT NULL DEFAULT 1 |
          ADD b Optional<Utf8>, ADD c Int32?, ADD changefeed Utf8 NULL | a Utf8, b Utf8, c Int32, changefeed Utf8 |
          ALTER COLUMN a SET DEFAULT 'x', ALTER COLUMN a SET NOT NULL | a Utf8 NOT NULL DEFAULT 'x'u |
          ADD INDEX i GLOBAL ASYNC ON (a) COVER (id)  | a Utf8, INDEX i GLOBAL ASYNC ON (a) COVER (id) |
          ADD INDEX i GLOBAL USING fulltext_plain ON (a) WITH (tokenizer = standard) | a Utf8, INDEX i GLOBAL USING fulltext_plain ON (a) WITH (tokenizer = standard) |
          ADD INDEX i GLOBAL ON (a), ALTER INDEX i SET AUTO_PARTITIONING_BY_LOAD ENABLED | a Utf8, INDEX i GLOBAL ON (a) WITH (AUTO_PARTITIONING_BY_LOAD = ENABLED) |
          ADD FAMILY f (DATA = 'rot', COMPRESSION = 'off'), ALTER FAMILY f SET COMPRESSION 'lz4', ALTER COLUMN a SET FAMILY f | a Utf8 FAMILY f, FAMILY f (DATA = 'rot', COMPRESSION = 'lz4') |
          ALTER FAMILY default SET COMPRESSION 'lz4'  | a Utf8, FAMILY default (COMPRESSION = 'lz4') |
          SET (KEY_BLOOM_FILTER = DISABLED, AUTO_PARTITIONING_BY_LOAD = ENABLED), SET KEY_BLOOM_FILTER ENABLED | a Utf8 | KEY_BLOOM_FILTER = ENABLED, AUTO_PARTITIONING_BY_LOAD = ENABLED
          SET (TTL = Interval('P1D') ON id AS SECONDS), ADD at Date, SET TTL Interval('P2D') ON at | a Utf8, at Date | TTL = Interval('P2D') ON at
          """)
  void anAlterationIsFoldedIntoItsTable(String actions, String elements, String settings) {
    String create = "CREATE TABLE t (id Uint64 NOT NULL, %s, PRIMARY KEY (id))";

    assertThat(meaning(create.formatted("a Utf8"), "ALTER TABLE t " + actions))
        .isEqualTo(
            meaning(
                create.formatted(elements) + (settings == null ? "" : " WITH (" + settings + ")")));
  }

  /** A sign stands where a path starts. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE `#x` (id Uint64, PRIMARY KEY (id)); ALTER TABLE `#x` ADD CHANGEFEED f WITH (MODE = 'UPDATES', FORMAT = 'JSON'); ALTER TOPIC `#x/f` ADD CONSUMER c; COMMENT ON TABLE `#x` IS 'c'",
        "CREATE TOPIC `#x`; ALTER TOPIC `#x` ADD CONSUMER c",
        "CREATE COORDINATION NODE `#x`",
        "CREATE SECRET `#x` WITH (value = $PTAH_SECRET_X)",
        "CREATE EXTERNAL DATA SOURCE `#x` WITH (SOURCE_TYPE = 'ObjectStorage', AUTH_METHOD = 'NONE')",
        "CREATE EXTERNAL TABLE `#x` (a Utf8) WITH (DATA_SOURCE = '#s', LOCATION = 'p/')",
        "CREATE ASYNC REPLICATION `#x` FOR a AS `#b` WITH (CONNECTION_STRING = 'grpc://db.example.test:2135/?database=/far'); ALTER ASYNC REPLICATION `#x` SET (TOKEN_SECRET_PATH = '#s')",
        "CREATE TRANSFER `#x` FROM `#a` TO `#b` USING ($m) -> ([]); ALTER TRANSFER `#x` SET (BATCH_SIZE_BYTES = 9)",
        "CREATE RESOURCE POOL `x` WITH (CONCURRENT_QUERY_LIMIT = 1)",
        "CREATE RESOURCE POOL CLASSIFIER `x` WITH (RESOURCE_POOL = 'default', RANK = 1)"
      })
  void everyFamilyTakesAPrefixAndAGuard(String marked) {
    String plain = marked.replace("#", "app/");
    String create = plain.split(";", -1)[0];

    assertThat(meaning("PRAGMA TablePathPrefix = '/local/app';" + marked.replace("#", "")))
        .isEqualTo(meaning(plain));
    assertThat(meaning(plain, create.replaceFirst("`", "IF NOT EXISTS `")))
        .isEqualTo(meaning(plain));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          PRAGMA TablePathPrefix('/local'); CREATE VIEW IF NOT EXISTS v AS SELECT 1; CREATE VIEW IF NOT EXISTS v AS SELECT 2 | CREATE VIEW v AS SELECT 1
          PRAGMA TablePathPrefix('a'); CREATE TOPIC t; PRAGMA TablePathPrefix('a/'); CREATE TOPIC u | CREATE TOPIC `a/t`; CREATE TOPIC `a/u`
          PRAGMA TablePathPrefix('a'); CREATE STREAMING QUERY IF NOT EXISTS q AS DO BEGIN SELECT 1; END DO | CREATE STREAMING QUERY `a/q` AS DO BEGIN PRAGMA TablePathPrefix('a/');\\nSELECT 1; END DO
          CREATE EXTERNAL TABLE x (a text NULL, b INT NOT NULL,) WITH (DATA_SOURCE = 's', LOCATION = 'p') | CREATE EXTERNAL TABLE x (a Utf8, b Int32 NOT NULL) WITH (DATA_SOURCE = 's', LOCATION = 'p')
          CREATE USER u; CREATE GROUP g WITH USER u,; GRANT USE, ON `/local` TO u, g, WITH GRANT OPTION | CREATE USER u; CREATE GROUP g WITH USER u; GRANT USE ON `/local` TO u, g WITH GRANT OPTION
          """)
  void aFormMeansItsPlainOne(String form, String plain) {
    assertThat(meaning(form)).isEqualTo(meaning(plain.replace("\\n", "\n")));
  }
}
