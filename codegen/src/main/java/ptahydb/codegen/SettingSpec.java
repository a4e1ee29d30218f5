package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** One setting of a model file: its type, its bounds, and the Java that stands for them. */
record SettingSpec(Spec spec, SpecNode model, SpecNode node) {
  static final String KERNEL = "ptahydb.kernel.model";
  private static final ClassName SCALAR = ClassName.get(KERNEL, "ScalarType");
  private static final ClassName COMPOUND = ClassName.get(KERNEL, "CompoundType");

  /** The most seconds that an Interval of YQL holds, which is how a statement writes them. */
  private static final Duration LONGEST = Duration.ofDays(49_673).minusSeconds(1);

  /** The setting types, with the keys that only they take. */
  enum Type {
    COUNT("min", "max"),
    TEXT,
    TEXTS,
    BOOLEAN,
    SWITCH,
    CHOICE("record", "values"),
    CHOICES("record", "values"),
    DURATION("min", "max", "precision"),
    INSTANT,
    REPLICAS,
    PROBABILITY,
    PERCENTAGE,
    OPTIONS,
    COLUMNS,
    SPLIT_POINTS,
    COLUMN_TYPE,
    LITERAL,
    RECORD("of"),
    RECORDS("of"),
    SEQUENCE("of");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> ownKeys;

    Type(String... ownKeys) {
      this.ownKeys = List.of(ownKeys);
    }
  }

  /** The settings a model borrows, then its own. */
  static List<SettingSpec> of(Spec spec, SpecNode model) {
    Stream<SpecNode> borrowed =
        model.find("borrows").stream()
            .flatMap(from ->
                spec.model(from.get("model")).get("settings").children().stream()
                    .filter(node -> from.texts("groups").contains(node.text("group"))));
    return Stream.concat(borrowed, model.get("settings").children().stream())
        .map(node -> new SettingSpec(spec, model, node))
        .toList();
  }

  String key() {
    return node.key();
  }

  Type type() {
    return Type.valueOf(node.text("type").toUpperCase(Locale.ROOT));
  }

  boolean isList() {
    return Set.of(Type.OPTIONS, Type.COLUMNS, Type.TEXTS, Type.CHOICES, Type.RECORDS, Type.SEQUENCE)
        .contains(type());
  }

  boolean reportsLoss() {
    return node.flag("reports_loss");
  }

  boolean observedOnly() {
    return node.flag("observed_only");
  }

  /** The model whose records the setting holds, if it holds any. */
  Optional<SpecNode> nested() {
    return node.find("of").map(spec::model);
  }

  /** The values of a choice, which the first setting to name its record lists. */
  List<SpecNode> choices() {
    String record = node.text("record");
    return spec.models().stream()
        .flatMap(file -> file.get("settings").children().stream())
        .filter(other -> other.text("record").equals(record) && other.find("values").isPresent())
        .reduce((_, second) -> {
          throw second.error(record + " has values elsewhere", "List them in one place.");
        })
        .orElseThrow(() -> node.error("the choice has no values", "State record and values."))
        .get("values")
        .children();
  }

  long count(String bound) {
    SpecNode stated = node.get(bound);
    if (!stated.json().isMissingNode() && !stated.json().isInt() && !stated.json().isLong()) {
      throw stated.error(bound + " is no whole number of 64 bits", "Write digits, without quotes.");
    }
    return stated.json().asLong(bound.equals("min") ? 0 : Long.MAX_VALUE);
  }

  Duration duration(String bound) {
    try {
      return node.find(bound)
          .map(stated -> Duration.parse(stated.text()))
          .orElse(bound.equals("min") ? Duration.ZERO : LONGEST);
    } catch (DateTimeParseException _) {
      throw node.get(bound).error(bound + " is no duration", "Write one such as PT1S or P1D.");
    }
  }

  ChronoUnit precision() {
    return node.text("precision").equals("milliseconds") ? ChronoUnit.MILLIS : ChronoUnit.SECONDS;
  }

  /** Refuses what the JSON Schema cannot see: keys of another type and dangling references. */
  void check() {
    checkName();
    for (Type other : Type.values()) {
      for (String key : other.ownKeys) {
        if (node.find(key).isPresent() && !type().ownKeys.contains(key)) {
          throw node.get(key).error("a " + node.text("type") + " takes no " + key, "Remove it.");
        }
      }
    }
    if (type().ownKeys.contains("of") && nested().isEmpty()) {
      throw node.error("the setting holds no model", "Name one of spec/models under of.");
    }
    if (type() == Type.RECORDS
        && !nested().orElseThrow().get("settings").get("name").flag("required")) {
      throw node.get("of").error("records are told apart by name", "Require a name in that model.");
    }
    if (isList() && node.flag("required")) {
      throw node.get("required").error("a list may be empty", "Check it in the family's rules.");
    }
    if ((type() == Type.COUNT && count("min") > count("max"))
        || (type() == Type.DURATION && duration("min").compareTo(duration("max")) > 0)) {
      throw node.get("min").error("min is above max", "Leave a value between them.");
    }
    node.find("default_from").ifPresent(this::checkDefaultSource);
    if (node.find("default").isPresent() && !takesDefault()) {
      throw node.get("default")
          .error("the setting does not take its own default", "Write a value it takes.");
    }
  }

