package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ptahydb.generated.Capability;
import ptahydb.generated.TypeAlias;
import ptahydb.generated.TypeNames;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;

/** Resolves the type a source declares, in YDB's or another engine's spelling, for a target. */
public final class DeclaredTypes {
  private static final Map<String, TypeAlias> ALIASES =
      Arrays.stream(TypeAlias.values())
          .flatMap(alias -> alias.names().stream().map(name -> Map.entry(name, alias)))
          .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
  private static final Pattern CONTAINER =
      Pattern.compile(
          "(?is)(ARRAY|(LIST|OPTIONAL|STRUCT|TUPLE|DICT|SET|VARIANT|TAGGED|STREAM|FLOW)<).*|.*[]?]");
  private static final Pattern SPACES = Pattern.compile("\\s+");
  private static final Pattern COUNT = Pattern.compile("\\d{1,10}");
  private static final ColumnType CLASSIC_DECIMAL = ColumnType.decimal(22, 9);
  private static final long MAX_LENGTH = 0xffff_ffffL;
  private static final int MAX_DIMENSION = 16_384;
  private static final int FLOAT_BITS = 24;
  private static final int DOUBLE_BITS = 53;
  private static final int STORED_FRACTION_DIGITS = 6;
  private static final int MAX_FRACTION_DIGITS = 9;

  /**
   * What a declared type is on a target.
   *
   * @param type for a Serial, the integer type it stores
   * @param lost what the declaration says that YDB does not keep, such as {@code length 255}
   */
  public record Resolved(ColumnType type, boolean serial, Optional<String> lost) {
    /** The type as a column definition writes it. */
    public String spelling() {
      return serial ? type.kind().serial().orElseThrow() : type.toString();
    }
  }

  private DeclaredTypes() {}

  public static Resolved resolve(String declared, Capabilities target) {
    String text = declared.strip();
    if (text.isEmpty()) {
      throw Refusal.invalid("no type is declared");
    }
    try {
      return resolveText(text, target);
    } catch (Refusal refusal) {
      throw refusal.about("type %s", name(text));
    }
  }

  /** The kind that a Serial type stores, by any of its names in any case. */
  public static Optional<Kind> serialKind(String name) {
    return Optional.ofNullable(ALIASES.get(name.toUpperCase(Locale.ROOT)))
        .filter(TypeAlias::serial)
        .map(TypeAlias::kind);
  }

  /** The refusal of an upper-case name that is no type here, with advice where there is some. */
  public static Refusal noSuchType(String name) {
    String advice = TypeNames.REFUSED.get(name);
    if (advice != null) {
      return Refusal.unsupported("%s", term(advice));
    }
    return name.startsWith("PG")
        ? Refusal.unsupported("YDB's PostgreSQL types are not supported; declare a YDB type")
        : Refusal.unsupported("YDB has no column type of this name");
  }

  private static Resolved resolveText(String text, Capabilities target) {
    for (Kind kind : TypeNames.NATIVE) {
      if (kind.spelling().equals(text)) {
        return new Resolved(ColumnType.of(kind), false, Optional.empty());
      }
    }
    if (CONTAINER.matcher(text).matches()) {
      throw Refusal.unsupported(
          "a YDB column holds no array or container, and is optional unless it is NOT NULL;"
              + " declare a plain type or JsonDocument");
    }
    if (text.equals("Varchar") || text.startsWith("Varchar(")) {
      throw Refusal.unsupported("YDB would make it a byte string; declare Utf8 or String");
    }
    int open = text.indexOf('(');
    if (open >= 0 && !text.endsWith(")")) {
      throw Refusal.unsupported("the type must end with its arguments");
    }
    String written = open < 0 ? text : text.substring(0, open).strip();
    String name = SPACES.matcher(written).replaceAll(" ").toUpperCase(Locale.ROOT);
    TypeAlias alias = ALIASES.get(name);
    if (alias == null) {
      throw noSuchType(name);
    }
    alias.requires().forEach(capability -> target.require(capability, term("it")));
    List<String> arguments =
        open < 0 ? List.of() : List.of(text.substring(open + 1, text.length() - 1).split(",", 3));
    return new Resolved(type(alias, arguments, target), alias.serial(), lost(alias, arguments));
  }

  private static ColumnType type(TypeAlias alias, List<String> arguments, Capabilities target) {
    return switch (alias.arguments()) {
      case PRECISION_AND_SCALE -> decimal(arguments, target);
      case BINARY_PRECISION -> {
        boolean narrow =
            !arguments.isEmpty() && only(arguments, "precision", 1, DOUBLE_BITS) <= FLOAT_BITS;
        yield ColumnType.of(narrow ? Kind.FLOAT : Kind.DOUBLE);
      }
      case NONE, DISPLAY_WIDTH, LENGTH, DIMENSION, FRACTION_DIGITS -> {
        boolean wide = alias.widens() && target.has(Capability.WIDE_DATE_TIME_TYPES);
        yield ColumnType.of(wide ? alias.kind().wide() : alias.kind());
      }
    };
  }

  private static Optional<String> lost(TypeAlias alias, List<String> arguments) {
    if (arguments.isEmpty()) {
      return Optional.empty();
    }
    return switch (alias.arguments()) {
      case NONE -> throw Refusal.invalid("it takes no arguments");
      case PRECISION_AND_SCALE, BINARY_PRECISION -> Optional.empty();
      case DISPLAY_WIDTH -> Optional.of("display width " + only(arguments, "width", 1, MAX_LENGTH));
      case DIMENSION -> Optional.of("dimension " + only(arguments, "dimension", 1, MAX_DIMENSION));
      case LENGTH ->
          String.join(",", arguments).strip().equalsIgnoreCase("MAX")
              ? Optional.empty()
              : Optional.of("length " + only(arguments, "length", 1, MAX_LENGTH));
      case FRACTION_DIGITS ->
          Optional.of(only(arguments, "precision", 0, MAX_FRACTION_DIGITS))
              .filter(digits -> digits != STORED_FRACTION_DIGITS)
              .map(digits -> "precision " + digits);
    };
  }

  private static ColumnType decimal(List<String> arguments, Capabilities target) {
    if (arguments.isEmpty() || arguments.size() > 2) {
      throw Refusal.invalid("it takes a precision and a scale, such as DECIMAL(22,9)");
    }
    long scale = arguments.size() == 2 ? count(arguments.getLast()) : 0;
    ColumnType type =
        ColumnType.decimal(
            Math.clamp(count(arguments.getFirst()), -1, Integer.MAX_VALUE),
            Math.clamp(scale, -1, Integer.MAX_VALUE));
    if (!type.equals(CLASSIC_DECIMAL)) {
      target.require(
          Capability.PARAMETERIZED_DECIMAL, Reason.of("any Decimal but %s", CLASSIC_DECIMAL));
    }
    return type;
  }

  private static long only(List<String> arguments, String what, long min, long max) {
    long count = arguments.size() == 1 ? count(arguments.getFirst()) : -1;
    if (count < min || count > max) {
      throw Refusal.invalid("it takes one %s from %s to %s", term(what), number(min), number(max));
    }
    return count;
  }

  /** The number an argument is, or -1, which no argument may be. */
  private static long count(String argument) {
    return COUNT.matcher(argument.strip()).matches() ? Long.parseLong(argument.strip()) : -1;
  }
}
