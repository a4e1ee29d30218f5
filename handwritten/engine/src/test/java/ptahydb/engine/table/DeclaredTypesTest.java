package ptahydb.engine.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;

class DeclaredTypesTest {
  private static final Capabilities NONE = new Capabilities(Map.of());
  private static final Capabilities ALL =
      new Capabilities(
          Map.of(
              "wide_date_time_types", true, "parameterized_decimal", true, "serial_columns", true));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Int8                      | Int8          |
          INT8                      | Int64         |
          String                    | String        |
          string                    | Utf8          |
          FLOAT                     | Double        |
          float(24)                 | Float         |
          FLOAT(25)                 | Double        |
          int   unsigned (11)       | Uint32        | display width 11
          varchar(255)              | Utf8          | length 255
          NVARCHAR( max )           | Utf8          |
          VECTOR(3)                 | String        | dimension 3
          NUMERIC(10)               | Decimal(10,0) |
          DECIMAL(10, 2)            | Decimal(10,2) |
          DATE                      | Date32        |
          DATETIME(3)               | Timestamp64   | precision 3
          TIMESTAMP(6)              | Timestamp64   |
          serial8                   | BigSerial     |
          """)
  void resolves(String declared, String spelling, String lost) {
    DeclaredTypes.Resolved resolved = DeclaredTypes.resolve(declared, ALL);

    assertThat(resolved.spelling()).isEqualTo(spelling);
    assertThat(resolved.lost().orElse(null)).isEqualTo(lost);
  }

  @ParameterizedTest
  @EnumSource(names = "DECIMAL", mode = EnumSource.Mode.EXCLUDE)
  void ydbsOwnSpellingMeansItself(ColumnType.Kind kind) {
    assertThat(DeclaredTypes.resolve(kind.spelling(), ALL).type()).isEqualTo(ColumnType.of(kind));
  }

  @ParameterizedTest
  @CsvSource({"DATE, Date", "INTERVAL, Interval", "'DECIMAL(22,9)', 'Decimal(22,9)'"})
  void anOldTargetGetsTheClassicTypes(String declared, String spelling) {
    assertThat(DeclaredTypes.resolve(declared, NONE).spelling()).isEqualTo(spelling);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' '              | no type
          TEXT[]           | array
          Optional<Int32>  | container
          Varchar(10)      | byte string
          INT(11) UNSIGNED | end with its arguments
          TEXT(10)         | no arguments
          VARCHAR(0)       | one length from 1
          VECTOR(3,float)  | one dimension from 1 to 16384
          FLOAT(54)        | one precision from 1 to 53
          DECIMAL          | a precision and a scale
          DECIMAL(36,2)    | from 1 to 35
          DECIMAL(2,3)     | from 0 to the precision
          TIME             | no time of day
          PgInt4           | PostgreSQL
          Int128           | no column type
          DECIMAL(10,2)    | parameterized_decimal
          Date32           | wide_date_time_types
          Serial           | serial_columns
          """)
  void refuses(String declared, String cause) {
    assertThatThrownBy(() -> DeclaredTypes.resolve(declared, NONE))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause);
  }
}
