package ptahydb.tests.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import ptahydb.tests.harness.Project;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.schema.DesiredSchema;

/**
 * The examples, in YAML and rendered as YQL, mean the same however an editor or a person saves
 * them.
 */
class SavedFilesTest {
  private static final Path EXAMPLES = Project.ROOT.resolve("examples");
  private static final Pattern YQL_TOKEN =
      Pattern.compile("--.*|`[^`]*`|'[^']*'\\w*|\"[^\"]*\"\\w*|[$\\w.]+|->|<\\||\\|>|\\S");

  private static final Map<String, UnaryOperator<String>> ANY =
      Map.of(
          "CRLF", text -> text.replace("\n", "\r\n"),
          "a byte order mark", text -> "\ufeff" + text,
          "no final newline", String::strip,
          "blank lines and trailing spaces", text -> "\n" + text.replace("\n", "  \n\n"));

  private static final Map<String, UnaryOperator<String>> YQL =
      Map.of(
          "no final semicolon",
          text -> text.strip().replaceFirst(";$", ""),
          "empty statements",
          text -> ";" + text + ";;",
          "lower case",
          SavedFilesTest::lowerCase,
          "tabs",
          text -> tokens(text, token -> "\t" + token).replaceAll("(?m)^ +", "\t"),
          "trailing commas",
          text -> text.replace("\n)", ",\n)"),
          "block comments",
          text -> tokens(text, token -> "/* it's; да 😀 */" + token),
          "line comments",
          text -> tokens(text, token -> "-- it's; да 😀\n" + token));

  private static final Map<String, UnaryOperator<String>> YAML =
      Map.of(
          "document marks", text -> "---\n" + text + "...\n",
          "comments", text -> text.replace("\n", " # it's: да 😀\n# [\n"),
          "tabs before comments", text -> text.replace("\n", "\t# note\n"),
          "quoted numbers", text -> text.replaceAll("(?m)(?<=: )(\\d+)(?=[,}]|$)", "\"$1\""),
          "yes for true", text -> text.replace(": true", ": yes"),
          "flow style", text -> dumped(text, FlowStyle.FLOW, UnaryOperator.identity()),
          "anchors", text -> dumped(text, FlowStyle.BLOCK, tree -> shared(tree, new HashMap<>())),
          "merge keys", text -> text.replaceAll("\\{type: (\\w+)", "{<<: {type: $1}"));

  private static final Map<String, String> RENDERED = new HashMap<>();

  private static Rig rig;
  @TempDir private static Path folder;

  @BeforeAll
  static void applyEverything() throws IOException {
    rig =
        new Rig(
            Rig.NEWEST,
            "EnableExternalDataSources",
            "EnableResourcePools",
            "EnableTieringInColumnShard");
    rig.environment.putAll(Map.of("PTAH_SECRET_STORAGE_KEY", "key", "PTAH_SECRET_APP", "password"));
    rig.apply(everything());
  }

  @AfterAll
  static void close() {
    rig.close();
  }

  private static String everything() throws IOException {
    return Files.readString(EXAMPLES.resolve("everything/1-created.yaml"))
        .replace("One row for", "Строка 😀 for");
  }

  static Stream<Arguments> forms() {
    return Stream.concat(forms("yaml", YAML), forms("yql", YQL));
  }

  private static Stream<Arguments> forms(String format, Map<String, UnaryOperator<String>> own) {
    return Stream.concat(ANY.entrySet().stream(), own.entrySet().stream())
        .sorted(Map.Entry.comparingByKey())
        .map(form -> Arguments.of(format, form.getKey(), form.getValue()));
  }

  @ParameterizedTest(name = "{0} with {1}")
  @MethodSource("forms")
  void aFormChangesNothing(String format, String name, UnaryOperator<String> form)
      throws IOException {
    String everything = in(format, everything());
    assertThat(form.apply(everything + "\n")).as(name).isNotEqualTo(everything + "\n");
    assertThat(rig.plan(load(format, form.apply(everything)), false).preview()).isEmpty();

    for (String example : List.of("search", "families", "serial", "settings", "indexes")) {
      String clean =
          in(format, Files.readString(EXAMPLES.resolve("tables/" + example + "/2-changed.yaml")));
      assertThat(meaning(load(format, form.apply(clean))))
          .as(example)
          .isEqualTo(meaning(load(format, clean)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"topics: {события: {}}", "CREATE TOPIC `события`"})
  void aNameThatYdbForbidsIsRefusedByName(String source) {
    assertThatThrownBy(() -> rig.plan(source)).hasMessageContaining("\"события\" is no name");
  }

  @Test
  void yamlPastALimitIsRefusedByThatLimit() {
    var laughs = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    Map.of(
            "topics: " + "[".repeat(100_000),
            ":1:136: YAML is nested at most 128 levels",
            "topics: " + "[".repeat(66) + "]".repeat(66),
            "more than 64 levels",
            "topics: " + "{a: ".repeat(64) + "1" + "}".repeat(64),
            "topic \"a\": unknown key \"a\"",
            "topics: &a [*a]",
            "2000000 nodes",
            laughs.toString(),
            "2000000 nodes",
            "a: &a " + "x".repeat(1 << 20) + "\nb: [" + "*a,".repeat(64) + "]",
            "64 MiB")
        .forEach(
            (yaml, limit) -> assertThatThrownBy(() -> rig.load(yaml)).hasMessageContaining(limit));
  }

  private static List<Object> meaning(DesiredSchema schema) {
    return List.of(schema.tables(), Documents.payloads(schema));
  }

  /** YDB stores the text of a query or a lambda, where a word may be a keyword or a name. */
  private static String lowerCase(String yql) {
    return Pattern.compile("(?m)^(?!SELECT|INSERT).*?(?= USING \\(| SELECT id|$)")
        .matcher(yql)
        .replaceAll(line ->
            Matcher.quoteReplacement(
                tokens(
                    line.group(),
                    token ->
                        token.matches("[A-Z_]+|U?[Ii]nt\\d+|Interval")
                            ? token.toLowerCase(Locale.ROOT)
                            : token)));
  }

  private static String in(String format, String yaml) {
    return format.equals("yaml")
        ? yaml
        : RENDERED.computeIfAbsent(yaml, _ -> Rig.render(rig.target(), rig.load(yaml)) + "\n");
  }

  private static DesiredSchema load(String format, String text) throws IOException {
    return Rig.load(rig.target(), Files.writeString(folder.resolve("schema." + format), text));
  }

  private static String tokens(String yql, UnaryOperator<String> change) {
    return YQL_TOKEN
        .matcher(yql)
        .replaceAll(token -> Matcher.quoteReplacement(change.apply(token.group())));
  }

  private static String dumped(String yaml, FlowStyle style, UnaryOperator<Object> change) {
    return new Dump(DumpSettings.builder().setDefaultFlowStyle(style).build())
        .dumpToString(change.apply(new Load(LoadSettings.builder().build()).loadFromString(yaml)));
  }

  /** Makes equal mappings one object, which a dump writes once, with an anchor. */
  private static Object shared(Object tree, Map<Object, Object> seen) {
    if (!(tree instanceof Map<?, ?> mapping)) {
      return tree;
    }
    Map<Object, Object> copy = new LinkedHashMap<>();
    mapping.forEach((key, value) -> copy.put(key, shared(value, seen)));
    return seen.computeIfAbsent(copy, _ -> copy);
  }
}
