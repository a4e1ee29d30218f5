package ptahydb.database.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.database.testing.SharedData;
import ptahydb.engine.ReleaseLines;
import ptahydb.kernel.Refusal;

class ServerCapabilitiesTest {
  @ParameterizedTest
  @CsvSource({
    "25.1.4.7, 25.1",
    "25.3.1.25, 25.3",
    "stable-25-4-1, 25.4",
    "stable-26-1, 26.1",
    "26.2.1.14, 26.2",
    "25.10.1.1, 25.4",
    "24.4.4.12, 25.1"
  })
  void versionSelectsALine(String version, String line) {
    assertThat(ServerCapabilities.line(version).line()).isEqualTo(line);
  }

  @ParameterizedTest
  @ValueSource(strings = {"99.3.1.18", "trunk-25.1"})
  void aLaterVersionOrNoneSelectsTheNewestLine(String version) {
    assertThat(ServerCapabilities.line(version)).isEqualTo(ReleaseLines.newest());
  }

  @Test
  void recordedPageOfDefaultFlagsChangesNothing() throws IOException {
    assertThat(changes("25.1.4.7", recorded("feature-flags-25.1.4.7.json"))).isEmpty();
  }

  @Test
  void recordedPageWithFlagsTurnedOnAddsTheirCapabilities() throws IOException {
    assertThat(changes("26.2.1.14", recorded("feature-flags-26.2.1.14-tiering-on.json")))
        .containsExactly(
            "external_data_sources=true",
            "streaming_queries=true",
            "tiered_ttl=true",
            "unique_index_on_existing_table=true");
  }

  @Test
  void flagTurnedOffRemovesItsCapability() {
    assertThat(changes("26.2.1.14", Map.of("EnableMoveIndex", false)))
        .containsExactly("index_rename=false");
  }

  @Test
  void capabilityOfTwoFlagsNeedsBoth() {
    assertThat(changes("26.2.1.14", Map.of("EnableStreamingQueries", true))).isEmpty();
  }

  @Test
  void currentValueWinsAndOtherDatabasesAreIgnored() {
    String page =
        """
        {"Databases": [
          {"FeatureFlags": [{"Current": false, "Name": "A", "Default": true, "Note": {"Name": 1}}], "Name": "local/"},
          {"Name": "/other", "FeatureFlags": [{"Name": "A", "Default": true}]}
        ], "Version": 2}
        """;

    assertThat(FeatureFlagPage.flags(page.getBytes(UTF_8), "/local")).isEqualTo(Map.of("A", false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                                                             | not a page of feature flags
          <html>canary</html>                                                            | not a page of feature flags
          {"Version":2,"Databases":[                                                     | not a page of feature flags
          {"Version":2,"Databases":"canary"}                                             | not a page of feature flags
          {"Version":2,"Databases":[{"Name":"/local","FeatureFlags":[{"Name":"canary"}]}]} | not a page of feature flags
          {"Version":2,"Databases":[{"Name":"/local","FeatureFlags":[{"Default":"canary"}]}]} | not a page of feature flags
          {"Version":1,"Databases":[{"Name":"/local"}]}                                  | has layout 1
          {"Version":2,"Databases":[{"Name":"/canary"}]}                                 | does not list the database
          """)
  void pageThatCannotBeReadIsRefused(String page, String cause) {
    assertThatThrownBy(() -> FeatureFlagPage.flags(page.getBytes(UTF_8), "/local"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("canary");
  }

  private static Map<String, Boolean> recorded(String page) throws IOException {
    return FeatureFlagPage.flags(
        Files.readAllBytes(SharedData.file("recorded/server/" + page)), "/local");
  }

  private static List<String> changes(String version, Map<String, Boolean> flags) {
    var defaults = ServerCapabilities.of(version, Map.of()).stated().entrySet();
    return ServerCapabilities.of(version, flags).stated().entrySet().stream()
        .filter(capability -> !defaults.contains(capability))
        .map(Object::toString)
        .toList();
  }
}
