package ptahydb.plugin.rpc;

import java.util.List;
import java.util.stream.Collectors;
import ptahydb.engine.ReleaseLines;
import ptahydb.generated.Feature;
import ptahydb.generated.ReleaseLine;
import ptahydb.wire.CheckLintRequest;
import ptahydb.wire.LintFinding;
import ptahydb.wire.LintSource;
import ptahydb.wire.SplitLint;
import ptahydb.wire.SplitLintRequest;

/** Calls the lint RPCs the way a host does. */
final class Lints {
  static final LintRpcs RPCS =
      new LintRpcs(new Negotiated(Descriptions.of(List.of(Feature.values()))));

  private Lints() {}

  static LintSource up(long version, String sql) {
    return LintSource.newBuilder()
        .setName(version + ".sql")
        .setVersion(version)
        .setUp(true)
        .setSql(sql)
        .build();
  }

  static LintSource down(long version, String sql) {
    return up(version, sql).toBuilder().setUp(false).setDown(true).build();
  }

  static SplitLint split(LintSource... sources) {
    return RPCS.split(
        SplitLintRequest.newBuilder().setEngine("ydb").addAllSources(List.of(sources)).build());
  }

  /** A check under every rule. */
  static CheckLintRequest.Builder request(ReleaseLine line, LintSource... sources) {
    var request =
        CheckLintRequest.newBuilder()
            .setEngine("ydb")
            .putAllCapabilities(ReleaseLines.defaults(line).stated());
    LintRpcs.catalog().forEach(rule -> request.addCodes(rule.getCode()));
    SplitLint split = split(sources);
    for (int i = 0; i < sources.length; i++) {
      request.addFiles(
          split.getFiles(i).toBuilder()
              .setName(sources[i].getName())
              .setVersion(sources[i].getVersion())
              .setUp(sources[i].getUp())
              .setDown(sources[i].getDown())
              .setRepeatable(sources[i].getRepeatable()));
    }
    return request;
  }

  static CheckLintRequest.Builder request(LintSource... sources) {
    return request(ReleaseLines.newest(), sources);
  }

  static List<LintFinding> findings(CheckLintRequest.Builder request) {
    return RPCS.check(request.build()).getFindingsList();
  }

  /** Each finding as {@code code@file.statement}. */
  static String places(CheckLintRequest.Builder request) {
    return findings(request).stream()
        .map(found -> found.getCode() + "@" + found.getFile() + "." + found.getStatement())
        .collect(Collectors.joining(" "));
  }
}
