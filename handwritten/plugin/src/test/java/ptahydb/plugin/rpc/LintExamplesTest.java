package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.LintCode;
import ptahydb.generated.ReleaseLine;
import ptahydb.wire.LintFile;
import ptahydb.wire.LintFinding;
import ptahydb.wire.LintStatement;

/** The examples of spec/lint-rules.yaml, each under all the rules. */
class LintExamplesTest {
  private static final Pattern REPEAT = Pattern.compile("\\{\\{(\\d+) times: (.*?)}}");
  private static final String SECRET = "do-not-quote";

  private static Map<?, ?> catalog = Map.of();

  @BeforeAll
  static void readSpec() throws IOException {
    Path file = Path.of(System.getProperty("project.root"), "spec/lint-rules.yaml");
    catalog =
        (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file));
  }

  @ParameterizedTest
  @EnumSource
  void onlyItsOwnRuleReportsABadExample(LintCode code) {
    assertThat(findings(code, "bad"))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.getCode()).isEqualTo(code.name());
          assertThat(finding.getFile()).isOne();
          assertThat(finding.getMessage()).as("what happens; what to write").contains("; ");
          assertThat(finding.toString()).doesNotContain(SECRET);
        });
  }

  @ParameterizedTest
  @EnumSource
  void noRuleReportsAGoodExample(LintCode code) {
    assertThat(findings(code, "good")).isEmpty();
  }

  /** A reader that is promised nothing must survive whatever part of a statement it is given. */
  @ParameterizedTest
  @EnumSource
  void aBadExampleThatLacksAnyOneTokenIsStillJudged(LintCode code) {
    String example = REPEAT.matcher(text(code, "bad")).replaceAll("$2").replace("#", "");
    LintFile file = Lints.split(Lints.up(1, example)).getFiles(0);
    for (LintStatement statement : file.getStatementsList()) {
      List<String> words = statement.getSourceWordsList();
      for (int i = 0; i < words.size() && !words.contains("BEGIN"); i++) {
        String head = String.join(" ", words.subList(0, i));
        String tail = String.join(" ", words.subList(i + 1, words.size()));
        var request = Lints.request(Lints.up(1, head + ";" + head + " " + tail));
        assertThat(Lints.RPCS.check(request.build()).getComplete()).isTrue();
      }
    }
  }

  private static List<LintFinding> findings(LintCode code, String example) {
    ReleaseLine line =
        Stream.of(ReleaseLine.values())
            .filter(each -> each.line().equals(text(code, "line")))
            .findFirst()
            .orElse(ReleaseLines.newest());
    return Lints.findings(
        Lints.request(
            line,
            Lints.up(1, expanded(text(code, "earlier"))),
            Lints.up(2, expanded(text(code, example)))));
  }

  private static String text(LintCode code, String key) {
    return catalog.get(code.name()) instanceof Map<?, ?> rule
        ? Objects.toString(rule.get(key), "")
        : "";
  }

  private static String expanded(String example) {
    return REPEAT
        .matcher(example)
        .replaceAll(repeat ->
            IntStream.rangeClosed(1, Integer.parseInt(repeat.group(1)))
                .mapToObj(i -> repeat.group(2).replace("#", Integer.toString(i)))
                .collect(Collectors.joining()));
  }
}
