package ptahydb.sandbox.query;

import static ptahydb.sandbox.value.Null.NULL;

import java.math.BigDecimal;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueDecfloat;
import org.h2.value.ValueDouble;
import org.h2.value.ValueNull;
import org.h2.value.ValueNumeric;
import org.h2.value.ValueVarchar;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.YqlType;

/** How H2 holds YQL's scalar values. */
final class H2Values {
  private static final int NUMERIC_DIGITS = 80;

  private H2Values() {}

  static TypeInfo type(YqlType type) {
    if (type.in(Family.INTEGER, Family.MOMENT, Family.INTERVAL, Family.DECIMAL)) {
      int scale = type.required() instanceof YqlType.Decimal decimal ? decimal.scale() : 0;
      return TypeInfo.getTypeInfo(Value.NUMERIC, NUMERIC_DIGITS, scale, null);
    }
    if (type.in(Family.TEXT, Family.DOCUMENT, Family.IDENTIFIER)) {
      return TypeInfo.TYPE_VARCHAR;
    }
    if (type.in(Family.FLOATING, Family.DYNUMBER)) {
      return type.in(Family.FLOATING) ? TypeInfo.TYPE_DOUBLE : TypeInfo.TYPE_DECFLOAT;
    }
    if (type.in(Family.BOOL) || type == NULL) {
      return TypeInfo.TYPE_BOOLEAN;
    }
    throw Failure.unsupported("a value of type " + type + " in this place");
  }

  static String literal(YqlType type, Object value) {
    String text = value == NULL ? "NULL" : "'" + value.toString().replace("'", "''") + "'";
    return cast(text, type);
  }

  static String cast(String sql, YqlType type) {
    return "CAST(" + sql + " AS " + type(type).getSQL(0) + ")";
  }

  static Value toH2(Object value) {
    return switch (value) {
      case Boolean truth -> ValueBoolean.get(truth);
      case BigDecimal number ->
          number.scale() < 0 ? ValueDecfloat.get(number) : ValueNumeric.get(number);
      case Double number -> ValueDouble.get(number);
      case String bytes -> ValueVarchar.get(bytes);
      default -> ValueNull.INSTANCE;
    };
  }

  static Object fromH2(YqlType type, Value value) {
    if (value instanceof ValueNull) {
      return NULL;
    }
    return switch (type(type).getValueType()) {
      case Value.BOOLEAN -> value.getBoolean();
      case Value.DOUBLE -> value.getDouble();
      case Value.VARCHAR -> value.getString();
      case Value.DECFLOAT -> value.getBigDecimal().stripTrailingZeros();
      default -> value.getBigDecimal();
    };
  }
}
