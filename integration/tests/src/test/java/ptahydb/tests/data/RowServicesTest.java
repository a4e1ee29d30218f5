package ptahydb.tests.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.tests.migrations.Bench;
import ptahydb.tests.migrations.Calls;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.RenderRefusal;
import ptahydb.wire.RenderResult;
import ptahydb.wire.Row;
import ptahydb.wire.RowPage;
import ptahydb.wire.StatementResult;
import ptahydb.wire.StatementRows;
import ptahydb.wire.TypeRowsRequest;
import ptahydb.wire.TypedRows;

/** The three row services, and typed arguments. */
class RowServicesTest {
  private static final String TABLE = "table {kind: 'table' name: 't'} ";

  /** A type, then values at its limits as the contract carries them. */
  private static final String LIMITS =
      """
      Bool | bool_value: false | bool_value: true
      Int8 | int64_value: -128 | int64_value: 127
      Int16 | int64_value: -32768 | int64_value: 32767
      Int32 | int64_value: -2147483648 | int64_value: 2147483647
      Int64 | int64_value: -9223372036854775808 | int64_value: 9223372036854775807
      Uint8 | uint64_value: 0 | uint64_value: 255
      Uint16 | uint64_value: 0 | uint64_value: 65535
      Uint32 | uint64_value: 0 | uint64_value: 4294967295
      Uint64 | uint64_value: 9223372036854775808 | uint64_value: 18446744073709551615
      Float | double_value: 1.401298464324817e-45 | double_value: -3.4028234663852886e38
      Double | double_value: 5e-324 | double_value: 1.7976931348623157e308
      Decimal(35,0) | decimal_value {digits: '-NINES' precision: 35} | decimal_value {digits: 'NINES' precision: 35}
      Decimal(35,35) | decimal_value {digits: '1' precision: 35 scale: 35} | decimal_value {digits: '-NINES' precision: 35 scale: 35}
      DyNumber | string_value: '1E-130' | string_value: '-9.NINES99E+125'
      String | bytes_value: '' | bytes_value: "\\000\\377\\n'\\\\`"
      Utf8 | string_value: '' | string_value: "\\000'; -- \\\\ \\360\\237\\220\\231"
      Yson | bytes_value: '#' | bytes_value: '{a=1}'
      Json | json_value: 'null' | json_value: '{"b": 1.50,  "a": "\\\\n"}'
      JsonDocument | json_value: '[]' | json_value: '{"a":[1,null],"b":"<>"}'
      Uuid | string_value: '00112233-4455-6677-8899-aabbccddeeff' | string_value: 'ffffffff-ffff-ffff-ffff-fffffffffffe'
      Date | date_value: 0 | date_value: 49672
      Datetime | timestamp_value {} | timestamp_value {seconds: 4291747199}
      Timestamp | timestamp_value {nanos: 1000} | timestamp_value {seconds: 4291747199 nanos: 999999000}
      Interval | interval_value {nanoseconds: -4291747199999999000} | interval_value {nanoseconds: 4291747199999999000}
      Date32 | date_value: -53375809 | date_value: 53375807
      Datetime64 | timestamp_value {seconds: -4611669897600} | timestamp_value {seconds: 4611669811199}
      Timestamp64 | timestamp_value {seconds: -4611669897600} | timestamp_value {seconds: 4611669811199 nanos: 999999000}
      Interval64 | interval_value {nanoseconds: -1000} | interval_value {days: 106751616 nanoseconds: 86399999999000}
      """
          .replace("NINES", "9".repeat(35));

  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Calls calls = new Calls(bench);

