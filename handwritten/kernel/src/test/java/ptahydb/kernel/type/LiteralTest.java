package ptahydb.kernel.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.kernel.Refusal;

class LiteralTest {
  private static Literal parse(String type, String text) {
    return Literal.parse(ColumnType.parse(type), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Bool          | Yes                              | true
          Bool          | 0                                | false
          Int8          | ~ +05 ~                          | 5t
          Int8          | -128                             | -128t
          Int16         | 5                                | 5s
          Int32         | -2147483648                      | -2147483648
          Int64         | -9223372036854775808             | -9223372036854775808l
          Uint8         | 255                              | 255ut
          Uint16        | 5                                | 5us
          Uint32        | 4294967295                       | 4294967295u
          Uint64        | 18446744073709551615             | 18446744073709551615ul
          Float         | 0.1                              | Float('0.1')
          Float         | 16777217                         | Float('1.6777216e+07')
          Double        | 1e21                             | Double('1e+21')
          Double        | 999999                           | Double('999999')
          Double        | 1000000.                         | Double('1e+06')
          Double        | .0001                            | Double('0.0001')
          Double        | 0.00001                          | Double('1e-05')
          Double        | 4.9e-324                         | Double('5e-324')
          Double        | -0.0                             | Double('-0')
          DyNumber      | 3.140                            | DyNumber('3.140')
          Decimal(10,2) | -001.500                         | Decimal('-1.5', 10, 2)
          Decimal(10,2) | -0.0                             | Decimal('0', 10, 2)
          Decimal(3,0)  | +100                             | Decimal('100', 3, 0)
          Utf8          | ~ it's a \\ я ~                  | ' it\\'s a \\\\ я 'u
          String        | ~~                               | ''
          Json          | {"b": 1.50}                      | Json('{"b": 1.50}')
          JsonDocument  | {"b": 1, "a": 2}                 | JsonDocument('{"b": 1, "a": 2}')
          Yson          | [1;2]                            | Yson('[1;2]')
          Uuid          | 00112233-4455-6677-8899-AABBCCDDEEFF | Uuid('00112233-4455-6677-8899-aabbccddeeff')
          Date          | 2105-12-31                       | Date('2105-12-31')
          Date32        | 1969-12-31                       | Date32('1969-12-31')
          Datetime      | 2026-01-02 03:04:05+03           | Datetime('2026-01-02T00:04:05Z')
          Datetime64    | 1900-01-02                       | Datetime64('1900-01-02T00:00:00Z')
          Timestamp     | 2026-01-02T03:04:05.120-01:30    | Timestamp('2026-01-02T04:34:05.12Z')
          Timestamp64   | 1969-12-31T23:59:59.999999       | Timestamp64('1969-12-31T23:59:59.999999Z')
          Interval      | PT26H                            | Interval('P1DT2H')
          Interval      | P0D                              | Interval('PT0S')
          Interval64    | -P1WT90.50S                      | Interval64('-P7DT1M30.5S')
          """)
  void writesOneLiteralThatReadsBackInEveryForm(String type, String text, String yql) {
    Literal literal = parse(type, text);

    assertThat(literal.yql()).isEqualTo(yql);
    assertThat(parse(type, literal.text())).isEqualTo(literal);
    assertThat(Literal.read(literal.type(), yql)).isEqualTo(literal);
    assertThat(Literal.of(literal.type(), literal.stored())).isEqualTo(literal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Bool          | maybe
          Int8          | 129
          Int32         | 5.0
          Int32         | ٥
          Uint8         | +5
          Uint64        | 18446744073709551616
          Float         | 1e39
          Double        | 1e-400
          Double        | nan
          Double        | 0x1p-2
          Double        | 1_000
          Double        | 1d
          DyNumber      | 10e125
          Decimal(10,2) | 1.234
          Decimal(4,2)  | 100
          Decimal(4,2)  | 1e1
          Json          | {a}
          JsonDocument  | 1 2
          JsonDocument  | [1e999]
          Uuid          | 1-2-3-4-5
          Date          | 1969-12-31
          Date          | 2106-01-01
          Date          | 2026-02-30
          Date          | 2026-01-02T00:00:00Z
          Date32        | 0000-01-01
          Date32        | 148108-01-01
          Datetime      | 2026-01-02T03:04:05.1Z
          Timestamp     | 2026-01-02T03:04:05.1234567Z
          Timestamp     | 1970-01-01T00:00:00+01:00
          Interval      | P1M
          Interval      | P1DT1
          Interval      | -PT
          Interval      | P49673D
          Interval64    | P99999999999999999999W
          """)
  void refusesWhatDoesNotFitWithoutQuotingIt(String type, String text) {
    assertThatThrownBy(() -> parse(type, text))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(type + " takes ")
        .hasMessageNotContaining(text);
  }

  static Stream<Arguments> storedForms() {
    return Stream.of(
        Arguments.of("Int8", "-5", new Stored.Int32(-5)),
        Arguments.of("Uint32", "4294967295", new Stored.Uint32(-1)),
        Arguments.of("Date", "1970-01-03", new Stored.Uint32(2)),
        Arguments.of("Date32", "-144169-01-01", new Stored.Int32(-53_375_809)),
        Arguments.of("Date32", "148107-12-31", new Stored.Int32(53_375_807)),
        Arguments.of("Datetime", "1970-01-01T00:01:00Z", new Stored.Uint32(60)),
        Arguments.of("Datetime64", "1969-12-31T23:59:00Z", new Stored.Int64(-60)),
        Arguments.of("Timestamp", "1970-01-01T00:00:01Z", new Stored.Uint64(1_000_000)),
        Arguments.of("Interval", "P1DT2H", new Stored.Int64(93_600_000_000L)),
        Arguments.of("Decimal(10,2)", "-0.5", new Stored.Bits128(-50, -1)),
        Arguments.of("Decimal(35,0)", "18446744073709551617", new Stored.Bits128(1, 1)),
        Arguments.of("Yson", "#", new Stored.Bytes(new byte[] {'#'})),
        Arguments.of(
            "Uuid",
            "00112233-4455-6677-8899-aabbccddeeff",
            new Stored.Bits128(0x6677445500112233L, 0xffeeddccbbaa9988L)),
        Arguments.of(
            "JsonDocument",
            "{\"b\": [2, 1e21, null], \"a\": 1.50, \"<\": \"&/\"}",
            new Stored.Text("{\"<\":\"&/\",\"a\":1.5,\"b\":[2,1e+21,null]}")));
  }

  @ParameterizedTest
  @MethodSource("storedForms")
  void isStoredInYdbsField(String type, String text, Stored stored) {
    assertThat(parse(type, text).stored()).isEqualTo(stored);
    assertThat(Literal.of(ColumnType.parse(type), stored)).isEqualTo(parse(type, text));
  }

  @Test
  void refusesAStoredValueOfAnotherFieldOrOutOfRange() {
    for (Stored stored : new Stored[] {new Stored.Int64(1), new Stored.Int32(200)}) {
      assertThatThrownBy(() -> Literal.of(ColumnType.parse("Int8"), stored))
          .hasMessage("Int8 takes a whole number from -128 to 127");
    }
  }

  @Test
  void comparesByValue() {
    assertThat(parse("DyNumber", "3.140"))
        .isEqualTo(parse("DyNumber", ".314e1"))
        .hasSameHashCodeAs(parse("DyNumber", ".314e1"));
    assertThat(parse("Json", "[1, 2]")).isNotEqualTo(parse("Json", "[1,2]"));
    assertThat(parse("Int8", "1")).isNotEqualTo(parse("Int32", "1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Utf8          | 'x'                    | x
          String        | "x"u                   | x
          Uint64        | 0xffUL                 | 255
          Uint64        | 7                      | 7
          Int64         | - 5000000000           | -5000000000
          Uint8         | 0b11ut                 | 3
          Double        | 1.5e-3                 | 0.0015
          Double        | 2                      | 2
          Float         | 1.5f                   | 1.5
          Bool          | TRUE                   | true
          Json          | @@{"a":null}@@j        | {"a":null}
          Date32        | date("2026-01-02")     | 2026-01-02
          Decimal(22,9) | Decimal("1.5", 10, 2)  | 1.5
          """)
  void readsOtherYqlSpellings(String type, String yql, String text) {
    assertThat(Literal.read(ColumnType.parse(type), yql).text()).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Int32     | 5000000000            | Int32 takes a whole number
          Float     | 1.5                   | has type Double where Float is needed
          Int32     | '5'                   | has type String where Int32 is needed
          Int32     | 1 + 2                 | has no place here
          Timestamp | CurrentUtcTimestamp() | found an expression
          Utf8      | '\\xff'               | Utf8 takes valid UTF-8
          Utf8      | 'q''u'u               | a string has no place here
          Utf8      | ~~                    | expected a literal
          """)
  void refusesYqlThatIsNoLiteralOfTheType(String type, String yql, String cause) {
    assertThatThrownBy(() -> Literal.read(ColumnType.parse(type), yql))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }

  @Test
  void refusesHugeNumbersAndDeepJson() {
    assertThatThrownBy(() -> parse("Int64", "1".repeat(5_000_000))).isInstanceOf(Refusal.class);
    assertThatThrownBy(() -> parse("Json", "[".repeat(1_000_000))).isInstanceOf(Refusal.class);
    assertThat(parse("Json", "[".repeat(400) + "]".repeat(400)).text()).hasSize(800);
  }

  @Test
  void anyBytesAndAnyFiniteDoubleSurviveYql() {
    var random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] bytes = new byte[random.nextInt(6)];
      random.nextBytes(bytes);
      Literal string = Literal.parse(ColumnType.parse("String"), bytes);
      assertThat(Literal.read(string.type(), string.yql()).stored())
          .isEqualTo(new Stored.Bytes(bytes));

      double value = Double.longBitsToDouble(random.nextLong());
      if (Double.isFinite(value)) {
        Literal number = Literal.of(ColumnType.parse("Double"), new Stored.Float64(value));
        assertThat(Literal.read(number.type(), number.yql()).stored())
            .isEqualTo(new Stored.Float64(value));
      }
    }
  }
}
