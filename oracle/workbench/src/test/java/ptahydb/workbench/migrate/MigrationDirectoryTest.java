package ptahydb.workbench.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.MigrationUnit;
import ptahydb.workbench.Failure;

class MigrationDirectoryTest {
  @TempDir Path folder;

  @Test
  void pairsFilesAndOrdersRepeatablesByBytes() throws IOException {
    MigrationDirectory directory =
        read(
            "0000000010_add_USER_index.up.sql sub/0000000010_add_USER_index.down.sql R__b.sql"
                + " R__C.sql R__9.sql R__10.sql notes.txt");

    assertThat(directory.versioned()).containsOnlyKeys(10L);
    assertThat(directory.versioned().firstEntry().getValue().description())
        .isEqualTo("Add User Index");
    assertThat(directory.repeatable().keySet()).containsExactly("10", "9", "C", "b");
  }

  @ParameterizedTest
  @CsvSource({
    "0000000001_a.up.sql, has no down file",
    "0000000001_a.down.sql, has no up file",
    "0000000001_a.up.sql 0000000001_b.up.sql, are both migration 1",
    "R__a.sql sub/R__A.sql, are both migration",
    "1_a.up.sql, runs files named like",
    "0000000001_a.up.yql, runs files named like",
    "R__a.up.sql, runs files named like"
  })
  void refusesWhatItCannotOrder(String names, String cause) {
    assertThatThrownBy(() -> read(names)).isInstanceOf(Failure.class).hasMessageContaining(cause);
  }

  /** The digests are those of sha256sum and of openssl's base64 for the text "abc". */
  @Test
  void digestsAreThoseThatPtahRecords() {
    var script = new Script(folder, "abc");
    var units =
        Stream.of("a", "bc", "d").map(text -> MigrationUnit.newBuilder().setSource(text).build());
    var body = new Body(script, units.toList(), Directives.parse(folder, List.of()));

    assertThat(body.checksumAfter(0))
        .isEqualTo("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assertThat(body.checksumAfter(2))
        .isEqualTo("partial:h1:ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=");
  }

  private MigrationDirectory read(String names) throws IOException {
    Files.createDirectory(folder.resolve("sub"));
    for (String name : names.split(" ", -1)) {
      Files.createFile(folder.resolve(name));
    }
    return MigrationDirectory.read(folder);
  }
}
