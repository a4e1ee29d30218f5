package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.value.Bytes;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;
import ptahydb.sandbox.yql.Setting;
import tech.ydb.proto.common.CommonProtos.FeatureFlag;

/** The value of a WITH or SET entry, read as the kind its setting takes. */
record SettingValue(Setting setting, Expressions expressions) {

  String name() {
    return setting.name();
  }

  SettingValue part(Expr value) {
    return new SettingValue(new Setting(name(), value), expressions);
  }

  Object as(YqlType type) {
    return expressions
        .value(setting.value(), type)
        .orElseThrow(() -> invalid("a value of type " + type));
  }

  long count() {
    return ((BigDecimal) as(Primitive.UINT64)).longValue();
  }

  long positive() {
    if (count() <= 0) {
      throw invalid("a positive number");
    }
    return count();
  }

  String text() {
    return Bytes.toText(as(Primitive.STRING));
  }

  /** YDB keeps whole seconds, and drops the fraction. */
  long seconds(Primitive type) {
    long micros = ((BigDecimal) as(type)).longValue();
    if (micros < 0) {
      throw invalid("a time that is not negative");
    }
    return micros / 1_000_000;
  }

  com.google.protobuf.Duration duration() {
    return com.google.protobuf.Duration.newBuilder()
        .setSeconds(seconds(Primitive.INTERVAL))
        .build();
  }

  String word() {
    if (setting.value() instanceof Expr.Name word) {
      return word.name();
    }
    throw invalid("an identifier");
  }

  /** As an object's option is read: a name, a whole number, a boolean or a string, all as text. */
  String feature() {
    return switch (setting.value()) {
      case Expr.Name word -> word.name();
      case Expr.Literal(_, _, String bytes) -> Bytes.toText(bytes);
      case Expr.Literal(_, _, Object value)
          when value instanceof BigDecimal || value instanceof Boolean ->
          value.toString();
      default -> throw invalid("a name, a whole number, a boolean or a string");
    };
  }

  FeatureFlag.Status status() {
    return choose(
        word(),
        Map.of("enabled", FeatureFlag.Status.ENABLED, "disabled", FeatureFlag.Status.DISABLED));
  }

  <T> T choose(String given, Map<String, T> choices) {
    return Optional.ofNullable(choices.get(given.toLowerCase(Locale.ROOT)))
        .orElseThrow(() -> invalid("one of " + new TreeSet<>(choices.keySet())));
  }

  Failure invalid(String expected) {
    return refused(name().toUpperCase(Locale.ROOT) + " value should be " + expected);
  }

  Failure unknown() {
    return refused("The sandbox knows no setting " + name() + " in this place");
  }

  Failure refused(String message) {
    return new Failure(GENERIC_ERROR, message).at(setting.value().at());
  }
}
