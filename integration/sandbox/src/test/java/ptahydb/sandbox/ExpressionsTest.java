package ptahydb.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Types and values are decoded by YDB's SDK, not by the sandbox's own code. */
class ExpressionsTest {
  @AutoClose private static final Client CLIENT = new Client();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          Version() => Bytes => 26.2.1.14
          -128t, 255ut, 5s, 0x10u, 5000000000 => Int8 Uint8 Int16 Uint32 Int64 => -128 255 5 16 5000000000
          18446744073709551615 => Uint64 => 18446744073709551615
          1.5f, 1e3, Double('-0.25') => Float Double Double => 1.5 1000.0 -0.25
          'a\\x41\\'', "é"u, @@x@@@@y@@ => Bytes Text Bytes => aA' é x@@y
          Decimal('-1.5', 10, 2) => Decimal(10, 2) => -1.50
          Uuid('01234567-89ab-cdef-0123-456789abcdef') => Uuid => 01234567-89ab-cdef-0123-456789abcdef
          Date('2026-01-02'), Date32('1900-01-01') => Date Date32 => 2026-01-02 1900-01-01
          Timestamp('2026-01-02T03:04:05.12Z') => Timestamp => 2026-01-02T03:04:05.120Z
          Interval('P1W2DT3H'), Interval('-PT0.5S') => Interval Interval => PT219H PT-0.5S
          JsonDocument('{"b": 1, "a": [2]}') => JsonDocument => {\\a\\:[2],\\b\\:1}
          2147483647 + 1, 1ut - 2ut, 1 + 2l => Int32 Uint8 Int64 => -2147483648 255 3
          7 / 2, -7 % 2, 1 / 0, 7 / 2.0 => Int32? Int32? Int32? Double => 3 -1 NULL 3.5
          CAST('12' AS Int8), CAST('x' AS Int8), CAST(300 + 0 AS Int8) => Int8? Int8? Int8? => 12 NULL NULL
          CAST(1 AS Uint64), CAST(12 AS Utf8), CAST(2.9 AS Int32) => Uint64 Text Int32? => 1 12 2
          CAST(Timestamp('2026-01-02T03:04:05Z') AS Date) => Date => 2026-01-02
          Date('2026-01-02') < Timestamp('2026-01-02T00:00:01Z') => Bool => true
          Date('2026-01-02') + Interval('P1D') => Date? => 2026-01-03
          1 = NULL, NULL IS NULL, 1 IS DISTINCT FROM NULL => Bool? Bool Bool => NULL true true
          2 IN (1, 2), 3 NOT IN [1, 2], 2 BETWEEN 1 AND 3 => Bool Bool Bool => true true true
          (1, 2) < (1, 3), (2, 0) <= (1, 9), (1, 2) = (1, 2) => Bool Bool Bool => true false true
          '\\U00010000'u > '\\uffff'u, 'a' = 'a ' => Bool Bool => true false
          'é_'u LIKE '_!_' ESCAPE '!', 'abc' NOT LIKE 'a%', LENGTH('é') => Bool Bool Uint32 => true false 2
          Nothing(Utf8?) ?? 'x', CASE 2 WHEN 1 THEN 1 ELSE 2l END, IF(false, 1) => Text Int64 Int32? => x 2 NULL
          Knn::ManhattanDistance(Knn::ToBinaryStringFloat([1.0f, 2.0f]), Knn::ToBinaryStringFloat([3.0f, 1.0f])), Knn::CosineDistance('a', 'b') => Float? Float? => 3.0 NULL
          CAST(Date32('-0001-12-31') AS Int32), CAST(Date32('148107-12-31') AS Utf8) => Int32 Text => -719163 148107-12-31
          2 AS a, 'x' AS b UNION ALL SELECT 1 AS a ORDER BY a LIMIT 1 => Int32 Bytes? => 1 NULL
          Unwrap(Just(1)), 'a' || 'b'u => Int32 Bytes => 1 ab
          """)
  void evaluates(String expressions, String types, String values) {
    Client.Reply reply = CLIENT.execute("SELECT " + expressions, "");
    assertThat(reply).isEqualTo(new Client.Reply("SUCCESS", values, types, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          -- nothing => GENERIC_ERROR @1:11 Unexpected token '<EOF>'
          SELECT 1 2 => GENERIC_ERROR @1:10 Unexpected token '2'
          SELECT 'open => GENERIC_ERROR @1:8 Unterminated
          SELECT 300ut => GENERIC_ERROR @1:8 Invalid value "300" for type Uint8
          SELECT Date('1969-12-31') => GENERIC_ERROR @1:13 Invalid value
          SELECT Json('{') => GENERIC_ERROR @1:13 Invalid value
          SELECT 1 = '1' => GENERIC_ERROR #1030 @1:8 Uncompatible types
          SELECT NOT 1 = 1 => GENERIC_ERROR #1030 @1:12 NOT does not apply
          SELECT $x => GENERIC_ERROR #1030 @1:8 Unknown name: $x
          DECLARE $x AS Int32; SELECT $x => BAD_REQUEST #1030 @1:1 Missing value for parameter
          SELECT Unwrap(CAST('x' AS Int32), 'why') => PRECONDITION_FAILED #1060 @1:8 Failed to unwrap empty optional: why
          SELECT Frobnicate(1) => UNSUPPORTED #1030 @1:8 The sandbox does not support the function
          PRAGMA OrderedColumns; SELECT 1 => UNSUPPORTED @1:1 The sandbox does not support PRAGMA
          CREATE TRIGGER v AS SELECT 1 => GENERIC_ERROR @1:8 Unexpected token 'TRIGGER'
          SELECT 1; COMMIT => GENERIC_ERROR @1:11 COMMIT not supported inside YDB query
          """)
  void refuses(String query, String outcome) {
    assertThat(CLIENT.attempt(query)).startsWith(outcome);
  }

  @Test
  void checksParametersAgainstTheirDeclarations() {
    String given = "parameters { key: '$x' value { type { type_id: INT64 } value { %s: 7 } } }";
    String valid = given.formatted("int64_value");

    assertThat(
            CLIENT.execute("DECLARE $x AS Int64; DECLARE $y AS Utf8?; SELECT $x, $y", valid).rows())
        .isEqualTo("7 NULL");
    assertThat(CLIENT.execute("DECLARE $x AS Int32; SELECT $x", valid).outcome())
        .contains("BAD_REQUEST", "type mismatch");
    assertThat(CLIENT.execute("SELECT $x", given.formatted("int32_value")).outcome())
        .contains("BAD_REQUEST", "Invalid value representation");
  }
}