  @Test
  void everyTypeRoundTripsAtItsLimitsAndAsNull() {
    List<String[]> limits = LIMITS.lines().map(line -> line.split(" \\| ", -1)).toList();
    BiFunction<String, Integer, String> each =
        (template, cell) ->
            IntStream.range(0, limits.size())
                .mapToObj(i ->
                    template
                        .replace("NAME", "c" + i)
                        .replace("CELL", cell < 0 ? "null {}" : limits.get(i)[cell]))
                .collect(joining(" "));
    calls.apply("CREATE TABLE t (id Int32, " + each.apply("NAME CELL,", 0) + " PRIMARY KEY (id))");
    String columns = TABLE + "key_columns: 'id' columns: 'id' " + each.apply("columns: 'NAME'", 0);
    List<Row> written = new ArrayList<>();
    for (int cell : List.of(-1, 1, 2)) {
      String values = "values {int64_value: " + cell + "} " + each.apply("values {CELL}", cell);
      String types = each.apply("column_types {key: 'NAME' value: 'CELL'}", 0);
      String insert =
          render("mode: INSERT column_types {key: 'id' value: 'Int32'} " + types + columns + values)
              .getUnits(0)
              .getSql();
      assertThat(calls.run(insert, "access: READ_WRITE max_rows: 1").getError())
          .as(insert)
          .isEmpty();
      written.add(Calls.parse(values, Row.getDefaultInstance()));
    }

    var request =
        Calls.parse(
            "engine: 'ydb' columns {name: 'id'} "
                + TABLE
                + each.apply("columns {name: 'NAME'}", 0)
                + " live_table {%s}"
                    .formatted(each.apply("columns {name: 'NAME' type: 'CELL'}", 0)),
            TypeRowsRequest.getDefaultInstance());
    TypedRows typed =
        calls
            .session()
            .host()
            .call(
                ProviderGrpc.getTypeRowsMethod(),
                request.toBuilder()
                    .addAllDeclared(written)
                    .addAllLive(readAll(columns, 2))
                    .build());

    assertThat(typed.getLiveList()).isEqualTo(written);
    assertThat(typed.getDeclaredList()).isEqualTo(written);
  }

  @Test
  void aValueOfAnotherKindIsRefusedWithoutBeingNamed() {
    for (String misfit :
        List.of(
            "Int32 double_value: 271",
            "Utf8 int64_value: 271",
            "Int8 int64_value: 271",
            "Bool int64_value: 271",
            "Double double_value: nan",
            "Date timestamp_value {seconds: 271}",
            "Timestamp timestamp_value {nanos: 271}",
            "Interval interval_value {months: 271}",
            "Decimal(3,1) decimal_value {digits: '271' scale: 2}",
            "Decimal(3,1) decimal_value {digits: '271' scale: 4000000000}",
            "Utf8 bytes_value: '\\271'",
            "Json string_value: '{271'")) {
      String[] sides = misfit.split(" ", 2);
      RenderRefusal refusal =
          render(
                  "mode: INSERT columns: 'v' column_types {key: 'v' value: '%s'} values {%s} %s"
                      .formatted(sides[0], sides[1], TABLE))
              .getRefusal();

      assertThat(refusal.getReason()).as(misfit).isEqualTo(RenderRefusal.Reason.UNSUPPORTED_VALUE);
      assertThat(refusal.getMessage())
          .contains("write \"w\"", "column \"v\"")
          .doesNotContain("271");
    }
    assertThat(
            render("mode: INSERT columns: 'v' values {null {}} " + TABLE).getRefusal().getMessage())
        .contains("no type");
  }

  @Test
  void spellingsOfOneValuePair() {
    TypedRows typed =
        calls.call(
            ProviderGrpc.getTypeRowsMethod(),
            TABLE
                + """
                engine: 'ydb' columns {name: 'i' declared_type: 'INTERVAL'} columns {name: 'u' declared_type: 'UUID'}
                columns {name: 'n' declared_type: 'DYNUMBER'} columns {name: 'd' declared_type: 'DATE'} columns {name: 'untyped'}
                declared {values {string_value: 'PT26H'} values {string_value: '6F9619FF-8B86-D011-B42D-00C04FC964FF'}
                  values {string_value: '150.0'} values {timestamp_value {seconds: 86400}} values {double_value: 2}}
                live {values {interval_value {days: 1 nanoseconds: 7200000000000}} values {string_value: '6f9619ff-8b86-d011-b42d-00c04fc964ff'}
                  values {string_value: '.15e3'} values {date_value: 1} values {double_value: 2}}
                """);

    assertThat(typed.getDeclared(0)).isEqualTo(typed.getLive(0));
    assertThat(typed.getLive(0).getValuesList().subList(2, 5))
        .map(Calls::text)
        .containsExactly("150", "1", "2.0");
  }

