package ptahydb.sandbox.rpc;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemePath;

/** The monitoring page that lists the database's feature flags. */
public record FeatureFlagsPage(Release release) {
  public static final String PATH = "/viewer/json/feature_flags";

  public String content(Map<String, String> parameters) {
    MonitoringPage.requireParameters(parameters);
    return "{\"Version\":2,\"Databases\":[{\"Name\":\"%s\",\"FeatureFlags\":[%s]}]}"
        .formatted(
            SchemePath.DATABASE,
            release.listedFlags().stream().map(this::json).collect(joining(",")));
  }

  /** Current appears only for a flag the operator set. */
  private String json(Flag flag) {
    String current =
        release.overrides().containsKey(flag) ? "\"Current\":" + release.has(flag) + "," : "";
    return "{\"Name\":\"%s\",%s\"Default\":%s}"
        .formatted(flag.serverName(), current, flag.defaultOn(release.line()));
  }
}
