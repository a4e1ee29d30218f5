package ptahydb.tests.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** One {@code case.yaml}, in the format that docs/testing.md describes. */
record Case(String about, Origin answers, boolean database, String since, List<Step> steps) {
  static final String FILE_NAME = "case.yaml";

  private static final JsonMapper BINDER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .build();

  Case {
    require(about != null, "a case says what it is about");
    require(answers != null, "a case says under answers where they come from");
    require(steps != null && !steps.isEmpty(), "a case has steps");
  }

  /** The host that gave the answers, or the parts of the specification they were written from. */
  record Origin(String recordedFrom, List<String> writtenFrom) {
    Origin {
      require(stated(recordedFrom, writtenFrom) == 1, "answers has recorded_from or written_from");
    }
  }

  /** A command of the host and its answer: the exact statements or findings, or a refusal. */
  record Step(String run, String statements, List<String> refused, List<String> findings) {
    Step {
      require(run != null, "a step has a command to run");
      require(
          stated(statements, refused, findings) == 1, "a step has findings, statements or refused");
      require(refused == null || !refused.isEmpty(), "refused lists what the refusal names");
    }
  }

  static Case read(Path file) throws IOException {
    try {
      return parse(Files.readString(file));
    } catch (RuntimeException malformed) {
      throw new IOException(file + ": " + malformed.getMessage(), malformed);
    }
  }

  static Case parse(String yaml) {
    Object tree = new Load(LoadSettings.builder().build()).loadFromString(yaml);
    return BINDER.convertValue(tree, Case.class);
  }

  private static long stated(Object... alternatives) {
    return Stream.of(alternatives).filter(Objects::nonNull).count();
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }
}
