package ptahydb.kernel.type;

import java.util.Optional;
import ptahydb.kernel.Reason;
import ptahydb.kernel.type.Temporals.Unit;

/** Converts the values of one type between text and their stored form. */
interface Codec {
  /** The value of a text, or nothing when the type cannot hold it exactly. */
  Optional<Stored> parse(String text);

  /** The canonical text of a value, or nothing when it is stored in another type's field. */
  Optional<String> format(Stored stored);

  /** What the type takes, to end the sentence "Int8 takes ...". */
  Reason takes();

  static Codec of(ColumnType type) {
    return switch (type.kind()) {
      case BOOL -> new Booleans();
      case INT8 -> Integers.INT8;
      case INT16 -> Integers.INT16;
      case INT32 -> Integers.INT32;
      case INT64 -> Integers.INT64;
      case UINT8 -> Integers.UINT8;
      case UINT16 -> Integers.UINT16;
      case UINT32 -> Integers.UINT32;
      case UINT64 -> Integers.UINT64;
      case FLOAT -> Floats.FLOAT;
      case DOUBLE -> Floats.DOUBLE;
      case DECIMAL -> new Decimals(type.precision(), type.scale());
      case DY_NUMBER -> new DyNumbers();
      case STRING, YSON -> Texts.BYTES;
      case UTF8 -> Texts.UTF8;
      case JSON -> Texts.JSON;
      case JSON_DOCUMENT -> Texts.JSON_DOCUMENT;
      case UUID -> new Uuids();
      case DATE -> new Temporals(Unit.DAY, IntegerField.UINT32);
      case DATETIME -> new Temporals(Unit.SECOND, IntegerField.UINT32);
      case TIMESTAMP -> new Temporals(Unit.MICROSECOND, IntegerField.UINT64);
      case DATE32 -> new Temporals(Unit.DAY, IntegerField.INT32);
      case DATETIME64 -> new Temporals(Unit.SECOND, IntegerField.INT64);
      case TIMESTAMP64 -> new Temporals(Unit.MICROSECOND, IntegerField.INT64);
      case INTERVAL -> Intervals.NARROW;
      case INTERVAL64 -> Intervals.WIDE;
    };
  }
}
