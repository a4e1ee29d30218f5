package ptahydb.codegen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Emits a test case for every setting: JSON values it must take, values it must refuse, its default
 * and its capability. They come from the spec alone, not from the kernel they test.
 */
final class SettingCaseEmitter {
  private static final ClassName CASE = Java.generated("SettingCase");

  private SettingCaseEmitter() {}

  static void emit(Spec spec, Output out) {
    var cases =
        spec.models().stream()
            .flatMap(model -> SettingSpec.of(spec, model).stream())
            .map(SettingCaseEmitter::testCase);
    out.add(
        Java.holder("SettingCases", "A case for every setting of every model.")
            .addField(Java.constant(Java.listOf(CASE), "ALL", Java.list(cases))));
  }

  private static CodeBlock testCase(SettingSpec setting) {
    SpecNode node = setting.node();
    return CodeBlock.of(
        "new $T($S,$W$T.SHAPE,$W$S,$W$S,$W$L,$W$L,$W$S,$W$S)",
        CASE,
        setting.model().key(),
        Java.generated(setting.model().text("record")),
        setting.key(),
        requiredMembers(setting.spec(), setting.model(), setting.key()),
        Java.strings(taken(setting)),
        Java.strings(refused(setting)),
        node.text("default"),
        node.text("requires"));
  }

  /** The members a record needs besides one setting, each followed by a comma. */
  private static String requiredMembers(Spec spec, SpecNode model, String except) {
    return SettingSpec.of(spec, model).stream()
        .filter(setting -> setting.node().flag("required") && !setting.key().equals(except))
        .map(setting -> quoted(setting.key()) + ":" + taken(setting).getFirst() + ",")
        .collect(Collectors.joining());
  }

  private static String smallestRecord(SettingSpec setting) {
    String members = requiredMembers(setting.spec(), setting.nested().orElseThrow(), "");
    return "{" + members.replaceAll(",$", "") + "}";
  }

  private static List<String> taken(SettingSpec setting) {
    return switch (setting.type()) {
      case COUNT -> List.of("" + setting.count("min"), quoted(setting.count("max")));
      case TEXT -> List.of(quoted("a `b' \\\\ é"));
      case TEXTS -> List.of("[\"b\",\"a\"]", quoted("a, b"));
      case BOOLEAN -> List.of("true", quoted("FALSE"));
      case SWITCH -> List.of(quoted("ENABLED"), quoted("disabled"));
      case CHOICE, CHOICES ->
          setting.choices().stream().map(c -> quoted(c.key().toUpperCase(Locale.ROOT))).toList();
      case DURATION -> List.of(quoted(setting.duration("min")), quoted(setting.duration("max")));
      case INSTANT -> List.of(quoted("2026-01-01T03:00:00+03:00"));
      case REPLICAS -> List.of(quoted("any_az:2"), quoted("PER_AZ:1"));
      case PROBABILITY -> List.of("0.01", quoted("5e-1"));
      case PERCENTAGE -> List.of("0", "100", quoted("25.5"));
      case OPTIONS -> List.of("{\"b\":\"\",\"A\":true}", quoted("a=x=y;B=\\\\;"));
      case COLUMNS ->
          List.of(
              "[{\"name\":\"a\",\"type\":\"utf8\"}]",
              quoted("`b b` Decimal(22, 9) NOT NULL, a Bool"));
      case SPLIT_POINTS -> List.of("10", quoted("(10, 'a,b'), (20)"));
      case COLUMN_TYPE -> List.of(quoted("Decimal(22,9)"));
      case LITERAL -> List.of("[\"Int64\",\"7l\"]");
      case RECORD -> List.of(smallestRecord(setting));
      case RECORDS, SEQUENCE -> List.of("[" + smallestRecord(setting) + "]");
    };
  }

  private static List<String> refused(SettingSpec setting) {
    return switch (setting.type()) {
      case COUNT ->
          List.of(
              "" + (setting.count("min") - 1),
              "" + BigInteger.valueOf(setting.count("max")).add(BigInteger.ONE),
              "1.5");
      case TEXT -> List.of("7", quoted(""), "[]");
      case TEXTS -> List.of("[\"a\",\"a\"]", "{}");
      case BOOLEAN -> List.of(quoted("ENABLED"), "1");
      case SWITCH -> List.of("true", "1");
      case CHOICE, CHOICES, COLUMN_TYPE -> List.of(quoted("no-such-value"), "{}");
      case DURATION -> {
        Duration step = setting.precision().getDuration();
        Duration min = setting.duration("min");
        yield List.of(
            min.isZero() ? quoted("-" + step) : quoted(min.minus(step)),
            quoted(setting.duration("max").plus(step)),
            quoted(min.plus(step.dividedBy(2))),
            quoted("P1M"));
      }
      case INSTANT -> List.of(quoted("2026-01-01T00:00:00.5Z"), quoted("1969-12-31T23:59:59Z"));
      case REPLICAS -> List.of(quoted("2"), quoted("PER_AZ:-1"));
      case PROBABILITY -> List.of("0", "1", quoted("NaN"));
      case SPLIT_POINTS -> List.of(quoted(""), quoted("(10"), quoted("10,,20"));
      case PERCENTAGE -> List.of("-1", "100.5", quoted("NaN"));
      case OPTIONS -> List.of("{\"a b\":\"x\"}", quoted("a=1;A=2"), quoted("a"), "[]");
      case COLUMNS ->
          List.of(quoted("a"), quoted("a Bool, a Utf8"), quoted("a Int64 DEFAULT 1"), "{}");
      case SEQUENCE -> List.of("[7]", "{}");
      case LITERAL -> List.of("[\"Int64\",\"7l; DROP TABLE t\"]", quoted("7"));
      case RECORD -> List.of("{\"no_such_key\":1}", "[]");
      case RECORDS -> List.of("[%1$s,%1$s]".formatted(smallestRecord(setting)), "7");
    };
  }

  private static String quoted(Object text) {
    return "\"" + text + "\"";
  }
}