  @Test
  void aWriteListsItsColumnsByName() {
    String key =
        """
        table {kind: 'table' schema: 'a/b' name: 't'} key_columns: ['z', 'k'] columns: ['z', 'k']
        values {int64_value: 1} values {null {}}
        column_types {key: 'z' value: 'BigSerial'} column_types {key: 'k' value: 'Utf8'}
        """;
    String value =
        "columns: 'b' values {string_value: '\\n'} column_types {key: 'b' value: 'String'}";

    assertThat(
            Stream.of(
                    "UPSERT " + key + value, "UPDATE_BY_KEY " + key + value, "DELETE_BY_KEY " + key)
                .map(write -> render("mode: " + write).getUnits(0).getSql()))
        .containsExactly(
            "UPSERT INTO `a/b/t` (`b`, `k`, `z`) VALUES ('\\x0a', NULL, 1l);",
            "UPDATE `a/b/t` SET `b` = '\\x0a' WHERE `k` IS NULL AND `z` = 1l;",
            "DELETE FROM `a/b/t` WHERE `k` IS NULL AND `z` = 1l;");
  }

  @Test
  void pagesOfAnySizeStepPastNullsAndEqualKeys() {
    calls.apply("CREATE TABLE t (a Int32, b Utf8, n Double, PRIMARY KEY (a, b))");
    calls.apply(
        """
        INSERT INTO t (a, b, n) VALUES (NULL, NULL, 2), (NULL, 'x'u, NULL), (1, NULL, 2),
          (1, ''u, NULL), (1, 'x'u, 2), (2, NULL, -1), (2, 'y'u, 2)
        """);

    for (int size : List.of(1, 2, 7, 8)) {
      assertThat(readAll(TABLE + "columns: ['n', 'a'] key_columns: 'n'", size))
          .map(row -> Calls.text(row.getValues(0)) + " " + Calls.text(row.getValues(1)))
          .containsExactly("NULL NULL", "NULL 1", "-1.0 2", "2.0 NULL", "2.0 1", "2.0 1", "2.0 2");
    }
  }

  @Test
  void aPageEndsAtItsByteLimitAndResumesAfterALongKey() {
    calls.apply("CREATE TABLE t (k Utf8 NOT NULL, v String, PRIMARY KEY (k))");
    for (int i = 0; i < 5; i++) {
      calls.run(
          "INSERT INTO t (k, v) VALUES ($p1, $p2)",
          "access: READ_WRITE max_rows: 1 arguments {string_value: '%s'} arguments {bytes_value: '%s'}"
              .formatted("k".repeat(5_000) + i, "v".repeat(1_100_000)));
    }
    String read = TABLE + "columns: ['k', 'v'] key_columns: 'k'";

    assertThat(page(read + " max_rows: 100").getRowsCount()).isEqualTo(2);
    assertThat(readAll(read, 100)).hasSize(5).doesNotHaveDuplicates();

    StatementResult first =
        calls.run("SELECT k, v FROM t ORDER BY k", "access: READ_ONLY max_rows: 100");
    List<Row> spooled = new ArrayList<>(first.getRowsList());
    for (String token = first.getNextPageToken(); !token.isEmpty(); ) {
      StatementRows next =
          calls.call(
              ProviderGrpc.getReadStatementRowsMethod(),
              "SESSION max_rows: 100 column_count: 2 page_token: '" + token + "'");
      spooled.addAll(next.getRowsList());
      token = next.getNextPageToken();
    }
    assertThat(spooled.equals(readAll(read, 100))).as("a spooled result is the same").isTrue();
  }

