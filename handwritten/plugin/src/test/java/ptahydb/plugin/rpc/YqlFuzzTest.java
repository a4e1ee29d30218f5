package ptahydb.plugin.rpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.engine.analysis.Scan;
import ptahydb.kernel.yql.YqlText;
import ptahydb.wire.SQLDiagnostic;
import ptahydb.wire.SQLSchema;

/** Whatever a text holds, its tokens cover it, and it is read or refused at a place in it. */
class YqlFuzzTest {
  /** Where Jazzer looks for its seeds, and writes what it finds. */
  private static final Path INPUTS =
      Path.of("src/test/resources/ptahydb/plugin/rpc/YqlFuzzTestInputs/fuzz");

  private static final Path SEED = INPUTS.resolve("every-statement.yql");

  /**
   * Short seeds let Jazzer try many more texts. A piece keeps the ALTERs that follow its CREATE.
   */
  static Stream<byte[]> pieces() throws IOException {
    return Stream.of(Files.readString(SEED).split("\n(?=CREATE)", -1))
        .map(piece -> piece.getBytes(UTF_8));
  }

  /** Jazzer's agent takes seconds to start, so other runs replay its inputs without it. */
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @MethodSource("pieces")
  @FuzzTest(maxDuration = "4m")
  void fuzz(byte[] text) {
    var _ = isRead(new String(text, UTF_8));
  }

  static List<Path> inputs() throws IOException {
    try (Stream<Path> files = Files.list(INPUTS)) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void onlyTheSeedIsReadOfTheKeptInputs(Path input) throws IOException {
    assertThat(isRead(new String(Files.readAllBytes(input), UTF_8))).isEqualTo(input.equals(SEED));
  }

  @Test
  void aDamagedFileIsReadOrRefused() throws IOException {
    String[] pieces = Files.readString(SEED).split("\\b|(?<=[(),;'`])", -1);
    var random = new Random(1);
    int read = 0;
    for (int i = 0; i < 1000; i++) {
      String[] damaged = pieces.clone();
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        damaged[random.nextInt(damaged.length)] = pieces[random.nextInt(pieces.length)];
      }
      read += isRead(String.join("", damaged)) ? 1 : 0;
    }
    assertThat(read).isBetween(10, 500);
  }

  private static boolean isRead(String text) {
    int length = YqlText.of(text).length();
    List<Integer> ends = new ArrayList<>(List.of(0));
    Scan.each(text, true, token -> ends.add(token.end()));
    assertThat(ends).isSorted().doesNotHaveDuplicates().endsWith(length);

    SQLSchema schema = Loads.read(Loads.of(text).setDatabasePath("/local"));

    assertThat(schema.getDiagnosticsCount()).isEqualTo(schema.getComplete() ? 0 : 1);
    for (SQLDiagnostic diagnostic : schema.getDiagnosticsList()) {
      assertThat(diagnostic.getSpan().getEnd().getByteOffset())
          .isBetween(diagnostic.getSpan().getStart().getByteOffset(), (long) length);
      assertThat(diagnostic.getMessage()).isNotBlank().hasSizeLessThan(2000).doesNotContain("\n");
    }
    return schema.getComplete();
  }
}
