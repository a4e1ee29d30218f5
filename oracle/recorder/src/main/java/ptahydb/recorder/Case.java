package ptahydb.recorder;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * One case with its answers, in the format that docs/testing.md describes.
 *
 * @param differs the subject in docs/differences.md under which a host may answer otherwise
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Case(
    String about,
    Origin answers,
    boolean database,
    @Nullable String since,
    @Nullable String differs,
    List<Step> steps) {
  public static final String WRITTEN = "case.yaml";
  public static final String RECORDED = "recorded.yaml";

  private static final JsonMapper BINDER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .build();

  public Case {
    require(about != null, "a case says what it is about");
    require(answers != null, "a case says under answers where they come from");
    require(steps != null && !steps.isEmpty(), "a case has steps");
  }

  /** The host that gave the answers, or the parts of the specification they were written from. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Origin(@Nullable String recordedFrom, @Nullable List<String> writtenFrom) {
    public Origin {
      require(stated(recordedFrom, writtenFrom) == 1, "answers has recorded_from or written_from");
    }
  }

  /**
   * A command of the host and its answer: the exact statements or findings, or a refusal.
   *
   * @param said a recorded refusal's own sentence, which is for people and is not compared
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Step(
      String run,
      @Nullable String statements,
      @Nullable List<String> refused,
      @Nullable String said,
      @Nullable List<String> findings) {
    public Step {
      require(run != null, "a step has a command to run");
      require(
          stated(statements, refused, findings) == 1, "a step has findings, statements or refused");
      require(
          refused == null || !refused.isEmpty() || said != null,
          "refused lists what the refusal names");
    }
  }

  /** The folders that hold a case, in order. */
  public static List<Path> foldersUnder(Path corpus) throws IOException {
    try (Stream<Path> files = Files.walk(corpus)) {
      return files.filter(path -> path.endsWith(WRITTEN)).map(Path::getParent).sorted().toList();
    }
  }

  public static Case read(Path file) throws IOException {
    try {
      return parse(Files.readString(file));
    } catch (RuntimeException malformed) {
      throw new IOException(file + ": " + malformed.getMessage(), malformed);
    }
  }

  public static Case parse(String yaml) {
    Object tree = new Load(LoadSettings.builder().build()).loadFromString(yaml);
    return BINDER.convertValue(tree, Case.class);
  }

  /** Whether a server of that version has all that the case needs. */
  public boolean runsOn(String version) {
    return since == null
        || Runtime.Version.parse(version).compareTo(Runtime.Version.parse(since)) >= 0;
  }

  String yaml() {
    var block = DumpSettings.builder().setDefaultFlowStyle(FlowStyle.BLOCK).setSplitLines(false);
    return new Dump(block.build()).dumpToString(BINDER.convertValue(this, Object.class));
  }

  private static long stated(@Nullable Object... alternatives) {
    return Stream.of(alternatives).filter(Objects::nonNull).count();
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }
}