  @Test
  void onlyAFreePathIsAMissingTable() {
    String read = TABLE + "columns: 'id' key_columns: 'id' max_rows: 1 ";
    assertThat(page(read).getExists()).isFalse();
    calls.apply("CREATE TOPIC t");
    assertThatThrownBy(() -> page(read)).hasMessageContaining("not a table");
    calls.apply("DROP TOPIC t");
    calls.apply("CREATE TABLE t (id Int32 NOT NULL, PRIMARY KEY (id)) WITH (STORE = COLUMN)");
    assertThat(page(read)).matches(page -> page.getExists() && page.getComplete());
    assertThatThrownBy(() -> page(read + "columns: 'gone'"))
        .hasMessageContaining("no column \"gone\"");
    assertThatThrownBy(() -> page(read + "page_token: 'x'")).hasMessageContaining("page token");

    calls.apply("INSERT INTO t (id) VALUES (1), (2)");
    String token = page(read).getNextPageToken();
    calls.apply("DROP TABLE t");
    assertThatThrownBy(() -> page(read + "page_token: '" + token + "'"))
        .hasMessageContaining("does not exist");
  }

  @Test
  void aReadInATransactionSeesItsWrites() {
    calls.apply(Bench.table("t"));
    calls.begin("a");
    calls.run(
        "INSERT INTO t (id) VALUES (1)", "access: READ_WRITE max_rows: 1 transaction_id: 'a'");
    String read = TABLE + "columns: 'id' key_columns: 'id'";

    assertThat(readAll(read + " transaction_id: 'a'", 5)).hasSize(1);
    assertThat(readAll(read, 5)).isEmpty();
  }

  @Test
  void aTypedArgumentIsBoundAtItsOwnType() {
    calls.apply("CREATE TABLE t (id Int32 NOT NULL, f Float, s Utf8, PRIMARY KEY (id))");
    String insert = "INSERT INTO t (id, f, s) VALUES ($p1, $p2, $p3)";
    String rest =
        """
        access: READ_WRITE max_rows: 1
        typed_arguments {type {scalar: FLOAT32} value {double_value: 0.5}}
        typed_arguments {type {scalar: STRING optional: true} value {null {}}}
        """;
    String id = "typed_arguments {type {scalar: %s} value {int64_value: 7}} ";
    String among =
        "access: READ_ONLY max_rows: 5 typed_arguments {type {scalar: INT32 list: true} ";

    assertThat(calls.run(insert, id.formatted("INT64") + rest).getError()).contains("Int64");
    assertThat(calls.run(insert, id.formatted("INT32") + rest).getOutcome())
        .isEqualTo(StatementResult.Outcome.SUCCEEDED);
    assertThat(calls.rows("SELECT id, f, s FROM t")).containsExactly("7|0.5|NULL");
    assertThat(
            Stream.of("", "elements {int64_value: 6} elements {int64_value: 7}")
                .map(items -> calls.run("SELECT id FROM t WHERE id IN $p1", among + items + "}"))
                .map(result -> result.getOutcome() + " " + result.getRowsCount()))
        .containsExactly("SUCCEEDED 0", "SUCCEEDED 1");
    assertThat(bench.sent("DECLARE $p1 AS List<Int32>;")).isEqualTo(2);
    assertThat(
            calls
                .run(
                    "SELECT $p1",
                    "access: READ_ONLY max_rows: 1 typed_arguments {type {scalar: TIMESTAMP} value {timestamp_value {seconds: -1}}}")
                .getRefusal())
        .contains("argument 1", "1970 to 2105");
  }

  private RenderResult render(String write) {
    return calls.call(
        ProviderGrpc.getRenderRowWritesMethod(),
        "engine: 'ydb' form: TEXT writes {change_id: 'w' " + write + "}");
  }

  private RowPage page(String read) {
    return calls.call(ProviderGrpc.getReadRowsMethod(), "SESSION " + read);
  }

  private List<Row> readAll(String read, int pageSize) {
    List<Row> rows = new ArrayList<>();
    String token = "";
    do {
      RowPage page = page("%s max_rows: %d page_token: '%s'".formatted(read, pageSize, token));
      rows.addAll(page.getRowsList());
      token = page.getNextPageToken();
    } while (!token.isEmpty());
    return rows;
  }
}