  /** The key becomes a record component, and a constant beside SHAPE and MODEL. */
  private void checkName() {
    if (SourceVersion.isKeyword(key()) || key().matches("shape|model|.*__.*|.*_")) {
      throw node.error(key() + " cannot name a Java member", "Choose another name.");
    }
  }

  private void checkDefaultSource(SpecNode reference) {
    List<SpecNode> earlier =
        model.get("settings").children().stream()
            .takeWhile(other -> !other.key().equals(key()))
            .filter(other -> other.text("type").equals(node.text("type")))
            .toList();
    Spec.named(reference, earlier, "earlier setting of this type", "the settings above");
  }

  private boolean takesDefault() {
    String text = node.text("default");
    return switch (type()) {
      case COUNT -> count("min") <= count("default") && count("default") <= count("max");
      case DURATION ->
          duration("min").compareTo(duration("default")) <= 0
              && duration("default").compareTo(duration("max")) <= 0;
      case CHOICE -> choices().stream().anyMatch(choice -> choice.key().equals(text));
      case BOOLEAN -> node.get("default").json().isBoolean();
      case SWITCH -> text.equals("ENABLED") || text.equals("DISABLED");
      // The generated tests read these with the kernel's own parsers.
      case TEXT,
          TEXTS,
          CHOICES,
          INSTANT,
          REPLICAS,
          PROBABILITY,
          PERCENTAGE,
          SPLIT_POINTS,
          COLUMN_TYPE ->
          true;
      case LITERAL, OPTIONS, COLUMNS, RECORD, RECORDS, SEQUENCE -> false;
    };
  }

  /** The type of a value that is stated. */
  TypeName javaType() {
    TypeName item =
        switch (type()) {
          case COUNT -> ClassName.get(Long.class);
          case TEXT, TEXTS -> STRING;
          case BOOLEAN, SWITCH -> ClassName.get(Boolean.class);
          case CHOICE, CHOICES -> Java.generated(node.text("record"));
          case DURATION -> ClassName.get(Duration.class);
          case INSTANT -> ClassName.get(Instant.class);
          case REPLICAS -> ClassName.get(KERNEL, "ReadReplicas");
          case COLUMN_TYPE -> ClassName.get("ptahydb.kernel.type", "ColumnType");
          case LITERAL -> ClassName.get("ptahydb.kernel.type", "Literal");
          case PROBABILITY, PERCENTAGE -> ClassName.get(Double.class);
          case OPTIONS -> ClassName.get(KERNEL, "Option");
          case COLUMNS -> ClassName.get(KERNEL, "PlainColumn");
          case SPLIT_POINTS -> ClassName.get(KERNEL, "SplitPoints");
          case RECORD, RECORDS, SEQUENCE -> nestedRecord();
        };
    return isList() ? Java.listOf(item) : item;
  }

  private ClassName nestedRecord() {
    return Java.generated(nested().orElseThrow().text("record"));
  }

  /** The expression that makes the kernel's ValueType. */
  CodeBlock valueType() {
    return switch (type()) {
      case COUNT -> CodeBlock.of("new $T.Count($LL, $LL)", SCALAR, count("min"), count("max"));
      case TEXT -> CodeBlock.of("new $T.Text()", SCALAR);
      case TEXTS -> CodeBlock.of("new $T.Words<>(new $T.Text(), true)", COMPOUND, SCALAR);
      case BOOLEAN, SWITCH -> CodeBlock.of("$T.Toggle.$L", SCALAR, type());
      case CHOICE -> oneOf();
      case CHOICES -> CodeBlock.of("new $T.Words<>($L, false)", COMPOUND, oneOf());
      case DURATION ->
          CodeBlock.of(
              "new $1T.Period($2T.$3L, $4T.parse($5S), $4T.parse($6S))",
              SCALAR,
              ChronoUnit.class,
              precision().name(),
              Duration.class,
              duration("min"),
              duration("max"));
      case INSTANT -> CodeBlock.of("new $T.Moment()", SCALAR);
      case REPLICAS -> CodeBlock.of("new $T.Replicas()", SCALAR);
      case PROBABILITY, PERCENTAGE -> CodeBlock.of("$T.Fraction.$L", SCALAR, type());
      case COLUMNS -> CodeBlock.of("new $T.Columns()", COMPOUND);
      case OPTIONS -> CodeBlock.of("new $T.Options()", COMPOUND);
      case SPLIT_POINTS -> CodeBlock.of("new $T.Splits()", SCALAR);
      case SEQUENCE -> CodeBlock.of("new $T.Listed<>($T.SHAPE)", COMPOUND, nestedRecord());
      case COLUMN_TYPE -> CodeBlock.of("new $T.TypeName()", SCALAR);
      case LITERAL -> CodeBlock.of("new $T.TypedLiteral()", COMPOUND);
      case RECORD -> CodeBlock.of("new $T.Nested<>($T.SHAPE)", COMPOUND, nestedRecord());
      case RECORDS ->
          CodeBlock.of("new $1T.Named<>($2T.SHAPE, $2T.NAME)", COMPOUND, nestedRecord());
    };
  }

  private CodeBlock oneOf() {
    ClassName choice = Java.generated(node.text("record"));
    return CodeBlock.of("new $T.OneOf<>($T.of($T.values()))", SCALAR, List.class, choice);
  }
}
