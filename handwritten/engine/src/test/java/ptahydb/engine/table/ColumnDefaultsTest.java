package ptahydb.engine.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Literal;

class ColumnDefaultsTest {
  private static final Capabilities TARGET = new Capabilities(Map.of("serial_columns", true));

  private static Optional<Literal> compile(
      String type, String value, boolean set, String expression, boolean notNull) {
    return ColumnDefaults.compile(
        DeclaredTypes.resolve(type, TARGET), value, set, expression, notNull, TARGET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ~ active ~       | false | 'active'u
          ' it''s '::text  | true  | ' it\\'s 'u
          'a' or 'b'       | true  | '\\'a\\' or \\'b\\''u
          'NULL'           | true  | 'NULL'u
          ~~               | true  | ''u
          ~~               | false |
          null             | true  |
          """)
  void readsPtahsSpellings(String value, boolean set, String yql) {
    assertThat(compile("TEXT", value, set, "", false).map(Literal::yql).orElse(null))
        .isEqualTo(yql);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "", " padded", "null", "'quoted'", "it's"})
  void aDeclaredValueCompilesBackToItsLiteral(String text) {
    Literal literal = Literal.parse(ColumnType.parse("Utf8"), text);

    assertThat(compile("Utf8", ColumnDefaults.declared(literal), true, "", true)).hasValue(literal);
  }

  @Test
  void aLongQuotedValueTakesNoStack() {
    assertThat(compile("Utf8", "'" + "a''".repeat(200_000) + "'", true, "", true))
        .hasValueSatisfying(literal -> assertThat(literal.text()).hasSize(400_000));
  }

  @ParameterizedTest
  @CsvSource({
    "Timestamp, '', NOW(), expression",
    "Serial, 1, '', sequence",
    "Int32, NULL, '', NOT NULL",
    "Int16, 1, '', small_integer_defaults",
    "JSONB, {}, '', document_type_defaults",
    "Int8, 300, '', Int8 takes a whole number"
  })
  void refuses(String type, String value, String expression, String cause) {
    assertThatThrownBy(() -> compile(type, value, false, expression, true))
        .hasMessageContaining(cause);
  }
}
