package ptahydb.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowsTest {
  @AutoClose private static final Client SHOP = new Client();
  @AutoClose private final Client client = new Client();

  @BeforeAll
  static void fillShop() {
    SHOP.run(
        """
        CREATE TABLE items (shop Int32, id Uint64 NOT NULL, name Utf8 NOT NULL, price Decimal(22, 9), stock Uint8,
          PRIMARY KEY (shop, id), INDEX by_name GLOBAL ON (name), INDEX by_stock GLOBAL ASYNC ON (stock));
        CREATE TABLE shops (id Int32 NOT NULL, city Utf8 NOT NULL, PRIMARY KEY (id));
        """,
        """
        INSERT INTO items (shop, id, name, price, stock) VALUES
          (2, 1, 'cap', Decimal('3.5', 22, 9), 200), (1, 2, 'bag', NULL, 100),
          (1, 1, 'mug', Decimal('1.25', 22, 9), NULL), (NULL, 9, 'pen', NULL, 200);
        INSERT INTO shops (id, city) VALUES (1, 'Oslo');
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT name FROM items => pen; mug; bag; cap
          SELECT * FROM shops => Oslo 1
          SELECT name FROM items ORDER BY shop DESC, id DESC LIMIT 2 OFFSET 1 => bag; mug
          SELECT name FROM items WHERE shop >= 1 AND shop < 2 ORDER BY shop DESC, id DESC => bag; mug
          SELECT name FROM items WHERE (shop, id) > (1, 1) ORDER BY shop, id => bag; cap
          SELECT name FROM items WHERE shop IS NULL OR id IN (2, 7) => pen; bag
          SELECT name FROM items WHERE shop IN (2, 1) AND id = 1 ORDER BY shop => mug; cap
          SELECT name FROM items WHERE shop > 1.5 => cap
          SELECT name AS n FROM items VIEW by_name WHERE name < 'd' ORDER BY n => bag; cap
          SELECT DISTINCT stock FROM items ORDER BY stock => NULL; 100; 200
          SELECT stock + stock FROM items WHERE name LIKE 'c%' => 144
          SELECT COUNT(*), COUNT(price), COUNT(DISTINCT stock), SUM(stock), MIN(name), AVG(id) FROM items => 4 2 2 500 bag 3.25
          SELECT COUNT(*), MAX(id) FROM items WHERE id > 100 => 0 NULL
          SELECT shop, SUM(price) FROM items GROUP BY shop HAVING COUNT(*) > 1 => 1 1.250000000
          SELECT odd, COUNT(*) AS n FROM items GROUP BY id % 2 AS odd ORDER BY n => 0 1; 1 3
          SELECT i.name, s.city FROM items AS i LEFT JOIN shops AS s ON i.shop = s.id WHERE i.id = 1 ORDER BY i.name => cap NULL; mug Oslo
          SELECT name FROM items WHERE shop IN (SELECT id FROM shops) => mug; bag
          $last = SELECT MAX(id) FROM items; SELECT name FROM items WHERE id = $last => pen
          SELECT COUNT(*) FROM (SELECT id FROM items LIMIT 3) => 3
          PRAGMA TablePathPrefix = '/local/none'; SELECT city FROM `/local/shops`; SELECT 1 => Oslo; 1
          """)
  void selects(String query, String rows) {
    assertThat(SHOP.run(query)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT * FROM Items => SCHEME_ERROR #1030 #2003 @1:1 Cannot find table
          SELECT * FROM items VIEW none => SCHEME_ERROR #1030 #2003 @1:1 Required global index not found
          SELECT * FROM items VIEW by_stock => PRECONDITION_FAILED
          SELECT colour FROM items => GENERIC_ERROR #1030 @1:8 Member not found: colour
          SELECT name, COUNT(*) FROM items => GENERIC_ERROR #1030 @1:8 Column `name` must either
          SELECT DISTINCT name FROM items ORDER BY id => GENERIC_ERROR #1030 @1:42 Member not found: id
          SELECT id FROM items OFFSET 1 => GENERIC_ERROR @1:22
          SELECT i.id FROM items AS i JOIN shops AS s ON i.shop < s.id => GENERIC_ERROR #1030 @1:48 JOIN ON
          SELECT Unwrap(price) FROM items => PRECONDITION_FAILED #1060 Failed to unwrap
          INSERT INTO shops (id, city) VALUES (5, 'Bern'), (1, 'Rome') => PRECONDITION_FAILED #1060 #2012 Conflict with existing key.
          UPSERT INTO shops (city) VALUES ('Rome') => PRECONDITION_FAILED #1030 #2029 @1:1 Missing key column
          UPSERT INTO shops (id) VALUES (1) => BAD_REQUEST #1030 #2032 @1:1 Missing not null column
          UPSERT INTO shops (id, city) VALUES (1, NULL) => BAD_REQUEST #1030 #2031 @1:1 Can't set NULL
          UPSERT INTO shops (id, city) VALUES ('1', 'Rome') => BAD_REQUEST #1030 #2031 @1:1 Failed to convert 'id'
          UPDATE items SET stock = 256 => BAD_REQUEST #1030 #2031 @1:1 Failed to convert 'stock'
          UPDATE shops SET id = 2 => GENERIC_ERROR #1030 @1:1 Cannot update primary key column
          DELETE FROM shops; DROP TABLE shops => GENERIC_ERROR #2009
          """)
  void refusesAndChangesNothing(String query, String outcome) {
    assertThat(SHOP.attempt(query)).startsWith(outcome);
    assertThat(SHOP.run("SELECT * FROM shops")).isEqualTo("Oslo 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          UPSERT INTO t (id, a) VALUES (1, 'n'), (2, 'n') => 1 n 5; 2 n 7
          REPLACE INTO t (id) VALUES (1) => 1 NULL 7
          UPDATE t SET a = a || '!'u, b = b * 2 WHERE id = 1 => 1 old! 10
          UPDATE t ON SELECT 1 AS id, 'on' AS a; UPDATE t ON SELECT 2 AS id, 'on' AS a => 1 on 5
          INSERT INTO t SELECT id + 1 AS id, a FROM t; DELETE FROM t WHERE b = 5 => 2 old 7
          INSERT INTO t (b, id) SELECT 0, 3; DELETE FROM t ON SELECT 1 AS id => 3 NULL 0
          """)
  void writes(String query, String rows) {
    client.run(
        "CREATE TABLE t (id Int32 NOT NULL, a Utf8, b Int64 NOT NULL DEFAULT 7, PRIMARY KEY (id))",
        "INSERT INTO t (id, a, b) VALUES (1, 'old', 5)",
        query);
    assertThat(client.run("SELECT id, a, b FROM t")).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          Bool => true
          Int8 => -128t
          Uint16 => 65535us
          Uint64 => 18446744073709551615ul
          Int64 => -9223372036854775808l
          Float => Float('0.1')
          Double => Double('-1e300')
          Decimal(35, 10) => Decimal('-1234567890123456789012345.0123456789', 35, 10)
          DyNumber => DyNumber('-1.5e100')
          DyNumber => DyNumber('1e-100')
          String => '\\x00\\xff\\''
          Utf8 => 'наш'u
          Json => Json('{"a": 1}')
          JsonDocument => JsonDocument('[null]')
          Yson => Yson('{a=1}')
          Uuid => Uuid('01234567-89ab-cdef-0123-456789abcdef')
          Datetime => Datetime('2105-12-31T23:59:59Z')
          Datetime64 => Datetime64('1600-01-01T00:00:00Z')
          Timestamp64 => Timestamp64('1969-12-31T23:59:59.999999Z')
          Interval64 => Interval64('-P100000D')
          """)
  void aDefaultOfAnyTypeReadsBackAsItsLiteral(String type, String literal) {
    client.run(
        "CREATE TABLE t (id Int32, v %s NOT NULL DEFAULT %s, PRIMARY KEY (id))"
            .formatted(type, literal),
        "INSERT INTO t (id) VALUES (1)");

    assertThat(client.raw("SELECT v FROM t")).isEqualTo(client.raw("SELECT " + literal + " AS v"));
  }

  @Test
  void basicStatisticsCountTheRowsOfEachWrite() {
    client.run("CREATE TABLE t (id Int32, PRIMARY KEY (id))");
    String writes = "UPSERT INTO t (id) VALUES (1), (2), (3); DELETE FROM t WHERE id > 1";

    var last = client.parts(writes, "stats_mode: STATS_MODE_BASIC").getLast();

    assertThat(last.getExecStats().getQueryPhases(0).getTableAccessList())
        .map(t -> t.getName() + " +" + t.getUpdates().getRows() + " -" + t.getDeletes().getRows())
        .containsExactly("/local/t +3 -0", "/local/t +0 -2");
  }

  @Test
  void uniqueIndexRefusesEqualValuesButNotNulls() {
    client.run(
        "CREATE TABLE u (id Int32, mail Utf8, note Utf8, PRIMARY KEY (id), INDEX one GLOBAL UNIQUE ON (mail))",
        "INSERT INTO u (id, mail) VALUES (1, 'a'), (2, NULL), (3, NULL)");

    assertThat(client.attempt("UPDATE u SET mail = 'a' WHERE id = 2"))
        .contains("PRECONDITION_FAILED", "#2012");
    assertThat(client.attempt("UPSERT INTO u (id, note) VALUES (1, 'x')"))
        .contains("INTERNAL_ERROR", "hasUniqIndex");
    assertThat(
            client.run(
                "DELETE FROM u WHERE id = 1",
                "UPDATE u SET mail = 'a' WHERE id = 2",
                "SELECT id FROM u VIEW one WHERE mail = 'a'"))
        .isEqualTo("2");
  }

  @Test
  void rowsSurviveAlterationsAndTakeAddedDefaults() {
    client.run(
        "CREATE TABLE t (id Int32, gone Utf8, PRIMARY KEY (id))",
        "INSERT INTO t (id, gone) VALUES (1, 'x')",
        "ALTER TABLE t ADD COLUMN n Int32 NOT NULL DEFAULT 4, DROP COLUMN gone",
        "ALTER TABLE t ADD INDEX by_n GLOBAL ON (n)",
        "ALTER TABLE t ADD COLUMN gone Utf8",
        "ALTER TABLE t ALTER COLUMN n SET DEFAULT 9",
        "ALTER TABLE t RENAME TO moved",
        "INSERT INTO moved (id) VALUES (2)");

    assertThat(client.run("SELECT id, n, gone FROM moved VIEW by_n"))
        .isEqualTo("1 4 NULL; 2 9 NULL");
  }

  @Test
  void serialKeepsTheValueItComputedBeforeAnAlteration() {
    String insertTwo = "INSERT INTO s (v) VALUES (0), (0)";
    client.run(
        "CREATE TABLE s (id BigSerial, v Int32, PRIMARY KEY (id)); ALTER SEQUENCE `/local/s/_serial_column_id` INCREMENT BY 3",
        insertTwo,
        "ALTER SEQUENCE `/local/s/_serial_column_id` INCREMENT BY 7",
        insertTwo);

    assertThat(client.run("SELECT id FROM s")).isEqualTo("1; 4; 7; 14");
    assertThat(client.attempt("ALTER SEQUENCE `s/_serial_column_id` START WITH 5"))
        .startsWith("SCHEME_ERROR");
  }

  @Test
  void randomRangesAgreeWithAFilteredList() {
    var random = new Random(3);
    List<List<Integer>> keys =
        IntStream.range(0, 36)
            .filter(_ -> random.nextBoolean())
            .mapToObj(i -> List.of(i / 6, i % 6))
            .toList();
    client.run(
        "CREATE TABLE k (a Int32, b Int32, PRIMARY KEY (a, b))",
        keys.stream()
            .map(key -> "(%d, %d)".formatted(key.getFirst(), key.getLast()))
            .collect(joining(", ", "INSERT INTO k (a, b) VALUES ", "")));
    Map<String, Predicate<Integer>> operators =
        Map.of("<", c -> c < 0, "<=", c -> c <= 0, "=", c -> c == 0, ">", c -> c > 0);
    List<String> signs = List.copyOf(new TreeSet<>(operators.keySet()));

    for (int round = 0; round < 100; round++) {
      String first = signs.get(random.nextInt(4));
      String second = signs.get(random.nextInt(4));
      int a = random.nextInt(6);
      int b = random.nextInt(6);
      String direction = random.nextBoolean() ? "ASC" : "DESC";
      String query =
          "SELECT a, b FROM k WHERE a %s %d AND b %s %d ORDER BY a %5$s, b %5$s"
              .formatted(first, a, second, b, direction);
      String expected =
          (direction.equals("ASC") ? keys : keys.reversed())
              .stream()
                  .filter(key ->
                      operators.get(first).test(key.getFirst() - a)
                          && operators.get(second).test(key.getLast() - b))
                  .map(key -> key.getFirst() + " " + key.getLast())
                  .collect(joining("; "));
      assertThat(client.run(query)).as(query).isEqualTo(expected);
    }
  }
}
